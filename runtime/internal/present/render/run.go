//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
)

// state is all that the surfaces of one call must share: a page's number, and below it these flags.
type state uint32

const (
	stateClipped state = 1 << iota
	stateRepeats
	statesOfPage
)

// entry draws one slice of a mesh. shaders/object.glsl reads it and placement.
type entry struct {
	slice, instance uint32
	layer           uint8
	texturing       uint8 // the cut, then the detail texture from bit 2
	paletteRow      uint16
	luminosity      uint8
	diffuse         uint8
	opacity         uint8
	flags           uint8
}

// The bits of entry.flags. The first four are the blend's source and destination.
const (
	blendBits     = 0xF
	lightingShift = 4
	flagHoles     = 1 << 6 // the first colours of the palette are clear
	flagUnfogged  = 1 << 7
)

// The cuts of entry.texturing say which texels are dropped.
const (
	cutClear = 1 // only those that have no alpha at all
	cutFaint = 2 // those below cache.CutAlpha
	cutBits  = 3

	detailShift = 2
)

// placementTexels is how many texels of four floats a placement takes.
const placementTexels = 4

type placement struct {
	transform
	scroll             mgl32.Vec2
	firstLight, lights float32
}

// run is the entries of one batch: so many slices from the first.
type run struct {
	first  entry
	slices uint32
	state  state
	bucket uint32
	phase  phase
}

func byteOf(share float32) uint8 {
	if !(share > 0) {
		return 0
	}
	return uint8(min(share, 1)*255 + 0.5)
}

var opaque = cache.Blend{Source: cache.FactorOne, Destination: cache.FactorZero}

func bitsOf(blend cache.Blend) uint8 { return uint8(blend.Source) | uint8(blend.Destination)<<2 }

func (b *batch) runOf(m *mesh) run {
	r := run{slices: b.slices.Count, state: state(b.picture.page.number) * statesOfPage, phase: b.phase(), first: entry{
		slice: m.place.First + b.slices.First, layer: b.picture.layer, texturing: uint8(b.detail) << detailShift,
		luminosity: byteOf(b.luminosity), diffuse: 255, opacity: byteOf(b.opacity), flags: bitsOf(b.blend),
	}}
	if m.place.Count == 0 {
		r.slices = 0 // there was no room for the mesh
	}
	if r.phase == phaseSolid {
		r.first.flags = bitsOf(opaque)
	}
	if b.palette != nil {
		r.first.paletteRow = uint16(b.palette.place.First)
	}
	if b.holes {
		r.first.flags |= flagHoles
	}
	if b.unfogged {
		r.first.flags |= flagUnfogged
	}
	if b.blend.Cut {
		r.first.texturing |= cutFaint
		r.state |= stateClipped
	}
	if b.repeats {
		r.state |= stateRepeats
	}
	return r
}

// phase returns when the batch is drawn unless its part is translucent.
func (b *batch) phase() phase {
	switch {
	case b.blend.Opaque(), b.blend.Masked() && !b.picture.blendsAboveCut:
		return phaseSolid
	case b.blend.Cut:
		return phaseCut
	}
	return phaseBlended
}

func (r *run) change(b *batch, how *look) {
	r.first.flags |= uint8(how.kind) << lightingShift
	if how.Translucency > 0 {
		r.fade(b, how)
	}
	if how.Luminosity.Set && r.first.luminosity == 0 {
		r.first.luminosity = byteOf(how.Luminosity.Value)
	}
	if how.Diffuse.Set {
		r.first.diffuse = byteOf(how.Diffuse.Value)
	}
	if how.Scroll[0] != 0 || how.Scroll[1] != 0 {
		r.state |= stateRepeats
	}
}

// fade puts a part's translucency in the place of its surface's.
func (r *run) fade(b *batch, how *look) {
	r.first.opacity = byteOf(1 - how.Translucency)
	r.first.flags = r.first.flags&^blendBits | bitsOf(b.blend.Translucent())
	if b.blend.Cut {
		r.first.texturing = r.first.texturing&^cutBits | cutClear
	}
	if how.fadesWhole && r.phase == phaseSolid {
		r.phase = phaseFading
	} else {
		r.phase = phaseBlended
	}
}

func (r *run) write(entries []entry) {
	for i := range entries[:r.slices] {
		entries[i] = r.first
		entries[i].slice += uint32(i)
	}
}
