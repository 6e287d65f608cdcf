package appearance

import (
	"github.com/derethkit/derethkit/formats/wire"
)

// Wire returns the changes as a server sends them.
func (d *Desc) Wire() wire.ModelDesc {
	m := wire.ModelDesc{Palette: d.Palette}
	for _, s := range d.SubPalettes {
		if s.Palette != 0 {
			m.Subpalettes = append(m.Subpalettes, wire.Subpalette{Palette: s.Palette, Offset: uint8(s.First / colorUnit), Length: uint8(s.Count / colorUnit)})
		}
	}
	for _, t := range d.Textures {
		m.Textures = append(m.Textures, wire.TextureChange{Part: uint8(t.Part), Old: t.Old, New: t.New})
	}
	for _, p := range d.Parts {
		m.Parts = append(m.Parts, wire.PartChange{Part: uint8(p.Part), Model: p.Model})
	}
	return m
}
