//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sky"
)

// loadSky loads every model that any day group may show.
func (a *assets) loadSky(s *cache.Sky) (map[space.ID]*crowd, error) {
	models := map[space.ID]*crowd{}
	for _, group := range s.Groups {
		for _, o := range group.Objects {
			models[o.Model] = nil
		}
		for _, keyframe := range group.Keyframes {
			for _, r := range keyframe.Replaces {
				models[r.Model] = nil
			}
		}
	}
	for id := range models {
		var err error
		if models[id], err = a.loadModel(id); err != nil {
			return nil, err
		}
	}
	return models, nil
}

// drawSky draws the objects that lie behind the world, in their listed order and centred on the eye.
func (r *Renderer) drawSky(s Scene) {
	gl.Disable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	percent := func(value, unset float32) float32 {
		if value == sky.Unset {
			return unset
		}
		return value / 100
	}
	for i, o := range s.Sky.Objects {
		fixed := &s.Group.Objects[i]
		if o.Model == 0 || fixed.Properties&(cache.SkyWeather|cache.SkyAfterLandscape) != 0 {
			continue
		}
		turn := mgl32.HomogRotate3DY(mgl32.DegToRad(-o.Angle)).Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(-o.Heading)))
		r.objects.addMoved(r.skyModels[o.Model], turn)
		r.objects.flush(shading{
			inSky: true, luminosity: percent(o.Luminosity, 0), diffuse: percent(o.MaxBright, 1), opacity: 1 - percent(o.Transparent, 0),
			scroll: mgl32.Vec2{
				float32(math.Mod(float64(fixed.Scroll[0])*s.Seconds, 1)), float32(math.Mod(float64(fixed.Scroll[1])*s.Seconds, 1)),
			},
		})
	}
}
