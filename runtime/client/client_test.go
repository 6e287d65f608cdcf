package client_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func place(text string) *space.Place { return new(must(space.ParsePlace(text))) }

func TestInTheDemoWorld(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *clienttest.Rig){
		"walks end in four ways": walks, "keys and jumps": keys, "the world answers": answers, "bad requests": badRequests,
		"every subscriber ends up knowing the same": subscribers, "use, fight and talk": actions, "reconnecting": reconnecting,
		"a recording replays": replaying, "a pause before a login is not held against it": pauseBeforeLogin, "a pause is not held against a walk": pauseBeforeWalk,
		"steps by hand count towards real time": stepsByHand, "orders straight after a teleport": ordersAfterTeleport, "closing": closing,
		"a teleport straight after login": teleportAfterLogin, "a name that changes back": renaming, "a player of any size": giant,
		"a lost connection ends a logoff": lostLogoff, "places and bodies that are nowhere": nowhere,
	} {
		t.Run(name, func(t *testing.T) { play(t, clienttest.New(t, dir)) })
	}
}

func walks(t *testing.T, r *clienttest.Rig) {
	c, log := r.Offline(client.Options{At: place("0xA9B40025 [96 96 48] 1 0 0 0")}), new(model)
	c.Subscribe(log.hear(t))
	walk := func(to string, o client.WalkOptions, want client.Outcome) {
		t.Helper()
		request := must(c.WalkTo(place(to).Position, o))
		r.Await("the walk's end", request.Done)
		if request.Outcome() != want || log.walks[len(log.walks)-1] != want {
			t.Errorf("a walk to %s ended %s at %v, and told of %v", to, request.Outcome(), c.Player().Position, log.walks)
		}
	}
	walk("0xA9B40022 [97 30 0]", client.WalkOptions{}, client.Arrived)
	if gap := c.Player().Position.Origin.Vec2().Sub(place("0xA9B40022 [97 30 0]").Origin.Vec2()).Len(); gap > 0.5 {
		t.Errorf("the walk ended %v m off", gap)
	}
	walk("0xA9B40025 [96 96 48]", client.WalkOptions{Timeout: 2 * time.Second}, client.TimedOut)
	r.Do(c.Say("/tele 0xA9B4001D [91 106 48] 0.707107 0 0 0.707107"))
	r.Run(time.Second)
	walk("0xA9B4001D [80 106 48]", client.WalkOptions{Walk: true, Straight: true}, client.Blocked)

	first, turn := must(c.WalkTo(place("A9B4").Position, client.WalkOptions{})), must(c.TurnTo(135))
	r.Await("the turn", turn.Done)
	if first.Outcome() != client.Interrupted || turn.Outcome() != client.Arrived || math.Abs(c.Player().Position.Heading()-135) > 2 {
		t.Errorf("a turn ended %s at %v, and the walk before it %s", turn.Outcome(), c.Player().Position.Heading(), first.Outcome())
	}
}

func keys(t *testing.T, r *clienttest.Rig) {
	c := r.Offline(client.Options{At: place("0xA9B40022 [97 30 48] 1 0 0 0")})
	start := c.Player().Position
	r.Do(c.Move(client.Controls{Forward: 1, Walk: true}))
	r.Run(2 * time.Second)
	r.Do(c.Move(client.Controls{}))
	r.Run(time.Second)
	walked := client.Distance(start, c.Player().Position)
	r.Do(c.Jump(0.5))
	r.Await("leaving the ground", func() bool { return !c.Player().Grounded })
	leapt := c.Time()
	r.Await("landing", func() bool { return c.Player().Grounded })
	if walked < 4 || walked > 8 || leapt < 3500*time.Millisecond || leapt > 3700*time.Millisecond {
		t.Errorf("walked %v m in 2 s, and leapt at %v", walked, leapt)
	}
}

func answers(t *testing.T, r *clienttest.Rig) {
	for point, want := range map[string]space.CellID{"0xA9B40001 [96.5 97 49]": 0xA9B40025, "0xA9B40001 [84 109 49]": 0xA9B40101} {
		if got, err := r.World.Locate(place(point).Position); got.Cell != want {
			t.Errorf("%s is in %v, %v", point, got.Cell, err)
		}
	}
	if _, err := r.World.Locate(place("0x01020001 [1 1 1]").Position); !errors.Is(err, client.ErrAbsent) {
		t.Errorf("an unbaked place gives %v", err)
	}
}

func badRequests(t *testing.T, r *clienttest.Rig) {
	c, nowhere := r.Offline(client.Options{}), place("A9B4").Position
	nowhere.Origin[0] = float32(math.NaN())
	_, errWalk := c.WalkTo(nowhere, client.WalkOptions{})
	_, errTurn := c.TurnTo(math.Inf(1))
	var errNested error
	c.Subscribe(func(client.Event) { errNested = c.Step(0) })
	for i, err := range []error{
		errWalk, errTurn, errNested, c.Jump(2), c.Step(-1), c.Use(1), c.Say("/die"), c.Enter("Wren"),
		c.Connect(t.Context(), client.Login{Server: clienttest.Address}), c.Run(t.Context(), func() bool { return c.Close() != nil }), c.Jump(1),
	} {
		if err == nil {
			t.Errorf("request %d was taken", i)
		}
	}
	if shown := fmt.Sprintf("%v %+v %#v", clienttest.Login("a"), clienttest.Login("a"), clienttest.Login("a")); strings.Contains(shown, "secret") {
		t.Errorf("a login is shown as %s", shown)
	}
}

// model is all that a subscriber has been told. It complains of any gap or repeat.
type model struct {
	states     []client.State
	vitals     client.Vitals
	objects    map[wire.ObjectID]client.Object
	landblocks map[space.Landblock]bool
	lines      []string
	walks      []client.Outcome
	moves      int
}

func (m *model) hear(t *testing.T) func(client.Event) {
	m.objects, m.landblocks = map[wire.ObjectID]client.Object{}, map[space.Landblock]bool{}
	return func(event client.Event) {
		fits := true
		update := func(o client.Object, known bool) {
			before, was := m.objects[o.ID]
			fits, m.objects[o.ID] = was == known && before != o, o
		}
		switch e := event.(type) {
		case client.StateChanged:
			m.states = append(m.states, e.State)
		case client.Vitals:
			fits, m.vitals = e != m.vitals, e
		case client.ObjectAppeared:
			update(e.Object, false)
		case client.ObjectMoved:
			update(e.Object, true)
			m.moves++
		case client.ObjectChanged:
			update(e.Object, true)
		case client.ObjectLeft:
			fits = m.objects[e.ID] == e.Object
			delete(m.objects, e.ID)
		case client.LandblockLoaded:
			fits, m.landblocks[e.Landblock] = !m.landblocks[e.Landblock], true
		case client.LandblockUnloaded:
			fits = m.landblocks[e.Landblock]
			delete(m.landblocks, e.Landblock)
		case client.Chat:
			m.lines = append(m.lines, e.Line)
		case client.WalkEnded:
			m.walks = append(m.walks, e.Outcome)
		}
		if !fits {
			t.Errorf("%s does not follow from the earlier events: %+v", event.EventName(), event)
		}
	}
}

func subscribers(t *testing.T, r *clienttest.Rig) {
	c, models := r.Offline(client.Options{}), []*model{new(model)}
	first, events := models[0], 0
	c.Subscribe(first.hear(t))
	c.Subscribe(func(client.Event) { // in the midst of a delivery, when more events are on their way
		events++
		if events%17 == 0 {
			models = append(models, new(model))
			c.Subscribe(models[len(models)-1].hear(t))
		}
	})
	agree := func(objects int) {
		t.Helper()
		r.Run(time.Second)
		for i, m := range models {
			if !maps.Equal(m.objects, first.objects) || !maps.Equal(m.landblocks, first.landblocks) || m.vitals != first.vitals || m.states[len(m.states)-1] != c.State() {
				t.Fatalf("subscriber %d knows %+v, and the first %+v", i, m, first)
			}
		}
		if len(first.objects) != objects || len(c.Objects()) != objects {
			t.Errorf("the objects are %v, and those told of %v", c.Objects(), first.objects)
		}
	}
	r.Do(c.Connect(t.Context(), clienttest.Login("Wren")))
	r.Await("entering", func() bool { return c.Player().Ready })
	agree(12)
	r.Join("Bram")
	agree(13)
	r.Travel(c, "dungeon")
	r.Run(30 * time.Second)
	agree(4)
	r.Do(c.Say("/logoff"))
	r.Await("the characters", func() bool { return c.State() == client.Choosing })
	agree(0)
	want := []client.State{client.Offline, client.Connecting, client.Choosing, client.Entering, client.Playing, client.LoggingOff, client.Choosing}
	if !slices.Equal(first.states, want) || first.moves == 0 || len(first.landblocks) > 0 || !slices.Equal(c.Characters(), []string{"Wren"}) {
		t.Errorf("the first subscriber heard %+v", first)
	}
}

func actions(t *testing.T, r *clienttest.Rig) {
	wren, bram, heard := r.Join("Wren"), r.Join("Bram"), new(model)
	bram.Subscribe(heard.hear(t))
	r.Do(wren.Say("/tell Bram, watch this"))
	r.Do(wren.Move(client.Controls{Forward: -1}))
	r.Run(time.Second)
	r.Do(wren.Use(r.Find(wren, practice.Door).ID))
	r.Await("the door opening", func() bool { return heard.objects[r.Find(bram, practice.Door).ID].Open })
	r.Travel(wren, "wolf")
	wolf := r.Find(wren, practice.Wolf)
	r.Do(wren.Attack(wolf.ID, wire.AttackLow, 1))
	r.Await("a corpse", func() bool {
		return slices.ContainsFunc(wren.Objects(), func(o client.Object) bool { return o.Kind == client.KindCorpse })
	})
	if !wolf.Attackable || !slices.Contains(heard.lines, `Wren tells you, "watch this"`) || !errors.Is(wren.Use(5), client.ErrNoObject) {
		t.Errorf("Bram heard %q of a fight with %+v", heard.lines, wolf)
	}
	r.Do(wren.Close())
	r.Clients = r.Clients[1:]
	r.Run(time.Second)
	if slices.ContainsFunc(bram.Objects(), func(o client.Object) bool { return o.Name == "Wren" }) {
		t.Error("closing did not log Wren off")
	}
}

func reconnecting(t *testing.T, r *clienttest.Rig) {
	c, login := r.Offline(client.Options{}), clienttest.Login("Wren")
	var waits []time.Duration
	var since time.Duration
	c.Subscribe(func(event client.Event) {
		if e, _ := event.(client.StateChanged); e.State == client.Waiting {
			since = c.Time()
		} else if e.State == client.Connecting && since > 0 {
			waits = append(waits, (c.Time()-since).Round(time.Second)/time.Second)
		}
	})
	login.Reconnect = true
	r.Do(c.Connect(t.Context(), login))
	r.Await("entering", func() bool { return c.Player().Ready })
	r.Down = true
	r.Await("four tries", func() bool { return len(waits) == 4 })
	r.Down = false
	r.Await("coming back", func() bool { return c.Player().Ready })
	r.Server.Boot("Wren", "of a restart")
	r.Run(time.Second)
	r.Await("coming back again", func() bool { return c.Player().Ready })
	if !slices.Equal(waits[:4], []time.Duration{2, 4, 8, 16}) || !slices.Contains(waits[4:], 2) {
		t.Errorf("the waits were %d s", waits)
	}

	other := r.Offline(client.Options{})
	login.Password = "wrong"
	r.Do(other.Connect(t.Context(), login))
	r.Await("the refusal", func() bool { return other.State() == client.Disconnected })
	if err := other.Run(t.Context(), nil); !errors.Is(err, client.ErrPassword) {
		t.Errorf("a wrong password gives %v", err)
	}
	r.Do(other.Connect(t.Context(), clienttest.Login("Wren")))
	r.Run(time.Minute)
	if c.State() != client.Disconnected {
		t.Errorf("a client whose account was taken over is %s", c.State())
	}
}
