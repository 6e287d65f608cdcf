//go:build cgo

package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Capture draws a frame off screen, once its entities and effects have loaded, and returns it.
func (r *Renderer) Capture(s *Scene) (*image.NRGBA, error) {
	limits := r.assets.limits
	if max(s.Width, s.Height) > limits.RenderbufferSide {
		return nil, fmt.Errorf("the graphics driver cannot draw %dx%d; choose sides up to %d", s.Width, s.Height, limits.RenderbufferSide)
	}
	for r.Prepare(s); r.modelCache.busy(); r.Prepare(s) {
		for r.modelCache.pending > 0 {
			if _, err := r.modelCache.uploadNext(true); err != nil {
				return nil, err
			}
		}
	}
	width, height, samples := int32(s.Width), int32(s.Height), int32(min(Samples, limits.Samples))
	var targets [2]uint32 // multisampled, then resolved
	var storage [3]uint32
	gl.GenFramebuffers(2, &targets[0])
	gl.GenRenderbuffers(3, &storage[0])
	defer gl.DeleteFramebuffers(2, &targets[0])
	defer gl.DeleteRenderbuffers(3, &storage[0])
	attach := func(target, buffer, attachment, format uint32, samples int32) {
		gl.BindFramebuffer(gl.FRAMEBUFFER, target)
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
	attach(targets[1], storage[0], gl.COLOR_ATTACHMENT0, gl.RGBA8, 0)
	attach(targets[0], storage[1], gl.COLOR_ATTACHMENT0, gl.RGBA8, samples)
	attach(targets[0], storage[2], gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8, samples)
	r.Draw(s)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, targets[1])
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, targets[1])

	img := image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height))
	for y := range height { // GL's first row is the bottom one
		gl.ReadPixels(0, height-1-y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&img.Pix[int(y)*img.Stride]))
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	if err := Finish(); err != nil {
		return img, err
	}
	return img, r.assets.overflow()
}
