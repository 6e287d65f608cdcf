//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// idleTextureFrames is how long a texture of the interface stays on the GPU without being drawn.
const idleTextureFrames = 120

// drawListPass draws the toolkit's draw list, with one call for each batch.
type drawListPass struct {
	program                  program
	screen                   int32 // a uniform
	array, vertices, indices uint32
	indexed                  int // how many quads the indices cover
	textures                 map[*toolkit.Texture]*uploadedTexture
	frame                    int
}

type uploadedTexture struct {
	name            uint32
	version, usedIn int
}

func newDrawListProgram() (program, error) { return newProgram("interface", "", "pixels") }

func newDrawListPass() (*drawListPass, error) {
	linked, err := newDrawListProgram()
	if err != nil {
		return nil, err
	}
	var array uint32
	var buffers [2]uint32
	gl.GenVertexArrays(1, &array)
	gl.GenBuffers(2, &buffers[0])
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffers[0])
	gl.EnableVertexAttribArray(0)
	gl.EnableVertexAttribArray(1)
	var v toolkit.Vertex
	gl.VertexAttribPointerWithOffset(0, 4, gl.FLOAT, false, int32(unsafe.Sizeof(v)), 0)
	gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, int32(unsafe.Sizeof(v)), unsafe.Offsetof(v.Color))
	return &drawListPass{
		program: linked, screen: linked.uniform("screen"), array: array, vertices: buffers[0], indices: buffers[1],
		textures: map[*toolkit.Texture]*uploadedTexture{},
	}, nil
}

// draw returns the number of draw calls. It expects blending on, and the depth test and culling off.
func (p *drawListPass) draw(list *toolkit.DrawList) int {
	p.frame++
	p.freeIdleTextures()
	if list == nil || list.Count == 0 {
		return 0
	}
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.UseProgram(uint32(p.program))
	gl.Uniform2f(p.screen, float32(list.Width), float32(list.Height))
	gl.BindVertexArray(p.array)
	p.upload(list)
	p.coverQuads(list.Count)
	for _, b := range list.Batches {
		p.bind(b.Texture)
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(6*b.Count), gl.UNSIGNED_INT, uintptr(6*4*b.First))
	}
	return len(list.Batches)
}

func (p *drawListPass) upload(list *toolkit.DrawList) {
	gl.BindBuffer(gl.ARRAY_BUFFER, p.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, bytesOf[toolkit.Quad](uint32(list.Count)), nil, gl.STREAM_DRAW)
	offset := 0
	for _, piece := range list.Pieces {
		size := bytesOf[toolkit.Quad](uint32(len(piece)))
		gl.BufferSubData(gl.ARRAY_BUFFER, offset, size, unsafe.Pointer(&piece[0]))
		offset += size
	}
}

func (p *drawListPass) coverQuads(count int) {
	if count <= p.indexed {
		return
	}
	p.indexed = 2 * count
	indices := make([]uint32, 0, 6*p.indexed)
	for first := uint32(0); len(indices) < cap(indices); first += 4 {
		indices = append(indices, first, first+1, first+2, first, first+2, first+3)
	}
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, p.indices, indices, gl.STATIC_DRAW)
}

// bind uploads what has changed in a texture, and leaves it bound.
func (p *drawListPass) bind(t *toolkit.Texture) {
	size := t.Pixels.Rect.Size()
	uploaded := p.textures[t]
	if uploaded == nil {
		uploaded = &uploadedTexture{version: t.Version()}
		p.textures[t] = uploaded
		gl.GenTextures(1, &uploaded.name)
		bindTexture(0, gl.TEXTURE_2D, uploaded.name)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(t.Pixels.Pix))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	}
	bindTexture(0, gl.TEXTURE_2D, uploaded.name)
	// Whole rows lie together in memory, so they need no row length set.
	if rows := t.ChangedSince(uploaded.version); !rows.Empty() {
		first := gl.Ptr(t.Pixels.Pix[rows.Min.Y*t.Pixels.Stride:])
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(rows.Min.Y), int32(size.X), int32(rows.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, first)
	}
	uploaded.version, uploaded.usedIn = t.Version(), p.frame
}

func (p *drawListPass) freeIdleTextures() {
	for t, uploaded := range p.textures {
		if p.frame-uploaded.usedIn > idleTextureFrames {
			gl.DeleteTextures(1, &uploaded.name)
			delete(p.textures, t)
		}
	}
}
