//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

const (
	nearPlane      = 0.15
	skyFarPlane    = 60000
	overheadHeight = 2000
	lanternHeight  = 2
	// clearDayFog is the greatest distance, in metres, at which the game's fog ends.
	clearDayFog   = 2400
	sealedAmbient = 0.2
	// sunInAmbient is the share of the sun's brightness that objects get as ambient light. Terrain gets none.
	sunInAmbient = 0.2
)

// frameUniforms is the uniform block of shaders/common.glsl.
type frameUniforms struct {
	ViewProjection, SkyProjection  mgl32.Mat4
	Eye, SunDirection, SunLight    mgl32.Vec4
	Ambient, LandAmbient, FogColor mgl32.Vec4
	FogRange                       mgl32.Vec4 // the start, and one over the depth
	Lantern                        mgl32.Vec4
}

// newFrameUniforms returns the uniforms for a frame whose terrain ends reach metres away.
func newFrameUniforms(s *Scene, reach float32) frameUniforms {
	aspect, brightness := float32(s.Width)/float32(s.Height), s.Sky.Sun.Len()
	ambient := max(s.Sky.Ambient, sky.MinAmbient)
	f := frameUniforms{
		Eye: s.View.Eye.Vec4(1), SunDirection: exact.Normalize(s.Sky.Sun).Vec4(0), SunLight: rgb(s.Sky.SunColor).Mul(brightness),
		Ambient: rgb(s.Sky.AmbientColor).Mul(ambient + sunInAmbient*brightness), LandAmbient: rgb(s.Sky.AmbientColor).Mul(ambient),
		FogColor: rgb(s.Sky.FogColor),
		Lantern:  s.Player.Origin.Add(mgl32.Vec3{0, 0, lanternHeight}).Vec4(1),
	}
	if s.Overhead > 0 {
		half, at := s.Overhead/2, s.Player.Origin
		f.ViewProjection = mgl32.Ortho(at[0]-half, at[0]+half, at[1]-half/aspect, at[1]+half/aspect, -overheadHeight, overheadHeight)
		return f
	}
	// The fog always ends before the terrain does, whatever the sky says, so that the terrain's edge never shows.
	start, end := 0.8*reach, reach
	if s.Sky.HasFog && s.Sky.FogEnd > s.Sky.FogStart {
		stretch := float32(1)
		if s.FogFollows && !s.FogOverride {
			stretch = max(1, reach/clearDayFog)
		}
		end = min(end, stretch*s.Sky.FogEnd)
		start = min(stretch*s.Sky.FogStart, 0.8*end)
	}
	if !s.NoFog {
		f.FogRange = mgl32.Vec4{start, 1 / max(end-start, 1)}
	}

	f.SkyProjection = s.View.Lens(aspect, 1, skyFarPlane)
	f.ViewProjection = s.View.Lens(aspect, nearPlane, 1.5*reach+overheadHeight).
		Mul4(mgl32.Translate3D(-f.Eye[0], -f.Eye[1], -f.Eye[2]))
	return f
}

// darken sets the lighting of a sealed room, which is the same at every hour.
func (f *frameUniforms) darken() {
	f.Ambient, f.FogColor, f.FogRange = mgl32.Vec4{sealedAmbient, sealedAmbient, sealedAmbient}, mgl32.Vec4{}, mgl32.Vec4{}
}

func rgb(c [3]uint8) mgl32.Vec4 {
	return mgl32.Vec4{float32(c[0]), float32(c[1]), float32(c[2]), 255}.Mul(1.0 / 255)
}

// sphere is a bounding sphere.
type sphere struct {
	centre mgl32.Vec3
	radius float32
}

func sphereAround(box cache.Box) sphere {
	return sphere{box.Min.Add(box.Max).Mul(0.5), box.Max.Sub(box.Min).Len() / 2}
}

// expanded returns a sphere with the same centre that also contains another.
func (s sphere) expanded(other sphere) sphere {
	return sphere{s.centre, max(s.radius, other.centre.Sub(s.centre).Len()+other.radius)}
}

// frustum is the six planes around what the camera sees, facing inwards.
type frustum [6]mgl32.Vec4

func frustumOf(m mgl32.Mat4) (f frustum) {
	for i := range f {
		plane := m.Row(3).Add(m.Row(i / 2).Mul(float32(1 - i%2*2)))
		f[i] = plane.Mul(1 / plane.Vec3().Len())
	}
	return f
}

func (f *frustum) intersects(s sphere, offset mgl32.Vec3) bool {
	x, y, z := s.centre[0]+offset[0], s.centre[1]+offset[1], s.centre[2]+offset[2]
	for i := range f {
		if p := &f[i]; p[0]*x+p[1]*y+p[2]*z+p[3] < -s.radius {
			return false
		}
	}
	return true
}
