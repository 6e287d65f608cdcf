//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
)

// drawState is what the surfaces of one draw call must share: a texture array's index, with these flags in the low
// bits.
type drawState uint32

const (
	stateClipped drawState = 1 << iota
	stateRepeats
	statesPerArray
)

// drawEntry draws one slice of a mesh. It is only the index of its entryRun, since a frame writes six times as many
// entries as runs.
type drawEntry uint32

// runData is the part of an entryRun that shaders/object.glsl reads, beside instanceData.
type runData struct {
	slice      uint32 // the first; once the run is laid out, what to add to an entry's index to get its slice
	instance   uint32
	layer      uint8
	texturing  uint8 // the alpha test, then the detail texture from bit 2
	paletteRow uint16
	luminosity uint8
	diffuse    uint8
	opacity    uint8
	flags      uint8
}

// The bits of runData.flags. The first four are the source and destination blend factors.
const (
	blendBits     = 0xF
	lightingShift = 4
	flagHoles     = 1 << 6 // the first colours of the palette are clear
	flagUnfogged  = 1 << 7
)

// The alpha tests of runData.texturing, which say which texels are discarded.
const (
	cutClear = 1 // only those that have no alpha at all
	cutFaint = 2 // those below cache.CutAlpha
	cutBits  = 3

	detailShift = 2
)

// How many texels of 16 bytes an instanceData and an entryRun take.
const instanceTexels, runTexels = 4, unsafe.Sizeof(entryRun{}) / 16

type instanceData struct {
	transform
	scroll             mgl32.Vec2
	firstLight, lights float32
}

// entryRun stands for the draw entries of one primitive, which differ only in their consecutive slices.
type entryRun struct {
	runData
	slices uint32
	state  drawState
	bucket uint32
	phase  phase
}

func unorm8(fraction float32) uint8 {
	if !(fraction > 0) {
		return 0
	}
	return uint8(min(fraction, 1)*255 + 0.5)
}

var opaque = cache.Blend{Source: cache.FactorOne, Destination: cache.FactorZero}

func bitsOf(blend cache.Blend) uint8 { return uint8(blend.Source) | uint8(blend.Destination)<<2 }

func (prim *primitive) runOf(m *mesh) entryRun {
	r := entryRun{slices: prim.slices.Count, state: drawState(prim.texture.array.index) * statesPerArray, phase: prim.phase(), runData: runData{
		slice: m.span.First + prim.slices.First, layer: prim.texture.layer, texturing: uint8(prim.detail) << detailShift,
		luminosity: unorm8(prim.luminosity), diffuse: 255, opacity: unorm8(prim.opacity), flags: bitsOf(prim.blend),
	}}
	if m.span.Count == 0 {
		r.slices = 0 // there was no room for the mesh
	}
	if r.phase == phaseSolid {
		r.flags = bitsOf(opaque)
	}
	if prim.palette != nil {
		r.paletteRow = uint16(prim.palette.span.First)
	}
	if prim.holes {
		r.flags |= flagHoles
	}
	if prim.unfogged {
		r.flags |= flagUnfogged
	}
	if prim.blend.Cut {
		r.texturing |= cutFaint
		r.state |= stateClipped
	}
	if prim.repeats {
		r.state |= stateRepeats
	}
	return r
}

// phase returns the primitive's pass, unless its instance is translucent.
func (prim *primitive) phase() phase {
	switch {
	case prim.blend.Opaque(), prim.blend.Masked() && !prim.texture.blendsAboveCut:
		return phaseSolid
	case prim.blend.Cut:
		return phaseCut
	}
	return phaseBlended
}

func (r *entryRun) applyParams(prim *primitive, params *drawParams) {
	r.flags |= uint8(params.kind) << lightingShift
	if prim.dyed {
		r.paletteRow = params.dyeRow
	}
	if params.Translucency > 0 {
		r.fade(prim, params)
	}
	if params.Luminosity.Set && r.luminosity == 0 {
		r.luminosity = unorm8(params.Luminosity.Value)
	}
	if params.Diffuse.Set {
		r.diffuse = unorm8(params.Diffuse.Value)
	}
	if params.Scroll[0] != 0 || params.Scroll[1] != 0 {
		r.state |= stateRepeats
	}
}

// fade replaces the surface's translucency with the instance's.
func (r *entryRun) fade(prim *primitive, params *drawParams) {
	r.opacity = unorm8(1 - params.Translucency)
	r.flags = r.flags&^blendBits | bitsOf(prim.blend.Translucent())
	if prim.blend.Cut {
		r.texturing = r.texturing&^cutBits | cutClear
	}
	if params.depthPrepass && r.phase == phaseSolid {
		r.phase = phaseFading
	} else {
		r.phase = phaseBlended
	}
}
