// Package town makes the demo world's houses, their furniture, the village and the dungeons.
package town

import (
	"image"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Builder makes buildings and rooms, and holds the materials and furniture that they share.
type Builder struct {
	lib  *library.Library
	fire effects.Fire

	timber, planks, boards, iron     shape.Material
	ashlar, rubble, brick, flagstone shape.Material
	plasters                         []shape.Material
	roofs                            []shape.Material // red tiles, slates, thatch, brown shingles
	doors, windows, awnings          []space.ID
	clearPanes, litPanes             space.ID
	lampGlass, coals                 shape.Material

	props props
}

// NewBuilder writes the materials and furniture.
func NewBuilder(lib *library.Library, fire effects.Fire) *Builder {
	rnd, hex := lib.Rand("town"), paint.Hex
	sharp := func(picture *image.NRGBA, repeat float32) shape.Material {
		return shape.Material{Surface: lib.Surface(record.SurfaceImage, lib.SharpTexture(picture, record.FormatDXT1)), Repeat: repeat}
	}
	tb := &Builder{
		lib:       lib,
		fire:      fire,
		timber:    lib.Material(paint.Bark(rnd, hex(0x43301F), hex(0x5E452C)), record.FormatR8G8B8, 1.5),
		planks:    lib.Material(paint.Planks(rnd, 8, hex(0x9A7448)), record.FormatIndex16, 1.8),
		boards:    lib.Material(paint.Planks(rnd, 12, hex(0x7C5A38)), record.FormatR8G8B8, 3),
		iron:      shape.Material{Surface: lib.Add(&record.Surface{Type: record.SurfaceSolid, ColorValue: 0xFF2C2E34, Diffuse: 1}), Repeat: 1},
		ashlar:    sharp(paint.Masonry(rnd, 256, 5, 10, hex(0x948E82), hex(0xBDB5A2), hex(0x625E56)), 3.5),
		rubble:    sharp(paint.Cobbles(rnd, 256, 8, hex(0x837C70), hex(0xB8AA92), hex(0x5C564C)), 3),
		brick:     lib.Material(paint.Masonry(rnd, 128, 5, 14, hex(0x94482F), hex(0xBA7050), hex(0xB0A490)), record.FormatA8R8G8B8, 2),
		flagstone: lib.Material(paint.Cobbles(rnd, 128, 4, hex(0x6C6C6A), hex(0x908C82), hex(0x3C3A36)), record.FormatDXT1, 3),
		roofs: []shape.Material{
			lib.Material(paint.Tiles(rnd, hex(0xA84A2C), hex(0xD47848)), record.FormatA8R8G8B8, 3),
			lib.Material(paint.Tiles(rnd, hex(0x4E5E78), hex(0x74849C)), record.FormatIndex16, 3),
			lib.Material(paint.Thatch(rnd), record.FormatR8G8B8, 3),
			lib.Material(paint.Tiles(rnd, hex(0x705038), hex(0x98744C)), record.FormatDXT1, 3),
		},
	}
	for _, rgb := range []uint32{0xF4EBD6, 0xEDCF94, 0xE8C4B0} {
		tb.plasters = append(tb.plasters, lib.Material(paint.Plaster(rnd, hex(rgb)), record.FormatR8G8B8, 4))
	}
	for _, rgb := range []uint32{0x3F7050, 0x3E6496, 0x9C3E30} {
		tb.doors = append(tb.doors, lib.Material(paint.Door(rnd, hex(rgb)), record.FormatA8R8G8B8, 1).Surface)
		tb.windows = append(tb.windows, lib.Material(paint.Window(rnd, hex(rgb), hex(0xE6DCC4), hex(0x7FA3BD), hex(0x1E2C3C)), record.FormatA8R8G8B8, 1).Surface)
		tb.awnings = append(tb.awnings, lib.Material(paint.Stripes(rnd, hex(rgb).Shade(1.25, 1.25, 0), hex(0xF4EEDC)), record.FormatR8G8B8, 1).Surface)
	}
	panes := func(frame uint32, light, dark paint.Color) space.ID {
		return lib.Texture(paint.Window(rnd, hex(frame), hex(frame), light, dark), record.FormatA8R8G8B8)
	}
	tb.clearPanes = lib.Surface(record.SurfaceImage|record.SurfaceAlpha, panes(0xE6DCC4, hex(0xD0E8F8).Faded(0.25), hex(0x7FA3BD).Faded(0.08)))
	tb.litPanes = lib.Glowing(0, panes(0x54402C, hex(0xFFE8A0), hex(0xE89438)), 0)
	tb.lampGlass, tb.coals = tb.glow(0xFFD98A), tb.glow(0xE8641C)
	tb.addProps()
	return tb
}

func stab(id space.ID, x, y, z, heading float32) record.Stab {
	return record.Stab{ID: id, Frame: shape.Stand(shape.V(x, y, z), heading)}
}
