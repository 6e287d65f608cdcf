//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/present/debugdraw"
)

// overlayPass draws the wireframes in one call, and then the interface.
type overlayPass struct {
	lines         program
	array, buffer uint32
	ends          []lineEnd
	drawList      *drawListPass
	calls         int // draw calls in this frame
}

type lineEnd struct {
	at    mgl32.Vec3
	color [4]uint8
}

func newOverlayPass() (*overlayPass, error) {
	const colorOffset, stride = 12, 16
	lines, err := newProgram("lines", "")
	if err != nil {
		return nil, err
	}
	drawList, err := newDrawListPass()
	if err != nil {
		return nil, err
	}
	p := &overlayPass{lines: lines, drawList: drawList}
	gl.GenVertexArrays(1, &p.array)
	gl.GenBuffers(1, &p.buffer)
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
	gl.EnableVertexAttribArray(0)
	gl.EnableVertexAttribArray(1)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, stride, 0)
	gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, stride, colorOffset)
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
	p.calls += p.drawList.draw(s.DrawList)
	gl.Disable(gl.BLEND)
}

func (p *overlayPass) drawLines(lines []debugdraw.Line) {
	colors := [...][4]uint8{
		debugdraw.Terrain: {255, 255, 255, 110}, debugdraw.Polygons: {60, 255, 230, 190}, debugdraw.Round: {255, 220, 40, 220}, debugdraw.Player: {255, 70, 160, 255},
	}
	p.ends = p.ends[:0]
	for _, l := range lines {
		p.ends = append(p.ends, lineEnd{l.From, colors[l.Shape]}, lineEnd{l.To, colors[l.Shape]})
	}
	gl.UseProgram(uint32(p.lines))
	gl.BindVertexArray(p.array)
	fillBuffer(gl.ARRAY_BUFFER, p.buffer, p.ends, gl.STREAM_DRAW)
	gl.DrawArrays(gl.LINES, 0, int32(len(p.ends)))
}
