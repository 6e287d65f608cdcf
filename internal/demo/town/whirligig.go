package town

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// AddWhirligig writes a wheel on a post, facing south. It has no default animation: the default state of its motion
// table turns it once in three seconds.
func (tb *Builder) AddWhirligig() {
	const keyframes, height, radius = 90, 2.2, 0.6
	hub := shape.V(0, -0.12, height)
	var post, wheel shape.Mesh
	post.Flat(tb.timber, shape.Beam(shape.Vec{}, shape.V(0, 0, height+0.1), 0.12)...)
	for vane := range 3 {
		out := shape.Around(float32(120*vane), radius, 0)
		tip, side := shape.V(out[0], 0, out[1]), shape.V(-0.4*out[1], 0, 0.4*out[0])
		wheel.Panel(tb.awnings[vane], shape.Outline{{}, tip, tip.Add(side), side}).TwoSided = true
	}
	turning := figure.Animate(keyframes, shape.Vec{}, func(phase float32) []space.Frame {
		turn := exact.Turn(shape.V(0, 1, 0), float64(exact.Mul(phase, 360)))
		return []space.Frame{shape.Stand(shape.Vec{}, 0), {Origin: hub, Orientation: turn}}
	})
	table := &record.MotionTable{DefaultStyle: figure.NonCombat}
	figure.Stance(table, figure.NonCombat, figure.Ready)
	figure.Cycle(table, figure.NonCombat, figure.Ready, figure.Play(tb.lib.Add(turning)))

	bounds := record.Sphere{Origin: shape.V(0, 0, 1.45), Radius: 1.5}
	s := cylinder(0.1, height)
	s.Parts, s.PlacementFrames = []space.ID{tb.lib.Model(&post), tb.lib.Model(&wheel)}, library.Resting(turning.PartFrames[0].Frames...)
	s.Height, s.Radius, s.SortingSphere, s.SelectionSphere = height+radius, radius, bounds, bounds
	s.DefaultMotionTable = tb.lib.Add(table)
	tb.lib.Pin(library.WhirligigSetup, &s)
}
