package record

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// TriangleVertex is one corner as a renderer wants it.
type TriangleVertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
}

// Triangles is the faces that share a surface, as indices in threes, counter-clockwise from the front.
type Triangles struct {
	Surface int // an index into the owner's surfaces, which damaged data may lack
	Indices []uint32
	// Repeats says whether the texture repeats, rather than clamps. It does if any polygon that has the surface in
	// front has a stippling byte other than 0.
	Repeats bool
}

// Mesh is polygons cut into triangles.
type Mesh struct {
	Vertices []TriangleVertex
	Groups   []Triangles // in order of Surface
	Skipped  int         // polygons left out for naming a vertex that is missing or unusable
}

// Triangulate cuts polygons into fans. Back faces become triangles of their own with flipped normals, and a corner
// with no UV gets (0, 0).
func Triangulate(vertices VertexArray, polygons Entries[uint16, Polygon]) Mesh {
	t := triangulator{index: vertices.Index(), seen: make(map[corner]uint32, len(vertices.Vertices))}
	for i := range polygons {
		p := &polygons[i].Value
		if !t.index.Has(p.VertexIDs) {
			t.Skipped++
			continue
		}
		t.addFace(p.VertexIDs, p.PosSurface, p.PosUVIndices, false)
		switch p.SidesType {
		case SidesBoth:
			t.addFace(p.VertexIDs, p.PosSurface, p.PosUVIndices, true)
		case SidesSeparate:
			t.addFace(p.VertexIDs, p.NegSurface, p.NegUVIndices, true)
		default:
		}
	}
	for i := range polygons {
		if p := &polygons[i].Value; p.Stippling != 0 {
			t.markRepeating(p.PosSurface)
		}
	}
	return t.Mesh
}

// VertexIndex finds vertices by id.
type VertexIndex map[uint16]*Vertex

// Index returns the usable vertices by id: those within 1,000 km of the origin on each axis.
func (a VertexArray) Index() VertexIndex {
	index := make(VertexIndex, len(a.Vertices))
	for i := range a.Vertices {
		if e := &a.Vertices[i]; exact.Sane(e.Value.Origin[:]...) {
			index[e.Key] = &e.Value
		}
	}
	return index
}

// Has reports whether every id is in the index.
func (x VertexIndex) Has(ids []uint16) bool {
	return !slices.ContainsFunc(ids, func(id uint16) bool { return x[id] == nil })
}

type corner struct {
	vertex uint16
	uv     uint8
	back   bool
}

type triangulator struct {
	Mesh
	index VertexIndex
	seen  map[corner]uint32
}

func (t *triangulator) findGroup(surface int16) (at int, found bool) {
	return slices.BinarySearchFunc(t.Groups, int(surface), func(g Triangles, s int) int { return g.Surface - s })
}

func (t *triangulator) markRepeating(surface int16) {
	if at, found := t.findGroup(surface); found {
		t.Groups[at].Repeats = true
	}
}

func (t *triangulator) addFace(ids []uint16, surface int16, uvs []uint8, back bool) {
	if len(ids) < 3 {
		return
	}
	at, found := t.findGroup(surface)
	if !found {
		t.Groups = slices.Insert(t.Groups, at, Triangles{Surface: int(surface)})
	}
	group := &t.Groups[at]
	var first, previous uint32
	for i, id := range ids {
		key := corner{vertex: id, back: back}
		if i < len(uvs) {
			key.uv = uvs[i]
		}
		current := t.vertex(key)
		switch {
		case i == 0:
			first = current
		case i == 1:
			previous = current
		case back:
			group.Indices, previous = append(group.Indices, first, current, previous), current
		default:
			group.Indices, previous = append(group.Indices, first, previous, current), current
		}
	}
}

func (t *triangulator) vertex(key corner) uint32 {
	if at, ok := t.seen[key]; ok {
		return at
	}
	source := t.index[key.vertex]
	v := TriangleVertex{Position: source.Origin, Normal: exact.Normalize(source.Normal)}
	if int(key.uv) < len(source.UVs) && exact.Finite(source.UVs[key.uv][:]...) {
		v.UV = source.UVs[key.uv]
	}
	if key.back {
		v.Normal = exact.Scale(v.Normal, -1)
	}
	t.seen[key] = uint32(len(t.Vertices))
	t.Vertices = append(t.Vertices, v)
	return t.seen[key]
}
