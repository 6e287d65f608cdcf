package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// rig is a practice server whose players are guests.
type rig struct {
	*clienttest.Rig
	t *testing.T
}

func newRig(t *testing.T, dir string) *rig { return &rig{clienttest.New(t, dir), t} }

// guest is a client, and all that it has said and been told.
type guest struct {
	*client.Client
	events   []client.Event // but for ticks and moves
	lines    []string
	problem  error // of the latest state
	sent     []wire.Message
	received func(wire.Message)
}

func newGuest(c *client.Client) *guest {
	p := &guest{Client: c, received: func(wire.Message) {}}
	c.Spy(func(m wire.Message) { p.sent = append(p.sent, m) }, func(m wire.Message) { p.received(m) })
	c.Subscribe(func(event client.Event) {
		switch e := event.(type) {
		case client.Tick, client.ObjectMoved:
			return
		case client.Chat:
			p.lines = append(p.lines, e.Line)
		case client.StateChanged:
			p.problem = e.Err
		}
		p.events = append(p.events, event)
	})
	p.events = nil
	return p
}

func (r *rig) dial(account, password string) *guest {
	r.t.Helper()
	p := newGuest(r.Offline(client.Options{Online: true}))
	r.Do(p.Connect(r.t.Context(), client.Login{Server: r.Address, Account: account, Password: password}))
	return p
}

func (r *rig) join(name string) *guest {
	r.t.Helper()
	p := r.dial(name, "secret")
	r.Await("the characters", func() bool { return p.State() == client.Choosing })
	r.Do(p.Do(client.CreateCharacter{Name: name}).Err())
	r.arrive(p)
	return p
}

func (r *rig) arrive(p *guest) {
	r.t.Helper()
	r.Await("portal space", func() bool { return p.Player().InPortalSpace })
	r.Await("arriving", func() bool { return !p.Player().InPortalSpace && p.self().Shown() })
}

func (r *rig) travel(p *guest, place string) {
	r.t.Helper()
	r.Do(p.Say("@tele " + place))
	r.arrive(p)
}

// hold keeps keys down for a time, if the player can act.
func (r *rig) hold(p *guest, keys client.Controls, seconds float64) {
	r.t.Helper()
	order := p.Do(keys)
	r.Run(time.Duration(seconds * float64(time.Second)))
	order.Cancel()
}

// finish runs until a request has ended, which must be with an outcome and, for a failure, with some words.
func (r *rig) finish(request *client.Request, want client.Outcome, words string) {
	r.t.Helper()
	r.Await("the request's end", request.Done)
	if request.Outcome() != want {
		r.t.Fatalf("a request ended %s (%v), not %s", request.Outcome(), request.Err(), want)
	}
	if got := fmt.Sprint(request.Err()); !strings.Contains(got, words) {
		r.t.Errorf("a request ended with %q, not %q", got, words)
	}
}

func (p *guest) at() space.Position   { return p.Scene().Player.At }
func (p *guest) self() *entity.Object { return p.Scene().Objects.Player() }

func (p *guest) distanceTo(o *entity.Object) float32 { return client.Distance(p.at(), o.Drawn()) }

func (p *guest) find(name string) *entity.Object {
	for o := range p.Scene().Objects.All() {
		if o.Name() == name && o.InWorld() {
			return o
		}
	}
	return nil
}

func (p *guest) heard(text string) bool {
	return slices.ContainsFunc(p.lines, func(line string) bool { return strings.Contains(line, text) })
}

func sentBy[M wire.Message](p *guest) (messages []M) {
	for _, m := range p.sent {
		if typed, ok := m.(M); ok {
			messages = append(messages, typed)
		}
	}
	return messages
}

func eventsOf[E client.Event](p *guest) (events []E) {
	for _, e := range p.events {
		if typed, ok := e.(E); ok {
			events = append(events, typed)
		}
	}
	return events
}

func (p *guest) states() (states []client.State) {
	for _, e := range eventsOf[client.StateChanged](p) {
		states = append(states, e.State)
	}
	return states
}

func (p *guest) wasGarbled() bool { return p.heard("cannot be read") }

func same[T comparable](t testing.TB, what string, got, want []T) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	t.Errorf("%s: %d and not %d, which part at %d:\n got %v\nwant %v", what, len(got), len(want), i, got[i:min(i+2, len(got))], want[i:min(i+2, len(want))])
}
