package client_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

const crossroads, roadSouth = "0xA9B40025 [96 96 48] 1 0 0 0", "0xA9B40024 [97 80 48] 1 0 0 0"

// runOnce has Run take one step, and returns its length.
func runOnce(t *testing.T, r *clienttest.Rig, c *client.Client) time.Duration {
	t.Helper()
	before := c.Time()
	r.Do(c.Run(t.Context(), func() bool { return c.Time() > before }))
	return c.Time() - before
}

func pauseBeforeLogin(t *testing.T, r *clienttest.Rig) {
	c := r.Offline(client.Options{})
	runOnce(t, r, c)
	c.Idle(time.Minute)
	r.Do(c.Connect(t.Context(), clienttest.Login("Wren")))
	runOnce(t, r, c)
	if c.State() != client.Connecting {
		t.Errorf("the client is %s", c.State())
	}
}

func pauseBeforeWalk(t *testing.T, r *clienttest.Rig) {
	c := r.Offline(client.Options{At: place(crossroads)})
	runOnce(t, r, c)
	c.Idle(time.Minute)
	walk := must(c.WalkTo(place(roadSouth).Position, client.WalkOptions{}))
	runOnce(t, r, c)
	r.Await("the walk's end", walk.Done)
	if walk.Outcome() != client.Arrived {
		t.Errorf("the walk ended %s", walk.Outcome())
	}
}

func stepsByHand(t *testing.T, r *clienttest.Rig) {
	c := r.Offline(client.Options{})
	runOnce(t, r, c)
	c.Idle(time.Hour)
	r.Do(c.Step(40 * time.Minute))
	if rest := runOnce(t, r, c); rest.Round(10*time.Minute) != 20*time.Minute {
		t.Errorf("of an hour, Step took 40 minutes and Run %v", rest)
	}
}

func ordersAfterTeleport(t *testing.T, r *clienttest.Rig) {
	c, log := r.Offline(client.Options{}), new(model)
	c.Subscribe(log.hear(t))
	r.Do(c.Say("/tele " + crossroads))
	walk := must(c.WalkTo(place(roadSouth).Position, client.WalkOptions{}))
	r.Await("the walk's end", walk.Done)
	if walk.Outcome() != client.Arrived {
		t.Errorf("the walk ended %s", walk.Outcome())
	}
	r.Do(c.Say("/tele " + crossroads))
	r.Do(c.Connect(t.Context(), clienttest.Login("Wren")))
	r.Run(client.TickLength)
	if c.State() != client.Connecting {
		t.Errorf("the client went through %v", log.states)
	}
}

func closing(t *testing.T, r *clienttest.Rig) {
	c := r.Offline(client.Options{})
	var refusal error
	c.Subscribe(func(client.Event) { refusal = c.Close() })
	walk := must(c.WalkTo(place(roadSouth).Position, client.WalkOptions{}))
	r.Do(c.Close())
	if walk.Outcome() != client.Interrupted || refusal == nil || !strings.Contains(refusal.Error(), "closed") {
		t.Errorf("closing left a walk %q, and from an event gave %v", walk.Outcome(), refusal)
	}
}

// A server may send a new character elsewhere at any moment between its creation and its first steps.
func teleportAfterLogin(t *testing.T, r *clienttest.Rig) {
	to := place("0x99A40100 [150 40 -12]").Position
	for name, ticks := range map[string]time.Duration{"Ann": 0, "Bea": 1, "Cay": 14, "Dot": 15, "Eve": 16, "Fay": 17} {
		r.Clients = nil
		c, log := r.Offline(client.Options{}), new(model)
		c.Subscribe(log.hear(t))
		r.Do(c.Connect(t.Context(), clienttest.Login(name)))
		r.Await("the character", func() bool { _, _, found := r.Server.Find(name); return found })
		r.Run(ticks * client.TickLength)
		r.Server.Teleport(name, to)
		r.Run(3 * time.Second)
		walk := must(c.WalkTo(space.Position{Cell: to.Cell, Frame: space.Frame{Origin: to.Origin.Add([3]float32{2, 0, 0})}}, client.WalkOptions{}))
		r.Run(3 * time.Second)
		_, held, _ := r.Server.Find(name)
		if walk.Outcome() != client.Arrived || client.Distance(held, c.Player().Position) > 0.01 || !log.landblocks[0x99A4] || log.landblocks[0xA9B4] {
			t.Errorf("teleported after %d ticks, a walk ended %q at %v, and for the server at %v", ticks, walk.Outcome(), c.Player().Position, held)
		}
	}
}

func renaming(t *testing.T, r *clienttest.Rig) {
	c, log := r.Join("Wren"), new(model)
	c.Subscribe(log.hear(t))
	door := r.Find(c, practice.Door).ID
	for _, name := range []string{"Gate", practice.Door} {
		r.Server.Send("Wren", &wire.UpdateString{QualityHeader: wire.QualityHeader{Object: door}, Property: wire.StringName, Value: name})
		r.Run(client.TickLength)
		if log.objects[door].Name != name {
			t.Errorf("%s is known as %s", name, log.objects[door].Name)
		}
	}
}

func giant(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	for _, scale := range []float32{40, 0.01, float32(math.NaN())} {
		o := c.Scene().Objects.Player()
		update := &wire.UpdateObject{Object: o.ID, Weenie: o.Weenie, Model: o.Model, Physics: o.Physics}
		update.Physics.Scale = scale
		r.Server.Send("Wren", update)
		r.Run(time.Second)
		if !c.Player().Ready || !c.Player().Grounded || o.Physics.Scale != scale && scale > 0 {
			t.Errorf("at scale %v the player is %+v", scale, c.Player())
		}
	}
}

func lostLogoff(t *testing.T, r *clienttest.Rig) {
	c, login := r.Offline(client.Options{}), clienttest.Login("Wren")
	login.Reconnect = true
	r.Do(c.Connect(t.Context(), login))
	r.Await("entering", func() bool { return c.Player().Ready })
	r.Do(c.Say("/logoff"))
	r.Server.Boot("Wren", "of a restart")
	r.Run(time.Minute)
	if c.State() != client.Disconnected {
		t.Errorf("a client that was logging off is %s", c.State())
	}
}

func nowhere(t *testing.T, r *clienttest.Rig) {
	for _, cell := range []space.CellID{0xA9B40025, 0xA9B40101} {
		for _, z := range []float32{float32(math.NaN()), float32(math.Inf(1)), math.MaxFloat32} {
			at := place(crossroads)
			at.Cell, at.Origin[2] = cell, z
			for _, fly := range []bool{false, true} {
				if c, err := r.World.NewClient(client.Options{At: at, Fly: fly}); err == nil {
					t.Errorf("a client starts at %v", c.Player().Position)
					r.Do(c.Close())
				}
			}
		}
	}
	_, _, errSweep := r.World.Sweep(client.Body{}, [3]float32{1, 0, 0})
	if _, errStep := r.World.Step(client.Body{}, client.Move{}, 1); errSweep == nil || errStep == nil {
		t.Errorf("a body that was never placed gives %v and %v", errSweep, errStep)
	}
}
