package client

import "slices"

// magicFeatures is the features that deal with spells.
type magicFeatures struct {
	spellbook spellbook
	casting   casting
}

// add makes the features, and returns them in the order in which they hear a message.
func (f *magicFeatures) add(b base) []feature {
	*f = magicFeatures{spellbook{base: b}, casting{base: b}}
	f.spellbook.reset()
	return []feature{&f.spellbook, &f.casting}
}

func magicAPI() []Entry {
	return slices.Concat(sheetAPI(), enchantmentsAPI(), spellbookAPI(), componentsAPI(), castingAPI())
}
