package glb

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// OpenGL's numbers, which glTF borrows.
const (
	componentUint32 = 5125
	componentFloat  = 5126
	targetVertices  = 34962
	targetIndices   = 34963
)

// Mesh is triangles over shared vertices. Normals and UVs count only if there is one for each position.
type Mesh struct {
	Name      string
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	UVs       []mgl32.Vec2 // from the image's top left corner
	Groups    []Group
}

// Group is the triangles of one material, as indices in threes, counter-clockwise from the front.
type Group struct {
	Material MaterialID
	Indices  []uint32
}

// AddMesh adds a mesh, less the triangles whose corners are missing or not finite. With none left it returns 0.
func (b *Builder) AddMesh(m Mesh) MeshID {
	var primitives []object
	attributes, needsUVs := object{}, false
	for _, group := range m.Groups {
		indices := validTriangles(group.Indices, m.Positions)
		if len(indices) == 0 || b.Full() {
			continue
		}
		primitive := object{"attributes": attributes, "indices": b.addAccessor(indices, len(indices)/4, "SCALAR")}
		if within(group.Material, b.materials) {
			primitive["material"], needsUVs = group.Material-1, needsUVs || b.textured[group.Material-1]
		}
		primitives = append(primitives, primitive)
	}
	if primitives == nil {
		return 0
	}
	attributes["POSITION"] = b.addPositions(m.Positions)
	if len(m.Normals) == len(m.Positions) {
		var data []byte
		for _, normal := range m.Normals {
			if normal = yUp(normal); !normalise(normal[:]) {
				normal = mgl32.Vec3{0, 1, 0}
			}
			data = appendFloats(data, normal[:])
		}
		attributes["NORMAL"] = b.addAccessor(data, len(m.Normals), "VEC3")
	}
	if given := len(m.UVs) == len(m.Positions); given || needsUVs {
		var data []byte
		for i := range m.Positions {
			var uv mgl32.Vec2
			if given && exact.Finite(m.UVs[i][:]...) {
				uv = m.UVs[i]
			}
			data = appendFloats(data, uv[:])
		}
		attributes["TEXCOORD_0"] = b.addAccessor(data, len(m.Positions), "VEC2")
	}
	b.meshes = append(b.meshes, object{"name": m.Name, "primitives": primitives})
	return MeshID(len(b.meshes))
}

func validTriangles(indices []uint32, positions []mgl32.Vec3) (data []byte) {
	unsound := func(i uint32) bool { return uint64(i) >= uint64(len(positions)) || !exact.Finite(positions[i][:]...) }
	for triangle := range slices.Chunk(indices, 3) {
		if len(triangle) == 3 && !slices.ContainsFunc(triangle, unsound) {
			for _, i := range triangle {
				data = binary.LittleEndian.AppendUint32(data, i)
			}
		}
	}
	return data
}

func (b *Builder) addPositions(positions []mgl32.Vec3) int {
	var data []byte
	var low, high [3]float64 // as doubles, so that a reader finds exactly the bounds of the data
	for i, p := range positions {
		if p = yUp(p); !exact.Finite(p[:]...) {
			p = mgl32.Vec3{}
		}
		for axis, x := range p {
			if i == 0 {
				low[axis], high[axis] = float64(x), float64(x)
			}
			low[axis], high[axis] = min(low[axis], float64(x)), max(high[axis], float64(x))
		}
		data = appendFloats(data, p[:])
	}
	at := b.addAccessor(data, len(positions), "VEC3")
	b.accessors[at]["min"], b.accessors[at]["max"] = low, high
	return at
}

func (b *Builder) addAccessor(data []byte, count int, element string) int {
	component, target := componentFloat, targetVertices
	if element == "SCALAR" {
		component, target = componentUint32, targetIndices
	}
	b.accessors = append(b.accessors,
		object{"bufferView": b.addView(data, target), "componentType": component, "count": count, "type": element})
	return len(b.accessors) - 1
}

func appendFloats(data []byte, values []float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}
