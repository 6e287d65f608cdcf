package gui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/schema"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

// logEvents keeps a client's events as text, with their times.
func logEvents(c *client.Client) *[]string {
	events := new([]string)
	c.Subscribe(func(e client.Event) {
		if _, ticks := e.(client.Tick); !ticks {
			*events = append(*events, fmt.Sprintf("%v %s%s", c.Time(), e.EventName(), schema.AppendMembers(nil, e)))
		}
	})
	return events
}

func TestKeysAndClicksGiveTheSameEventsAsAScript(t *testing.T) {
	person, script := guitest.Online(t), guitest.Online(t)
	personsEvents, scriptsEvents := logEvents(person.Client), logEvents(script.Client)
	door, wolf := person.Rig.Find(person.Client, practice.Door).ID, person.Rig.Find(person.Client, practice.Wolf).ID
	tap := func(key string) func() { return func() { person.Tap(key) } }
	typeLine := func(line string) func() { return func() { person.Say(line) } }
	click := func() {
		person.MoveTo(person.PointOn(door))
		person.Down(toolkit.LeftButton)
		person.Up(toolkit.LeftButton)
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
		{tap("Escape"), client.Select{}, 1},
		{typeLine("@tele wolf"), client.EnterLine{Line: "@tele wolf"}, 4},
		{tap("Tab"), client.Select{Object: wolf}, 1},
		{tap("Backtick"), client.SetCombat{On: true}, 2},
		{tap("RightBracket"), client.SetPower{Power: 0.6}, 0.1},
		{tap("G"), client.Attack{Object: wolf, Height: wire.AttackHigh, Power: 0.6}, 3},
		{func() { person.Hold("S") }, client.Controls{Forward: -1}, 1},
		{tap("E"), client.Attack{Object: wolf, Height: wire.AttackMedium, Power: 0.6}, 3},
	} {
		step.input()
		script.Client.Do(step.action)
		script.Frame()
		person.Play(time.Duration(step.seconds * float64(time.Second)))
		script.Play(time.Duration(step.seconds * float64(time.Second)))
		if !slices.Equal(*personsEvents, *scriptsEvents) {
			t.Fatalf("after %+v the person has\n%s\nand the script\n%s", step.action, strings.Join(*personsEvents, "\n"), strings.Join(*scriptsEvents, "\n"))
		}
		if len(*personsEvents) == 0 {
			t.Errorf("%+v gave no events", step.action)
		}
		*personsEvents, *scriptsEvents = nil, nil
	}
}

func TestTheUseKeyEndsAWalkAndAutorun(t *testing.T) {
	away, _ := space.ParsePlace("0xA9B40022 [97 30 48]")
	for name, start := range map[string]func(*guitest.Person){
		"a script's walk": func(o *guitest.Person) { o.Client.Do(client.WalkTo{To: away.Position}) },
		"autorun":         func(o *guitest.Person) { o.Tap("Q") },
	} {
		o := guitest.Online(t)
		o.Client.Do(client.Select{Object: o.Rig.Find(o.Client, practice.Door).ID})
		start(o)
		o.Play(time.Second / 2)
		o.Tap("R")
		o.Play(10 * time.Second)
		if !o.Rig.Find(o.Client, practice.Door).Open || o.Client.Order() != nil {
			t.Errorf("during %s the use was lost, or that went on", name)
		}
	}
}

func TestOnlyANewKeyTakesTheBodyFromAScript(t *testing.T) {
	o := guitest.Online(t)
	o.Hold("S")
	o.Play(time.Second / 5)
	turn := o.Client.Do(client.TurnTo{Heading: 170})
	o.Hold(toolkit.KeyShift)
	o.Play(time.Second / 5)
	if turn.Done() {
		t.Errorf("a key that was held ended the turn as %s", turn.Outcome())
	}
	o.Hold("D")
	o.Play(0)
	if turn.Outcome() != client.Interrupted {
		t.Errorf("a new key left the turn %q", turn.Outcome())
	}
}
