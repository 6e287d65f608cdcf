package state

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
)

func TestTheCharacterEqualsTheServersTruth(t *testing.T) {
	type trueEnchantment struct {
		enchantment
		Start float64 `json:"start_time"`
	}
	type characterTruth struct {
		characterKeys
		Enchantments []trueEnchantment `json:"enchantments"`
	}
	const vitae = 666
	const heartbeat = 5 // seconds; ACE ages an enchantment only so often
	eachCheckpoint(t, func(t *testing.T, at checkpoint, truth characterTruth) {
		got, want := reflect.ValueOf(at.line.characterKeys), reflect.ValueOf(truth.characterKeys)
		for field := range got.Type().Fields() {
			ours, theirs := fmt.Sprint(got.FieldByIndex(field.Index)), fmt.Sprint(want.FieldByIndex(field.Index))
			if field.Name != "Enchantments" && ours != theirs {
				t.Errorf("%s:\n got %s\nwant %s", field.Name, ours, theirs)
			}
		}

		ours := at.line.Enchantments
		order := func(a, b enchantment) int {
			return cmp.Or(cmp.Compare(a.Spell, b.Spell), cmp.Compare(a.Layer, b.Layer))
		}
		slices.SortFunc(ours, order)
		slices.SortFunc(truth.Enchantments, func(a, b trueEnchantment) int { return order(a.enchantment, b.enchantment) })
		if len(ours) != len(truth.Enchantments) {
			t.Fatalf("enchantments:\n got %v\nwant %v", ours, truth.Enchantments)
		}
		for i, held := range truth.Enchantments {
			if left := max(0, held.Duration+held.Start); math.Abs(ours[i].Left-left) > heartbeat {
				t.Errorf("spell %d has %v s left, not %v", held.Spell, ours[i].Left, left)
			}
			held.Left = ours[i].Left
			if held.Spell == vitae {
				held.Layer = 0 // as it is sent
			}
			if ours[i] != held.enchantment {
				t.Errorf("an enchantment is %+v, not %+v", ours[i], held.enchantment)
			}
		}
	})
}
