//go:build cgo && linux

package view

import (
	"context"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/plugin"
	"github.com/derethkit/derethkit/runtime/practice"
)

// tour walks, opens a door, speaks and teleports, each when the last has had its effect. It notes all events but
// those that only say that time has passed.
type tour struct {
	log  []string
	done func()
}

func (*tour) Name() string { return "tour" }

func (p *tour) Start(api *plugin.API) error {
	note := func(what ...any) { p.log = append(p.log, fmt.Sprintln(what...)) }
	var door client.Object
	api.Subscribe(func(event client.Event) {
		switch e := event.(type) {
		case client.Tick, client.ObjectMoved:
		case client.Teleported:
			note(e.EventName(), e.Position.Cell)
			if e.Position.Cell.Indoors() {
				p.done()
				return
			}
			before, _ := space.ParsePlace("0xA9B4001D [94 104 48]")
			_, err := api.WalkTo(before.Position, client.WalkOptions{Within: 1})
			note(err)
		case client.RequestEnded:
			if e.Action != "use" { // whose end is a matter of milliseconds before or after the door's opening
				note(e.EventName(), e.Action, e.Outcome)
			}
		case client.ObjectLeft:
			note(e.EventName(), e.ID)
		case client.WalkEnded:
			note(e, api.Use(door.ID))
		case client.ObjectAppeared:
			note(e.EventName(), e.ID, e.Name)
			if e.Kind == client.KindDoor {
				door = e.Object
			}
		case client.ObjectChanged:
			note(e.EventName(), e, api.Say("open"))
		case client.Chat:
			note(e)
			if e.Said == "open" {
				note(api.Say("@tele dungeon"))
			}
		default:
			note(e.EventName(), e)
		}
	})
	return nil
}

func TestAScriptGivesTheSameEventsWithAndWithoutAWindow(t *testing.T) {
	screentest.Claim(t)
	dir := baked.World(t, worldtest.Demo(t))
	run := func(show func(context.Context, Options) error) []string {
		server, err := practice.Listen(practice.Options{Cache: dir, Address: "127.0.0.1:0"})
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
		defer stop()
		script := &tour{done: func() { stop(); _ = server.Close() }} // which spares the wait to log off
		login := &client.Login{Server: server.Addr().String(), Account: "wren", Password: "secret", Character: "Wren", Create: true}
		if err := show(ctx, Options{Cache: dir, Width: 64, Height: 36, Radius: 1, NoAudio: true, Out: io.Discard, Login: login, Plugins: []plugin.Plugin{script}}); err != nil {
			t.Fatal(err)
		}
		return script.log
	}
	window, headless := run(Play), run(Headless)
	if !slices.Equal(window, headless) || len(window) < 30 || !slices.Contains(window, "teleport 0x99A40100\n") {
		t.Errorf("with a window:\n%s\nwithout:\n%s", window, headless)
	}
}
