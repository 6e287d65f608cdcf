package vtank

import (
	"math/bits"

	"github.com/derethkit/derethkit/formats/wire"
)

// classByTypeBit is Decal's class for each bit of an item's type, or 0. The lowest bit that has one decides.
var classByTypeBit = [32]int{
	1, 2, 3, 4, 5, 6, 7, 8, // melee weapon, armour, clothing, jewellery, monster, food, money, other
	9, 10, 32, 11, 12, 0, 13, 31, // missile weapon, container, bundle, gem, component, -, key, caster
	14, 0, 15, 16, 41, 17, 18, 19, // portal, -, trade note, mana stone, service, plant, and then those of the crafts
	20, 21, 22, 23, 0, 40, 39, 0, // the rest of those, -, Ust, salvage, -
}

// classByFlag comes before the type, and the first that fits decides.
var classByFlag = []struct {
	flag  wire.DescriptionFlags
	class int
}{
	{wire.DescriptionPlayer, 24}, {wire.DescriptionVendor, 25}, {wire.DescriptionDoor, 26}, {wire.DescriptionCorpse, 27},
	{wire.DescriptionLifeStone, 28}, {wire.DescriptionFood, 6}, {wire.DescriptionHealer, 29}, {wire.DescriptionLockpick, 30},
	{wire.DescriptionPortal, 14}, {wire.DescriptionRequiresPackSlot, 38}, {wire.DescriptionOpenable, 10},
}

// classOf returns Decal's class of an item, which the game itself does not have.
func classOf(w *wire.WeenieDesc) int {
	const book, journal, sign, scroll = 33, 34, 35, 42
	writable := w.Type&wire.ItemWritable != 0
	if writable && w.Fields&wire.WeenieHasSpell != 0 {
		return scroll
	}
	for _, c := range classByFlag {
		if w.Flags&c.flag != 0 {
			return c.class
		}
	}
	for rest := uint32(w.Type); rest != 0; rest &= rest - 1 {
		if class := classByTypeBit[bits.TrailingZeros32(rest)]; class != 0 {
			return class
		}
	}
	switch {
	case !writable || w.Flags&wire.DescriptionBook == 0:
		return 0
	case w.Flags&wire.DescriptionInscribable != 0:
		return journal
	case w.Flags&wire.DescriptionStuck != 0:
		return sign
	}
	return book
}
