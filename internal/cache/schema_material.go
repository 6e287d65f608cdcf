package cache

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// SurfaceFlags says how a surface is drawn.
type SurfaceFlags uint32

// The flags of a surface.
const (
	SurfaceImage       SurfaceFlags = 0x2
	SurfaceClipMap     SurfaceFlags = 0x4
	SurfaceTranslucent SurfaceFlags = 0x10
	SurfaceAlpha       SurfaceFlags = 0x100
	SurfaceInvAlpha    SurfaceFlags = 0x200
	SurfaceAdditive    SurfaceFlags = 0x10000
)

// Surface is a material.
type Surface struct {
	Flags                    SurfaceFlags
	Texture                  space.ID // 0 if the surface is a plain Color
	Palette                  space.ID // 0 for the image's own
	Color                    pixels.Color
	Translucency, Luminosity float32
	Diffuse                  float32 // stored, but the game makes no use of it
}

// Opacity returns 1 less the translucency, which counts only on a translucent surface.
func (s *Surface) Opacity() float32 {
	if s.Flags&SurfaceTranslucent == 0 {
		return 1
	}
	return 1 - s.Translucency
}

// Texture lists the images that the dats had for it, best first.
type Texture struct{ Images []space.ID }

// Image is pixels in the format that the dats had, which GL takes as they are unless paletted or JPEG.
type Image struct {
	Pixels  pixels.Image
	Palette space.ID
}

// Palette is the colours of paletted images.
type Palette struct{ Colors []pixels.Color }

// PaletteSet is a range of palettes, from which a shade picks one.
type PaletteSet struct{ Palettes []space.ID }

// Pair is one line of a table.
type Pair[K, V any] struct {
	Key   K
	Value V
}

// Clothing says how a garment changes each Model that can wear it, and how it can be dyed.
type Clothing struct {
	ClothingBaseEffects   []Pair[space.ID, []ClothingPart]
	ClothingSubPalEffects []Pair[uint32, Dye]
}

// ClothingPart replaces one part of the wearer.
type ClothingPart struct {
	Index             uint32
	ModelID           space.ID
	CloTextureEffects []struct{ OldTexture, NewTexture space.ID }
}

// Dye is one colour scheme of a garment.
type Dye struct {
	Icon           space.ID
	CloSubPalettes []struct {
		Ranges     []struct{ Offset, NumColors uint32 }
		PaletteSet space.ID
	}
}
