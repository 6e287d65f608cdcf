//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// doorway is a portal between a room and the outdoors.
type doorway struct {
	*portals.Portal
	offset mgl32.Vec3 // of its landblock
}

// portalPass writes portals into the depth and stencil buffers. The terrain has no holes and a building's shell need
// not fit its rooms, so indoors and outdoors are drawn separately and joined only at doorways.
type portalPass struct {
	program       program
	array, buffer uint32
	corners       []mgl32.Vec3
	calls         int // draw calls in this frame
}

func newPortalPass() (p *portalPass, err error) {
	p = &portalPass{corners: make([]mgl32.Vec3, 0, 1<<12)}
	p.program, err = newProgram("lines", "")
	gl.GenVertexArrays(1, &p.array)
	gl.GenBuffers(1, &p.buffer)
	gl.BindVertexArray(p.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
	return p, err
}

// beginStencil limits drawing to the visible pixels of some doorways, and clears the depth there, until endStencil.
func (p *portalPass) beginStencil(doors []doorway) {
	gl.Enable(gl.STENCIL_TEST)
	gl.StencilFunc(gl.ALWAYS, 1, 1)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.REPLACE)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(-1, -1) // a hatch may lie exactly in the ground
	gl.DepthMask(false)
	p.draw(doors)
	gl.DepthMask(true)
	gl.Disable(gl.POLYGON_OFFSET_FILL)

	gl.StencilFunc(gl.EQUAL, 1, 1)
	gl.DepthFunc(gl.ALWAYS)
	gl.DepthRange(1, 1)
	p.draw(doors)
	gl.DepthRange(0, 1)
	gl.DepthFunc(gl.LESS)
}

func (p *portalPass) endStencil() { gl.Disable(gl.STENCIL_TEST) }

// writeDepth writes the depth of exits, so that rooms behind them do not cover the outdoors seen through them.
func (p *portalPass) writeDepth(exits []doorway) { p.draw(exits) }

func (p *portalPass) draw(doorways []doorway) {
	p.corners = p.corners[:0]
	for _, d := range doorways {
		for i := 2; i < len(d.Corners); i++ {
			p.corners = append(p.corners, d.Corners[0].Add(d.offset), d.Corners[i-1].Add(d.offset), d.Corners[i].Add(d.offset))
		}
	}
	if len(p.corners) == 0 {
		return
	}
	gl.UseProgram(uint32(p.program))
	gl.BindVertexArray(p.array)
	fillBuffer(gl.ARRAY_BUFFER, p.buffer, p.corners, gl.STREAM_DRAW)
	gl.Enable(gl.DEPTH_CLAMP) // a door may be nearer than the near plane
	gl.Disable(gl.CULL_FACE)
	gl.ColorMask(false, false, false, false)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(p.corners)))
	gl.ColorMask(true, true, true, true)
	gl.Enable(gl.CULL_FACE)
	gl.Disable(gl.DEPTH_CLAMP)
	p.calls++
}
