package client_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestWhatBecameOfACEsMage(t *testing.T) {
	dir := conformance.Dir(t, "gameplay")
	v := watch(t, clienttest.New(t, baked.Dats(t, dir)).World, filepath.Join(dir, "player-b.pcap"))
	var corpse string
	var longestCooldown time.Duration
	var focused []uint32
	v.playOut(time.Second/4, func() {
		if at, died := v.Corpse(); died && corpse == "" {
			corpse = fmt.Sprintf("%v %.0f", at.Cell, at.Origin)
		}
		for _, gem := range v.FindItems(client.ItemSearch{Text: "Whistle Gem"}) {
			longestCooldown = max(longestCooldown, v.Cooldown(gem.ID))
		}
		if needs, _ := v.SpellNeeds(7002); needs.Focus && focused == nil {
			for _, component := range needs.Components {
				focused = append(focused, component.ID)
			}
		}
	})
	var failures []string
	for _, e := range eventsOf[client.CastEnded](v.guest) {
		if e.Outcome != client.Completed {
			failures = append(failures, fmt.Sprint(e.Spell, " ", e.Outcome))
		}
	}
	// The first was asked for at peace, which ACE answers as if it had worked. The second was at a player.
	same(t, "the casts that failed", failures, []string{"7001 refused", "7004 refused", "7008 fizzled", "7015 no_components", "7009 refused", "7013 no_components"})
	same(t, "the corpse", []string{corpse}, []string{"0xA9B4002B [127 72 40]"})
	same(t, "the cooldown", []time.Duration{longestCooldown.Round(time.Second)}, []time.Duration{15 * time.Second})
	same(t, "the formula with a focus", focused, []uint32{2, 188, 188})
}
