package worldtest

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// Field is a landblock that Flatten makes, far from the island, with level ground at height 0.
const Field space.Landblock = 0x5150

// Flatten adds level ground without scenery on and around Field, and stands objects on that.
func (w World) Flatten(t testing.TB, objects ...record.Stab) {
	t.Helper()
	Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) {
		for i := range r.SceneInfo.SceneTypes {
			r.SceneInfo.SceneTypes[i].Scenes = nil
		}
	})
	for block := range (space.Area{Min: Field - 0x0101, Max: Field + 0x0104}).Landblocks() {
		w.Put(t, dat.Cell, &record.LandBlock{Header: record.Header{ID: block.TerrainID()}})
	}
	w.Put(t, dat.Cell, &record.LandBlockInfo{Header: record.Header{ID: Field.InfoID()}, Objects: objects})
}

// Stand puts a model at a point, unturned.
func Stand(model space.ID, x, y, z float32) record.Stab {
	return record.Stab{ID: model, Frame: space.Frame{Origin: mgl32.Vec3{x, y, z}, Orientation: mgl32.QuatIdent()}}
}

// Rectangle returns a GfxObj of one polygon, given the ways from its centre to its right side and to its top. Its UVs
// run from 0 to the given number.
func Rectangle(id, surface space.ID, centre, right, up mgl32.Vec3, uvs float32) *record.GfxObj {
	mesh := &record.GfxObj{
		Header: record.Header{ID: id}, Flags: record.GfxObjHasDrawing, Surfaces: []space.ID{surface},
		VertexArray: record.VertexArray{VertexType: 1}, DrawingBSP: &record.BSPNode{Type: record.BSPLeaf},
		Polygons: record.Entries[uint16, record.Polygon]{{Value: record.Polygon{
			NegSurface: -1, VertexIDs: []uint16{0, 1, 2, 3}, PosUVIndices: make([]uint8, 4),
		}}},
	}
	for i, corner := range []mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		mesh.VertexArray.Vertices = append(mesh.VertexArray.Vertices, record.Entry[uint16, record.Vertex]{Key: uint16(i), Value: record.Vertex{
			Origin: centre.Add(right.Mul(corner[0])).Add(up.Mul(corner[1])), Normal: right.Cross(up).Normalize(),
			UVs: []mgl32.Vec2{{(corner[0] + 1) / 2 * uvs, (1 - corner[1]) / 2 * uvs}},
		}})
	}
	return mesh
}

// PutTexture adds a SurfaceTexture with one image, which is a row of colours. The image has the same low bits in its id.
func (w World) PutTexture(t testing.TB, id space.ID, row ...record.Color) {
	t.Helper()
	image := &record.RenderSurface{Header: record.Header{ID: id + 0x01000000}, Width: int32(len(row)), Height: 1, Format: record.FormatA8R8G8B8}
	for _, c := range row {
		image.SourceData = binary.LittleEndian.AppendUint32(image.SourceData, uint32(c))
	}
	w.Put(t, dat.Portal, image)
	w.Put(t, dat.Portal, &record.SurfaceTexture{Header: record.Header{ID: id}, Type: 2, Textures: []space.ID{image.ID}})
}

// PutDegrades gives a GfxObj levels of detail, ending in the empty one, and adds both.
func (w World) PutDegrades(t testing.TB, mesh *record.GfxObj, levels ...record.Degrade) {
	t.Helper()
	mesh.Flags |= record.GfxObjHasDegrade
	mesh.DIDDegrade = mesh.ID + 0x10000000
	levels = append(levels, record.Degrade{DegradeMode: 1, MinDist: math.MaxFloat32, IdealDist: math.MaxFloat32, MaxDist: math.MaxFloat32})
	w.Put(t, dat.Portal, mesh)
	w.Put(t, dat.Portal, &record.GfxObjDegradeInfo{Header: record.Header{ID: mesh.DIDDegrade}, Degrades: levels})
}
