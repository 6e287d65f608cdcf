//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
)

// overlayPass draws the wireframes in one call and the interface in another.
type overlayPass struct {
	lines, flat     program
	arrays, buffers [2]uint32 // for the lines, then the interface
	atlas           uint32
	font            *ui.Font // whose atlas is uploaded
	screen          int32    // a uniform
	ends            []lineEnd
	drawList        *drawListPass
	calls           int // draw calls in this frame
}

type lineEnd struct {
	at    mgl32.Vec3
	color ui.Color
}

func newOverlayPass() (*overlayPass, error) {
	lines, errLines := newProgram("lines", "")
	flat, errFlat := newProgram("overlay", "", "atlas")
	drawList, errDrawList := newDrawListPass()
	if err := cmp.Or(errLines, errFlat, errDrawList); err != nil {
		return nil, err
	}
	p := &overlayPass{lines: lines, flat: flat, drawList: drawList, screen: flat.uniform("screen")}
	gl.GenVertexArrays(2, &p.arrays[0])
	gl.GenBuffers(2, &p.buffers[0])
	gl.GenTextures(1, &p.atlas)
	// Both kinds of vertex are some floats and then a colour.
	for i, floats := range [...]int32{3, 4} {
		gl.BindVertexArray(p.arrays[i])
		gl.BindBuffer(gl.ARRAY_BUFFER, p.buffers[i])
		gl.EnableVertexAttribArray(0)
		gl.EnableVertexAttribArray(1)
		gl.VertexAttribPointerWithOffset(0, floats, gl.FLOAT, false, 4*floats+4, 0)
		gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, 4*floats+4, uintptr(4*floats))
	}
	return p, nil
}

func (p *overlayPass) draw(s *Scene) {
	p.calls = 0
	gl.Disable(gl.CULL_FACE)
	gl.Disable(gl.DEPTH_TEST)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	if len(s.Lines) > 0 {
		p.drawLines(s.Lines)
		p.calls++
	}
	if s.Canvas != nil && len(s.Canvas.Vertices) > 0 {
		p.drawCanvas(s)
		p.calls++
	}
	p.calls += p.drawList.draw(s.DrawList)
	gl.Disable(gl.BLEND)
}

func (p *overlayPass) drawLines(lines []debugdraw.Line) {
	colors := [...]ui.Color{
		debugdraw.Terrain: {255, 255, 255, 110}, debugdraw.Polygons: {60, 255, 230, 190}, debugdraw.Round: {255, 220, 40, 220}, debugdraw.Player: {255, 70, 160, 255},
	}
	p.ends = p.ends[:0]
	for _, l := range lines {
		p.ends = append(p.ends, lineEnd{l.From, colors[l.Shape]}, lineEnd{l.To, colors[l.Shape]})
	}
	gl.UseProgram(uint32(p.lines))
	gl.BindVertexArray(p.arrays[0])
	fillBuffer(gl.ARRAY_BUFFER, p.buffers[0], p.ends, gl.STREAM_DRAW)
	gl.DrawArrays(gl.LINES, 0, int32(len(p.ends)))
}

func (p *overlayPass) drawCanvas(s *Scene) {
	bindTexture(0, gl.TEXTURE_2D, p.atlas)
	if p.font != s.Canvas.Font {
		p.font = s.Canvas.Font
		size := p.font.Atlas.Rect.Size()
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, int32(size.X), int32(size.Y), 0, gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(p.font.Atlas.Pix))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	}
	gl.UseProgram(uint32(p.flat))
	gl.Uniform2f(p.screen, float32(s.Width), float32(s.Height))
	gl.BindVertexArray(p.arrays[1])
	fillBuffer(gl.ARRAY_BUFFER, p.buffers[1], s.Canvas.Vertices, gl.STREAM_DRAW)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(s.Canvas.Vertices)))
}
