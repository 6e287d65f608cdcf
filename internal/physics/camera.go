package physics

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// cameraBisections narrows a camera's stopping point to a 256th of a substep.
const cameraBisections = 8

// SweepSphere moves the centre of one sphere along an offset until it would touch a surface, and returns where it
// stops, in the cell that holds it. It is for a camera: it neither slides nor steps, and it passes through creatures
// and over the sea. The start's cell may be a neighbour of the one that holds it.
func SweepSphere(w *World, from space.Position, offset mgl32.Vec3, radius float32) (space.Position, error) {
	if !(radius >= minRadius && radius <= maxRadius) {
		return from, fmt.Errorf("a swept sphere needs a radius from %v to %v m, not %v", minRadius, maxRadius, radius)
	}
	substeps, err := substepCount(offset, radius)
	if err != nil {
		return from, err
	}
	from, c, err := w.cellAt(from)
	if err != nil {
		return from, err
	}
	var s sweep
	s.begin(w, &Collider{spheres: [2]sphere{{radius: radius}}, count: 1}, from, c)
	s.query = queryCamera
	s.gatherCells()
	s.current.cell = cmp.Or(s.containingCell(), c)
	substep := scaled(offset, 1/float32(max(substeps, 1)))
	for range substeps {
		if s.tryCameraStep(substep) {
			continue
		}
		for range cameraBisections {
			substep = scaled(substep, 0.5)
			s.tryCameraStep(substep)
		}
		break
	}
	end := Body{Position: from}
	s.store(&end)
	return end.Position, nil
}

// tryCameraStep takes a substep if the sphere touches nothing at its end.
func (s *sweep) tryCameraStep(substep vec) bool {
	s.trial = s.current
	s.near.clearIfHalfFull()
	s.shift(substep)
	// The cell comes first, because it decides whether the terrain counts.
	s.gatherCells()
	s.trial.cell = cmp.Or(s.containingCell(), s.trial.cell)
	if s.collideAll(1) != noCollision {
		return false
	}
	s.current = s.trial
	return true
}
