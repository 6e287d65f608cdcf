package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// combatBar is the toolbar's strip for the combat mode: heights and power or accuracy, or else the spell bars.
type combatBar struct {
	bar    int                       // from 0
	chosen [client.SpellBarCount]int // the place on each bar of the spell that the attack key casts
}

// spellKeys is how many places of a bar have keys.
const spellKeys = 9

func (b *combatBar) DrawInToolbar(e *Env) {
	combat := e.Client.Combat()
	_, draggingSpell := e.Dragging().(draggedSpell)
	showsSpells := combat.Mode == client.ModeMagic || draggingSpell
	if combat.Mode == client.ModePeace && !showsSpells {
		return
	}
	e.Disabled(e.IsReplay(), func() {
		drawModes(e, combat)
		if showsSpells {
			b.drawSpells(e)
		} else {
			drawAttackControls(e, combat)
		}
	})
	e.Separator()
}

func drawModes(e *Env, combat client.Combat) {
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Fit, toolkit.Fit, toolkit.Flex(1)}, func() {
		for _, mode := range []client.CombatMode{client.ModeMelee, client.ModeMissile, client.ModeMagic} {
			if e.Toggle(capitalized(string(mode)), new(mode == combat.Mode)).Tooltip("Wield a weapon for " + string(mode) + " mode").Changed {
				e.Do(client.SetMode{Mode: mode})
			}
		}
		e.StyledLabel(combatStatus(e, combat), toolkit.Style{Color: toolkit.ColorAccent, Align: toolkit.AlignRight})
	})
}

func combatStatus(e *Env, combat client.Combat) string {
	cast, casting := e.Client.Casting()
	ammunition, loaded := e.Client.Ammunition()
	switch {
	case casting:
		return "Casting " + cast.Name
	case combat.Mode == client.ModeMissile && loaded:
		return fmt.Sprintf("%s: %d left", ammunition.Name, ammunition.Stack)
	case combat.Attacking:
		return "Attacking"
	}
	return ""
}

func drawAttackControls(e *Env, combat client.Combat) {
	name := "Power"
	if combat.Mode == client.ModeMissile {
		name = "Accuracy"
	}
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Fit, toolkit.Fit, 100, toolkit.Flex(1)}, func() {
		for _, height := range []struct {
			label string
			key   controls.Action
		}{{"High", controls.AttackHigh}, {"Medium", controls.Attack}, {"Low", controls.AttackLow}} {
			if e.Button(height.label).Tooltip(e.WithKey("Attack at this height", height.key)).Clicked {
				attack, err := controls.Describe(height.key).Game(e.Client)
				e.Refuse(err)
				if err == nil {
					e.Do(attack)
				}
			}
		}
		e.StyledLabel(fmt.Sprintf("%s %.0f%%", name, 100*combat.Power), toolkit.Style{Align: toolkit.AlignRight})
		power := float64(combat.Power)
		if e.Slider(name, &power, toolkit.Range{Max: 1, Step: 0.05}).Changed {
			e.Do(client.SetPower{Power: float32(power)})
		}
	})
}

// spells returns the bar in view, and the chosen place on it.
func (b *combatBar) spells(e *Env) (ids []wire.SpellID, chosen int) {
	ids = e.Client.SpellBars()[b.bar]
	return ids, max(0, min(b.chosen[b.bar], len(ids)-1))
}

func (b *combatBar) drawSpells(e *Env) {
	ids, chosen := b.spells(e)
	wand, _ := e.Client.Inventory().In(wire.SlotHeld)
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
		e.Tabs(&b.bar, "1", "2", "3", "4", "5", "6", "7", "8")
		own, hasSpell := e.Client.Spell(wand.Spell)
		if hasSpell && e.Button("Wand").Tooltip("Cast "+own.Name+" from "+wand.Name).Clicked {
			e.Do(client.CastFromItem{})
		}
	})
	// A long bar takes further rows, and always ends with a free place.
	const inARow = 10
	rows := len(ids)/inARow + 1
	grid := toolkit.Grid{Count: rows * inARow, Height: float32(min(rows, 3))*(toolkit.SlotSize+2) + 6, Reveal: &chosen}
	e.Scope(b.bar, func() { e.Grid("Spell bar", grid, func(place int) { b.drawPlace(e, ids, place, chosen) }) })
}

func (b *combatBar) drawPlace(e *Env, ids []wire.SpellID, place, chosen int) {
	var slot toolkit.Response
	if place < len(ids) {
		spell, _ := e.Client.Spell(ids[place])
		slot = b.drawSpell(e, spell, place, place == chosen)
	} else {
		slot = e.Slot(toolkit.Item{Name: fmt.Sprint("Free place ", place+1)}).Tooltip("Drag a spell here from the spellbook")
	}
	dropped, is := toolkit.Drop[draggedSpell](slot, nil)
	if !is {
		return
	}
	added := e.Do(client.AddToBar{Spell: dropped.id, Bar: b.bar + 1, Place: place + 1}).OK()
	if added && dropped.bar != 0 && dropped.bar != b.bar+1 {
		e.Do(client.RemoveFromBar{Spell: dropped.id, Bar: dropped.bar})
	}
}

func (b *combatBar) drawSpell(e *Env, spell client.Spell, place int, chosen bool) toolkit.Response {
	item := toolkit.Item{Name: spell.Name, Icon: e.Image(spell.Icon), Selected: chosen}
	if place < spellKeys {
		item.Badge = fmt.Sprint(place + 1)
	}
	slot := e.Slot(item).Drag(draggedSpell{spell.ID, b.bar + 1}, item.Icon, spell.Name).TooltipWith(func() { drawSpellDetails(e, spell) })
	slot.Menu(func() {
		if e.MenuItem("Take off the bar").Clicked {
			e.Do(client.RemoveFromBar{Spell: spell.ID, Bar: b.bar + 1})
		}
	})
	if slot.Clicked && !slot.DoubleClicked {
		b.cast(e, place)
	}
	return slot
}

func (b *combatBar) cast(e *Env, place int) {
	ids, _ := b.spells(e)
	if place >= len(ids) {
		e.Refuse(fmt.Errorf("place %d of bar %d is free; drag a spell there from the spellbook", place+1, b.bar+1))
		return
	}
	b.chosen[b.bar] = place
	e.Do(client.Cast{Spell: ids[place]})
}

// TakeKey gives the keys for attacks and the first shortcuts their meanings in magic mode, as the game does.
func (b *combatBar) TakeKey(e *Env, action controls.Action) bool {
	if e.Client.Combat().Mode != client.ModeMagic {
		return false
	}
	ids, chosen := b.spells(e)
	switch slot := controls.ShortcutSlot(action); {
	case slot >= 1 && slot <= spellKeys:
		b.cast(e, slot-1)
	case action == controls.Attack:
		b.cast(e, chosen)
	case action == controls.AttackHigh:
		b.chosen[b.bar] = (chosen + 1) % max(1, len(ids))
	case action == controls.AttackLow:
		b.chosen[b.bar] = (chosen + len(ids) - 1) % max(1, len(ids))
	case action == controls.MorePower:
		b.bar = (b.bar + 1) % client.SpellBarCount
	case action == controls.LessPower:
		b.bar = (b.bar + client.SpellBarCount - 1) % client.SpellBarCount
	default:
		return false
	}
	return true
}
