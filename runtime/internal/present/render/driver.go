//go:build cgo

package render

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Samples is the number of samples per pixel in windows and screenshots.
const Samples = 4

// Driver returns the renderer string of the current context.
func Driver() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

// InSoftware reports whether the driver renders on the CPU, where multisampling and anisotropic filtering are too slow.
func InSoftware() bool { return strings.Contains(Driver(), "llvmpipe") }

// anisotropy returns the level of anisotropic filtering to use.
func anisotropy() float32 {
	if InSoftware() {
		return 1
	}
	return maxAnisotropy()
}

// maxAnisotropy returns 1 without the extension, which is part of OpenGL only from 4.6.
func maxAnisotropy() float32 {
	const wanted = 16
	if !hasExtension("_texture_filter_anisotropic") {
		return 1
	}
	var upperLimit float32
	gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &upperLimit)
	return min(upperLimit, wanted)
}

// hasExtension takes an extension's name without its vendor prefix.
func hasExtension(suffix string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if strings.HasSuffix(gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)), suffix) {
			return true
		}
	}
	return false
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// LinkShaders builds every shader that playing needs, each at its largest, and returns the first failure.
func LinkShaders() error {
	builders := []func() (program, error){
		newCoarseTerrainProgram,
		func() (program, error) { return newFullTerrainProgram(maxLandImages) },
		func() (program, error) { return newProgram("lines", "") },
		newDrawListProgram,
	}
	for v := range variants {
		builders = append(builders, func() (program, error) { return newObjectProgram(v) })
	}
	for _, build := range builders {
		linked, err := build()
		if err != nil {
			return err
		}
		gl.DeleteProgram(uint32(linked))
	}
	return Finish()
}

// Finish waits until all that was sent to GL has been drawn, and says if any of it failed.
func Finish() error {
	gl.Finish()
	return errorOf(gl.GetError())
}

func errorOf(code uint32) error {
	switch code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return errors.New("the graphics card is out of memory; choose a shorter distance for objects, reduced textures or a smaller size")
	}
	return fmt.Errorf("OpenGL failed with error 0x%X, so the picture may be wrong; report this with the output of 'acplay doctor'", code)
}
