package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// AddFixtures writes the Setups that the dats place nowhere, and a server can: a door, a portal and a lifestone.
func (tb *Builder) AddFixtures() {
	sounds := effects.AddFixtureSounds(tb.lib)
	tb.lib.Pin(library.DoorSetup, tb.door(sounds))
	tb.lib.Pin(library.PortalSetup, tb.portal())
	tb.lib.Pin(library.LifestoneSetup, tb.lifestone(sounds))
}

// door fills a doorway whose threshold has its middle at the origin, and opens towards -Y. It has hooks for
// each direction of play.
func (tb *Builder) door(sounds space.ID) *record.Setup {
	const keyframes, half, forward, backward = 24, 0.05, 1, -1
	var leaf shape.Mesh
	left, right := shape.V(0, 0, 0), shape.V(doorWidth, 0, 0)
	out := shape.V(0, half+0.005, 0)
	leaf.Hard(tb.timber, shape.Box(shape.V(0, -half, 0), shape.V(doorWidth, half, doorHeight))...)
	leaf.Panel(tb.doors[0], shape.Upright(left.Sub(out), right.Sub(out), 0, doorHeight))
	leaf.Panel(tb.doors[0], shape.Upright(right.Add(out), left.Add(out), 0, doorHeight))

	swing := figure.Animate(keyframes, shape.Vec{}, func(phase float32) []space.Frame {
		return []space.Frame{shape.Stand(shape.V(-doorWidth/2, 0, 0), exact.Mul(rng.Ease(0.05, 0.95, phase), 88))}
	})
	swing.PartFrames[1].Hooks = []record.Hook{
		{HookType: record.HookEthereal, Direction: forward, On: true}, {HookType: record.HookSoundTable, Direction: forward, SoundType: effects.Open},
		{HookType: record.HookEthereal, Direction: backward}, {HookType: record.HookSoundTable, Direction: backward, SoundType: effects.Close},
	}

	middle := shape.V(0, 0, doorHeight/2)
	return &record.Setup{
		Flags: record.SetupHasPhysicsBSP, Parts: []space.ID{tb.lib.Model(&leaf)}, PlacementFrames: library.Resting(swing.PartFrames[0].Frames...),
		Height: doorHeight, Radius: doorWidth / 2, SortingSphere: record.Sphere{Origin: middle, Radius: 2.3}, SelectionSphere: record.Sphere{Origin: middle, Radius: 1.1},
		DefaultMotionTable: figure.AddOpenAndShut(tb.lib, swing), DefaultSoundTable: sounds,
	}
}

// portal is a glow within two upright whirls of sparks, which cross so that one is seen from any side.
func (tb *Builder) portal() *record.Setup {
	const radius, middle = 0.8, 1.35
	spark := effects.Spark(tb.lib, 0xF0D8FF, 0x9038F0, 0.4)
	whirl := func(turning, reach shape.Vec) record.Hook {
		e := effects.Stream(effects.Swarm, spark, 0.04, 1.6)
		e.B, e.C, e.MinC, e.MaxOffset, e.FinalScale, e.FinalTrans = turning, reach, 0.55, 0.08, 0.5, 0.8
		return effects.Emit(tb.lib.Add(e), shape.V(0, 0, middle))
	}
	bounds := record.Sphere{Origin: shape.V(0, 0, middle), Radius: middle}
	s := cylinder(radius, 2*middle)
	s.Parts = []space.ID{effects.Spark(tb.lib, 0xE0B8FF, 0x7020E0, 2.6)}
	s.PlacementFrames = library.Resting(shape.Stand(bounds.Origin, 0))
	s.Height, s.Radius, s.SortingSphere, s.SelectionSphere = 2*middle, radius, bounds, bounds
	// A swarm swings along X and Z by cosines and along Y by a sine, so only a whirl that includes Y is round.
	s.DefaultScript = effects.Script(tb.lib, whirl(shape.V(0, 4, 4), shape.V(0, radius, 1.2)), whirl(shape.V(5, 5, 2.5), shape.V(radius, radius, 1.1)))
	s.Lights = library.Light(bounds.Origin, 0xFF9050E0, 80, 4)
	return &s
}

// lifestone is a blue crystal that turns above a plinth.
func (tb *Builder) lifestone(sounds space.ID) *record.Setup {
	const radius, height = 0.7, 2.5
	var plinth shape.Mesh
	plinth.Turn(shape.Lathe{Material: tb.ashlar, Sides: 6, Rings: []shape.Ring{
		shape.R(radius, -0.2), shape.R(radius, 0.25), shape.R(0.45, 0.4), shape.R(0.55, 0.7), shape.R(0, 0.6),
	}})
	facets := shape.Material{Repeat: 1, Surface: tb.lib.Add(&record.Surface{
		Type: record.SurfaceImage, Luminosity: 0.5, Diffuse: 1,
		OrigTextureID: tb.lib.Texture(paint.Rock(tb.lib.Rand("lifestone"), 32, paint.Hex(0x2858D8), paint.Hex(0x90D0FF)), record.FormatR8G8B8),
	})}
	turning := figure.Animate(180, shape.Vec{}, func(phase float32) []space.Frame {
		degrees := exact.Mul(phase, 360)
		return []space.Frame{shape.Stand(shape.Vec{}, 0), shape.Stand(shape.V(0, 0, 1.6+shape.Around(degrees, 0.06, 0)[1]), degrees)}
	})
	bounds := record.Sphere{Origin: shape.V(0, 0, height/2), Radius: 1.4}
	s := cylinder(radius, height)
	s.Parts = []space.ID{tb.lib.Model(&plinth), tb.lib.Model(tb.gem(facets, 6, 0.42, 0.85))}
	s.PlacementFrames, s.DefaultAnimation = library.Resting(turning.PartFrames[0].Frames...), tb.lib.Add(turning)
	s.Height, s.Radius, s.SortingSphere, s.SelectionSphere, s.DefaultSoundTable = height, radius, bounds, bounds, sounds
	return &s
}
