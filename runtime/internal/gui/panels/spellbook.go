package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var spellbookWindow = toolkit.Window{
	Name: "Spellbook", W: 380, H: 460, MinW: 350, MinH: 380, Resizable: true, Anchor: toolkit.TopRight, Offset: toolkit.Point{-190, margin},
}

// draggedSpell is the payload of a drag from the spellbook or from a bar.
type draggedSpell struct {
	id  wire.SpellID
	bar int // where it comes from, or 0
}

// spellbook lists the spells and their components.
type spellbook struct {
	tab    int
	search string
	chosen wire.SpellID
}

func (b *spellbook) Draw(e *Env) {
	e.Tabs(&b.tab, "Spells", "Components")
	if b.tab == 1 {
		drawComponents(e)
		return
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
		e.Field("Search", &b.search, toolkit.Field{Placeholder: "Search"})
		e.MenuButton("Filter", func() { drawSpellFilter(e) })
	})
	spells := e.Client.Spells(client.SpellSearch{Text: b.search, Filtered: true})
	list := toolkit.List{Count: len(spells), RowHeight: 28, Empty: "No spell matches. Use a scroll to learn one.", Columns: []toolkit.Column{
		{Title: "Spell"}, {Title: "School", Width: 70}, {Title: "Level", Width: 45, Align: toolkit.AlignRight},
	}}
	e.List("Spells", list, func(i int) { b.drawRow(e, spells[i]) })
	if spell, _ := e.Client.Spell(b.chosen); spell.Known {
		drawSpellDetails(e, spell)
		e.Disabled(e.IsReplay(), func() { drawSpellButtons(e, spell) })
	}
}

func (b *spellbook) drawRow(e *Env, s client.Spell) {
	row := e.Item(toolkit.Item{Name: s.Name, Cells: []string{capitalized(s.School), fmt.Sprint(s.Level)}, Icon: e.Image(s.Icon), Selected: s.ID == b.chosen})
	row.Drag(draggedSpell{id: s.ID}, e.Image(s.Icon), s.Name)
	if row.Clicked {
		b.chosen = s.ID
	}
	if row.DoubleClicked {
		e.Do(client.Cast{Spell: s.ID})
	}
}

func capitalized(word string) string {
	return strings.ToUpper(word[:min(1, len(word))]) + word[min(1, len(word)):]
}

func drawSpellFilter(e *Env) {
	filter := cmp.Or(e.Client.SpellFilter(), wire.SpellbookAll)
	option := func(label string, flag wire.SpellbookFilters) {
		if e.MenuCheck(label, new(filter&flag != 0)).Changed {
			e.Do(client.SetSpellFilter{Filter: filter&wire.SpellbookAll ^ flag})
		}
	}
	for _, school := range []string{"creature", "item", "life", "war", "void"} {
		option(capitalized(school), client.SchoolFilter(school))
	}
	e.Separator()
	for level := 1; level <= 8; level++ {
		option(fmt.Sprint("Level ", level), client.LevelFilter(level))
	}
}

// drawSpellDetails shows what a spell does and takes, and what is missing for it.
func drawSpellDetails(e *Env, s client.Spell) {
	needs, err := e.Client.SpellNeeds(s.ID)
	if err != nil {
		drawProblem(e, err)
		return
	}
	e.RichText(toolkit.Span{Text: s.Name + ". ", Bold: true}, toolkit.Span{Text: s.Description})
	facts := []string{fmt.Sprintf("%d mana", s.Mana), fmt.Sprintf("%.0f%% chance", 100*needs.Chance)}
	if s.Target == client.TargetCreature || s.Target == client.TargetObject {
		facts = append(facts, fmt.Sprintf("range %.0f m", needs.Range))
	}
	if s.Duration > 0 {
		facts = append(facts, "lasts "+clockTime(s.Duration))
	}
	e.StyledLabel(strings.Join(facts, ", "), muted)
	e.Flow(func() {
		for _, c := range needs.Components {
			slot := toolkit.Item{Name: c.Name, Icon: e.Image(c.Icon), Badge: fmt.Sprint(c.Carried), Pending: slices.Contains(needs.Missing, c.Name)}
			e.Slot(slot).Tooltip(c.Name)
		}
	})
	if len(needs.Missing) > 0 {
		e.RichText(toolkit.Span{Text: "You lack " + strings.Join(needs.Missing, "; ") + ".", Color: toolkit.ColorBad})
	}
}

func drawSpellButtons(e *Env, s client.Spell) {
	bar := Find[*combatBar](e).bar + 1
	e.Flow(func() {
		if e.PrimaryButton("Cast").Clicked {
			e.Do(client.Cast{Spell: s.ID})
		}
		if e.Button(fmt.Sprint("Add to bar ", bar)).Tooltip("The bars show in magic mode. You can also drag a spell there.").Clicked {
			if e.Do(client.AddToBar{Spell: s.ID, Bar: bar}).OK() {
				e.Notice("%s is on bar %d", s.Name, bar)
			}
		}
		if e.Button("Forget").Clicked {
			e.Confirm("Forget", "Take "+s.Name+" out of your spellbook for good?", "Forget", func() { e.Do(client.ForgetSpell{Spell: s.ID}) })
		}
	})
}

// DropOnWorld casts a spell that is dragged onto something, and takes one off its bar that is dragged to the bare world.
func (*spellbook) DropOnWorld(e *Env, payload any, target client.Object) bool {
	spell, is := payload.(draggedSpell)
	switch {
	case !is:
	case target.ID != 0:
		e.Do(client.Cast{Spell: spell.id, Target: target.ID})
	case spell.bar != 0:
		e.Do(client.RemoveFromBar{Spell: spell.id, Bar: spell.bar})
	}
	return is
}
