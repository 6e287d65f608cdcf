//go:build cgo

package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

const terrainSize = int(unsafe.Sizeof(cache.Terrain{}))

// terrainBlock is one landblock's terrain. It is nil where the cache has none.
type terrainBlock struct {
	terrain *cache.Terrain // until it is uploaded
	bounds  sphere
	slot    int
}

// terrainPass draws the full detail, from baked values that lie unchanged in slots of one buffer.
type terrainPass struct {
	cache                       *cache.Cache
	images                      *landImages
	program                     program
	grounds, masksArrived, fade int32 // uniforms
	blocks                      *stream.Stream[*terrainBlock]
	terrains                    bufferTexture
	slots                       int
	freeSlots                   []int
}

func newFullTerrainProgram(grounds int) (program, error) {
	var t cache.Terrain
	defines := fmt.Sprintf("#define WORDS %d\n#define NORMALS %d\n#define SPLITS %d\n#define CELLS %d\n#define GROUNDS %du\n",
		terrainSize/4, unsafe.Offsetof(t.Normals)/4, unsafe.Offsetof(t.Splits)/4, unsafe.Offsetof(t.Cells)/4, grounds)
	return newTerrainProgram(defines, "terrains", "textures", "masks")
}

func newTerrainPass(c *cache.Cache, images *landImages, radius int) (*terrainPass, error) {
	shader, err := newFullTerrainProgram(len(images.grounds))
	if err != nil {
		return nil, err
	}
	p := &terrainPass{
		cache: c, images: images, program: shader,
		grounds: shader.uniform("grounds"), masksArrived: shader.uniform("masksArrived"), fade: shader.uniform("fade"),
	}
	p.blocks = stream.New(p, radius)
	p.setRadius(radius)
	return p, nil
}

// setRadius moves what has arrived to a larger buffer, if the radius needs one.
func (p *terrainPass) setRadius(radius int) {
	p.blocks.SetRadius(radius)
	slots, old := stream.Capacity(radius), p.terrains
	if slots <= p.slots {
		return
	}
	p.terrains = newBufferTexture(gl.R32UI, slots*terrainSize)
	if p.slots > 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, old.buffer)
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, p.terrains.buffer)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, p.slots*terrainSize)
		names := [2]uint32{old.texture, old.buffer}
		gl.DeleteTextures(1, &names[0])
		gl.DeleteBuffers(1, &names[1])
	}
	for ; p.slots < slots; p.slots++ {
		p.freeSlots = append(p.freeSlots, p.slots)
	}
}

func (p *terrainPass) Load(block space.Landblock) (*terrainBlock, error) {
	t, err := cache.Lookup[cache.Terrain](p.cache, block)
	if t == nil {
		return nil, err
	}
	return &terrainBlock{terrain: t, bounds: spanOf(t.Heights[:]).around(0)}, nil
}

func (p *terrainPass) Activate(_ space.Landblock, b *terrainBlock) {
	if b == nil {
		return
	}
	last := len(p.freeSlots) - 1
	b.slot, p.freeSlots = p.freeSlots[last], p.freeSlots[:last]
	copyInto(p.images.staging, p.terrains.buffer, b.slot*terrainSize, unsafe.Slice(b.terrain, 1))
	b.terrain = nil
}

func (p *terrainPass) Unload(_ space.Landblock, b *terrainBlock) {
	if b != nil && b.terrain == nil {
		p.freeSlots = append(p.freeSlots, b.slot)
	}
}

// use binds the program for full detail out to a radius in landblocks. If fades is set, it fades into the coarse
// terrain there.
func (p *terrainPass) use(radius int, fades bool) {
	gl.UseProgram(uint32(p.program))
	gl.Uniform4fv(p.grounds, int32(len(p.images.grounds)), &p.images.grounds[0][0])
	gl.Uniform1ui(p.masksArrived, uint32(p.images.masks.arrived))
	gl.Uniform2f(p.fade, 0, 0)
	if fades {
		gl.Uniform2f(p.fade, float32((radius-fadeBlocks)*space.BlockSize), 1.0/(fadeBlocks*space.BlockSize))
	}
	bindTexture(2, gl.TEXTURE_BUFFER, p.terrains.texture)
	bindTexture(3, gl.TEXTURE_2D_ARRAY, p.images.textures.texture)
	bindTexture(4, gl.TEXTURE_2D_ARRAY, p.images.masks.texture)
}
