package client_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

func TestItemsInACEsCapture(t *testing.T) {
	dir := conformance.Dir(t, "gameplay")
	r := newRig(t, baked.Dats(t, dir))
	p := newGuest(r.Offline(client.Options{Online: true}))
	told := followItems(p.Client)
	must(p.Replay(filepath.Join(dir, "player-a.pcap"), client.ReplayOptions{}))
	state := func() string {
		open, _ := p.Container()
		trade, _ := p.Trade()
		return fmt.Sprint(p.Inventory(), open, trade.Own, trade.Theirs, p.Shortcuts())
	}
	played := map[time.Duration]string{}
	for at, _ := p.Playback(); !at.Ended; at, _ = p.Playback() {
		r.Do(p.Step(15 * time.Second))
		now, _ := p.Playback()
		played[now.Position] = state()
		for _, item := range p.Inventory().All() {
			item.Pending = false
			if item.Name != "" && p.State() == client.Playing {
				equal(t, "as told", told[item.ID], item)
			}
		}
	}

	traded := eventsOf[client.Traded](p)
	equal(t, "trades", len(traded), 1)
	equal(t, "the trade", labels(traded[0].Given)+" for "+labels(traded[0].Received), "Small Pouch, 3 Oat Cakes for 8 River Pebbles")
	equal(t, "the salvage", eventsOf[client.Salvaged](p)[0].Yields[0].Name, "Steel")
	equal(t, "questions closed", len(eventsOf[client.QuestionClosed](p)), len(eventsOf[client.Question](p)))
	var pebbles []int // the list after a purchase has the amount from before it
	for _, shop := range eventsOf[client.Shop](p) {
		if shop.Currency != 0 {
			pebbles = append(pebbles, shop.Money, shop.Stock[0].Price)
		}
	}
	same(t, "pebbles held and asked", pebbles, []int{8, 3, 5, 3})

	for at, want := range played {
		for seek := p.Do(client.Seek{To: at}); !seek.Done(); {
			r.Do(p.Step(0))
		}
		equal(t, fmt.Sprint("after a seek to ", at), state(), want)
	}
}
