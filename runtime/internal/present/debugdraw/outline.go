package debugdraw

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

type outlineKey struct {
	id    space.ID
	shape uint32
	room  bool
}

// outline is the edges of a collision shape in its own frame.
type outline struct {
	lines  []Line
	radius float32 // from its origin
}

func (o *outline) loop(shape Shape, corners ...mgl32.Vec3) {
	for i, corner := range corners {
		o.lines, o.radius = append(o.lines, Line{corner, corners[(i+1)%len(corners)], shape}), max(o.radius, corner.Len())
	}
}

func (o *outline) solid(s *cache.Solid, part cache.Part) {
	for _, polygon := range s.Polygons {
		var corners []mgl32.Vec3
		for _, corner := range cache.In(s.Corners, polygon.Corners) {
			corners = append(corners, part.Apply(exact.Stretch(corner, part.Scale)))
		}
		o.loop(Polygons, corners...)
	}
}

// ring draws a circle about one axis and returns its points.
func (o *outline) ring(centre mgl32.Vec3, radius float32, axis int) []mgl32.Vec3 {
	points := make([]mgl32.Vec3, 16)
	for i := range points {
		sin, cos := exact.SinCos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i][(axis+1)%3], points[i][(axis+2)%3] = radius*float32(cos), radius*float32(sin)
		points[i] = points[i].Add(centre)
	}
	o.loop(Round, points...)
	return points
}

func (in *Inspector) outlineOf(key outlineKey) (*outline, error) {
	if known := in.outlines[key]; known != nil {
		return known, nil
	}
	o, whole := new(outline), cache.Part{Scale: mgl32.Vec3{1, 1, 1}}
	in.outlines[key] = o
	if key.room {
		environment, err := cache.Lookup[cache.Environment](in.cache, key.id)
		if shape := cmp.Or(environment, new(cache.Environment)).Shape(key.shape); shape != nil {
			o.solid(&shape.Solid, whole)
		}
		return o, err
	}
	c, err := cache.Lookup[cache.Collision](in.cache, key.id)
	if c == nil {
		return o, err
	}
	o.solid(&c.Solid, whole)
	for _, part := range c.Parts {
		own, err := cache.Lookup[cache.Collision](in.cache, part.Model)
		if err != nil {
			return nil, err
		}
		o.solid(&cmp.Or(own, new(cache.Collision)).Solid, part)
	}
	o.addRoundShapes(c)
	return o, nil
}

// addRoundShapes adds the cylinders of a model with no solid parts, or failing those its spheres.
func (o *outline) addRoundShapes(c *cache.Collision) {
	if len(c.Parts) > 0 {
		return
	}
	for _, cylinder := range c.Cylinders {
		low, high := o.ring(cylinder.Origin, cylinder.Radius, 2), o.ring(cylinder.Origin.Add(mgl32.Vec3{0, 0, cylinder.Height}), cylinder.Radius, 2)
		for i := 0; i < len(low); i += 4 {
			o.lines = append(o.lines, Line{low[i], high[i], Round})
		}
	}
	for i := 0; i < 3*len(c.Spheres) && len(c.Cylinders) == 0; i++ {
		o.ring(c.Spheres[i/3].Origin, c.Spheres[i/3].Radius, i%3)
	}
}

func terrainCell(g *space.Ground, x, y int) object {
	obj := object{frame: space.Frame{Origin: g.Vertex(space.CornerVertices(x, y)[0])}, scale: 1, outline: new(outline)}
	for _, v := range g.Landblock.Triangles(x, y) {
		obj.outline.loop(Terrain, g.Vertex(v[0]).Sub(obj.frame.Origin), g.Vertex(v[1]).Sub(obj.frame.Origin), g.Vertex(v[2]).Sub(obj.frame.Origin))
	}
	return obj
}
