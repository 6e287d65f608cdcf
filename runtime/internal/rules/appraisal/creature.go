package appraisal

import (
	"math"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

func (w *writer) creature() {
	w.number("Level", wire.IntLevel)
	if w.object.Flags&wire.DescriptionPlayer != 0 {
		w.player()
	} else if kind := w.integer(wire.IntCreatureType); kind != 0 {
		w.add("Kind", "%s", named(creatureName, "Creature type", kind))
	}
	c := &w.Creature
	if !w.Success { // it has resisted, and shows only how hurt it is
		w.add("Health", "%.0f%%", math.Round(100*float64(c.Health)/float64(max(1, c.MaxHealth))))
		return
	}
	w.add("Health", "%d / %d", c.Health, c.MaxHealth)
	w.mark(c.Highlight, wire.FigureHealth)
	if c.Fields&wire.CreatureHasAttributes != 0 {
		w.attributes()
	}
	w.count("Damage rating", wire.IntDamageRating)
	w.count("Damage resistance", wire.IntDamageResistRating)
	w.count("Critical rating", wire.IntCritRating)
	w.count("Critical resistance", wire.IntCritResistRating)
	w.count("Critical damage", wire.IntCritDamageRating)
	w.count("Critical damage resistance", wire.IntCritDamageResistRating)
	for part, name := range []string{"head", "chest", "abdomen", "upper arms", "lower arms", "hands", "upper legs", "lower legs", "feet"} {
		const unenchantable = 9999 // what ACE adds for armour that takes no spells
		if level := w.ArmorLevels[part]; level != 0 {
			w.add("Armour, "+name, "%d", level%unenchantable)
		}
	}
}

func (w *writer) attributes() {
	c := &w.Creature
	w.add("Stamina", "%d / %d", c.Stamina, c.MaxStamina)
	w.mark(c.Highlight, wire.FigureStamina)
	w.add("Mana", "%d / %d", c.Mana, c.MaxMana)
	w.mark(c.Highlight, wire.FigureMana)
	for i, level := range []uint32{c.Strength, c.Endurance, c.Quickness, c.Coordination, c.Focus, c.Self} {
		w.add(attributeName(uint32(i+1)), "%d", level)
		w.mark(c.Highlight, wire.FigureStrength<<i)
	}
}

func (w *writer) player() {
	if heritage := w.integer(wire.IntHeritage); heritage != 0 {
		gender := nth(uint32(w.integer(wire.IntGender)), "male,female")
		w.add("Heritage", "%s", strings.TrimSpace(named(heritageName, "Heritage", heritage)+" "+gender))
	}
	if title := w.Title(uint32(w.integer(wire.IntCharacterTitleID))); title != "" {
		w.add("Title", "%s", title)
	} else {
		w.text("Title", wire.StringTemplate)
	}
	switch flags := w.object.Flags; {
	case flags&wire.DescriptionPlayerKiller != 0:
		w.add("Status", "player killer")
	case flags&wire.DescriptionPKLite != 0:
		w.add("Status", "player killer lite")
	}
	w.text("Allegiance", wire.StringAllegianceName)
	w.count("Rank", wire.IntAllegianceRank)
	w.count("Followers", wire.IntAllegianceFollowers)
	w.text("Monarch", wire.StringMonarchsTitle)
	w.text("Patron", wire.StringPatronsTitle)
	w.text("Fellowship", wire.StringFellowship)
	w.text("Born", wire.StringDateOfBirth)
	if age := w.integer(wire.IntAge); age > 0 {
		w.add("Time played", "%v", time.Duration(age)*time.Second)
	}
	w.number("Deaths", wire.IntNumDeaths)
	w.count("Titles", wire.IntNumCharacterTitles)
	w.count("Chess rank", wire.IntChessRank)
	w.count("Fishing skill", wire.IntFishingSkill)
	w.count("Enlightenment", wire.IntEnlightenment)
}
