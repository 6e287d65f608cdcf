// Package appraisal puts a server's appraisal of an item or a creature into lines for people.
package appraisal

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// Line is one thing that an appraisal says.
type Line struct {
	Label  string // "" for a passage of text
	Value  string
	Change int // by enchantments: 1 for the better, -1 for the worse
}

// Context is what the lines need besides the appraisal. Each function returns "" for an id that it does not know.
type Context struct {
	Skill, Spell, Material, Title func(id uint32) string
	// ShieldSkill is the player's, halved unless it is specialised.
	ShieldSkill int
}

type writer struct {
	*wire.IdentifyObjectResponse
	Context
	object *wire.WeenieDesc
	lines  []Line
}

// Lines returns all that an appraisal says of an object.
func Lines(m *wire.IdentifyObjectResponse, object *wire.WeenieDesc, c Context) []Line {
	w := &writer{IdentifyObjectResponse: m, Context: c, object: object}
	if m.Fields&wire.AppraisalHasCreature != 0 {
		w.creature()
	} else {
		w.general()
		w.weapon()
		w.armor()
		w.magic()
		w.requirements()
	}
	w.ratings()
	w.texts()
	return w.lines
}

func (w *writer) add(label, format string, args ...any) {
	w.lines = append(w.lines, Line{Label: label, Value: fmt.Sprintf(format, args...)})
}

// mark notes on the latest line whether enchantments have changed its figure.
func (w *writer) mark(h wire.Highlight, figure wire.Figures) {
	line := &w.lines[len(w.lines)-1]
	switch {
	case h.Enchanted&figure == 0:
	case h.Raised&figure != 0:
		line.Change = 1
	default:
		line.Change = -1
	}
}

func (w *writer) integer(p wire.IntProperty) int {
	value, _ := w.Ints.Get(p)
	return int(value)
}

// number adds a line if the appraisal has the property.
func (w *writer) number(label string, p wire.IntProperty) {
	if value, has := w.Ints.Get(p); has {
		w.add(label, "%d", value)
	}
}

// count adds a line unless the property is 0.
func (w *writer) count(label string, p wire.IntProperty) {
	if w.integer(p) != 0 {
		w.number(label, p)
	}
}

// outOf adds a line for an amount and its maximum.
func (w *writer) outOf(label string, amount, most wire.IntProperty) {
	if w.integer(most) != 0 {
		w.add(label, "%d / %d", w.integer(amount), w.integer(most))
	} else {
		w.count(label, amount)
	}
}

func (w *writer) text(label string, p wire.StringProperty) {
	if text, _ := w.Strings.Get(p); text != "" {
		w.add(label, "%s", text)
	}
}

// bonus adds a line for a factor other than 1, and reports whether it did.
func (w *writer) bonus(label string, factor float64) bool {
	if factor == 0 || percent(factor-1) == percent(0) {
		return false
	}
	w.add(label, "%s", percent(factor-1))
	return true
}

func (w *writer) real(p wire.FloatProperty) float64 {
	value, _ := w.Floats.Get(p)
	return value
}

func percent(fraction float64) string {
	return fmt.Sprintf("%+g%%", math.Round(fraction*1000)/10+0) // adding 0 drops the sign of a negative zero
}

// named gives a name, or the number if there is none.
func named(name func(uint32) string, what string, id int) string {
	return cmp.Or(name(uint32(id)), fmt.Sprintf("%s %d", what, id))
}

func (w *writer) general() {
	w.number("Value", wire.IntValue)
	w.number("Burden", wire.IntBurden)
	if grade, parts := w.integer(wire.IntWorkmanship), w.integer(wire.IntNumItemsInMaterial); parts > 1 { // salvage adds up its parts'
		w.add("Workmanship", "%.2f", float64(grade)/float64(parts))
	} else {
		w.count("Workmanship", wire.IntWorkmanship)
	}
	if material := w.integer(wire.IntMaterial); material != 0 {
		w.add("Material", "%s", named(w.Material, "Material", material))
	}
	w.count("Times tinkered", wire.IntNumTimesTinkered)
	w.text("Last tinkered by", wire.StringTinkerName)
	imbues := 0
	for _, p := range []wire.IntProperty{wire.IntImbuedEffect, wire.IntImbuedEffect2, wire.IntImbuedEffect3, wire.IntImbuedEffect4, wire.IntImbuedEffect5} {
		imbues |= w.integer(p)
	}
	if imbues != 0 {
		w.add("Imbued", "%s", flagNames(uint32(imbues), imbueNames()))
	}
	if set := w.integer(wire.IntEquipmentSetID); set != 0 {
		w.add("Set", "%s", named(setName, "Set", set))
	}
	if _, told := w.Ints.Get(wire.IntStructure); told || w.object.MaxStructure == 0 {
		w.outOf("Uses left", wire.IntStructure, wire.IntMaxStructure)
	} else { // as ACE has it for salvage
		w.add("Uses left", "%d / %d", w.object.Structure, w.object.MaxStructure)
	}
	w.outOf("Pages", wire.IntAppraisalPages, wire.IntAppraisalMaxPages)
	w.properties()
	w.count("Lock", wire.IntResistLockpick)
	if boost := w.integer(wire.IntBoostValue); boost != 0 && w.object.Flags&wire.DescriptionHealer != 0 {
		w.add("Healing skill", "%+d", boost)
	} else if boost != 0 {
		w.add("Restores", "%d %s", boost, vitalName(w.integer(wire.IntBoostedVital)))
	}
	w.text("Leads to", wire.StringAppraisalPortalDestination)
}

// Restores returns the vital that using an item raises, or "".
func Restores(m *wire.IdentifyObjectResponse, object *wire.WeenieDesc) string {
	vital, _ := m.Ints.Get(wire.IntBoostedVital)
	boost, _ := m.Ints.Get(wire.IntBoostValue) // of a kit, what it adds to the Healing skill
	if vital < 1 || vital > 6 || boost <= 0 && object.Flags&wire.DescriptionHealer == 0 {
		return ""
	}
	return vitalName(int(vital))
}

func (w *writer) properties() {
	locked, _ := w.Bools.Get(wire.BoolLocked)
	retained, _ := w.Bools.Get(wire.BoolRetained)
	var words []string
	for _, p := range []struct {
		word string
		has  bool
	}{{"attuned", w.integer(wire.IntAttuned) > 0}, {"bonded", w.integer(wire.IntBonded) > 0}, {"retained", retained}, {"locked", locked}} {
		if p.has {
			words = append(words, p.word)
		}
	}
	if words != nil {
		w.add("Properties", "%s", strings.Join(words, ", "))
	}
}

func (w *writer) ratings() {
	for i, label := range []string{
		"Damage rating", "Damage resistance", "Critical rating", "Critical resistance", "Critical damage", "Critical damage resistance",
		"Healing boost", "Nether resistance", "Life resistance", "Vitality",
	} {
		w.count(label, wire.IntGearDamage+wire.IntProperty(i))
	}
}

func (w *writer) texts() {
	w.text("", wire.StringUse)
	if long, _ := w.Strings.Get(wire.StringLongDesc); long != "" {
		w.text("", wire.StringLongDesc)
	} else {
		w.text("", wire.StringShortDesc)
	}
	w.text("Inscription", wire.StringInscription)
	if inscription, _ := w.Strings.Get(wire.StringInscription); inscription != "" {
		w.text("Inscribed by", wire.StringScribeName)
	}
}
