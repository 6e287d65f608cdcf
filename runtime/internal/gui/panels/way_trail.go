package panels

import (
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// dot identifies one dot of the trail by the end of its leg and its number along that.
type dot struct {
	leg    space.Position
	number int
}

// Draw implements Drawer. It lays a trail of dots on the ground near the player.
func (w *wayFinder) Draw(e *Env) {
	const spacing, farthest, radius, lift = 1.5, 40, 0.11, 0.05 // metres
	if _, isPlanned := e.Client.Way(); !isPlanned {
		return
	}
	if w.visible == nil {
		w.visible = map[dot]visibility{}
	}
	lens, here := lensOf(e), e.View.Player()
	maps.DeleteFunc(w.visible, func(_ dot, last visibility) bool { return last.until < e.Now })
	e.Overlay(func(p *toolkit.Painter) {
		eachLeg(e, func(from, to space.Position) {
			start, way := e.View.Nearby(from), e.View.Nearby(to).Sub(e.View.Nearby(from))
			dots := max(1, float32(math.Round(float64(way.Len()/spacing))))
			// Only the stretch that passes the player is looked at.
			abreast := here.Origin.Sub(start).Dot(way) / max(way.Dot(way), 1e-6) * dots
			for i := max(0, int(abreast-farthest/spacing)); float32(i) < min(dots, abreast+farthest/spacing); i++ {
				point := onGround(e, from, to, start.Add(way.Mul(float32(i+1)/dots))).Add(mgl32.Vec3{0, 0, lift})
				away := point.Sub(here.Origin).Len()
				at, depth := lens.project(point)
				if away > farthest || away < spacing || depth < 0 || !w.sees(e, dot{to, i}, point) {
					continue
				}
				above, _ := lens.project(point.Add(mgl32.Vec3{0, 0, radius}))
				size, opacity := mgl32.Clamp(at.Sub(above).Len(), 1.5, 8), min(1, 2*(1-away/farthest))
				p.Disc(at, size+1, toolkit.Black.Fade(0.45*opacity))
				p.Disc(at, size, wayColor.Fade(0.9*opacity))
			}
		})
	})
}

// sees reports whether a dot is in sight. That takes a sweep, so the answer is kept for a moment.
func (w *wayFinder) sees(e *Env, d dot, point mgl32.Vec3) bool {
	const above = 0.3 // metres
	last, isKnown := w.visible[d]
	if !isKnown {
		last = visibility{e.View.Sees(point.Add(mgl32.Vec3{0, 0, above}), above), e.Now + visibilityLasts}
		w.visible[d] = last
	}
	return last.seen
}

// onGround puts a point of a leg on the terrain, if both ends of the leg are on it.
// The point is relative to the player's landblock.
func onGround(e *Env, from, to space.Position, point mgl32.Vec3) mgl32.Vec3 {
	const above = 0.3
	world := e.Client.World()
	for _, end := range [2]space.Position{from, to} {
		ground, err := world.Ground(end.Cell.Landblock(), end.Origin[0], end.Origin[1])
		if end.Cell.Indoors() || err != nil || end.Origin[2] > ground.Z+above {
			return point
		}
	}
	if ground, err := world.Ground(e.View.Player().Cell.Landblock(), point[0], point[1]); err == nil {
		point[2] = ground.Z
	}
	return point
}
