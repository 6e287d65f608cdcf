package models

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Collision bakes how a GfxObj or a Setup is solid.
func (s *Stage) Collision(t *stage.Task) cache.Value {
	if collision, _ := s.Solidity(t); collision != nil {
		return collision
	}
	return nil
}

// Solidity is Collision that also says whether the model could be read. If not, the task has a problem that says why.
func (s *Stage) Solidity(t *stage.Task) (collision *cache.Collision, usable bool) {
	source := stage.Asset(t.Line.Key.ID)
	if cache.IsMesh(source.ID) {
		r := stage.Read[*record.GfxObj](t, source, 0)
		s.solid[source.ID] = r != nil && r.PhysicsBSP != nil
		if !s.solid[source.ID] {
			return nil, r != nil
		}
		solid := bakeSolid(t, r.VertexArray.Index(), r.PhysicsPolygons, r.PhysicsBSP)
		return &cache.Collision{Solid: solid, Bounds: bounds(r.VertexArray)}, true
	}
	r := readSetup(t)
	if r == nil {
		return nil, false
	}
	collision = &cache.Collision{
		Parts:   slices.DeleteFunc(parts(t, r), func(p cache.Part) bool { return !s.isSolid(t, p.Model) }),
		Sorting: cache.Sphere(r.SortingSphere), Height: r.Height, Radius: r.Radius, StepUp: r.StepUpHeight, StepDown: r.StepDownHeight,
	}
	for _, c := range r.CylSpheres {
		if exact.Sane(c.Origin[0], c.Origin[1], c.Origin[2], c.Radius, c.Height) {
			collision.Cylinders = append(collision.Cylinders, cache.Cylinder(c))
		}
	}
	for _, sphere := range r.Spheres {
		if exact.Sane(sphere.Origin[0], sphere.Origin[1], sphere.Origin[2], sphere.Radius) {
			collision.Spheres = append(collision.Spheres, cache.Sphere(sphere))
		}
	}
	if len(collision.Cylinders) < len(r.CylSpheres) || len(collision.Spheres) < len(r.Spheres) {
		t.Warn(source, "has collision shapes with numbers that are not usable, which were left out")
	}
	return collision, true
}

func (s *Stage) isSolid(t *stage.Task, id space.ID) bool {
	t.Depend(id, cache.AssetContent)
	solid, known := s.solid[id]
	if !known {
		aside := stage.Task{Dats: t.Dats} // the part's own task reports its problems
		r := stage.Read[*record.GfxObj](&aside, stage.Asset(id), 0)
		solid, t.Err = r != nil && r.PhysicsBSP != nil, cmp.Or(t.Err, aside.Err)
		s.solid[id] = solid
	}
	return solid
}

// flattener lays a tree out in arrays.
type flattener struct {
	cache.Solid
	polygonByID map[uint16]uint32
	lost        bool
}

func bakeSolid(t *stage.Task, vertices record.VertexIndex, polygons record.Entries[uint16, record.Polygon], root *record.BSPNode) cache.Solid {
	f := flattener{polygonByID: make(map[uint16]uint32, len(polygons))}
	for i := range polygons {
		if corners, plane, ok := flatPolygon(&polygons[i].Value, vertices); ok {
			f.polygonByID[polygons[i].Key] = uint32(len(f.Polygons))
			f.Polygons = append(f.Polygons, cache.Polygon{Plane: plane, Corners: cache.Extend(&f.Corners, corners...)})
		}
	}
	f.add(root)
	if f.lost {
		t.Warn(stage.Asset(t.Line.Key.ID), "has collision polygons that are missing or lack vertices, which were left out")
	}
	return f.Solid
}

// add returns the node's index, or 0 for no node.
func (f *flattener) add(n *record.BSPNode) uint32 {
	if n == nil {
		return 0
	}
	node := cache.Node{Plane: cache.Plane(n.SplittingPlane), Bounds: cache.Sphere(n.BoundingSphere)}
	if n.Type == record.BSPLeaf {
		node.Flags |= cache.NodeLeaf
	}
	if n.Solid != 0 {
		node.Flags |= cache.NodeSolid
	}
	node.Listed.First = uint32(len(f.Listed))
	for _, id := range n.Polygons {
		if index, ok := f.polygonByID[id]; ok {
			f.Listed = append(f.Listed, index)
			node.Listed.Count++
		} else {
			f.lost = true
		}
	}
	index := len(f.Nodes)
	f.Nodes = append(f.Nodes, node)
	node.Positive, node.Negative = f.add(n.PosNode), f.add(n.NegNode)
	f.Nodes[index] = node
	return uint32(index)
}

// flatPolygon returns a polygon's corners and the game's plane for them: the normal of its fan, through their mean.
func flatPolygon(p *record.Polygon, vertices record.VertexIndex) (corners []mgl32.Vec3, plane cache.Plane, ok bool) {
	if p == nil || len(p.VertexIDs) < 3 || !vertices.Has(p.VertexIDs) {
		return nil, plane, false
	}
	var area mgl32.Vec3
	corners = make([]mgl32.Vec3, len(p.VertexIDs))
	for i, id := range p.VertexIDs {
		corners[i] = vertices[id].Origin
		if i >= 2 {
			area = area.Add(exact.Cross(corners[i-1].Sub(corners[0]), corners[i].Sub(corners[0])))
		}
	}
	plane.Normal = exact.Normalize(area)
	for _, corner := range corners {
		plane.D -= exact.Dot(plane.Normal, corner)
	}
	plane.D /= float32(len(corners))
	return corners, plane, exact.Finite(plane.D)
}

// openingBuilder makes the openings of one record.
type openingBuilder struct {
	task     *stage.Task
	vertices record.VertexIndex
	polygons map[uint16]*record.Polygon
	count    int
}

// use sets the mesh in which the next openings lie.
func (o *openingBuilder) use(vertices record.VertexIndex, polygons record.Entries[uint16, record.Polygon]) {
	o.vertices, o.polygons = vertices, make(map[uint16]*record.Polygon, len(polygons))
	for i := range slices.Backward(polygons) {
		o.polygons[polygons[i].Key] = &polygons[i].Value
	}
}

func (o *openingBuilder) append(openings []cache.Opening, id uint32, polygon uint16) []cache.Opening {
	source := stage.Asset(o.task.Line.Key.ID)
	o.count++
	if o.count > maxOpenings {
		o.task.Warn(source, "has more than %d portals, and the rest were left out", maxOpenings)
		return openings
	}
	corners, plane, ok := flatPolygon(o.polygons[polygon], o.vertices)
	if !ok {
		o.task.Warn(source, "has portals whose polygons are missing or lack vertices, which were left out")
		return openings
	}
	return append(openings, cache.Opening{ID: id, Plane: plane, Corners: corners})
}
