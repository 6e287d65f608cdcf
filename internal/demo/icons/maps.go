package icons

import (
	"image"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
)

// noBit is the number of the background for no item type, and of the tile for no effect.
const noBit = 0x21

type numbered = record.Entry[uint32, uint32]

func addMaps(lib *library.Library) {
	add := func(picture *image.NRGBA) uint32 {
		return uint32(lib.Image(dat.Portal, picture, record.FormatA8R8G8B8))
	}
	fromOne := func(draw func(uint32) *image.NRGBA, colors ...uint32) (entries []numbered) {
		for i, rgb := range colors {
			entries = append(entries, numbered{Key: uint32(i + 1), Value: add(draw(rgb))})
		}
		return entries
	}

	// Melee weapons, armour, clothing, jewellery, creatures, food, money, oddments, missile weapons and containers.
	items := fromOne(background, 0x6A3C38, 0x3C5070, 0x386460, 0x5C4070, 0x585048, 0x486038, 0x645830, 0x505458, 0x70502C, 0x48505C)
	for bit := uint32(len(items) + 1); bit <= noBit; bit++ {
		const jewellery, oddments, gem, caster, manaStone = 4, 8, 12, 16, 20
		like := oddments
		if bit == gem || bit == caster || bit == manaStone {
			like = jewellery
		}
		items = append(items, numbered{Key: bit, Value: items[like-1].Value})
	}
	// Magical, poisoned, the three vitals, and then the types of damage.
	effects := fromOne(tile, 0x50A0FF, green, red, blue, yellow, orange, purple, sky, 0x98F030, iron, steel, parchment, 0x602890)
	effects = append(effects, numbered{Key: noBit, Value: add(tile(0x141214))})
	powers := fromOne(background, 0x404C68, 0x2C6070, 0x306840, 0x68682C, 0x78542C, 0x783434, 0x70346C, 0x503480, 0x303088, 0x24242C)
	marks := append(fromOne(tile, 0xB01818, 0x141214),
		numbered{Key: 3, Value: add(cornerMark(yellow, 1))}, numbered{Key: 4, Value: add(cornerMark(green, 3))})

	lib.Pin(record.MasterMapID, enumMap([]numbered{
		mapEntry(record.MapItemBackgrounds, lib.Add(enumMap(items))), mapEntry(record.MapEffectTiles, lib.Add(enumMap(effects))),
		mapEntry(record.MapSpellBackgrounds, lib.Add(enumMap(powers))), mapEntry(record.MapSpellTiles, lib.Add(enumMap(marks))),
	}))
}

func mapEntry(category uint32, id space.ID) numbered {
	return numbered{Key: category, Value: uint32(id)}
}

func enumMap(entries []numbered) *record.EnumIDMap {
	m := new(record.EnumIDMap)
	m.ClientEnumToID.Entries = entries
	return m
}
