package inspect

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// collisionLine is one solid thing. Its shapes are in its own frame, before its scale.
type collisionLine struct {
	standing
	Shape           string // bsp, cylinders or spheres
	Nodes, Polygons int
	Cylinders       []cache.Cylinder
	Spheres         []cache.Sphere
}

func (s *shower) collision(block space.Landblock, b *Landblock) error {
	var all []standing
	for placed, scale := range b.Standing {
		all = append(all, stand(block, placed, scale))
	}
	for _, placed := range b.Interior.Statics {
		all = append(all, stand(block, placed, 1))
	}
	for _, at := range all {
		own, err := s.collisionOf(at.Object)
		if err != nil {
			return err
		}
		l := collisionLine{standing: at, Nodes: len(own.Solid.Nodes), Polygons: len(own.Solid.Polygons)}
		for _, part := range own.Parts {
			solid, err := s.collisionOf(part.Model)
			if err != nil {
				return err
			}
			l.Nodes, l.Polygons = l.Nodes+len(solid.Solid.Nodes), l.Polygons+len(solid.Solid.Polygons)
		}
		switch {
		case l.Nodes > 0:
			l.Shape = "bsp"
			s.line(l, "%v  BSP of %s and %s", at, plural.Count(l.Nodes, "node"), plural.Count(l.Polygons, "polygon"))
		case len(own.Cylinders) > 0:
			l.Shape, l.Cylinders = "cylinders", own.Cylinders
			s.line(l, "%v  cylinders: %d", at, len(l.Cylinders))
		case len(own.Spheres) > 0:
			l.Shape, l.Spheres = "spheres", own.Spheres
			s.line(l, "%v  spheres: %d", at, len(l.Spheres))
		}
	}
	return nil
}

func (s *shower) collisionOf(id space.ID) (*cache.Collision, error) {
	if s.collisions[id] == nil {
		c, err := cache.Lookup[cache.Collision](s.cache, id)
		if err != nil {
			return nil, err
		}
		s.collisions[id] = cmp.Or(c, new(cache.Collision))
	}
	return s.collisions[id], nil
}
