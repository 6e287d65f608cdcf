package gui_test

import (
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// A guitest.Person inspects the interface, which has every window built in every frame. So this test makes its own frames.
func TestWindowsThatAreLeftAloneFollowTheGameAndTheKeys(t *testing.T) {
	rig := guitest.Demo(t)
	c := rig.Join("Wren")
	host := plugin.NewHost(c, plugin.Options{})
	g, err := gui.New(c, host, gui.Options{})
	rig.Do(err)
	defer func() {
		g.Close()
		rig.Do(host.Close())
	}()
	for _, window := range []string{"Inventory", "Character", "Spellbook", "Social"} {
		g.Open(window)
	}
	var now time.Duration
	frame := func(events ...toolkit.Event) int {
		now += time.Second / 60
		_, err := g.Step(toolkit.Input{Width: 1920, Height: 1080, Time: now, Events: events}, 0)
		rig.Do(err)
		return g.Draw().DrawList.Count
	}
	after := func(frames int) (quads int) {
		for range frames {
			quads = frame()
		}
		return quads
	}

	const line = "Abcdefghijklmnopqrstuvwxyz"
	before := after(60)
	c.Print(line)
	if added := after(9) - before; added != len(line) {
		t.Errorf("a line of %d letters added %d quads", len(line), added)
	}

	var heard []string
	c.Subscribe(func(event client.Event) {
		if said, is := event.(client.Chat); is {
			heard = append(heard, said.Line)
		}
	})
	enter := []toolkit.Event{{Kind: toolkit.KeyDown, Key: toolkit.KeyEnter}, {Kind: toolkit.KeyUp, Key: toolkit.KeyEnter}}
	frame(enter...)
	for _, letter := range "was" { // which are keys of the game too
		frame(toolkit.Event{Kind: toolkit.TextInput, Text: string(letter)})
	}
	frame(enter...)
	rig.Run(time.Second)
	if !slices.Contains(heard, `You say, "was"`) {
		t.Errorf("the chat has %q", heard)
	}
}
