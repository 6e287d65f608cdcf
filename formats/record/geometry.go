package record

import "github.com/go-gl/mathgl/mgl32"

// Sphere is a centre and a radius.
type Sphere struct {
	Origin mgl32.Vec3
	Radius float32
}

func (s *Sphere) code(c *coder) {
	c.vec3(&s.Origin)
	c.f32(&s.Radius)
}

// Plane is the points p for which Normal·p + D is 0.
type Plane struct {
	Normal mgl32.Vec3
	D      float32
}

// Vertex is a corner that polygons share. Each polygon picks one of its UVs.
type Vertex struct {
	Origin, Normal mgl32.Vec3
	UVs            []mgl32.Vec2
}

func (v *Vertex) code(c *coder) {
	n := c.count(2, len(v.UVs))
	c.vec3(&v.Origin)
	c.vec3(&v.Normal)
	items(c, &v.UVs, n, (*coder).vec2)
}

// VertexArray holds vertices by the ids that polygons use.
type VertexArray struct {
	VertexType int32 // 1 in retail
	Vertices   Entries[uint16, Vertex]
}

func (a *VertexArray) code(c *coder) {
	u32(c, &a.VertexType)
	entries(c, &a.Vertices, c.count(4, len(a.Vertices)), u16, each)
}

// The faces that a polygon may have.
const (
	SidesOne      Sides = 0
	SidesBoth     Sides = 1 // the back repeats the front
	SidesSeparate Sides = 2 // the back has its own surface and UVs
)

// StipplingRepeats marks a polygon whose front texture repeats. The game clamps a texture that no polygon marks.
const StipplingRepeats Stippling = 1

// Stippling bits that leave a list of UV indices out of the file. They do not hide the face.
const (
	StipplingNoPosUVs Stippling = 4
	StipplingNoNegUVs Stippling = 8
)

// Polygon is convex, and counter-clockwise seen from its front, or positive, side.
type Polygon struct {
	Stippling              Stippling
	SidesType              Sides
	PosSurface, NegSurface int16 // indices into the owner's surfaces
	VertexIDs              []uint16
	PosUVIndices           []uint8 `field:"numbers"`
	NegUVIndices           []uint8 `field:"numbers"`
}

// cornerSize is about what a polygon's corner takes once it is cut into triangles, which every user of a mesh does.
const cornerSize = 32

func (p *Polygon) code(c *coder) {
	n := c.count(1, len(p.VertexIDs))
	c.spend(n, cornerSize)
	u8(c, &p.Stippling)
	u32(c, &p.SidesType)
	u16(c, &p.PosSurface)
	u16(c, &p.NegSurface)
	c.shorts(&p.VertexIDs, n)
	if p.Stippling&StipplingNoPosUVs == 0 {
		c.bytes(&p.PosUVIndices, n)
	}
	if p.SidesType == SidesSeparate && p.Stippling&StipplingNoNegUVs == 0 {
		c.bytes(&p.NegUVIndices, n)
	}
}
