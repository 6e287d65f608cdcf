package inspect

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// collisionLine is one solid thing. Its shapes are in its own frame, before its scale.
type collisionLine struct {
	placedModel
	Shape           string // bsp, cylinders or spheres
	Nodes, Polygons int
	Cylinders       []cache.Cylinder
	Spheres         []cache.Sphere
}

func (tp *topicPrinter) collision(block space.Landblock, b *Landblock) error {
	var all []placedModel
	for placed, scale := range b.Standing {
		all = append(all, newPlacedModel(block, placed, scale))
	}
	for _, placed := range b.Interior.Statics {
		all = append(all, newPlacedModel(block, placed, 1))
	}
	for _, at := range all {
		own, err := tp.collisionOf(at.Object)
		if err != nil {
			return err
		}
		l := collisionLine{placedModel: at, Nodes: len(own.Solid.Nodes), Polygons: len(own.Solid.Polygons)}
		for _, part := range own.Parts {
			solid, err := tp.collisionOf(part.Model)
			if err != nil {
				return err
			}
			l.Nodes, l.Polygons = l.Nodes+len(solid.Solid.Nodes), l.Polygons+len(solid.Solid.Polygons)
		}
		switch {
		case l.Nodes > 0:
			l.Shape = "bsp"
			tp.line(l, "%v  BSP of %s and %s", at, plural.Count(l.Nodes, "node"), plural.Count(l.Polygons, "polygon"))
		case len(own.Cylinders) > 0:
			l.Shape, l.Cylinders = "cylinders", own.Cylinders
			tp.line(l, "%v  cylinders: %d", at, len(l.Cylinders))
		case len(own.Spheres) > 0:
			l.Shape, l.Spheres = "spheres", own.Spheres
			tp.line(l, "%v  spheres: %d", at, len(l.Spheres))
		}
	}
	return nil
}

func (tp *topicPrinter) collisionOf(id space.ID) (*cache.Collision, error) {
	if tp.collisions[id] == nil {
		c, err := cache.Lookup[cache.Collision](tp.cache, id)
		if err != nil {
			return nil, err
		}
		tp.collisions[id] = cmp.Or(c, new(cache.Collision))
	}
	return tp.collisions[id], nil
}
