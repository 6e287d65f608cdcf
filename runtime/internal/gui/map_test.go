package gui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

const mapWindow = "Map"

func awaitMap(p *guitest.Person) {
	p.Await("the map's tiles", func() bool {
		time.Sleep(10 * time.Millisecond) // they are drawn in real time
		return !strings.Contains(p.Text(mapWindow), "Drawing…")
	})
}

func TestTheMapFollowsThePlayerAndTeleportsOffline(t *testing.T) {
	p := guitest.Offline(t, gui.Options{})
	p.Tap("F10")
	start := p.GUI.View.Player()
	p.MoveTo(toolkit.Point{5, 5})
	p.WantText(mapWindow, start.MapCoordinates())

	const startZoom, east, north = 0.35, 42, 21 // points to a metre, and metres
	p.ClickAt(p.Find(mapWindow, "World").Rect.Centre().Add(toolkit.Point{east, -north}.Mul(startZoom)), toolkit.RightButton)
	p.Click(toolkit.MenuWindow, "Teleport here")
	p.Await("the teleport", func() bool { return p.GUI.View.Player().Origin != start.Origin })
	moved := p.GUI.View.Player().Origin.Sub(p.GUI.View.Nearby(start)).Vec2()
	if moved.Sub(toolkit.Point{east, north}).Len() > 3 {
		t.Errorf("a click %d m east and %d m north moved the player by %v", east, north, moved)
	}
}

func TestClickedCoordinatesArePinnedOnTheMap(t *testing.T) {
	p := guitest.Online(t)
	here := p.GUI.View.Player().MapCoordinates()
	p.Click("Radar", "Coordinates")
	awaitMap(p)
	p.SavePicture("map")
	meadow := p.Find(mapWindow, "World").Rect.Centre().Add(toolkit.Point{40, 50})
	if c := p.Picture().RGBAAt(int(meadow[0]), int(meadow[1])); c.G <= c.R || c.G <= c.B {
		t.Errorf("the land beside the village is not green, but %v", c)
	}
	p.MoveTo(toolkit.Point{5, 5})
	if shown := p.Text(mapWindow); strings.Count(shown, here) != 2 {
		t.Errorf("the map does not show %s at the pin and in its corner:\n%s", here, shown)
	}
	p.RightClick(mapWindow, "World")
	if p.Has(toolkit.MenuWindow, "Teleport here") {
		t.Error("the map offers to teleport on a server")
	}
	p.Click(toolkit.MenuWindow, "Copy the coordinates")
	if p.Clipboard != here {
		t.Errorf("the middle of the map is %q, not %s", p.Clipboard, here)
	}

	p.Scroll(mapWindow, "World", 8)
	awaitMap(p)
	p.SavePicture("map-near")
	p.Click(mapWindow, "Whole world")
	awaitMap(p)
	p.WantText(mapWindow, " km")
	p.SavePicture("map-world")
	p.Click(mapWindow, "Find me")
	p.WantText(mapWindow, "200 m")
}

func TestIndoorsTheMapShowsTheRooms(t *testing.T) {
	p := guitest.Online(t)
	p.Travel("dungeon")
	p.Tap("F10")
	p.SavePicture("map-rooms")
	at := p.Find(mapWindow, "Plan").Rect.Centre().Add(toolkit.Point{10, 0})
	if c := p.Picture().RGBAAt(int(at[0]), int(at[1])); c.R < 0x50 {
		t.Errorf("two metres beside the player there is no floor, but %v", c)
	}
	p.Click(mapWindow, "Rooms")
	if !p.Has(mapWindow, "World") {
		t.Error("the world cannot be seen from indoors")
	}
}

func TestAClickOnTheMapShowsTheWayAndAButtonWalksIt(t *testing.T) {
	p := guitest.Offline(t, gui.Options{})
	p.Tap("F10")
	start := p.GUI.View.Player()
	const startZoom, east, north = 0.35, -62, 40
	p.ClickAt(p.Find(mapWindow, "World").Rect.Centre().Add(toolkit.Point{east, -north}.Mul(startZoom)), toolkit.LeftButton)
	p.Await("the way", func() bool { return strings.Contains(p.Text(mapWindow), " m on foot") })
	if p.GUI.View.Player() != start {
		t.Error("the player set off unasked")
	}
	p.Scroll(mapWindow, "World", 8)
	awaitMap(p)
	p.SavePicture("map-way")

	p.Click(mapWindow, "Go there")
	p.Find(mapWindow, "Stop")
	p.Await("the arrival", func() bool { return strings.Contains(p.Text(mapWindow), "Click the map") })
	moved := p.GUI.View.Player().Origin.Sub(p.GUI.View.Nearby(start)).Vec2()
	if moved.Sub(toolkit.Point{east, north}).Len() > 9 {
		t.Errorf("a click %d m east and %d m north led the player %v", east, north, moved)
	}

	p.Click(mapWindow, "Whole world")
	p.ClickAt(p.Find(mapWindow, "World").Rect.Centre(), toolkit.LeftButton) // in the sea, or beyond what is baked
	p.Await("the refusal", func() bool { return strings.Contains(p.Text(mapWindow), "no way") })
}
