package effects

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// precipitation is rain or snow for a day group that has none of its own. One cube of drifting drops is repeated
// through the world, and those within a sphere around the eye are drawn. The numbers are ours, not the game's.
type precipitation struct {
	mesh     space.ID
	side     float64 // of the cube
	velocity [3]float64
	sway     float64
	size     mgl32.Vec3
	opacity  float32
	drops    []drop
}

type drop struct {
	position    [3]float64 // as fractions of the cube's side
	speedFactor float64
}

func precipitationOf(group *cache.DayGroup, seed uint64) (f precipitation) {
	count := 0
	switch name := strings.ToLower(group.Name); {
	case slices.ContainsFunc(group.Objects, func(o cache.SkyObject) bool { return o.Properties&cache.SkyWeather != 0 }):
	case strings.Contains(name, "snow"):
		count, f = 1200, precipitation{mesh: SnowFlake, side: 18, velocity: [3]float64{0.4, 0.2, -1.2}, sway: 0.3, size: mgl32.Vec3{0.07, 0.07, 0.07}, opacity: 0.95}
	case strings.Contains(name, "rain"), strings.Contains(name, "storm"):
		count, f = 1200, precipitation{mesh: RainDrop, side: 18, velocity: [3]float64{0, 0, -11}, size: mgl32.Vec3{0.018, 0.018, 0.55}, opacity: 0.55}
	}
	d := newRNG(seed, 0)
	for range count {
		f.drops = append(f.drops, drop{[3]float64{float64(d.unit()), float64(d.unit()), float64(d.unit())}, float64(d.around(1, 0.2))})
	}
	return f
}

func (f *precipitation) submit(s *System, v DrawSink) {
	if len(f.drops) == 0 {
		return
	}
	var eye, drift [3]float64 // in sides of the cube
	for i, corner := range space.Offset(0, s.centre) {
		eye[i], drift[i] = (float64(corner)+float64(s.frame.Eye[i]))/f.side, f.velocity[i]*s.now/f.side
	}
	radius := float32(f.side / 2)
	for i := range f.drops {
		d := &f.drops[i]
		var at mgl32.Vec3
		for axis := range at {
			at[axis] = float32((fraction(d.position[axis]+drift[axis]*d.speedFactor-eye[axis]) - 0.5) * f.side)
		}
		// Drops fade in from afar, and out before they can fill the view.
		distance := at.Len()
		fade := min(1, (radius-distance)/2, distance-0.5)
		if !(fade > 0) {
			continue
		}
		if f.sway > 0 {
			sin, cos := math.Sincos(s.now*d.speedFactor + float64(i))
			at[0], at[1] = at[0]+float32(f.sway*cos), at[1]+float32(f.sway*sin)
		}
		s.item = DrawItem{
			Mesh: f.mesh, Frame: space.Frame{Origin: at, Orientation: mgl32.QuatIdent()}, Scale: f.size,
			MaterialOverride: MaterialOverride{Translucency: 1 - f.opacity*fade},
		}
		v.Draw(&s.item)
	}
}
