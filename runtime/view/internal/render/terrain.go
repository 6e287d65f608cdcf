//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	xdraw "golang.org/x/image/draw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/settings"
	"github.com/derethkit/derethkit/runtime/internal/stream"
	"github.com/derethkit/derethkit/runtime/internal/world"
)

const (
	terrainSize      = int(unsafe.Sizeof(cache.Terrain{}))
	terrainVertices  = space.BlockCells * space.BlockCells * 6
	maxLandTextures  = 256
	maxLandImageSide = 1024
)

// groundBlock is one landblock's terrain. It is nil where the cache has none.
type groundBlock struct {
	terrain *cache.Terrain // until it is uploaded
	bounds  sphere
	slot    int
}

// terrainPass draws all terrain in one call, from baked values that lie unchanged in slots of one buffer.
type terrainPass struct {
	cache              *cache.Cache
	program            program
	terrains           bufferTexture
	textures, masks    uint32
	array, blockBuffer uint32
	freeSlots          []int
	visible            []mgl32.Vec3
}

func newTerrainPass(w *world.World) (*terrainPass, error) {
	var t cache.Terrain
	defines := fmt.Sprintf("#define WORDS %d\n#define NORMALS %d\n#define SPLITS %d\n#define CELLS %d\n",
		terrainSize/4, unsafe.Offsetof(t.Normals)/4, unsafe.Offsetof(t.Splits)/4, unsafe.Offsetof(t.Cells)/4)
	shader, err := newProgram("terrain", defines, "terrains", "textures", "masks")
	if err != nil {
		return nil, err
	}
	p := &terrainPass{cache: w.Cache, program: shader, terrains: newBufferTexture(gl.R32UI, stream.Capacity(settings.MaxDistance)*terrainSize)}
	for slot := range stream.Capacity(settings.MaxDistance) {
		p.freeSlots = append(p.freeSlots, slot)
	}
	var tiling [maxLandTextures]float32
	var ids []space.ID
	for i, texture := range w.Land.Textures[:min(len(w.Land.Textures), maxLandTextures)] {
		tiling[i], ids = float32(max(texture.Tiling, 1)), append(ids, texture.Texture)
	}
	gl.Uniform4fv(shader.uniform("tiling"), maxLandTextures/4, &tiling[0])

	gl.GenVertexArrays(1, &p.array)
	gl.BindVertexArray(p.array)
	gl.GenBuffers(1, &p.blockBuffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.blockBuffer)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
	gl.VertexAttribDivisor(0, 1)

	// A missing texture is grey, and a missing mask shows nothing.
	var errTextures, errMasks error
	p.textures, errTextures = p.textureArray(ids, gl.RGB8, gl.REPEAT, color.Gray{Y: 128})
	p.masks, errMasks = p.textureArray(w.Land.Masks, gl.R8, gl.CLAMP_TO_EDGE, color.White)
	return p, cmp.Or(errTextures, errMasks)
}

// textureArray stretches all the images to the size of the largest.
func (p *terrainPass) textureArray(ids []space.ID, format, wrap int32, missing color.Color) (uint32, error) {
	pictures, side := make([]*image.NRGBA, max(len(ids), 1)), 1
	for i, id := range ids {
		var err error
		if pictures[i], err = p.cache.Picture(&cache.Surface{Texture: id}); err != nil {
			return 0, err
		} else if pictures[i] != nil {
			side = min(max(side, pictures[i].Rect.Dx(), pictures[i].Rect.Dy()), maxLandImageSide)
		}
	}
	var array uint32
	gl.GenTextures(1, &array)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, format, int32(side), int32(side), int32(len(pictures)), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	stretched := image.NewRGBA(image.Rect(0, 0, side, side))
	for i, picture := range pictures {
		data := stretched.Pix
		switch {
		case picture == nil:
			xdraw.Draw(stretched, stretched.Rect, image.NewUniform(missing), image.Point{}, xdraw.Src)
		case picture.Rect == stretched.Rect:
			data = picture.Pix
		default: // terrain has no use for alpha, so the channels are taken as they are
			xdraw.ApproxBiLinear.Scale(stretched, stretched.Rect, (*image.RGBA)(picture), picture.Rect, xdraw.Src, nil)
		}
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, int32(i), int32(side), int32(side), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(data))
	}
	finishTexture(gl.TEXTURE_2D_ARRAY, wrap)
	return array, nil
}

func (p *terrainPass) Load(block space.Landblock) (*groundBlock, error) {
	t, err := cache.Lookup[cache.Terrain](p.cache, block)
	if t == nil {
		return nil, err
	}
	box := cache.Box{Min: mgl32.Vec3{0, 0, slices.Min(t.Heights[:])}, Max: mgl32.Vec3{space.BlockSize, space.BlockSize, slices.Max(t.Heights[:])}}
	return &groundBlock{terrain: t, bounds: sphereAround(box)}, nil
}

func (p *terrainPass) Arrive(_ space.Landblock, b *groundBlock) {
	if b == nil {
		return
	}
	last := len(p.freeSlots) - 1
	b.slot, p.freeSlots = p.freeSlots[last], p.freeSlots[:last]
	gl.BindBuffer(gl.TEXTURE_BUFFER, p.terrains.buffer)
	gl.BufferSubData(gl.TEXTURE_BUFFER, b.slot*terrainSize, terrainSize, unsafe.Pointer(b.terrain))
	b.terrain = nil
}

func (p *terrainPass) Leave(_ space.Landblock, b *groundBlock) {
	if b != nil && b.terrain == nil {
		p.freeSlots = append(p.freeSlots, b.slot)
	}
}

func (p *terrainPass) draw(blocks *stream.Stream[*groundBlock], origin space.Landblock, inView *frustum) {
	p.visible = p.visible[:0]
	for block, b := range blocks.Resident {
		if offset := space.Offset(origin, block); b != nil && inView.sees(b.bounds, offset) {
			p.visible = append(p.visible, mgl32.Vec3{offset[0], offset[1], float32(b.slot)})
		}
	}
	gl.UseProgram(uint32(p.program))
	bindTexture(0, gl.TEXTURE_BUFFER, p.terrains.texture)
	bindTexture(1, gl.TEXTURE_2D_ARRAY, p.textures)
	bindTexture(2, gl.TEXTURE_2D_ARRAY, p.masks)
	gl.BindVertexArray(p.array)
	fillBuffer(gl.ARRAY_BUFFER, p.blockBuffer, p.visible, gl.STREAM_DRAW)
	gl.DrawArraysInstanced(gl.TRIANGLES, 0, terrainVertices, int32(len(p.visible)))
}
