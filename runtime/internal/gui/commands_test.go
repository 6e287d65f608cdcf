package gui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func TestTheCommandsOfTheInterface(t *testing.T) {
	p := guitest.Online(t)
	p.Say("/? t")
	p.Play(time.Second)
	p.WantText("Chat", "/tell, /t NAME, TEXT")
	p.Say("/clear")
	if shown := p.Text("Chat"); strings.Contains(shown, "/tell") {
		t.Errorf("after /clear the chat shows:\n%s", shown)
	}

	p.Tap("F10")
	first := p.Find(mapWindow, "").Rect
	p.Say("/saveui Hunt")
	title := p.Centre(mapWindow, "")
	p.DragBetween(title, title.Add(toolkit.Point{50, 20}))
	moved := p.Find(mapWindow, "").Rect
	p.Say("/loadui hunt")
	if now := p.Find(mapWindow, "").Rect; moved == first || now != first {
		t.Errorf("the window went from %v to %v, and back to %v", first, moved, now)
	}

	heard := false
	remove, err := p.Client.AddCommand(client.Command{Name: "lockui", Owner: "a plugin", Run: func(string) error {
		heard = true
		return nil
	}})
	p.Rig.Do(err)
	p.Say("/lockui")
	if !heard || p.GUI.Settings.LockWindows {
		t.Error("a plugin's command does not hide the interface's")
	}
	remove()
	p.Say("/lockui")
	if !p.GUI.Settings.LockWindows {
		t.Error("/lockui does not come back once the plugin is gone")
	}
}

func TestDayLightsTheNightAndLeavesTheSky(t *testing.T) {
	p := guitest.Online(t)
	p.Say("/day")
	p.Play(client.TickLength)
	p.WantText(toolkit.ForegroundWindow, "as bright as day")
	weather := p.Client.Scene().Weather
	weather.Clock.SetTime(0) // until the next step takes the server's time again
	weather.Update()
	noon, err := p.Client.World().Sky(weather.GroupIndex, 0.5)
	p.Rig.Do(err)
	night, err := p.Client.World().Sky(weather.GroupIndex, 0)
	p.Rig.Do(err)
	if now := weather.State; now.Sun != noon.Sun || now.Sun == night.Sun || now.FogColor != night.Fog.Color {
		t.Errorf("at midnight the sun is %v and the fog %v, not %v and %v", now.Sun, now.FogColor, noon.Sun, night.Fog.Color)
	}
}
