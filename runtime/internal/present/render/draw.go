//go:build cgo

package render

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// Prepare works out a frame, without GL. Draw must follow before anything more is streamed.
func (r *Renderer) Prepare(s *Scene) {
	c, origin := &r.composer, s.Player.Cell.Landblock()
	*r.frame = newFrame(s, float32(r.landscape.reach()*space.BlockSize))
	r.lender.beginFrame()
	r.gatherSites(s)
	c.queue.begin(s.View.Eye, s.Overhead > 0, len(r.assets.album.pages))
	c.queue.levelScale = cmp.Or(s.LODScale, 1)
	c.queue.viewer = s.Player.Origin.Vec2().Vec3(s.View.Eye[2])
	c.look(s.EyeCell, c.queue, r.frame)
	if c.sealed {
		r.frame.darken()
	}
	c.gatherCarried(s.Entities, origin)
	for i := range s.Entities {
		c.addFigure(&s.Entities[i], origin)
	}
	for i := range c.sites {
		for z := range indoorZones {
			c.addRooms(&c.sites[i], z)
		}
	}
	if !c.outside.Empty() {
		r.composeOutside(s)
	}
	if !r.arriving {
		r.sky.keep(s.Group)
	}
	if s.Effects != nil {
		s.Effects.Submit(c)
	}
	c.queue.finish()
}

// gatherSites takes all the rooms of the eye's landblock if it is indoors, and of the others only the houses.
func (r *Renderer) gatherSites(s *Scene) {
	c, origin := &r.composer, s.Player.Cell.Landblock()
	clear(c.sites)
	c.sites = c.sites[:0]
	hasWhole := false
	for block, in := range r.whole.Resident {
		if hasWhole = s.EyeCell.Indoors() && block == s.EyeCell.Landblock(); hasWhole {
			c.addSite(block, origin, in, r.frame)
		}
	}
	for block, in := range r.houses.Resident {
		if !hasWhole || block != s.EyeCell.Landblock() {
			c.addSite(block, origin, in, r.frame)
		}
	}
}

func (r *Renderer) composeOutside(s *Scene) {
	c, origin := &r.composer, s.Player.Cell.Landblock()
	r.landscape.prepare(origin, &c.inOutside)
	for block, crowd := range r.outdoors.Resident {
		c.addCrowd(crowd, space.Offset(origin, block))
	}
	for block, crowd := range r.distant.Resident {
		if !r.outdoors.Has(block) {
			c.addCrowd(crowd, space.Offset(origin, block))
		}
	}
	if s.Overhead > 0 {
		return
	}
	r.sky.add(s, zoneSky)
	if !c.indoors {
		r.sky.add(s, zoneWeather)
	}
}

// Draw draws the frame that was composed: the open air, and then over it the rooms around the eye.
func (r *Renderer) Draw(s *Scene) {
	c := &r.composer
	fillBuffer(gl.UNIFORM_BUFFER, r.frameBuffer, unsafe.Slice(r.frame, 1), gl.STREAM_DRAW)
	// Before OpenGL 4.2 a binding keeps the size that the buffer had when it was made, so it follows the store.
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.frameBuffer)
	r.objects.begin()
	r.doorways.calls, r.calls = 0, 0
	gl.Viewport(0, 0, int32(s.Width), int32(s.Height))
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	if c.indoors {
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	if !c.outside.Empty() {
		scissor(c.outside, s.Width, s.Height)
		r.drawOutside()
		gl.Disable(gl.SCISSOR_TEST)
	}
	if c.indoors {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		r.drawRooms(zoneHome)
	}
	r.overlay.draw(s)
	r.arriving = r.arriving && !r.Playable(s)
	r.calls += r.objects.calls + r.doorways.calls + r.overlay.calls
}

func scissor(to portals.Rect, width, height int) {
	pixel := func(side float32, size int) int32 { return int32((side + 1) / 2 * float32(size)) }
	left, bottom := pixel(to.Left, width)-1, pixel(to.Bottom, height)-1
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(left, bottom, pixel(to.Right, width)+2-left, pixel(to.Top, height)+2-bottom)
}

func (r *Renderer) drawOutside() {
	fog := r.frame.FogColor
	gl.ClearColor(fog[0], fog[1], fog[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	r.drawSky(zoneSky)
	r.calls += r.landscape.draw()
	r.objects.drawSolid(zoneOutside)
	if doors := r.composer.doors; len(doors) > 0 {
		r.doorways.open(doors)
		r.drawRooms(zoneBeyond)
		r.doorways.close()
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
	r.doorways.seal(r.composer.exits[z])
	r.objects.drawSolid(z)
	r.objects.drawBlended(z)
}
