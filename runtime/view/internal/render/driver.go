//go:build cgo

package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Samples is the multisampling of windows and shots.
const Samples = 4

// Driver returns the name of what draws in the current context.
func Driver() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

// InSoftware reports whether the CPU draws, which has no time for smooth edges or anisotropic filtering.
func InSoftware() bool { return strings.Contains(Driver(), "llvmpipe") }

// anisotropy returns how many samples a texture may take where it is seen at a slant.
func anisotropy() float32 {
	if InSoftware() {
		return 1
	}
	return maxAnisotropy()
}

// maxAnisotropy returns 1 without the extension, which is part of OpenGL only from 4.6.
func maxAnisotropy() float32 {
	const wanted = 16
	var extensions int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &extensions)
	for i := range uint32(extensions) {
		if strings.HasSuffix(gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)), "_texture_filter_anisotropic") {
			var most float32
			gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &most)
			return min(most, wanted)
		}
	}
	return 1
}

// Finish waits until all that was sent to GL has been drawn, and says if any of it failed.
func Finish() error {
	gl.Finish()
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("OpenGL failed with error 0x%X; try a smaller size or radius", code)
	}
	return nil
}
