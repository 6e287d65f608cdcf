package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// exhibitionPlot is the crystal, which the pedestals stand round.
func exhibitionPlot() plot { return plot{162, 112, 0} }

const pedestalHeight = 1

// exhibition returns an arc of pedestals with particle types 1 to 12 from west to east, each facing the crystal.
func (tb *Builder) exhibition() (stabs []record.Stab) {
	const radius, first, step = 9, 167, 14 // metres, and degrees counter-clockwise from east
	put := func(id space.ID, at shape.Vec, heading float32) {
		stabs = append(stabs, stab(id, exhibitionPlot().x+at[0], exhibitionPlot().y+at[1], land.VillageLevel+at[2], heading))
	}
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.ashlar, Sides: 8, Rings: []shape.Ring{
		shape.R(0.5, 0), shape.R(0.5, 0.15), shape.R(0.3, 0.25), shape.R(0.28, 0.75), shape.R(0.48, 0.88), shape.R(0.48, pedestalHeight),
	}})
	m.Turn(shape.Lathe{Material: tb.iron, Sides: 8, Rings: []shape.Ring{shape.R(0.48, pedestalHeight), shape.R(0, pedestalHeight)}})
	pedestal := m.GfxObj(tb.lib.PortalSurface())
	tb.lib.Add(pedestal)

	for i, rgb := range []uint32{0xFF3838, 0xFF7820, 0xFFB820, 0xF0E830, 0x88F030, 0x28E070, 0x20E0D0, 0x30A0FF, 0x5068FF, 0x9850FF, 0xE050F0, 0xFF5098} {
		kind, height := effects.Still+record.ParticleType(i), float32(pedestalHeight+0.1)
		if kind == effects.Still || kind == effects.Explode || kind == effects.Implode {
			height += 0.9
		}
		emitter := tb.lib.Add(effects.Showcase(kind, tb.particle(kind, rgb)))
		s := cylinder(0.5, pedestalHeight)
		s.DefaultScript = effects.Script(tb.lib, effects.Emit(emitter, shape.V(0, 0, height)))
		degrees := float32(first - step*i)
		put(tb.lib.SetupOf(s, pedestal), shape.Around(degrees, radius, 0), 270-degrees)
	}
	put(tb.lib.SetupOf(cylinder(0.5, pedestalHeight), pedestal), shape.Vec{}, 0)
	put(tb.crystal(), shape.V(0, 0, pedestalHeight+0.75), 0)
	put(tb.wisp(), shape.V(0, 0, pedestalHeight+0.6), 0)
	return stabs
}

// particle writes a spark, or a shard for the types that spin.
func (tb *Builder) particle(kind record.ParticleType, rgb uint32) space.ID {
	if effects.Spins(kind) {
		return tb.lib.Model(tb.gem(tb.glow(record.Color(rgb)), 3, 0.05, 0.13))
	}
	return effects.Spark(tb.lib, uint32(paint.Hex(rgb).Mix(paint.Hex(0xFFFFFF), 0.6).Packed()), rgb, 0.45)
}

// gem is two pyramids, base to base about the origin.
func (tb *Builder) gem(material shape.Material, sides int, radius, halfHeight float32) *shape.Mesh {
	var smooth, m shape.Mesh
	m.Flat(material, smooth.Turn(shape.Lathe{Sides: sides, Rings: shape.Ball(radius, halfHeight, 2)})...)
	return &m
}

// crystal turns, and every four seconds brightens, thins and swells.
func (tb *Builder) crystal() space.ID {
	const half = 2
	ramp := func(at float64, kind record.HookType, start, end float32) record.ScriptStep {
		return effects.At(at, record.Hook{HookType: kind, Start: start, End: end, Time: half})
	}
	pulse := effects.Loop(tb.lib, 2*half, 0,
		ramp(0, record.HookLuminous, 0.1, 1), ramp(0, record.HookTransparent, 0, 0.5), ramp(0, record.HookScale, 0, 1.35),
		ramp(half, record.HookLuminous, 1, 0.1), ramp(half, record.HookTransparent, 0.5, 0), ramp(half, record.HookScale, 0, 1))
	// A static object turns by so many radians a tick, and only if it has a default animation.
	turn := record.Hook{HookType: record.HookSetOmega, Axis: shape.V(0, 0, 0.02)}
	facets := tb.lib.Material(paint.Rock(tb.lib.Rand("crystal"), 32, paint.Hex(0x3878E8), paint.Hex(0xA8F0FF)), record.FormatR8G8B8, 1)
	still := shape.Stand(shape.Vec{}, 0)
	return tb.lib.Animated(record.Setup{
		DefaultScript: effects.Script(tb.lib, turn, effects.Call(pulse, 0)), Lights: library.Light(shape.Vec{}, 0xFF5080C0, 100, 4),
	}, tb.lib.Model(tb.gem(facets, 6, 0.26, 0.52)), record.Sphere{Radius: 0.75}, []space.Frame{still, still})
}

// wisp circles its origin, and leaves a trail from an emitter that counts metres.
func (tb *Builder) wisp() space.ID {
	const radius, keyframes = 1.4, 120
	var frames []space.Frame
	for i := range keyframes {
		degrees := float32(i * 360 / keyframes)
		frames = append(frames, shape.Stand(shape.Around(degrees, radius, shape.Around(exact.Mul(degrees, 3), 0.3, 0)[1]), 0))
	}
	spark := effects.Spark(tb.lib, 0xFFFFFF, 0x80D8FF, 0.35)
	trail := effects.Stream(effects.Still, spark, 0.1, 1.2)
	trail.EmitterType, trail.MaxParticles, trail.FinalScale = effects.PerMetre, 36, 0.2
	hook := effects.Emit(tb.lib.Add(trail), shape.Vec{})
	hook.PartIndex = 0
	return tb.lib.Animated(record.Setup{DefaultScript: effects.Script(tb.lib, hook)}, spark, record.Sphere{Radius: radius + 0.5}, frames)
}
