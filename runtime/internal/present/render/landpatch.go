//go:build cgo

package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const patchIndices = space.BlockCells * space.BlockCells * 6

// landPatch is one instance of shaders/terrain.glsl: a landblock in full detail, or a node of a tile.
type landPatch struct {
	x, y         int32 // landblocks from the origin
	tileX, tileY int32 // landblocks from its tile's corner
	layer        int32 // of its tile in the texture arrays, or -1
	levelOrSlot  int32
	blocks       [2]uint32 // the cache.BlockSet that a node shows
}

// landPatches draws lists of patches.
type landPatches struct{ array, instances, elements uint32 }

func newLandPatches() *landPatches {
	b := new(landPatches)
	gl.GenVertexArrays(1, &b.array)
	gl.BindVertexArray(b.array)
	gl.GenBuffers(1, &b.instances)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.instances)
	for i := range uint32(2) {
		gl.EnableVertexAttribArray(i)
		gl.VertexAttribIPointerWithOffset(i, 4, gl.INT, int32(unsafe.Sizeof(landPatch{})), uintptr(16*i))
		gl.VertexAttribDivisor(i, 1)
	}
	// Both triangles of a quad end in its south-west corner, which so says what landblock they are in.
	var indices []uint16
	for cell := range space.BlockCells * space.BlockCells {
		v := space.CornerVertices(cell/space.BlockCells, cell%space.BlockCells)
		for _, corner := range [6]int{1, 2, 0, 2, 3, 0} {
			indices = append(indices, uint16(v[corner]))
		}
	}
	gl.GenBuffers(1, &b.elements)
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, b.elements, indices, gl.STATIC_DRAW)
	gl.BindVertexArray(0)
	return b
}

func (b *landPatches) fill(patches []landPatch) {
	gl.BindVertexArray(b.array)
	fillBuffer(gl.ARRAY_BUFFER, b.instances, patches, gl.STREAM_DRAW)
}

func (b *landPatches) drawDetail(patches []landPatch) (calls int) {
	if len(patches) == 0 {
		return 0
	}
	b.fill(patches)
	gl.DrawArraysInstanced(gl.TRIANGLES, 0, patchIndices, int32(len(patches)))
	return 1
}

func (b *landPatches) drawCoarse(patches []landPatch) (calls int) {
	if len(patches) == 0 {
		return 0
	}
	b.fill(patches)
	gl.DrawElementsInstanced(gl.TRIANGLES, patchIndices, gl.UNSIGNED_SHORT, nil, int32(len(patches)))
	return 1
}

// newTerrainProgram builds one of the two variants of shaders/terrain.glsl. The tiles have the first two units.
func newTerrainProgram(defines string, samplers ...string) (program, error) {
	defines += fmt.Sprintf("#define TILE_SIDE %d.0\n", cache.TileSide)
	return newProgram("terrain", defines, append([]string{"tileColors", "tileNormals"}, samplers...)...)
}
