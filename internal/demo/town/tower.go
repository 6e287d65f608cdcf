package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// round buildings have this many sides, one of which faces +Y.
const towerSides = 10

// turret adds a tapering wall under a cone, with a door and windows. What collides is the wall and a cone as wide.
func (tb *Builder) turret(m *shape.Mesh, wall, roof shape.Material, base, top, height, spire float32) {
	m.Turn(shape.Lathe{Material: wall, Sides: towerSides, Rings: []shape.Ring{shape.R(base, footing), shape.R(top, height)}})
	m.Turn(shape.Lathe{Material: tb.timber, Sides: towerSides, Rings: []shape.Ring{shape.R(top, height-0.9), shape.R(top+0.8, height-0.2)}})
	m.Turn(shape.Lathe{Material: roof, Sides: towerSides, Rings: []shape.Ring{
		shape.R(top+0.8, height-0.2), shape.R(top*0.55, exact.MulAdd(spire, 0.4, height)), shape.R(0, height+spire),
	}})
	var hull shape.Mesh
	m.Solid = hull.Turn(shape.Lathe{Sides: towerSides, Rings: []shape.Ring{shape.R(base, footing), shape.R(top, height), shape.R(0, height+spire)}})

	// A face of the wall is nearer to the axis than its corners are.
	inset := shape.Around(180/towerSides, 1, 0)[0]
	face := func(z float32) float32 {
		return exact.MulAdd(exact.Lerp(base, top, (z-footing)/(height-footing)), inset, overhang)
	}
	panel := func(surface space.ID, side int, half, bottom, top float32) {
		var one shape.Mesh
		one.Panel(surface, shape.Outline{{half, face(bottom), bottom}, {-half, face(bottom), bottom}, {-half, face(top), top}, {half, face(top), top}})
		m.Add(&one, shape.Stand(shape.Vec{}, float32(side*360/towerSides)))
	}
	panel(tb.doors[2], 0, doorWidth/2, 0, doorHeight)
	for z, turn := height-3, 0; z > 3; z, turn = z-4.5, turn+1 {
		for side := turn % 2; side < towerSides; side += 2 {
			panel(tb.windows[2], side, 0.65, z, z+1.2)
		}
	}
}

func (tb *Builder) tower() *Building {
	const height, spire = 19, 8
	var m shape.Mesh
	tb.turret(&m, tb.ashlar, tb.roofs[slated], 4.2, 3.7, height, spire)
	m.Flat(tb.timber, shape.Beam(shape.V(0, 0, height+spire-0.5), shape.V(0, 0, height+spire+2.6), 0.1)...)
	m.Panel(tb.awnings[2], shape.Upright(shape.V(0, 0, 0), shape.V(1.4, 1.6, 0), height+spire+1.4, height+spire+2.5)).TwoSided = true
	return tb.building(&m)
}

// The hub of the windmill's sails is so far in front of it and so high.
const hubReach, hubHeight = 4.4, 11.3

func (tb *Builder) windmill() *Building {
	var m shape.Mesh
	tb.turret(&m, tb.plasters[0], tb.roofs[shingled], 4, 2.7, 11, 3.5)
	m.Flat(tb.timber, shape.Beam(shape.V(0, 0, hubHeight), shape.V(0, hubReach+0.3, hubHeight), 0.5)...)
	return tb.building(&m)
}

// sails stand where their windmill does, and turn once in twelve seconds.
func (tb *Builder) sails() space.ID {
	const keyframes, length = 360, 7.6
	var m shape.Mesh
	for sail := range 4 {
		turned := shape.Around(float32(35+90*sail), 1, 0)
		out, side := shape.V(turned[0], 0, turned[1]), shape.V(-1.8*turned[1], 0, 1.8*turned[0])
		root, tip := exact.Scale(out, 1.6), exact.Scale(out, length)
		m.Flat(tb.timber, shape.Beam(shape.Vec{}, tip, 0.22)...)
		m.Panel(tb.awnings[1], shape.Outline{root, tip, tip.Add(side), root.Add(side)}).TwoSided = true
	}
	hub := shape.V(0, hubReach, hubHeight)
	frames := make([]space.Frame, keyframes)
	for i := range frames {
		frames[i] = space.Frame{Origin: hub, Orientation: exact.Turn(shape.V(0, 1, 0), float64(i*360/keyframes))}
	}
	return tb.lib.Animated(record.Setup{}, tb.lib.Model(&m), record.Sphere{Origin: hub, Radius: length + 0.3}, frames)
}
