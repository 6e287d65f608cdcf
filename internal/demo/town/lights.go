package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The colours of lights. The game gives most of a light's reach its whole colour, and adds lights up, so these are
// dim enough for two to meet and stay warm.
const (
	firelight   record.Color = 0xFFB87C44
	candlelight record.Color = 0xFF8C6C40
	lamplight   record.Color = 0xFFA89064
)

func (tb *Builder) glow(rgb record.Color) shape.Material {
	surface := &record.Surface{Type: record.SurfaceSolid, ColorValue: 0xFF000000 | rgb, Luminosity: 1}
	return shape.Material{Surface: tb.lib.Add(surface), Repeat: 1}
}

func (tb *Builder) lamp() space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 6, Rings: []shape.Ring{
		shape.R(0.17, 0), shape.R(0.14, 0.5), shape.R(0.06, 0.7), shape.R(0.05, 2.8), shape.R(0.17, 2.95),
	}})
	m.Turn(shape.Lathe{Material: tb.lampGlass, Sides: 6, Rings: []shape.Ring{shape.R(0.15, 2.95), shape.R(0.24, 3.4)}})
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 6, Rings: []shape.Ring{shape.R(0, 3.39), shape.R(0.33, 3.4), shape.R(0, 3.72)}})
	s := cylinder(0.15, 3.7)
	s.Lights = library.Light(shape.V(0, 0, 3.2), lamplight, 100, 9)
	return tb.lib.Setup(s, &m)
}

// lantern hangs below its origin.
func (tb *Builder) lantern() space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 6, Rings: []shape.Ring{shape.R(0, -0.66), shape.R(0.11, -0.62)}})
	m.Turn(shape.Lathe{Material: tb.lampGlass, Sides: 6, Rings: []shape.Ring{shape.R(0.1, -0.62), shape.R(0.14, -0.38)}})
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 6, Rings: []shape.Ring{shape.R(0, -0.385), shape.R(0.19, -0.38), shape.R(0.015, -0.24), shape.R(0.015, 0.05)}})
	return tb.lib.Setup(record.Setup{Lights: library.Light(shape.V(0, 0, -0.5), lamplight, 4, 6)}, &m)
}

func (tb *Builder) brazier() space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 8, Rings: []shape.Ring{shape.R(0.3, 0), shape.R(0.08, 0.2), shape.R(0.08, 0.7), shape.R(0.42, 1)}})
	m.Turn(shape.Lathe{Material: tb.coals, Sides: 8, Rings: []shape.Ring{shape.R(0.42, 1), shape.R(0, 1.14)}})
	s := cylinder(0.4, 1.1)
	s.Lights, s.DefaultScript = library.Light(shape.V(0, 0, 1.5), firelight, 50, 7), effects.Script(tb.lib, tb.fire.Blaze(shape.V(0, 0, 1.25))...)
	return tb.lib.Setup(s, &m)
}

// offWall is how far the origin of what is fixed to a wall stands from it, so that it is inside its cell.
const offWall = 0.05

// torch leans out from a wall behind it.
func (tb *Builder) torch() space.ID {
	tip := shape.V(0, 0.24, 0.3)
	var m shape.Mesh
	m.Flat(tb.iron, shape.Box(shape.V(-0.06, -offWall, -0.22), shape.V(0.06, 0.02-offWall, 0.16))...)
	m.Flat(tb.iron, shape.Beam(shape.V(0, -offWall, 0.08), shape.V(0, 0.16, 0.08), 0.03)...)
	m.Flat(tb.timber, shape.Beam(shape.V(0, 0, -0.25), tip, 0.055)...)
	m.Turn(shape.Lathe{Material: tb.coals, Base: tip, Sides: 6, Rings: shape.Ball(0.06, 0.08, 3)})
	return tb.lib.Setup(record.Setup{
		Lights:        library.Light(shape.V(0, 0.5, 0.4), firelight, 25, 6),
		DefaultScript: effects.Script(tb.lib, effects.Emit(tb.fire.Torch, shape.V(0, 0.24, 0.42))),
	}, &m)
}

func (tb *Builder) candle() space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 6, Rings: []shape.Ring{shape.R(0.08, 0), shape.R(0.015, 0.03), shape.R(0.015, 0.1), shape.R(0.05, 0.12), shape.R(0, 0.12)}})
	m.Turn(shape.Lathe{Material: tb.glow(0xF0DCB0), Sides: 6, Rings: []shape.Ring{shape.R(0.022, 0.12), shape.R(0.022, 0.3), shape.R(0, 0.3)}})
	return tb.lib.Setup(record.Setup{
		Lights:        library.Light(shape.V(0, 0, 0.4), candlelight, 20, 3),
		DefaultScript: effects.Script(tb.lib, effects.Emit(tb.fire.Candle, shape.V(0, 0, 0.345))),
	}, &m)
}

// hearth is a fireplace against a wall behind it, as tall as a room.
func (tb *Builder) hearth() space.ID {
	const half, back, front, lintel = 0.95, -offWall, 0.55, 1.25
	m := shape.Mesh{Solid: shape.Box(shape.V(-half, back, 0), shape.V(half, front, roomHeight))}
	m.Flat(tb.brick, shape.Box(shape.V(-half, back, 0), shape.V(0.3-half, front, lintel))...)
	m.Flat(tb.brick, shape.Box(shape.V(half-0.3, back, 0), shape.V(half, front, lintel))...)
	m.Flat(tb.brick, shape.Box(shape.V(0.15-half, back, lintel), shape.V(half-0.15, front-0.1, roomHeight))[:4]...)
	m.Flat(tb.timber, shape.Box(shape.V(-half-0.08, back, lintel), shape.V(half+0.08, front+0.08, lintel+0.16))...)
	m.Flat(tb.iron, shape.Upright(shape.V(half, 0, 0), shape.V(-half, 0, 0), 0, lintel))
	m.Flat(tb.flagstone, shape.Box(shape.V(-half-0.05, back, 0), shape.V(half+0.05, front+0.3, 0.04))[:5]...)
	m.Turn(shape.Lathe{Material: tb.coals, Base: shape.V(0, 0.3, 0.04), Sides: 7, Rings: []shape.Ring{shape.R(0.28, 0), shape.R(0, 0.12)}})
	m.Flat(tb.timber, shape.Beam(shape.V(-0.45, 0.45, 0.1), shape.V(0.35, 0.15, 0.22), 0.11)...)
	m.Flat(tb.timber, shape.Beam(shape.V(0.45, 0.47, 0.1), shape.V(-0.3, 0.15, 0.28), 0.11)...)
	return tb.lib.Setup(record.Setup{
		Lights:        library.Light(shape.V(0, 0.9, 0.7), firelight, 20, 4),
		DefaultScript: effects.Script(tb.lib, tb.fire.Blaze(shape.V(0, 0.3, 0.35))...),
	}, &m)
}
