//go:build cgo

package render

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/prefetch"
	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// Prepare culls the scene and builds the frame's draw calls, without GL. Call Draw before the next Stream.
func (r *Renderer) Prepare(s *Scene) {
	b, origin := &r.builder, s.Player.Cell.Landblock()
	*r.uniforms = newFrameUniforms(s, float32(r.landscape.drawRadius()*space.BlockSize))
	r.modelCache.beginFrame()
	r.gatherInteriors(s)
	b.queue.begin(s.View.Eye, s.Overhead > 0, len(r.assets.texturePool.arrays))
	b.queue.lodScale = cmp.Or(s.LODScale, 1)
	b.queue.viewer = vector{s.Player.Origin[0], s.Player.Origin[1], s.View.Eye[2]}
	b.compute(s.EyeCell, b.queue, r.uniforms)
	if b.sealed {
		r.uniforms.darken()
	}
	b.gatherDynamicLights(s.Entities, origin)
	b.addEntities(s.Entities, origin)
	for i := range b.interiors {
		for z := range indoorZones {
			b.addRooms(&b.interiors[i], z)
		}
	}
	if !b.outside.Empty() {
		r.buildOutside(s)
	}
	if !r.justTeleported {
		r.sky.preload(s.Group)
	}
	if s.Effects != nil {
		s.Effects.Submit(b)
	}
	b.queue.finish()
}

// gatherInteriors lists the interiors to draw: all rooms of the eye's landblock if the eye is indoors, and elsewhere
// only the rooms that can be seen from outside.
func (r *Renderer) gatherInteriors(s *Scene) {
	b, origin := &r.builder, s.Player.Cell.Landblock()
	clear(b.interiors)
	b.interiors = b.interiors[:0]
	hasAllRooms := false
	for block, in := range r.eyeInterior.Resident {
		if hasAllRooms = s.EyeCell.Indoors() && block == s.EyeCell.Landblock(); hasAllRooms {
			b.addInterior(block, origin, in, r.uniforms)
		}
	}
	for block, in := range r.houses.Resident {
		if !hasAllRooms || block != s.EyeCell.Landblock() {
			b.addInterior(block, origin, in, r.uniforms)
		}
	}
}

// chooseBatches lists the outdoor batches that may show something, the nearest first.
func (r *Renderer) chooseBatches(origin space.Landblock) {
	b := &r.builder
	b.batches = b.batches[:0]
	for _, batch := range r.distant.Resident {
		prefetch.FirstFields(batch)
	}
	for block, batch := range r.outdoors.Resident {
		b.chooseBatch(batch, space.Offset(origin, block))
	}
	for block, batch := range r.distant.Resident {
		if !r.outdoors.Has(block) {
			b.chooseBatch(batch, space.Offset(origin, block))
		}
	}
}

func (r *Renderer) buildOutside(s *Scene) {
	b, origin := &r.builder, s.Player.Cell.Landblock()
	r.chooseBatches(origin)
	r.landscape.prepare(origin, &b.outsideFrustum) // while the batches' instances are fetched
	for i := range b.batches {
		b.addStaticBatch(&b.batches[i])
	}
	clear(b.batches)
	if s.Overhead > 0 {
		return
	}
	r.sky.add(s, zoneSky)
	if !b.indoors {
		r.sky.add(s, zoneWeather)
	}
}

// Draw draws the frame that Prepare built: first the outdoors, and then the rooms around the eye.
func (r *Renderer) Draw(s *Scene) {
	b := &r.builder
	fillBuffer(gl.UNIFORM_BUFFER, r.uniformBuffer, unsafe.Slice(r.uniforms, 1), gl.STREAM_DRAW)
	// Before OpenGL 4.2 a binding keeps the size that the buffer had when it was bound, so bind after filling it.
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.uniformBuffer)
	r.objects.begin()
	r.portalPass.calls, r.calls = 0, 0
	gl.Viewport(0, 0, int32(s.Width), int32(s.Height))
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	if b.indoors {
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	if !b.outside.Empty() {
		scissor(b.outside, s.Width, s.Height)
		r.drawOutside()
		gl.Disable(gl.SCISSOR_TEST)
	}
	if b.indoors {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		r.drawRooms(zoneEyeRooms)
	}
	r.overlay.draw(s)
	r.justTeleported = r.justTeleported && !r.Playable(s)
	r.calls += r.objects.calls + r.portalPass.calls + r.overlay.calls
}

func scissor(to portals.Rect, width, height int) {
	pixel := func(side float32, size int) int32 { return int32((side + 1) / 2 * float32(size)) }
	left, bottom := pixel(to.Left, width)-1, pixel(to.Bottom, height)-1
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(left, bottom, pixel(to.Right, width)+2-left, pixel(to.Top, height)+2-bottom)
}

func (r *Renderer) drawOutside() {
	fog := r.uniforms.FogColor
	gl.ClearColor(fog[0], fog[1], fog[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	r.drawSky(zoneSky)
	r.calls += r.landscape.draw()
	r.objects.drawSolid(zoneOutside)
	if doors := r.builder.doors; len(doors) > 0 {
		r.portalPass.beginStencil(doors)
		r.drawRooms(zoneFarRooms)
		r.portalPass.endStencil()
	}
	r.objects.drawBlended(zoneOutside)
	r.drawSky(zoneWeather)
}

func (r *Renderer) drawSky(z zone) {
	gl.Disable(gl.DEPTH_TEST)
	r.objects.drawBlended(z)
	gl.Enable(gl.DEPTH_TEST)
}

func (r *Renderer) drawRooms(z zone) {
	r.portalPass.writeDepth(r.builder.exits[z])
	r.objects.drawSolid(z)
	r.objects.drawBlended(z)
}
