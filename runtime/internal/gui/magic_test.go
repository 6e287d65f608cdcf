package gui_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func TestRaisingAndTrainingInTheCharacterWindow(t *testing.T) {
	p := guitest.Online(t)
	p.Tap("P")
	p.Click("Character", "Strength")
	if !p.Find("Character", "+1").Disabled {
		t.Error("a raise is offered without experience")
	}
	p.Say("@xp 1234567")
	p.Play(time.Second)
	p.WantText("Character", "1,234,567")
	p.Click("Character", "+1")
	p.Click("Character", "+10")
	p.Play(time.Second)
	p.WantText("Character", "11 bought")
	p.SavePicture("attributes")

	p.Tap("K")
	p.Scroll("Character", "Stats", -100)
	skills := p.Client.Sheet().Skills
	last := skills[len(skills)-1].Name
	p.Click("Character", last)
	p.Click("Character", "Train")
	p.Click("Train", "Train")
	p.Play(time.Second)
	p.Click("Character", "Most")
	p.Click("Raise", "Raise")
	p.Play(time.Second)
	if stat, _ := p.Client.Stat(last); stat.Ranks == 0 || stat.Affordable != 0 {
		t.Errorf("the skill is %+v", stat)
	}
	p.Scroll("Character", "Stats", 100)
	p.SavePicture("skills")
}

func TestCastingFromTheSpellbookAndTheBars(t *testing.T) {
	p := guitest.Online(t)
	p.Say("@xp 900000000")
	p.Say("@kit mage")
	p.Play(time.Second)
	for _, a := range []client.Action{client.Train{Skill: "Creature Enchantment"}, client.Raise{Stat: "Creature Enchantment", Ranks: 120}, client.Raise{Stat: "Mana", Ranks: 80}} {
		p.Await("the raise", p.Client.Do(a).Done)
	}
	p.Say("@xp 900000000")
	enchanted := func(count int) func() bool {
		return func() bool { return len(p.Client.Enchantments()) == count && !p.Client.Busy() }
	}
	p.Tap("L")
	p.Fill("Spellbook", "Search", "strength")
	p.DoubleClick("Spellbook", "Strength Self I")
	p.Await("the first buff", enchanted(1))

	p.Drag("Spellbook", "Strength Self II", "Toolbar", "Free place 3")
	p.Fill("Spellbook", "Search", "fleet")
	p.Click("Spellbook", "Fleet Foot Self I")
	p.Click("Spellbook", "Add to bar 1")
	p.Drag("Toolbar", "Fleet Foot Self I", "Toolbar", "Strength Self II")
	if bar := p.Client.SpellBars()[0]; !slices.Equal(bar, []wire.SpellID{demoids.SpellRunSelf, demoids.SpellStrengthSelf2}) {
		t.Errorf("the bar has %v", bar)
	}
	p.Tap("2")
	p.Await("the second buff", enchanted(2))
	p.Tap("B")
	p.Tap("E")
	p.Play(time.Second / 2)
	p.WantText("Toolbar", "Casting Fleet Foot Self I")
	p.Await("the third buff", enchanted(3))
	p.Tap("RightBracket")
	p.Tap("1")
	if !strings.Contains(p.Notices(), "bar 2 is free") {
		t.Errorf("the notices are %q", p.Notices())
	}
	p.Tap("LeftBracket")

	p.Click("Indicators", "Fleet Foot Self I")
	p.WantText("Enchantments", "surpassed")
	p.Fill("Spellbook", "Search", "l")
	p.Click("Spellbook", "Flame Bolt II")
	p.WantText("Spellbook", "range 20 m")
	p.SavePicture("spellbook")
	p.Click("Spellbook", "Components")
	p.Fill("Spellbook", "Wanted Mint", "35")
	if i := slices.IndexFunc(p.Client.Components(), func(c client.Component) bool { return c.Name == "Mint" && c.Desired == 35 }); i < 0 {
		t.Error("the wanted amount was not kept")
	}
	p.SavePicture("components")
}

func TestTheMissileBar(t *testing.T) {
	p := guitest.Online(t)
	p.Say("@kit archer")
	p.Click("Toolbar", "Combat")
	p.Await("melee", func() bool { return p.Client.Combat().Mode == client.ModeMelee })
	p.Click("Toolbar", "Missile")
	p.Await("the bow", func() bool { return p.Client.Combat().Mode == client.ModeMissile })
	p.WantText("Toolbar", "Arrow: 30 left")
	p.Tap("RightBracket")
	p.WantText("Toolbar", "Accuracy 60%")
	p.Click("Toolbar", "High")
	p.Await("a shot", func() bool { return strings.Contains(p.Text("Toolbar"), "Arrow: 29 left") })
	p.SavePicture("missiles")
}
