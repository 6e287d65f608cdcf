package worldcheck

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// shell is the measures of a building's model, in its own space.
type shell struct {
	bounds   aabb.Box
	footing  aabb.Box // around the lowest part of the walls, and so without the eaves
	openings []cache.Opening
}

const (
	footingHeight = 1   // metres above the lowest vertex
	minDoorHeight = 1.8 // the height of a human; a lower opening is a window
	groundFloor   = 1   // a doorway whose sill is higher above the origin is an upper floor's
)

// shellOf returns nil if the model is missing or has no vertices.
func (w *world) shellOf(id space.ID) (*shell, error) {
	return memoise(w.shells, id, func() (*shell, error) {
		parts, err := w.cache.Parts(id)
		if err != nil {
			return nil, err
		}
		s := new(shell)
		var points []mgl32.Vec3
		for _, part := range parts {
			model, err := cache.Lookup[cache.Model](w.cache, part.Model)
			if err != nil {
				return nil, err
			} else if model == nil {
				continue
			}
			for _, v := range model.Mesh.Vertices {
				points = append(points, part.Apply(exact.Stretch(v.Position, part.Scale)))
			}
			if part.Index == 0 {
				s.openings = model.Openings
			}
		}
		if len(points) == 0 {
			return nil, nil
		}
		s.bounds = aabb.Around(points...)
		s.footing = aabb.Around(slices.DeleteFunc(points, func(p mgl32.Vec3) bool { return p[2] > s.bounds.Min[2]+footingHeight })...)
		return s, nil
	})
}

// footprint returns the middle of the shell's underside, and then points around its edge.
func (s *shell) footprint() []mgl32.Vec3 {
	var points []mgl32.Vec3
	for _, x := range [...]float32{0.5, 0, 1} {
		for _, y := range [...]float32{0.5, 0, 1} {
			low, high := s.footing.Min, s.footing.Max
			points = append(points, mgl32.Vec3{exact.Lerp(low[0], high[0], x), exact.Lerp(low[1], high[1], y), low[2]})
		}
	}
	return points
}

// doorSills returns the middle of the lower edge of each doorway of the ground floor.
func (s *shell) doorSills() (sills []mgl32.Vec3) {
	for _, opening := range s.openings {
		box := aabb.Around(opening.Corners...)
		if box.Max[2]-box.Min[2] >= minDoorHeight && box.Min[2] < groundFloor {
			sills = append(sills, box.Centre().Vec2().Vec3(box.Min[2]))
		}
	}
	return sills
}
