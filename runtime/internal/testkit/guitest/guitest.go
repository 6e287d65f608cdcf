// Package guitest plays the whole interface without a display, offline or on a practice server.
//
// The game stands still while a test looks, clicks and types. Play and Await let it run.
//
//	p := guitest.Online(t)
//	p.Click("Toolbar", "Combat")
//	p.Await("the stance", func() bool { return p.Client.Combat().Mode == client.ModeMelee })
//	p.WantText("Toolbar", "Power 50%")
//	p.SavePicture("combat") // into $UITEST_PICTURES, if that is set
package guitest

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// Person is somebody at a screen, with the mouse and the keyboard of a uitest.Driver.
type Person struct {
	*uitest.Driver
	GUI      *gui.GUI
	Client   *client.Client
	Rig      *clienttest.Rig // for the server, and for other players
	Warnings []error
	Requests gui.Requests // all that frames have asked for

	t    testing.TB
	step time.Duration // of the game in the next frame
}

// Offline starts in the small village, at noon.
func Offline(t testing.TB, options gui.Options) *Person {
	t.Helper()
	rig := clienttest.New(t, baked.World(t, worldtest.Village(t)))
	return New(t, rig, rig.Offline(client.Options{Time: new(0.5)}), options)
}

// Online starts as Wren, in the demo world's village on a practice server.
func Online(t testing.TB) *Person {
	t.Helper()
	rig := Demo(t)
	return New(t, rig, rig.Join("Wren"), gui.Options{})
}

// Demo returns a rig on the demo world, for New.
func Demo(t testing.TB) *clienttest.Rig {
	t.Helper()
	return clienttest.New(t, baked.World(t, worldtest.Demo(t)))
}

// New seats somebody at one of a rig's clients.
func New(t testing.TB, rig *clienttest.Rig, c *client.Client, options gui.Options) *Person {
	t.Helper()
	p := &Person{Client: c, Rig: rig, t: t}
	options.Warn = func(err error) { p.Warnings = append(p.Warnings, err) }
	host := plugin.NewHost(c, plugin.Options{Warn: options.Warn})
	var err error
	p.GUI, err = gui.New(c, host, options)
	rig.Do(err)
	t.Cleanup(func() {
		p.GUI.Close()
		_ = host.Close()
	})
	p.Driver = uitest.Around(t, p.GUI.UI, p.frame)
	return p
}

func (p *Person) frame(in toolkit.Input) toolkit.Output {
	requests, err := p.GUI.Step(in, p.step.Seconds())
	p.Rig.Do(err)
	p.Requests.Screenshot = p.Requests.Screenshot || requests.Screenshot
	return p.GUI.Draw()
}

// Play lets some time pass for the server and for every client of the rig, a tick at least.
func (p *Person) Play(length time.Duration) {
	p.t.Helper()
	for range max(1, (length+client.TickLength/2)/client.TickLength) {
		p.Rig.StepServer(client.TickLength)
		for _, other := range p.Rig.Clients {
			if other != p.Client {
				p.Rig.Do(other.Step(client.TickLength))
			}
		}
		p.step = client.TickLength
		p.Wait(client.TickLength - uitest.FrameTime)
		p.step = 0
	}
}

// Await plays until something is so, and ends the test if that takes two minutes of the game.
func (p *Person) Await(what string, done func() bool) {
	p.t.Helper()
	for left := 2 * time.Minute; !done(); left -= client.TickLength {
		if left < 0 {
			p.t.Fatalf("%s did not happen; the notices are %q, and the chat shows:\n%s", what, p.Notices(), p.Text("Chat"))
		}
		p.Play(client.TickLength)
	}
}

// Notices returns the passing notices, a line for each.
func (p *Person) Notices() string { return p.Text(toolkit.ForegroundWindow) }

// Tap presses and releases a chord such as "F7" or "Ctrl+F4".
func (p *Person) Tap(chord string) {
	p.t.Helper()
	c, err := controls.ParseChord(chord)
	p.Rig.Do(err)
	var downs, ups []toolkit.Event
	var mods toolkit.Mods
	press := func(wanted bool, key toolkit.Key, mod toolkit.Mods) {
		if wanted {
			mods |= mod
			downs = append(downs, toolkit.Event{Kind: toolkit.KeyDown, Key: key, Mods: mods})
			ups = append([]toolkit.Event{{Kind: toolkit.KeyUp, Key: key}}, ups...)
		}
	}
	press(c.Ctrl, toolkit.KeyCtrl, toolkit.Ctrl)
	press(c.Alt, toolkit.KeyAlt, toolkit.Alt)
	press(c.Shift, toolkit.KeyShift, toolkit.Shift)
	press(true, toolkit.Key(c.Key), 0)
	p.Frame(append(downs, ups...)...)
}

// Hold presses a key until Release.
func (p *Person) Hold(key toolkit.Key) { p.Frame(toolkit.Event{Kind: toolkit.KeyDown, Key: key}) }

// Release lets go of a key.
func (p *Person) Release(key toolkit.Key) { p.Frame(toolkit.Event{Kind: toolkit.KeyUp, Key: key}) }

// Say types a line into the chat.
func (p *Person) Say(line string) {
	p.Tap("Enter")
	p.Type(line)
	p.Tap("Enter")
}

// Travel teleports to a place as the server's @tele knows them.
func (p *Person) Travel(place string) {
	p.t.Helper()
	p.Rig.Do(p.Client.Say("@tele " + place))
	p.Await("portal space", func() bool { return !p.Client.Player().Ready })
	p.Await("arriving", func() bool { return p.Client.Player().Ready })
}

// PointOn returns a point of the screen at which an object in the world can be clicked, for ClickAt and DragBetween.
func (p *Person) PointOn(id wire.ObjectID) toolkit.Point {
	p.t.Helper()
	box, _ := p.GUI.BoxOf(id)
	box = box.Intersect(p.GUI.Screen())
	for _, share := range []toolkit.Point{{0.5, 0.5}, {0.5, 0.15}, {0.15, 0.5}, {0.85, 0.5}, {0.5, 0.85}} {
		at := toolkit.Point{box.X + share[0]*box.W, box.Y + share[1]*box.H}
		if p.GUI.WindowAt(at) == "" && p.GUI.ObjectAt(at).ID == id {
			return at
		}
	}
	p.t.Fatalf("%v cannot be clicked: it is out of view, or behind a window or another object", id)
	return toolkit.Point{}
}
