//go:build cgo

package render

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// variant selects a fragment shader. One that never discards allows early depth testing.
type variant int

const (
	opaqueVariant variant = iota
	clippedVariant
	indexedVariant
	variants
)

// The texture units of shaders/object.glsl. Terrain and the overlay use the first few, and no sampler object.
const (
	entryUnit = iota
	runUnit
	vertexUnit
	instanceUnit
	lightUnit
	colorUnit
	detailUnit
	textureUnit
)

// objectPass draws a queue.
type objectPass struct {
	assets                           *assets
	queue                            *queue
	details                          *details
	programs                         [variants]program
	inSky                            [variants]int32 // a uniform
	entries, runs, instances, lights bufferTexture
	array                            uint32       // empty, but GL wants one
	samplers                         [2][2]uint32 // for colours and for indices; clamped and repeating
	calls                            int          // draw calls in this frame
}

func newObjectProgram(v variant) (program, error) {
	defines := fmt.Sprintf(`#define %s
#define SLICE %d
#define RUN_TEXELS %d
#define HOLES %d
#define CUT_ALPHA %d.0
#define LIGHTING_SHIFT %d
#define DETAIL_SHIFT %d
#define HAS_HOLES %du
#define UNFOGGED %du
`, [variants]string{"WHOLE", "CLIPPED", "INDEXED"}[v], sliceVertices, runTexels, pixels.ClipIndices, cache.CutAlpha, lightingShift, detailShift, flagHoles, flagUnfogged)
	return newProgram("object", defines, "entries", "runs", "vertices", "instances", "lights", "colors", "details", "textures")
}

func newObjectPass(a *assets, q *queue, d *details) (p *objectPass, err error) {
	p = &objectPass{
		assets: a, queue: q, details: d,
		entries: newBufferTexture(gl.R32UI, 16), runs: newBufferTexture(gl.RGBA32UI, 16),
		instances: newBufferTexture(gl.RGBA32F, 16), lights: newBufferTexture(gl.RGBA32F, 16),
	}
	for v := range variants {
		p.programs[v], err = newObjectProgram(v)
		if err != nil {
			return nil, err
		}
		p.inSky[v] = p.programs[v].uniform("inSky")
		gl.Uniform2f(p.programs[v].uniform("detailTiling"), d.tiling[0], d.tiling[1])
	}
	gl.GenVertexArrays(1, &p.array)
	gl.GenSamplers(4, &p.samplers[0][0])
	for i, wrap := range [...]int32{gl.CLAMP_TO_EDGE, gl.REPEAT} {
		colors, indices := p.samplers[0][i], p.samplers[1][i]
		for _, sampler := range [...]uint32{colors, indices} {
			gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrap)
			gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrap)
		}
		gl.SamplerParameteri(colors, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
		if upperLimit := anisotropy(); upperLimit > 1 {
			gl.SamplerParameterf(colors, gl.TEXTURE_MAX_ANISOTROPY, upperLimit)
		}
		gl.SamplerParameteri(indices, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST)
		gl.SamplerParameteri(indices, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	return p, nil
}

// begin sends the finished queue to the GPU.
func (p *objectPass) begin() {
	p.calls = 0
	for z := range zones {
		p.assets.texturePool.sortCalls(p.queue.calls[z][phaseSolid])
		p.assets.texturePool.sortCalls(p.queue.calls[z][phaseCut])
	}
	refill(p.entries, p.queue.entries)
	refill(p.runs, p.queue.runs)
	refill(p.instances, p.queue.instances)
	refill(p.lights, p.queue.lights)
}

func (p *objectPass) drawSolid(z zone) { p.draw(z, phaseSolid) }

// drawBlended draws the translucent surfaces. The shader premultiplies alpha, so one blend function serves every blend
// mode. A fading entity gets a depth prepass, so that only its nearest surface is seen.
func (p *objectPass) drawBlended(z zone) {
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DepthFunc(gl.LEQUAL)
	p.draw(z, phaseCut)
	gl.DepthMask(false)
	p.draw(z, phaseBlended)
	gl.DepthMask(true)
	if len(p.queue.calls[z][phaseFading]) > 0 {
		gl.ColorMask(false, false, false, false)
		p.draw(z, phaseFading)
		gl.ColorMask(true, true, true, true)
		p.draw(z, phaseFading)
	}
	gl.DepthFunc(gl.LESS)
	gl.Disable(gl.BLEND)
}

func (p *objectPass) draw(z zone, when phase) {
	calls := p.queue.calls[z][when]
	if len(calls) == 0 {
		return
	}
	gl.BindVertexArray(p.array)
	bindTexture(entryUnit, gl.TEXTURE_BUFFER, p.entries.texture)
	bindTexture(runUnit, gl.TEXTURE_BUFFER, p.runs.texture)
	bindTexture(vertexUnit, gl.TEXTURE_BUFFER, p.assets.geometry.texture)
	bindTexture(instanceUnit, gl.TEXTURE_BUFFER, p.instances.texture)
	bindTexture(lightUnit, gl.TEXTURE_BUFFER, p.lights.texture)
	bindTexture(colorUnit, gl.TEXTURE_BUFFER, p.assets.colors.texture)
	bindTexture(detailUnit, gl.TEXTURE_2D_ARRAY, p.details.texture)
	gl.ActiveTexture(gl.TEXTURE0 + textureUnit)
	inUse, inSky := variants, int32(0)
	if z >= zoneSky {
		inSky = 1
	}
	for _, c := range calls {
		array, v, samplers := p.assets.texturePool.arrays[c.state/statesPerArray], opaqueVariant, p.samplers[0]
		if array.format == indexed {
			v, samplers = indexedVariant, p.samplers[1]
		} else if c.state&stateClipped != 0 {
			v = clippedVariant
		}
		if v != inUse {
			inUse = v
			gl.UseProgram(uint32(p.programs[v]))
			gl.Uniform1i(p.inSky[v], inSky)
		}
		gl.BindTexture(gl.TEXTURE_2D_ARRAY, array.id)
		gl.BindSampler(textureUnit, samplers[c.state&stateRepeats/stateRepeats])
		gl.DrawArrays(gl.TRIANGLES, int32(c.entries.First*sliceVertices), int32(c.entries.Count*sliceVertices))
	}
	p.calls += len(calls)
}
