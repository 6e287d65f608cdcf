//go:build cgo

package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/runtime/internal/present/mipmap"
)

// Limits holds the limits of the current GL context that the renderer depends on.
type Limits struct {
	BufferTexels     int // of a buffer texture
	TextureSide      int
	ArrayLayers      int
	VertexTextures   int
	RenderbufferSide int // the largest side of a screenshot
	Samples          int
	Anisotropy       int
	S3TC             bool // DXT can stay compressed
}

// minBufferTexels is enough for a town's meshes. OpenGL promises only 65,536, but desktop drivers give thousands of
// times that.
const minBufferTexels = 1 << 22

// QueryLimits needs a current context.
func QueryLimits() Limits {
	return Limits{
		BufferTexels:     integer(gl.MAX_TEXTURE_BUFFER_SIZE),
		TextureSide:      integer(gl.MAX_TEXTURE_SIZE),
		ArrayLayers:      integer(gl.MAX_ARRAY_TEXTURE_LAYERS),
		VertexTextures:   integer(gl.MAX_VERTEX_TEXTURE_IMAGE_UNITS),
		RenderbufferSide: integer(gl.MAX_RENDERBUFFER_SIZE),
		Samples:          integer(gl.MAX_SAMPLES),
		Anisotropy:       int(maxAnisotropy()),
		S3TC:             hasExtension("_texture_compression_s3tc"),
	}
}

// limit is one of the driver's limits, and the minimum that the renderer needs.
type limit struct {
	name        string
	has, needed int
}

func (l Limits) list() []limit {
	return []limit{
		{"texels in a buffer", l.BufferTexels, minBufferTexels},
		{"pixels across a texture", l.TextureSide, mipmap.MaxSide},
		{"layers in an array", l.ArrayLayers, worldTiles * worldTiles},
		{"textures in a vertex shader", l.VertexTextures, colorUnit},
		{"pixels across a shot", l.RenderbufferSide, 1},
		{"samples a pixel", l.Samples, 0},
		{"times anisotropic filtering", l.Anisotropy, 0},
	}
}

// Check says which limit is too low to draw with, if any.
func (l Limits) Check() error {
	for _, limit := range l.list() {
		if limit.has < limit.needed {
			return fmt.Errorf("the graphics driver allows %d %s, and %d are needed; update the driver", limit.has, limit.name, limit.needed)
		}
	}
	return nil
}

func (l Limits) String() string {
	var parts []string
	for _, limit := range l.list() {
		parts = append(parts, fmt.Sprint(limit.has, " ", limit.name))
	}
	if l.S3TC {
		return strings.Join(parts, ", ") + "; DXT stays compressed"
	}
	return strings.Join(parts, ", ") + "; no S3TC, so DXT is expanded"
}
