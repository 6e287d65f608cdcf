// Package magic has the rules of spells: their formulas, targets, ranges and chances.
package magic

import (
	"slices"

	"golang.org/x/text/encoding/charmap"

	"github.com/derethkit/derethkit/internal/cache"
)

// The components that the rules name.
const (
	firstTaper, taperColors = 63, 12
	chorizite               = 111
	prismaticTaper          = 188
)

// scarabPower returns from 1 to 10, or 0 for a component that is no scarab.
func scarabPower(component uint32) int {
	return slices.Index([]uint32{1, 2, 3, 4, 5, 6, 110, 112, 192, 193}, component) + 1
}

func power(spell *cache.Spell) int {
	if len(spell.Formula) == 0 {
		return 0
	}
	return scarabPower(spell.Formula[0])
}

// Level returns a spell's level, from 1 to 8, or 0 if it has no scarab.
func Level(spell *cache.Spell) int { return [...]int{0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8}[power(spell)] }

// FocusFormula returns the components for a caster who has the school's focus.
func FocusFormula(spell *cache.Spell) []uint32 {
	kept := slices.DeleteFunc(slices.Clone(spell.Formula), func(c uint32) bool { return scarabPower(c) == 0 && c != chorizite })
	tapers := [...]int{0, 1, 2, 3, 3, 4, 4, 3, 4, 4, 4}[power(spell)]
	return append(kept, slices.Repeat([]uint32{prismaticTaper}, tapers)...)
}

// Formula returns the components for an account, whose name, as the server spells it, chooses the tapers.
func Formula(spell *cache.Spell, account string) []uint32 {
	var slots [8]uint32 // the sums wrap around, and an absent component counts as 0
	copy(slots[:], spell.Formula)
	var tapers map[int]uint32
	hash := accountHash(account)
	switch spell.FormulaVersion {
	case 1:
		tapers = firstTapers(spell.Formula, hash%seedModulus)
	case 2:
		tapers = secondTapers(slots, hash%seedModulus)
	case 3:
		tapers = thirdTapers(slots, hash)
	}
	formula := slices.Clone(spell.Formula)
	for slot, value := range tapers {
		if slot < len(formula) {
			formula[slot] = firstTaper + value%taperColors
		}
	}
	return formula
}

const seedModulus = 0x13D573

func quotient(a, b uint32) uint32 {
	if b == 0 {
		return 0
	}
	return a / b
}

// firstTapers is for formulas of five components, and of those five with tapers in up to three slots between them.
func firstTapers(formula []uint32, seed uint32) map[int]uint32 {
	const plain = 5
	if len(formula) <= plain {
		return nil
	}
	slots := []int{1, 3, 6}[:min(len(formula)-plain, 3)]
	var others []uint32
	for i, component := range formula {
		if !slices.Contains(slots, i) {
			others = append(others, component)
		}
	}
	scarab, herb, powder, potion, talisman := others[0], others[1], others[2], others[3], others[4]
	sum := scarab + herb + powder + potion + talisman
	values := []uint32{sum + herb, (sum + powder + potion) * quotient(seed, scarab+powder+potion), (sum + talisman) * quotient(seed, scarab+talisman)}
	tapers := map[int]uint32{}
	for i, slot := range slots {
		tapers[slot] = values[i]
	}
	return tapers
}

func secondTapers(c [8]uint32, seed uint32) map[int]uint32 {
	return map[int]uint32{
		3: 3*c[0] + c[1] + c[2] + 2*c[4]*c[5] + c[7],
		6: (3*c[0]*c[2] + c[4] + 2*c[5] + c[7]) * quotient(seed, c[1]*c[7]+2*c[4]),
	}
}

func thirdTapers(c [8]uint32, hash uint32) map[int]uint32 {
	var g [8]uint32
	for slot, modulus := range map[int]uint32{0: seedModulus, 1: 0x4AEFD, 2: 0x96A7F, 4: 0x100A03, 5: 0xEB2EF, 7: 0x121E7D} {
		g[slot] = (hash%modulus + c[slot]) % taperColors
	}
	sum, first, second := g[0]+g[1]+g[2]+g[4]+g[5], g[0]*g[1], g[2]*g[5]
	return map[int]uint32{
		3: sum + first + second + g[7]*(g[4]+1),
		6: sum + 5*first + 11*second + g[7]*(g[4]*(first*second+7)+1) + hash%0x65039%taperColors,
	}
}

// accountHash is the ELF hash of a name's Windows-1252 bytes, taken as signed.
func accountHash(account string) (hash uint32) {
	for _, r := range account {
		b, encodable := charmap.Windows1252.EncodeRune(r)
		if !encodable {
			b = '?'
		}
		hash = hash<<4 + uint32(int8(b))
		top := hash & 0xF0000000
		hash ^= top | top>>24
	}
	return hash
}
