package modelimport

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/bsp"
)

// The limits of one GfxObj.
const (
	maxVertices = math.MaxInt16 // other programs read a vertex's id as signed
	maxPolygons = math.MaxUint16
	maxUVs      = math.MaxUint8 + 1 // of one vertex
	// maxSolid keeps the solid triangles within maxPolygons when each gets a back.
	maxSolid = 20_000
)

const simplify = "simplify it, as with Blender's Decimate modifier"

// builder fills a GfxObj. Corners with one position and normal share a vertex, which has a UV for each that differs.
type builder struct {
	*record.GfxObj
	byNormal   map[[2]mgl32.Vec3]int
	byPosition map[mgl32.Vec3]int
}

func newBuilder() *builder {
	return &builder{&record.GfxObj{VertexArray: record.VertexArray{VertexType: 1}}, map[[2]mgl32.Vec3]int{}, map[mgl32.Vec3]int{}}
}

func (b *builder) addVertex(position, normal mgl32.Vec3) int {
	id := len(b.VertexArray.Vertices)
	b.byNormal[[2]mgl32.Vec3{position, normal}], b.byPosition[position] = id, id
	b.VertexArray.Vertices = append(b.VertexArray.Vertices,
		record.Entry[uint16, record.Vertex]{Key: uint16(id), Value: record.Vertex{Origin: position, Normal: normal}})
	return id
}

func (b *builder) corner(c record.TriangleVertex) (vertex uint16, uv uint8) {
	id, known := b.byNormal[[2]mgl32.Vec3{c.Position, c.Normal}]
	if !known || len(b.VertexArray.Vertices[id].Value.UVs) == maxUVs {
		id = b.addVertex(c.Position, c.Normal)
	}
	v := &b.VertexArray.Vertices[id].Value
	if !slices.Contains(v.UVs, c.UV) {
		v.UVs = append(v.UVs, c.UV)
	}
	return uint16(id), uint8(slices.Index(v.UVs, c.UV))
}

// draw adds the faces that are seen and a building's doorways, with their tree.
func (b *builder) draw(walls []face, doorways []doorway) error {
	faces := slices.Clip(walls)
	for _, d := range doorways {
		faces = append(faces, d.face)
	}
	if len(faces) > maxPolygons {
		return fmt.Errorf("it has %d triangles, and a GfxObj holds %d; %s", len(faces), maxPolygons, simplify)
	}
	for i, f := range faces {
		if !slices.Contains(b.Surfaces, f.surface) {
			b.Surfaces = append(b.Surfaces, f.surface)
		}
		polygon := record.Polygon{PosSurface: int16(slices.Index(b.Surfaces, f.surface)), NegSurface: -1}
		if f.repeats {
			polygon.Stippling = record.StipplingRepeats
		}
		if f.twoSided {
			polygon.SidesType = record.SidesBoth
		}
		for _, c := range f.corners {
			vertex, uv := b.corner(c)
			polygon.VertexIDs, polygon.PosUVIndices = append(polygon.VertexIDs, vertex), append(polygon.PosUVIndices, uv)
		}
		b.Polygons = append(b.Polygons, record.Entry[uint16, record.Polygon]{Key: uint16(i), Value: polygon})
	}
	b.Flags |= record.GfxObjHasDrawing
	b.DrawingBSP = bsp.Drawing(polygonsOf(walls))
	if b.DrawingBSP == nil {
		b.DrawingBSP = &record.BSPNode{Type: record.BSPPolygons, SplittingPlane: record.Plane{Normal: mgl32.Vec3{0, 0, 1}}}
	}
	for i, d := range doorways {
		b.DrawingBSP = bsp.WithPortal(b.DrawingBSP, d.polygon(), record.PortalRef{PolyID: uint16(len(walls) + i), PortalIndex: d.portal})
	}
	b.SortCenter = b.DrawingBSP.BoundingSphere.Origin
	return b.checkVertices()
}

func (b *builder) checkVertices() error {
	if n := len(b.VertexArray.Vertices); n > maxVertices {
		return fmt.Errorf("it has %d vertices, counting one for each normal at a sharp edge, and a GfxObj holds %d; %s", n, maxVertices, simplify)
	}
	return nil
}

func (b *builder) addSolid(id uint16, corners bsp.Polygon) {
	polygon := record.Polygon{Stippling: record.StipplingNoPosUVs, NegSurface: -1}
	for _, position := range corners {
		vertex, known := b.byPosition[position]
		if !known {
			vertex = b.addVertex(position, corners.Plane().Normal)
		}
		polygon.VertexIDs = append(polygon.VertexIDs, uint16(vertex))
	}
	b.Flags |= record.GfxObjHasPhysics
	b.PhysicsPolygons = append(b.PhysicsPolygons, record.Entry[uint16, record.Polygon]{Key: id, Value: polygon})
}

// makeSolid adds triangles that stop bodies, with their tree.
func (b *builder) makeSolid(triangles []bsp.Triangle, twoSided bool) error {
	if len(triangles) > maxSolid {
		return fmt.Errorf("it has %d solid triangles, and the limit is %d; add a simpler object named \"collision\"", len(triangles), maxSolid)
	}
	var polygons []bsp.Polygon
	polygons, b.PhysicsBSP = bsp.Physics(triangles, twoSided)
	for id, polygon := range polygons {
		b.addSolid(uint16(id), polygon)
	}
	return b.checkVertices()
}

// keepSolid takes over another model's collision.
func (b *builder) keepSolid(old *record.GfxObj) error {
	vertices := old.VertexArray.Index()
	for _, e := range old.PhysicsPolygons {
		if corners := cornersOf(e.Value, vertices); corners != nil {
			b.addSolid(e.Key, face{corners: corners}.polygon())
		}
	}
	if b.PhysicsPolygons != nil {
		b.PhysicsBSP = old.PhysicsBSP
	}
	return b.checkVertices()
}

// cornersOf returns nil for a polygon that lacks a vertex or an area.
func cornersOf(p record.Polygon, vertices record.VertexIndex) (corners []record.TriangleVertex) {
	if len(p.VertexIDs) < 3 || !vertices.Has(p.VertexIDs) {
		return nil
	}
	for i, id := range p.VertexIDs {
		v := vertices[id]
		c := record.TriangleVertex{Position: v.Origin, Normal: v.Normal}
		if i < len(p.PosUVIndices) && int(p.PosUVIndices[i]) < len(v.UVs) {
			c.UV = v.UVs[p.PosUVIndices[i]]
		}
		corners = append(corners, c)
	}
	return corners
}
