//go:build cgo

package render

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
)

// objectPass collects a frame's instances by mesh, and draws each mesh's batches once for all of them.
type objectPass struct {
	program                                 program
	instances                               bufferTexture
	firstInstance, inSky, shading, blending int32 // uniforms
	looks                                   []*look
	transforms                              []transform
	drawn, calls                            int // instances and draw calls of the frame
}

func newObjectPass() (*objectPass, error) {
	shader, err := newProgram("object", "", "instances", "picture")
	if err != nil {
		return nil, err
	}
	return &objectPass{
		program: shader, instances: newBufferTexture(gl.RGBA32F, int(unsafe.Sizeof(transform{}))),
		firstInstance: shader.uniform("firstInstance"), inSky: shader.uniform("inSky"),
		shading: shader.uniform("shading"), blending: shader.uniform("blending"),
	}, nil
}

func (p *objectPass) queue(l *look, t transform) {
	if len(l.instances) == 0 {
		p.looks = append(p.looks, l)
	}
	l.instances = append(l.instances, t)
}

// add queues those of a landblock's instances that are in view.
func (p *objectPass) add(instances []instance, bounds sphere, offset mgl32.Vec3, inView *frustum) {
	if !inView.sees(bounds, offset) {
		return
	}
	for i := range instances {
		if in := &instances[i]; inView.sees(in.bounds, offset) {
			t := in.transform
			t[0][3] += offset[0]
			t[1][3] += offset[1]
			p.queue(in.look, t)
		}
	}
}

// addMoved queues a whole crowd under a transform.
func (p *objectPass) addMoved(c *crowd, m mgl32.Mat4) {
	for _, in := range c.open {
		p.queue(in.look, transformOf(m.Mul4(in.transform.matrix())))
	}
}

// shading is what the sky adds to its objects' own materials.
type shading struct {
	inSky                        bool
	luminosity, diffuse, opacity float32
	scroll                       mgl32.Vec2
}

func worldShading() shading { return shading{diffuse: 1, opacity: 1} }

// flush draws what was queued: the solid surfaces, then those that blend with them.
func (p *objectPass) flush(s shading) {
	p.transforms = p.transforms[:0]
	for _, l := range p.looks {
		l.first, p.transforms = int32(len(p.transforms)), append(p.transforms, l.instances...)
	}
	if p.drawn += len(p.transforms); len(p.transforms) == 0 {
		return
	}
	gl.UseProgram(uint32(p.program))
	fillBuffer(gl.TEXTURE_BUFFER, p.instances.buffer, p.transforms, gl.STREAM_DRAW)
	bindTexture(0, gl.TEXTURE_BUFFER, p.instances.texture)
	gl.ActiveTexture(gl.TEXTURE1)
	if gl.Uniform1i(p.inSky, 0); s.inSky {
		gl.Uniform1i(p.inSky, 1)
	}
	p.drawBatches(s, false)
	gl.Enable(gl.BLEND)
	gl.DepthMask(false)
	p.drawBatches(s, true)
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	for _, l := range p.looks {
		l.instances = l.instances[:0]
	}
	clear(p.looks)
	p.looks = p.looks[:0]
}

func (p *objectPass) drawBatches(s shading, blended bool) {
	for _, l := range p.looks {
		for _, b := range l.batches {
			m := b.material
			if (m.blend > cache.BlendClip || s.opacity < 1) != blended {
				continue
			}
			fog := float32(1)
			if s.inSky || m.blend == cache.BlendAdditive {
				fog = 0
			}
			if blended {
				gl.BlendFunc(blendFactors(m.blend))
			}
			gl.BindVertexArray(l.array)
			gl.BindTexture(gl.TEXTURE_2D, m.texture)
			gl.Uniform1i(p.firstInstance, l.first)
			gl.Uniform4f(p.shading, cmp.Or(m.Luminosity, s.luminosity), m.Diffuse*s.diffuse, s.scroll[0], s.scroll[1])
			gl.Uniform3f(p.blending, m.Opacity()*s.opacity, m.clip, fog)
			p.calls++
			gl.DrawElementsInstanced(gl.TRIANGLES, int32(b.indices.Count), gl.UNSIGNED_INT,
				gl.PtrOffset(4*int(b.indices.First)), int32(len(l.instances))) //nolint:staticcheck // this call has no other form
		}
	}
}

func blendFactors(b cache.Blend) (source, destination uint32) {
	switch b {
	case cache.BlendAdditive:
		return gl.SRC_ALPHA, gl.ONE
	case cache.BlendInvAlpha:
		return gl.ONE_MINUS_SRC_ALPHA, gl.SRC_ALPHA
	default:
		return gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA
	}
}
