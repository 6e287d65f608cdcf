package magic

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
)

func TestAnyFormulaKeepsItsLengthAndGainsOnlyTapers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		spell := &cache.Spell{FormulaVersion: random.Uint32N(5)}
		for range random.IntN(10) {
			spell.Formula = append(spell.Formula, []uint32{0, 0, 1, 110, 1 << 31, random.Uint32()}[random.IntN(6)])
		}
		got := Formula(spell, "Zoë 世")
		if len(got) != len(spell.Formula) {
			t.Fatalf("%+v gives %v", spell, got)
		}
		for slot, component := range got {
			isTaper := component >= firstTaper && component < firstTaper+taperColors && slices.Contains([]int{1, 3, 6}, slot)
			if component != spell.Formula[slot] && !isTaper {
				t.Fatalf("%+v gives %v", spell, got)
			}
		}
	}
}

func TestAFocusLeavesScarabsAndPrismaticTapers(t *testing.T) {
	diamond := &cache.Spell{Formula: []uint32{110, 110, 7, chorizite, 25, 49}}
	if got := FocusFormula(diamond); !slices.Equal(got, []uint32{110, 110, chorizite, 188, 188, 188}) {
		t.Errorf("the formula is %v", got)
	}
	if level := Level(diamond); level != 6 {
		t.Errorf("the level is %d", level)
	}
	if got := FocusFormula(new(cache.Spell)); len(got) != 0 {
		t.Errorf("an empty formula becomes %v", got)
	}
}

func TestAnItemSpellWithoutATargetTypeIsSentWithoutATarget(t *testing.T) {
	recall := &cache.Spell{School: 3, Flags: cache.SpellSelf}
	if !RefusesTarget(recall) {
		t.Error("a recall without a target type takes a target")
	}
	recall.TargetType = 0x10
	if RefusesTarget(recall) {
		t.Error("a recall for creatures takes none")
	}
}
