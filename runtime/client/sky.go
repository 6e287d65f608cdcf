package client

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// Sky is the light, the fog and the sky's objects at one moment. Colours are red, green and blue.
type Sky struct {
	Sun            mgl32.Vec3   `json:"sun"` // towards the sun; its length is the brightness
	SunColor       [3]uint8     `json:"sun_color"`
	Ambient        float32      `json:"ambient"`
	AmbientFloored float32      `json:"ambient_floored"` // what the world is lit with
	AmbientColor   [3]uint8     `json:"ambient_color"`
	Fog            *Fog         `json:"fog"`     // nil when there is none
	Objects        []*SkyObject `json:"objects"` // one for each of the day group's, nil while hidden
}

// Fog thickens evenly between two distances.
type Fog struct {
	Min   float32  `json:"min"`
	Max   float32  `json:"max"`
	Color [3]uint8 `json:"color"`
}

// SkyObject is the sun, a moon, a layer of cloud or the like. Its last three fields are percentages, or -1 if unset.
type SkyObject struct {
	Model       space.ID `json:"gfx"`
	Heading     float32  `json:"heading"` // degrees
	Angle       float32  `json:"angle"`   // degrees along its arc
	Luminosity  float32  `json:"luminosity"`
	MaxBright   float32  `json:"max_bright"`
	Transparent float32  `json:"transparent"`
}

// DayGroup returns which sky a day gets. Days count from 0 in each year.
func (w *World) DayGroup(year, day int) int {
	return sky.GroupOf(w.inner.Calendar, len(w.inner.Sky.Groups), year, day)
}

// Sky returns a day group's sky at a fraction of the day, from 0 at midnight to 1 at the next.
func (w *World) Sky(group int, time float32) (Sky, error) {
	dayGroup, err := w.inner.DayGroup(group)
	if err = cmp.Or(sky.CheckTime(float64(time)), err); err != nil {
		return Sky{}, err
	}
	var s sky.State
	s.Set(dayGroup, time)
	out := Sky{s.Sun, s.SunColor, s.Ambient, max(s.Ambient, sky.MinAmbient), s.AmbientColor, nil, make([]*SkyObject, len(s.Objects))}
	if s.HasFog {
		out.Fog = &Fog{s.FogStart, s.FogEnd, s.FogColor}
	}
	for i, o := range s.Objects {
		if o.Model != 0 {
			out.Objects[i] = &SkyObject{o.Model, o.Heading, o.Angle, o.Luminosity, o.MaxBright, o.Transparent}
		}
	}
	return out, nil
}
