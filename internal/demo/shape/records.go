package shape

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/bsp"
)

// vertexPool gives corners that share a position and a normal one vertex, with a UV for each that differs.
type vertexPool struct {
	vertices record.Entries[uint16, record.Vertex]
	smooth   map[[2]Vec]uint16
	anyAt    map[Vec]uint16
}

func newVertexPool() *vertexPool {
	return &vertexPool{smooth: map[[2]Vec]uint16{}, anyAt: map[Vec]uint16{}}
}

func (p *vertexPool) corner(c Corner) (id uint16, uv uint8) {
	id, known := p.smooth[[2]Vec{c.At, c.Normal}]
	if !known {
		id = uint16(len(p.vertices))
		p.smooth[[2]Vec{c.At, c.Normal}], p.anyAt[c.At] = id, id
		p.vertices = append(p.vertices, record.Entry[uint16, record.Vertex]{Key: id, Value: record.Vertex{Origin: c.At, Normal: c.Normal}})
	}
	v := &p.vertices[id].Value
	if !slices.Contains(v.UVs, c.UV) {
		v.UVs = append(v.UVs, c.UV)
	}
	return id, uint8(slices.Index(v.UVs, c.UV))
}

func (p *vertexPool) array() record.VertexArray {
	return record.VertexArray{VertexType: 1, Vertices: p.vertices}
}

type polygons = record.Entries[uint16, record.Polygon]

func appendPolygon(list polygons, p record.Polygon) polygons {
	return append(list, record.Entry[uint16, record.Polygon]{Key: uint16(len(list)), Value: p})
}

// drawn adds a mesh's faces to a list, and their surfaces to another.
func (p *vertexPool) drawn(list polygons, m *Mesh, surfaces *[]space.ID) polygons {
	for _, f := range m.Faces {
		if !slices.Contains(*surfaces, f.Surface) {
			*surfaces = append(*surfaces, f.Surface)
		}
		polygon := record.Polygon{PosSurface: int16(slices.Index(*surfaces, f.Surface)), NegSurface: -1}
		if m.Scrolls || f.overruns() {
			polygon.Stippling = record.StipplingRepeats
		}
		if f.TwoSided {
			polygon.SidesType = record.SidesBoth
		}
		for _, c := range f.Corners {
			id, uv := p.corner(c)
			polygon.VertexIDs, polygon.PosUVIndices = append(polygon.VertexIDs, id), append(polygon.PosUVIndices, uv)
		}
		list = appendPolygon(list, polygon)
	}
	return list
}

// bare adds polygons that have no UVs to a list.
func (p *vertexPool) bare(list polygons, outlines []Outline, surface int) polygons {
	for _, o := range outlines {
		polygon := record.Polygon{Stippling: record.StipplingNoPosUVs, PosSurface: int16(surface), NegSurface: -1}
		for _, at := range o {
			id, known := p.anyAt[at]
			if !known {
				id, _ = p.corner(Corner{At: at, Normal: o.Plane().Normal})
			}
			polygon.VertexIDs = append(polygon.VertexIDs, id)
		}
		list = appendPolygon(list, polygon)
	}
	return list
}

func sequence(first, count int) []uint16 {
	ids := make([]uint16, count)
	for i := range ids {
		ids[i] = uint16(first + i)
	}
	return ids
}

// GfxObj returns the mesh as a record with no id. Portals get the surface unseen, which must have no texture.
func (m *Mesh) GfxObj(portalSurface space.ID) *record.GfxObj {
	pool, outlines := newVertexPool(), m.Outlines()
	g := &record.GfxObj{Flags: record.GfxObjHasDrawing, DrawingBSP: bsp.Drawing(outlines)}
	g.Surfaces, g.SortCenter = slices.Clone(m.Surfaces), g.DrawingBSP.BoundingSphere.Origin
	g.Polygons = pool.drawn(nil, m, &g.Surfaces)
	if len(m.Portals) > 0 {
		g.Polygons, g.Surfaces = pool.bare(g.Polygons, m.Portals, len(g.Surfaces)), append(g.Surfaces, portalSurface)
	}
	for i, o := range m.Portals {
		g.DrawingBSP = bsp.WithPortal(g.DrawingBSP, o, record.PortalRef{PolyID: uint16(len(outlines) + i), PortalIndex: uint16(i)})
	}
	if len(m.Solid) > 0 {
		g.Flags |= record.GfxObjHasPhysics
		g.PhysicsPolygons, g.PhysicsBSP = pool.bare(nil, m.Solid, 0), modelTree(m.Solid)
	}
	g.VertexArray = pool.array()
	return g
}

// CellStruct returns the mesh as the shape of a room that fills a convex hull. Hull and portals face inwards.
// The faces' surfaces must be among those given, and portals get the index after the last of them.
// Portal i is polygon i. Bodies go through those portals that are passable.
func (m *Mesh) CellStruct(hull, passable []Outline, surfaces []space.ID) record.CellStruct {
	pool, outlines := newVertexPool(), slices.Concat(m.Portals, m.Outlines())
	s := record.CellStruct{
		Portals:    sequence(0, len(m.Portals)),
		CellBSP:    cellTree(hull),
		PhysicsBSP: roomTree(m.Solid, passable),
		DrawingBSP: bsp.Drawing(outlines),
	}
	s.Polygons = pool.drawn(pool.bare(nil, m.Portals, len(surfaces)), m, &surfaces)
	s.PhysicsPolygons = pool.bare(nil, m.Solid, 0)
	s.VertexArray = pool.array()
	return s
}
