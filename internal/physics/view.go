package physics

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// viewHalvings narrows a camera's stopping point to a 256th of a stride.
const viewHalvings = 8

// SweepSphere moves the centre of one sphere along an offset until it would touch a surface, and returns where it
// stops, in the cell that holds it. It is for a camera: it neither slides nor steps, and it passes through creatures
// and over the sea. The start's cell may be a neighbour of the one that holds it.
func SweepSphere(w *World, from space.Position, offset mgl32.Vec3, radius float32) (space.Position, error) {
	if !(radius >= minRadius && radius <= maxRadius) {
		return from, fmt.Errorf("a swept sphere needs a radius from %v to %v m, not %v", minRadius, maxRadius, radius)
	}
	strides, err := strideCount(offset, radius)
	if err != nil {
		return from, err
	}
	from, c, err := w.named(from)
	if err != nil {
		return from, err
	}
	var s sweep
	s.begin(w, &Collider{spheres: [2]sphere{{radius: radius}}, count: 1}, from, c)
	s.query = queryView
	s.gather()
	s.at.cell = cmp.Or(s.holder(), c)
	stride := scaled(offset, 1/float32(max(strides, 1)))
	for range strides {
		if s.glide(stride) {
			continue
		}
		for range viewHalvings {
			stride = scaled(stride, 0.5)
			s.glide(stride)
		}
		break
	}
	end := Body{Position: from}
	s.store(&end)
	return end.Position, nil
}

// glide takes a stride if the sphere touches nothing at its end.
func (s *sweep) glide(stride vec) bool {
	s.trial = s.at
	s.near.thin()
	s.shift(stride)
	// The cell comes first, because it decides whether the terrain counts.
	s.gather()
	s.trial.cell = cmp.Or(s.holder(), s.trial.cell)
	if s.collideAll(1) != unhindered {
		return false
	}
	s.at = s.trial
	return true
}
