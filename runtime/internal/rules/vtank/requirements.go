package vtank

import (
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// verdict is whether an item meets a requirement. Of several, the lowest counts.
type verdict int

const (
	timedOut verdict = iota // a pattern has taken too long
	unmet
	needsAppraisal
	unknowable // the requirement is not supported, or the item has resisted its appraisal
	met
)

func metIf(condition bool) verdict {
	if condition {
		return met
	}
	return unmet
}

type requirement func(*Subject) verdict

// predicate makes a requirement of a condition that needs no appraisal.
func predicate(holds func(*Subject) bool) requirement {
	return func(s *Subject) verdict { return metIf(holds(s)) }
}

// afterAppraisal keeps a requirement from being tested without an appraisal, if it needs one.
func afterAppraisal(needed bool, test requirement) requirement {
	return func(s *Subject) verdict {
		switch {
		case needed && s.Appraisal == nil:
			return needsAppraisal
		case needed && !s.Appraisal.Success:
			return unknowable
		}
		return test(s)
	}
}

// The types of requirement, by their numbers in the file.
const (
	spellName, stringMatches, spellCount, spellsMatch = 0, 1, 8, 9

	intAtMost, intAtLeast, intHasFlags, intEquals, intDiffers = 2, 3, 11, 12, 13
	realAtMost, realAtLeast                                   = 4, 5
	buffedIntAtLeast, buffedRealAtLeast                       = 2003, 2005

	damagePercent, leastDamage, medianDamage, missileDamage = 6, 10, 2000, 2001
	tinkeredDamage, totalRatings, tinkeredTargets           = 2006, 2007, 2008

	objectClass, anyColor, armorColor, slotColor, slotPalette = 7, 14, 15, 16, 17

	skillAtLeast, freeSlots, levelAtLeast, levelAtMost, baseSkill = 1000, 1001, 1002, 1003, 1004

	disabledRule = 9999
)

// readRequirement needs the length only for a type that it does not know, so a file that was edited by hand still reads.
func (r *profileReader) readRequirement(kind int) requirement {
	length := 0
	if r.hasLengths {
		length = r.count("the length of a requirement")
	}
	switch kind {
	case spellName, spellCount, spellsMatch:
		return afterAppraisal(true, r.readSpells(kind))
	case stringMatches:
		return r.readString()
	case intAtMost, intAtLeast, intHasFlags, intEquals, intDiffers:
		return r.readInt(kind)
	case realAtMost, realAtLeast, buffedIntAtLeast, buffedRealAtLeast:
		return r.readReal(kind)
	case leastDamage, medianDamage, missileDamage, tinkeredDamage, totalRatings, tinkeredTargets:
		return afterAppraisal(true, r.readComputed(kind))
	case anyColor, armorColor, slotColor:
		return r.readColor(kind)
	case skillAtLeast, freeSlots, levelAtLeast, levelAtMost, baseSkill:
		return r.readCharacter(kind)
	case objectClass:
		class := r.integer("a class")
		return predicate(func(s *Subject) bool { return classOf(s.Item) == class })
	case slotPalette:
		return r.readPalette()
	case damagePercent:
		r.real("a percentage")
		r.noteUnsupported("a damage percentage, which VTClassic never finds met")
		return predicate(func(*Subject) bool { return false })
	case disabledRule:
		disables := r.word("whether the rule is disabled") == "true"
		r.disabled = r.disabled || disables
		return predicate(func(*Subject) bool { return true })
	}
	if !r.hasLengths || !r.skip(length) {
		r.fail("a requirement of type %d is not supported, and its end cannot be found; remove it in the profile's editor", kind)
	}
	return r.noteUnsupported("a requirement of type %d", kind)
}

func (r *profileReader) readString() requirement {
	wanted := r.compile(r.text("a pattern"))
	key := r.integer("a property")
	value, supported := stringProperty(key)
	if !supported {
		return r.noteUnsupported("the text property %d", key)
	}
	return afterAppraisal(value.appraised, func(s *Subject) verdict { return wanted.match(value.of(s)) })
}

func (r *profileReader) readSpells(kind int) requirement {
	if kind == spellCount {
		least := r.integer("a number of spells")
		return predicate(func(s *Subject) bool { return len(s.spells()) >= least })
	}
	wanted, least := r.compile(r.text("a pattern")), 1
	var excluded *pattern
	if kind == spellsMatch {
		if text := r.text("a pattern to exclude"); strings.TrimSpace(text) != "" {
			excluded = r.compile(text)
		}
		least = max(1, r.integer("a number of spells"))
	}
	return func(s *Subject) verdict {
		found := 0
		for _, spell := range s.spells() {
			fits := spellFits(s.SpellName(spell), wanted, excluded)
			if fits != met && fits != unmet {
				return fits
			}
			if fits == met {
				found++
			}
		}
		return metIf(found >= least)
	}
}

func spellFits(name string, wanted, excluded *pattern) verdict {
	if name == "" { // the cache lacks the spell
		return unknowable
	}
	fits := wanted.match(name)
	if fits != met || excluded == nil {
		return fits
	}
	isExcluded := excluded.match(name)
	if isExcluded == met || isExcluded == unmet {
		return metIf(isExcluded == unmet)
	}
	return isExcluded
}

func (r *profileReader) readInt(kind int) requirement {
	operand := r.integer("a value")
	key := r.integer("a property")
	value, supported := intProperty(key)
	if !supported {
		return r.noteUnsupported("the integer property %d", key)
	}
	return afterAppraisal(value.appraised, predicate(func(s *Subject) bool {
		n := int(value.of(s))
		switch kind {
		case intAtMost:
			return n <= operand
		case intAtLeast:
			return n >= operand
		case intHasFlags:
			return n&operand > 0
		case intEquals:
			return n == operand
		default:
			return n != operand
		}
	}))
}

// readReal compares with the precision of 32 bits, as VTClassic does, so that 1.15 is at least 1.15.
func (r *profileReader) readReal(kind int) requirement {
	operand := float32(r.real("a value"))
	key := r.integer("a property")
	value, supported := realProperty(key)
	if kind == buffedIntAtLeast {
		value, supported = intProperty(key)
	}
	if !supported {
		return r.noteUnsupported("the property %d", key)
	}
	if kind == realAtMost {
		return afterAppraisal(value.appraised, predicate(func(s *Subject) bool { return float32(value.of(s)) <= operand }))
	}
	if kind != realAtLeast {
		value = buffed(value, cantripKey{kind == buffedRealAtLeast, key})
	}
	return afterAppraisal(value.appraised, predicate(func(s *Subject) bool { return float32(value.of(s)) >= operand }))
}

func (r *profileReader) readComputed(kind int) requirement {
	least := r.real("a least value")
	if kind == tinkeredTargets {
		defense := r.real("a bonus to defence")
		target := weapon{defense: defense, attack: r.real("a bonus to attack")}
		return predicate(func(s *Subject) bool {
			w := s.tinkered(target)
			return w.damageOverTime() >= least && w.defense >= target.defense && w.attack >= target.attack
		})
	}
	compute := map[int]func(*Subject) float64{
		leastDamage: (*Subject).leastDamage, medianDamage: (*Subject).medianDamage, missileDamage: (*Subject).missileDamage,
		totalRatings: (*Subject).totalRatings, tinkeredDamage: func(s *Subject) float64 { return s.tinkered(weapon{}).damageOverTime() },
	}[kind]
	return predicate(func(s *Subject) bool { return compute(s) >= least })
}

// readColor cannot compare colours, since how Virindi Tank takes one from a palette is not published.
func (r *profileReader) readColor(kind int) requirement {
	for _, what := range []string{"red", "green", "blue", "a tolerance of hue", "a tolerance of shade"} {
		r.real(what)
	}
	slot := 0
	switch kind {
	case armorColor:
		r.text("a kind of armour")
	case slotColor:
		slot = r.count("a slot")
	}
	unsupported := r.noteUnsupported("a similar colour")
	return func(s *Subject) verdict {
		if slot >= len(s.Palettes) {
			return unmet
		}
		return unsupported(s)
	}
}

func (r *profileReader) readPalette() requirement {
	slot := r.count("a slot")
	palette := r.integer("a palette")
	return predicate(func(s *Subject) bool {
		return slot < len(s.Palettes) && withoutType(s.Palettes[slot]) == palette&idNumber
	})
}

func (r *profileReader) readCharacter(kind int) requirement {
	first := r.integer("a value")
	switch kind {
	case skillAtLeast:
		skill := wire.SkillID(r.integer("a skill"))
		return predicate(func(s *Subject) bool { return s.Skills[skill].Current >= first })
	case baseSkill:
		least := r.integer("a least skill")
		greatest := r.integer("a greatest skill")
		return predicate(func(s *Subject) bool {
			base := s.Skills[wire.SkillID(first)].Base
			return base >= least && base <= greatest
		})
	case freeSlots:
		return predicate(func(s *Subject) bool { return s.FreeSlots >= first })
	case levelAtLeast:
		return predicate(func(s *Subject) bool { return s.Level >= first })
	default:
		return predicate(func(s *Subject) bool { return s.Level <= first })
	}
}
