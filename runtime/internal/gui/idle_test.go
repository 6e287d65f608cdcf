package gui_test

import (
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// idleGUI has the game's windows open. A guitest.Person inspects the interface, which has every window built in every
// frame, so these tests make their own frames.
type idleGUI struct {
	*gui.GUI
	rig *clienttest.Rig
	now time.Duration
}

func newIdleGUI(t *testing.T) *idleGUI {
	t.Helper()
	rig := guitest.Demo(t)
	c := rig.Join("Wren")
	host := plugin.NewHost(c, plugin.Options{})
	g, err := gui.New(c, host, gui.Options{})
	rig.Do(err)
	t.Cleanup(func() {
		g.Close()
		rig.Do(host.Close())
	})
	for _, window := range []string{"Inventory", "Character", "Spellbook", "Social"} {
		g.Open(window)
	}
	return &idleGUI{GUI: g, rig: rig}
}

// frame lets a frame's time pass for the interface, and none for the game.
func (g *idleGUI) frame(events ...toolkit.Event) *toolkit.DrawList {
	g.now += time.Second / 60
	return g.redraw(events...)
}

func (g *idleGUI) redraw(events ...toolkit.Event) *toolkit.DrawList {
	_, err := g.Step(toolkit.Input{Width: 1920, Height: 1080, Time: g.now, Events: events}, 0)
	g.rig.Do(err)
	return g.Draw().DrawList
}

func (g *idleGUI) after(frames int) (last *toolkit.DrawList) {
	for range frames {
		last = g.frame()
	}
	return last
}

func TestKeptWindowsShowWhatNewOnesWould(t *testing.T) {
	g := newIdleGUI(t)
	c := g.Client
	before := g.after(60).Quads()
	firstItem := func() wire.ObjectID { return c.Inventory().Items[0].ID }
	for _, next := range []func() client.Action{
		func() client.Action { return client.Say{Line: "@xp 5000000"} },
		func() client.Action { return client.Raise{Stat: "Endurance", Ranks: 20} },
		func() client.Action { return client.Say{Line: "@kit mage"} },
		func() client.Action { return client.SetShortcut{Slot: 1, Item: firstItem()} },
		func() client.Action { return client.Drop{Item: firstItem()} },
		func() client.Action { return client.CreateFellowship{Name: "Larks"} },
	} {
		action := next()
		c.Do(action)
		g.rig.Run(3 * time.Second)
		kept := g.after(10).Quads()
		if slices.Equal(kept, before) {
			t.Errorf("%T has changed nothing", action)
		}
		rebuilt := g.redraw(toolkit.Event{Kind: toolkit.KeyDown}).Quads() // any key has every window built
		if !slices.Equal(kept, rebuilt) {
			t.Errorf("after %T a window is out of date", action)
		}
		before = rebuilt
	}
}

func TestWindowsThatAreLeftAloneFollowTheGameAndTheKeys(t *testing.T) {
	g := newIdleGUI(t)
	c := g.Client
	const line = "Abcdefghijklmnopqrstuvwxyz"
	before := g.after(60).Count
	c.Print(line)
	if added := g.after(9).Count - before; added != len(line) {
		t.Errorf("a line of %d letters added %d quads", len(line), added)
	}

	var heard []string
	c.Subscribe(func(event client.Event) {
		if said, is := event.(client.Chat); is {
			heard = append(heard, said.Line)
		}
	})
	enter := []toolkit.Event{{Kind: toolkit.KeyDown, Key: toolkit.KeyEnter}, {Kind: toolkit.KeyUp, Key: toolkit.KeyEnter}}
	g.frame(enter...)
	for _, letter := range "was" { // which are keys of the game too
		g.frame(toolkit.Event{Kind: toolkit.TextInput, Text: string(letter)})
	}
	g.frame(enter...)
	g.rig.Run(time.Second)
	if !slices.Contains(heard, `You say, "was"`) {
		t.Errorf("the chat has %q", heard)
	}
}
