//go:build cgo

package render

import (
	"embed"
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

//go:embed shaders
var shaders embed.FS

// program is a pair of shaders.
type program uint32

// newProgram builds shaders/NAME.glsl, which holds both stages. The samplers get texture units in order.
func newProgram(name, defines string, samplers ...string) (program, error) {
	common, err := shaders.ReadFile("shaders/common.glsl")
	if err != nil {
		return 0, err
	}
	body, err := shaders.ReadFile("shaders/" + name + ".glsl")
	if err != nil {
		return 0, err
	}
	id := gl.CreateProgram()
	report := make([]byte, 4096)
	var problems string
	for stage, kind := range map[string]uint32{"VERTEX": gl.VERTEX_SHADER, "FRAGMENT": gl.FRAGMENT_SHADER} {
		source, free := gl.Strs(fmt.Sprintf("#version 410 core\n#define %s\n%s%s%s\x00", stage, defines, common, body))
		shader := gl.CreateShader(kind)
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		gl.GetShaderInfoLog(shader, int32(len(report)), nil, &report[0])
		problems += gl.GoStr(&report[0])
		gl.AttachShader(id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(id)
	var linked int32
	gl.GetProgramiv(id, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		gl.GetProgramInfoLog(id, int32(len(report)), nil, &report[0])
		return 0, fmt.Errorf("the graphics driver rejects the %s shader (%s); update the driver, or report this",
			name, strings.Join(strings.Fields(problems+gl.GoStr(&report[0])), " "))
	}
	gl.UseProgram(id)
	if block := gl.GetUniformBlockIndex(id, gl.Str("Frame\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(id, block, 0)
	}
	for unit, sampler := range samplers {
		gl.Uniform1i(program(id).uniform(sampler), int32(unit))
	}
	return program(id), nil
}

func (p program) uniform(name string) int32 {
	return gl.GetUniformLocation(uint32(p), gl.Str(name+"\x00"))
}

// fillBuffer binds a buffer and replaces its content.
func fillBuffer[T any](target, buffer uint32, items []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, len(items)*int(unsafe.Sizeof(*new(T))), unsafe.Pointer(unsafe.SliceData(items)), usage)
}

// bufferTexture is a GL buffer texture, which shaders read by index.
type bufferTexture struct{ buffer, texture, format uint32 }

func newBufferTexture(format uint32, size int) bufferTexture {
	b := bufferTexture{format: format}
	gl.GenBuffers(1, &b.buffer)
	gl.BindBuffer(gl.TEXTURE_BUFFER, b.buffer)
	gl.BufferData(gl.TEXTURE_BUFFER, size, nil, gl.DYNAMIC_DRAW)
	gl.GenTextures(1, &b.texture)
	gl.BindTexture(gl.TEXTURE_BUFFER, b.texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, format, b.buffer)
	return b
}

// refill replaces a buffer texture's data. It attaches the buffer again, since some drivers do not notice the new
// storage.
func refill[T any](b bufferTexture, items []T) {
	if len(items) == 0 {
		return // no shader will read it
	}
	fillBuffer(gl.TEXTURE_BUFFER, b.buffer, items, gl.STREAM_DRAW)
	gl.BindTexture(gl.TEXTURE_BUFFER, b.texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, b.format, b.buffer)
}

func bindTexture(unit, target, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(target, texture)
}

// finishTexture gives the bound texture its mipmaps and filters.
func finishTexture(target uint32, wrap int32) {
	gl.GenerateMipmap(target)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, wrap)
	if upperLimit := anisotropy(); upperLimit > 1 {
		gl.TexParameterf(target, gl.TEXTURE_MAX_ANISOTROPY, upperLimit)
	}
}
