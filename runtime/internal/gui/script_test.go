package gui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/schema"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// online is a GUI whose character is in the demo's village on a practice server.
type online struct {
	*GUI
	rig    *clienttest.Rig
	events []string
}

func startOnline(t *testing.T, dir string) *online {
	t.Helper()
	o := &online{rig: clienttest.New(t, dir)}
	c := o.rig.Join("Wren")
	var err error
	o.GUI, err = New(c, plugin.NewHost(c, plugin.Options{}), Options{})
	o.rig.Do(err)
	c.Subscribe(func(e client.Event) {
		if _, ticks := e.(client.Tick); !ticks {
			o.events = append(o.events, fmt.Sprintf("%v %s%s", c.Time(), e.EventName(), schema.AppendMembers(nil, e)))
		}
	})
	return o
}

func (o *online) play(seconds float64) {
	for range max(1, int(seconds*30)) {
		o.rig.StepServer(client.TickLength)
		_, err := o.Frame(1.0 / 30)
		o.rig.Do(err)
		o.rig.Do(o.Draw(1280, 720, 1))
	}
}

func (o *online) tap(key controls.Key) {
	o.Press(key)
	o.Keys.Release(key)
}

// pointAt puts the pointer on the middle of an object.
func (o *online) pointAt(id wire.ObjectID) {
	bounds, _ := o.View.BoundsOf(id)
	clip := o.View.View.Lens(1280.0/720, 1, 2).Mul4x1(bounds.Feet.Add(mgl32.Vec3{0, 0, bounds.Height / 2}).Sub(o.View.View.Eye).Vec4(1))
	o.Pointer.Mouse = mgl32.Vec2{(1 + clip[0]/clip[3]) * 640, (1 - clip[1]/clip[3]) * 360}
}

func TestKeysAndClicksGiveTheSameEventsAsAScript(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	person, script := startOnline(t, dir), startOnline(t, dir)
	door, wolf := person.rig.Find(person.Client, practice.Door).ID, person.rig.Find(person.Client, practice.Wolf).ID
	tap := func(key controls.Key) func() { return func() { person.tap(key) } }
	typeLine := func(line string) func() {
		return func() {
			person.tap("Enter")
			person.Pointer.Typed = line + "\n"
			person.rig.Do(person.Draw(1280, 720, 1))
		}
	}
	click := func() {
		person.pointAt(door)
		person.tap("MouseLeft")
	}
	const toInn = "@tele 0xA9B4001D [95 109 48] 0.707107 0 0 0.707107"
	for _, step := range []struct {
		input   func()
		action  client.Action
		seconds float64
	}{
		{typeLine(toInn), client.EnterLine{Line: toInn}, 4},
		{click, client.Select{Object: door}, 0.1},
		{click, client.Use{Object: door}, 4},
		{tap(controls.Escape), client.Select{}, 1},
		{typeLine("@tele wolf"), client.EnterLine{Line: "@tele wolf"}, 4},
		{tap("Tab"), client.Select{Object: wolf}, 1},
		{tap("Backtick"), client.SetCombat{On: true}, 2},
		{tap("RightBracket"), client.SetPower{Power: 0.6}, 0.1},
		{tap("G"), client.Attack{Object: wolf, Height: wire.AttackHigh, Power: 0.6}, 3},
		{func() { person.Press("S") }, client.Controls{Forward: -1}, 1},
		{tap("E"), client.Attack{Object: wolf, Height: wire.AttackMedium, Power: 0.6}, 3},
	} {
		step.input()
		script.Client.Do(step.action)
		person.play(step.seconds)
		script.play(step.seconds)
		if !slices.Equal(person.events, script.events) {
			t.Fatalf("after %+v the person has\n%s\nand the script\n%s", step.action, strings.Join(person.events, "\n"), strings.Join(script.events, "\n"))
		}
		if len(person.events) == 0 {
			t.Errorf("%+v gave no events", step.action)
		}
		person.events, script.events = nil, nil
	}
}

func TestTheUseKeyEndsAWalkAndAutorun(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	away, _ := space.ParsePlace("0xA9B40022 [97 30 48]")
	for name, start := range map[string]func(*online){
		"a script's walk": func(o *online) { o.Client.Do(client.WalkTo{To: away.Position}) },
		"autorun":         func(o *online) { o.tap("Q") },
	} {
		o := startOnline(t, dir)
		o.Client.Do(client.Select{Object: o.rig.Find(o.Client, practice.Door).ID})
		start(o)
		o.play(0.5)
		o.tap("R")
		o.play(10)
		if !o.rig.Find(o.Client, practice.Door).Open || o.Client.Order() != nil {
			t.Errorf("during %s the use was lost, or that went on", name)
		}
	}
}

func TestOnlyANewKeyTakesTheBodyFromAScript(t *testing.T) {
	o := startOnline(t, baked.World(t, worldtest.Demo(t)))
	o.Press("S")
	o.play(0.2)
	turn := o.Client.Do(client.TurnTo{Heading: 170})
	o.Press(controls.Shift)
	o.play(0.2)
	if turn.Done() {
		t.Errorf("a key that was held ended the turn as %s", turn.Outcome())
	}
	o.Press("D")
	o.play(0)
	if turn.Outcome() != client.Interrupted {
		t.Errorf("a new key left the turn %q", turn.Outcome())
	}
}
