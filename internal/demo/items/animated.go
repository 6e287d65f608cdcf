package items

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addChest writes a chest whose front faces along Y. Closing is opening played backwards.
func (b builder) addChest() {
	const keyframes, forward, backward = 18, 1, -1
	const rim = 0.42
	v := shape.V
	var base, lid model
	base.box(b.wood, v(-0.45, -0.28, 0), v(0.45, 0.28, rim))
	base.box(b.leather, v(-0.41, -0.24, 0.1), v(0.41, 0.24, rim+0.004))
	// The lid's origin is its hinge.
	arch := func(x, more float32) shape.Outline {
		return shape.Outline{v(x, -more, 0), v(x, 0.56+more, 0), v(x, 0.52+more, 0.12), v(x, 0.38, 0.19+more), v(x, 0.18, 0.19+more), v(x, 0.04-more, 0.12)}
	}
	lid.Flat(b.wood, shape.Prism(arch(-0.45, 0), v(0.9, 0, 0))...)
	for _, x := range []float32{-0.34, 0.27} {
		base.box(b.iron, v(x, -0.292, 0), v(x+0.07, 0.292, rim-0.002))
		var band shape.Mesh
		band.Flat(b.iron, shape.Prism(arch(x, 0.012), v(0.07, 0, 0))...)
		lid.Add(&band, at(0, 0, 0.002))
	}
	lid.box(b.gold, v(-0.05, 0.555, -0.09), v(0.05, 0.58, 0.04))

	swing := figure.Animate(keyframes, shape.Vec{}, func(phase float32) []space.Frame {
		return []space.Frame{at(0, 0, 0), pitched(at(0, -0.28, rim), float64(exact.Mul(rng.Ease(0.05, 0.95, phase), 100)))}
	})
	swing.PartFrames[1].Hooks = []record.Hook{
		{HookType: record.HookSoundTable, Direction: forward, SoundType: effects.Open},
		{HookType: record.HookSoundTable, Direction: backward, SoundType: effects.Close},
	}
	bounds := record.Sphere{Origin: v(0, 0, 0.35), Radius: 0.6}
	b.lib.Pin(demoids.SetupChest, &record.Setup{
		Parts: []space.ID{b.lib.Model(&base.Mesh), b.lib.Model(&lid.Mesh)}, PlacementFrames: library.Resting(swing.PartFrames[0].Frames...),
		CylSpheres: []record.CylSphere{{Radius: 0.45, Height: 0.62}}, Height: 0.62, Radius: 0.45,
		SortingSphere: record.Sphere{Origin: bounds.Origin, Radius: 0.95}, SelectionSphere: bounds,
		DefaultMotionTable: figure.AddOpenAndShut(b.lib, swing), DefaultSoundTable: effects.AddFixtureSounds(b.lib),
	})
}

// addBolt writes a ball of fire that leaves a trail as it flies.
func (b builder) addBolt() {
	const radius = 0.2
	ember := effects.Spark(b.lib, 0xFFE8A0, 0xFF5010, 0.45)
	trail := effects.Rising(ember, 0.25, 0.45, 0.4, 0.08)
	trail.EmitterType, trail.MaxParticles = effects.PerMetre, 48
	bounds := record.Sphere{Radius: 0.6}
	b.lib.Pin(demoids.SetupBolt, &record.Setup{
		Parts: []space.ID{effects.Spark(b.lib, 0xFFFFD0, 0xFF7018, 1)}, PlacementFrames: library.Resting(at(0, 0, 0)),
		Spheres: []record.Sphere{{Radius: radius}}, Height: radius, Radius: radius, SortingSphere: bounds, SelectionSphere: bounds,
		DefaultScript: effects.Script(b.lib, effects.Emit(b.lib.Add(trail), shape.Vec{})), DefaultScriptTable: effects.AddBoltScripts(b.lib, ember),
	})
}
