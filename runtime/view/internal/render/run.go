//go:build cgo

package render

import "github.com/go-gl/mathgl/mgl32"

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
	layer, clip     uint8
	paletteRow      uint16
	luminosity      uint8
	diffuse         uint8
	opacity         uint8
	flags           uint8 // the blend, then the lighting from bit 3, then holes in the palette
}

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
}

func byteOf(share float32) uint8 {
	if !(share > 0) {
		return 0
	}
	return uint8(min(share, 1)*255 + 0.5)
}

func (b *batch) runOf(m *mesh) run {
	r := run{slices: b.slices.Count, state: state(b.picture.page.number) * statesOfPage, first: entry{
		slice: m.place.First + b.slices.First, layer: b.picture.layer, clip: b.picture.clip,
		luminosity: byteOf(b.luminosity), diffuse: byteOf(b.diffuse), opacity: byteOf(b.opacity), flags: uint8(b.blend),
	}}
	if b.palette != nil {
		if r.first.paletteRow = uint16(b.palette.place.First); b.holes {
			r.first.flags |= 1 << 5
		}
	}
	if b.picture.clip > 0 {
		r.state |= stateClipped
	}
	if b.repeats {
		r.state |= stateRepeats
	}
	return r
}

func (r *run) change(b *batch, how *look) {
	r.first.flags |= uint8(how.kind) << 3
	if how.Translucency > 0 {
		r.first.opacity = byteOf(b.opacity * (1 - how.Translucency))
	}
	if how.Luminosity.Set && r.first.luminosity == 0 {
		r.first.luminosity = byteOf(how.Luminosity.Value)
	}
	if how.Diffuse.Set {
		r.first.diffuse = byteOf(b.diffuse * how.Diffuse.Value)
	}
	if how.Scroll[0] != 0 || how.Scroll[1] != 0 {
		r.state |= stateRepeats
	}
}

func (r *run) write(entries []entry) {
	for i := range entries[:r.slices] {
		entries[i] = r.first
		entries[i].slice += uint32(i)
	}
}
