//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
)

// staging is the buffer through which streamed data reaches the GPU. Writing straight into a buffer or a texture that
// earlier frames still read makes a driver wait for them, or copy all of it. This buffer is orphaned for each upload,
// and the copy out of it is queued behind those frames.
type staging struct{ buffer uint32 }

func newStaging() *staging {
	s := new(staging)
	gl.GenBuffers(1, &s.buffer)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return s
}

// copyInto copies items into a buffer at an offset in bytes.
func copyInto[T any](s *staging, buffer uint32, offset int, items []T) {
	fillBuffer(gl.COPY_READ_BUFFER, s.buffer, items, gl.STREAM_DRAW)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, buffer)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, offset, bytesOf[T](uint32(len(items))))
}

// bindPixels makes the next GL calls that are given nil for their pixels read these, until unbindPixels.
func (s *staging) bindPixels(pixels []byte) {
	fillBuffer(gl.PIXEL_UNPACK_BUFFER, s.buffer, pixels, gl.STREAM_DRAW)
}

func (s *staging) unbindPixels() { gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0) }
