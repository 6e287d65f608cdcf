package chargen

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// The game's first template has no skills and the least of every attribute.
func TestABlankFirstTemplateIsNotTheDefault(t *testing.T) {
	dats := worldtest.Village(t)
	worldtest.Edit(t, dats, dat.Portal, cache.CharGenID, func(g *record.CharGen) {
		h := &g.HeritageGroups.Entries[0].Value
		blank := record.Template{Name: "Blank", Strength: 10, Endurance: 10, Coordination: 10, Quickness: 10, Focus: 10, Self: 10}
		h.Templates = slices.Insert(h.Templates, 0, blank)
	})
	c, err := cache.Open(baked.World(t, dats))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	tables, err := Load(c)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := tables.Menu(0).Templates, []string{"Wanderer", "Soldier", "Courier", "Scholar", "Blank"}; !slices.Equal(got, want) {
		t.Errorf("the templates are offered as %v, want %v", got, want)
	}

	const heavyWeapons = 44
	usual, err := tables.Request(Choices{Name: "Wren"})
	if err != nil {
		t.Fatal(err)
	}
	if usual.Template != 1 || usual.Skills[heavyWeapons] != wire.TrainingTrained {
		t.Errorf("by default the template is %d, and heavy weapons are %v", usual.Template, usual.Skills[heavyWeapons])
	}
	blank, err := tables.Request(Choices{Name: "Wren", Template: 4})
	if err != nil {
		t.Fatal(err)
	}
	if blank.Template != 0 || blank.Strength != 55 {
		t.Errorf("the blank one is sent as %d with a strength of %d, want 0 and an even share of 330 credits", blank.Template, blank.Strength)
	}
}
