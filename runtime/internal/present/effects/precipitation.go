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

func precipitationOf(group *cache.DayGroup, seed uint64) (p precipitation) {
	count := 0
	switch name := strings.ToLower(group.Name); {
	case slices.ContainsFunc(group.Objects, func(o cache.SkyObject) bool { return o.Properties&cache.SkyWeather != 0 }):
	case strings.Contains(name, "snow"):
		count, p = 1200, precipitation{mesh: SnowFlake, side: 18, velocity: [3]float64{0.4, 0.2, -1.2}, sway: 0.3, size: mgl32.Vec3{0.07, 0.07, 0.07}, opacity: 0.95}
	case strings.Contains(name, "rain"), strings.Contains(name, "storm"):
		count, p = 1200, precipitation{mesh: RainDrop, side: 18, velocity: [3]float64{0, 0, -11}, size: mgl32.Vec3{0.018, 0.018, 0.55}, opacity: 0.55}
	}
	r := newRNG(seed, 0)
	for range count {
		p.drops = append(p.drops, drop{[3]float64{float64(r.unit()), float64(r.unit()), float64(r.unit())}, float64(r.around(1, 0.2))})
	}
	return p
}

func (p *precipitation) submit(s *System, sink DrawSink) {
	if len(p.drops) == 0 {
		return
	}
	var eye, drift [3]float64 // in sides of the cube
	for i, corner := range space.Offset(0, s.centre) {
		eye[i], drift[i] = (float64(corner)+float64(s.frame.Eye[i]))/p.side, p.velocity[i]*s.now/p.side
	}
	radius := float32(p.side / 2)
	for i := range p.drops {
		d := &p.drops[i]
		var at mgl32.Vec3
		for axis := range at {
			at[axis] = float32((fraction(d.position[axis]+drift[axis]*d.speedFactor-eye[axis]) - 0.5) * p.side)
		}
		// Drops fade in from afar, and out before they can fill the view.
		distance := at.Len()
		fade := min(1, (radius-distance)/2, distance-0.5)
		if !(fade > 0) {
			continue
		}
		if p.sway > 0 {
			sin, cos := math.Sincos(s.now*d.speedFactor + float64(i))
			at[0], at[1] = at[0]+float32(p.sway*cos), at[1]+float32(p.sway*sin)
		}
		s.item = DrawItem{
			Mesh: p.mesh, Frame: space.Frame{Origin: at, Orientation: mgl32.QuatIdent()}, Scale: p.size,
			MaterialOverride: MaterialOverride{Translucency: 1 - p.opacity*fade},
		}
		sink.Draw(&s.item)
	}
}
