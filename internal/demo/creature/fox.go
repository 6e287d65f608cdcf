// Package creature makes the demo world's animals.
package creature

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The radius of the fox's circle, and the keyframes and strides of one lap.
const (
	lapRadius = 2.2
	keyframes = 240
	strides   = 16
)

// AddFox writes a Setup that collides with nothing, and whose default animation takes it round its origin.
func AddFox(lib *library.Library) space.ID {
	parts := addParts(lib, 0xC8642A, 0xF0E8DC, 1)
	trot := &record.Animation{NumParts: uint32(len(parts))}
	for i := range keyframes {
		trot.PartFrames = append(trot.PartFrames, record.Keyframe{Frames: trotting(i)})
	}
	bounds := record.Sphere{Radius: lapRadius + 1}
	return lib.Add(&record.Setup{
		Parts: parts, PlacementFrames: library.Resting(trotting(0)...), DefaultAnimation: lib.Add(trot), SortingSphere: bounds, SelectionSphere: bounds,
	})
}

// addParts writes the trunk, head, tail and legs of an animal, at a scale where 1 is the fox.
func addParts(lib *library.Library, coat, white uint32, size float32) []space.ID {
	const black = 0x30221C
	// fur is the coat's colour but for a share at the top of a lathed shape.
	fur := func(tip uint32, share float32, rings ...shape.Ring) *shape.Mesh {
		picture := paint.Render(8, 32, func(_, v float32) paint.Color {
			if v < share || v > 0.96 {
				return paint.Hex(tip)
			}
			return paint.Hex(coat)
		})
		m := &shape.Mesh{}
		m.Turn(shape.Lathe{Material: lib.Material(picture, record.FormatA8R8G8B8, 0), Sides: 8, Wraps: 1, Rings: rings})
		return m
	}
	r := func(radius, z float32) shape.Ring { return shape.R(radius*size, z*size) }
	trunk := fur(white, 0.17, r(0, -0.32), r(0.1, -0.25), r(0.105, -0.05), r(0.125, 0.17), r(0.085, 0.3), r(0, 0.35))
	head := fur(white, 0.3, r(0, -0.07), r(0.085, -0.02), r(0.085, 0.06), r(0.038, 0.13), r(0, 0.24))
	ear := fur(black, 0.45, r(0.04, 0), r(0, 0.12))
	head.Add(ear, pitched(exact.Scale(shape.V(-0.05, -0.055, 0.01), size), 90))
	head.Add(ear, pitched(exact.Scale(shape.V(0.05, -0.055, 0.01), size), 90))
	tail := fur(white, 0.3, r(0, -0.03), r(0.035, 0.03), r(0.075, 0.24), r(0.055, 0.37), r(0, 0.48))
	leg := lib.Model(fur(black, 0.4, r(0, -0.05), r(0.05, 0), r(0.025, 0.17), r(0.025, 0.32), r(0, 0.34)))
	return []space.ID{lib.Model(trunk), lib.Model(head), lib.Model(tail), leg, leg, leg, leg}
}

// pitched returns a frame whose Z axis leans so many degrees backwards.
func pitched(at shape.Vec, degrees float32) space.Frame {
	return space.Frame{Origin: at, Orientation: exact.Turn(shape.V(1, 0, 0), float64(degrees))}
}

// skeleton places the trunk, head, tail and legs about the trunk's middle. Opposite corners swing together.
func skeleton(swing, nod float32) []space.Frame {
	return []space.Frame{
		pitched(shape.Vec{}, -90), pitched(shape.V(0, 0.33, 0.11), -100-nod), pitched(shape.V(0, -0.29, 0.03), exact.MulAdd(swing, 0.25, 100)),
		pitched(shape.V(-0.07, 0.19, -0.03), 180+swing), pitched(shape.V(0.07, 0.19, -0.03), 180-swing),
		pitched(shape.V(-0.065, -0.21, -0.03), 180-swing), pitched(shape.V(0.065, -0.21, -0.03), 180+swing),
	}
}

func trotting(keyframe int) []space.Frame {
	round := float32(float32(keyframe*360) / keyframes)
	stride := float32(keyframe * strides * 360 / keyframes)
	swing, bob := shape.Around(stride, 32, 0)[1], shape.Around(stride+stride, 0.015, 0)[0]
	frames := skeleton(swing, 0)
	whole := shape.Stand(shape.Around(round, lapRadius, 0.35+bob), -round)
	for i, f := range frames {
		frames[i] = shape.Within(whole, f)
	}
	return frames
}
