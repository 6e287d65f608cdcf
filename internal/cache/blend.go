package cache

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// CutAlpha is the alpha, of 255, below which the game discards a texel of an alpha-tested surface.
const CutAlpha = 200

// Factor is how much of a colour goes into a blend. Alpha is the texel's times the surface's opacity.
type Factor uint8

// The factors.
const (
	FactorZero Factor = iota
	FactorOne
	FactorAlpha
	FactorInverseAlpha
)

// Blend is how a surface is combined with what lies behind it.
type Blend struct {
	Source, Destination Factor
	Cut                 bool // texels with less than CutAlpha are dropped, and the others write depth
}

// Opaque reports whether nothing shows through.
func (b Blend) Opaque() bool { return b.Destination == FactorZero }

// Masked reports whether the blend is alpha-tested, and opaque wherever the texture is.
func (b Blend) Masked() bool {
	return b.Cut && b.Source != FactorInverseAlpha && b.Destination == FactorInverseAlpha
}

// Translucent returns the blend of the same surface once it, or its part, is made translucent. One that already
// blends without a cut stays as it is.
func (b Blend) Translucent() Blend {
	if b.Opaque() || b.Cut {
		return Blend{Source: FactorAlpha, Destination: FactorInverseAlpha}
	}
	return b
}

// Blend returns the blend that the game picks for the surface's flags.
func (s *Surface) Blend() Blend {
	has := func(flag SurfaceFlags) bool { return s.Flags&flag != 0 }
	blend := Blend{Source: FactorOne, Destination: FactorZero, Cut: has(SurfaceClipMap)}
	switch {
	case has(SurfaceInvAlpha):
		blend.Source, blend.Destination = FactorInverseAlpha, FactorAlpha
	case has(SurfaceAlpha):
		blend.Source, blend.Destination = FactorAlpha, FactorInverseAlpha
	case blend.Cut:
		blend.Destination = FactorInverseAlpha
	}
	if has(SurfaceAdditive) {
		blend.Destination = FactorOne
	}
	if has(SurfaceTranslucent) {
		return blend.Translucent()
	}
	return blend
}

// Fogged reports whether fog covers the surface.
func (s *Surface) Fogged() bool { return s.Flags&SurfaceAdditive == 0 }

// PlainColor returns the one texel of a surface that has no texture. The stored alpha is ignored. The texel has the
// surface's opacity instead, so the opacity is applied twice.
func (s *Surface) PlainColor() pixels.Color {
	alpha := pixels.Color(math.Round(float64(mgl32.Clamp(s.Opacity(), 0, 1)) * 255))
	return alpha<<24 | s.Color&0xFFFFFF
}
