package client_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

const (
	theCrossroads = "0xA9B40025 [96 96 48]"
	innBedroom    = "0xA9B40116 [85.8 107.2 51.3]"
	innCellar     = "0xA9B40104 [80 109.5 45.1]"
	behindTheInn  = "0xA9B40015 [70 109 48]"
)

func TestFindingTheWay(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *clienttest.Rig){
		"up and down the inn at any frame rate": walksThroughTheInn, "no way": hasNoWay, "a roof": jumpsOntoARoof,
		"a door": opensADoor, "a locked door": meetsALockedDoor, "creatures": goesRoundCreatures,
		"a goal that moves": followsAVillager, "a use and an attack round a house": approachesRoundAHouse,
	} {
		t.Run(name, func(t *testing.T) { play(t, clienttest.New(t, dir)) })
	}
}

func wantWalk(t *testing.T, r *clienttest.Rig, c *client.Client, to string, o client.WalkOptions, want client.Outcome) error {
	t.Helper()
	goal := place(to).Position
	walk := c.Do(client.WalkTo{To: goal, WalkOptions: o})
	r.Await("the walk's end", walk.Done)
	if walk.Outcome() != want {
		t.Fatalf("a walk to %s ended %s (%v) at %v", to, walk.Outcome(), walk.Err(), c.Player().Position)
	}
	if want == client.Arrived && o.Follow == 0 && client.Distance(c.Player().Position, goal) > 1 {
		t.Fatalf("a walk to %s arrived at %v", to, c.Player().Position)
	}
	return walk.Err()
}

func walksThroughTheInn(t *testing.T, r *clienttest.Rig) {
	for _, pace := range []struct {
		frame time.Duration
		skill int
	}{{time.Second / 144, 200}, {time.Second / 30, 800}, {time.Second / 30, 0}, {time.Second / 8, 200}} {
		c := r.Offline(client.Options{At: place(behindTheInn), RunSkill: &pace.skill})
		for _, to := range []string{innBedroom, innCellar, behindTheInn} {
			walk, hadRoute := c.Do(client.WalkTo{To: place(to).Position}), false
			for !walk.Done() {
				r.Do(c.Step(pace.frame))
				_, following := c.Route()
				hadRoute = hadRoute || following
			}
			if !walk.OK() || client.Distance(c.Player().Position, place(to).Position) > 1 {
				t.Fatalf("with %+v, a walk to %s ended %s (%v) at %v", pace, to, walk.Outcome(), walk.Err(), c.Player().Position)
			}
			if _, following := c.Route(); following || !hadRoute {
				t.Errorf("there was a route during the walk: %v, and after it: %v", hadRoute, following)
			}
		}
	}
}

func hasNoWay(t *testing.T, r *clienttest.Rig) {
	c := r.Offline(client.Options{At: place(theCrossroads)})
	start := c.Player().Position
	if err := wantWalk(t, r, c, "0x99A40100 [151 40 -12]", client.WalkOptions{}, client.Blocked); !errors.Is(err, client.ErrNoWay) {
		t.Errorf("the reason is %v", err)
	}
	if gone := client.Distance(start, c.Player().Position); gone > 0.01 {
		t.Errorf("the player went %v m all the same", gone)
	}
	_ = wantWalk(t, r, c, behindTheInn, client.WalkOptions{}, client.Arrived)
	_ = wantWalk(t, r, c, "0xA9B40025 [96 109 48]", client.WalkOptions{Straight: true}, client.Blocked)
}

func jumpsOntoARoof(t *testing.T, r *clienttest.Rig) {
	const roof = "0xA9B4001C [78.5 82.1 70]" // its height only says which floor is meant
	c := r.Offline(client.Options{At: place(theCrossroads), JumpSkill: new(900)})
	_ = wantWalk(t, r, c, roof, client.WalkOptions{NoJumps: true}, client.Blocked)
	walk := c.Do(client.WalkTo{To: place(roof).Position})
	r.Await("the walk's end", walk.Done)
	if at := c.Player().Position; !walk.OK() || at.Origin[2] < 50 {
		t.Fatalf("a walk onto a roof ended %s (%v) at %v", walk.Outcome(), walk.Err(), at)
	}
	_ = wantWalk(t, r, c, theCrossroads, client.WalkOptions{}, client.Arrived)
}

func opensADoor(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	r.Run(time.Second)
	if r.Find(c, practice.Door).Open {
		t.Fatal("the door is open already")
	}
	_ = wantWalk(t, r, c, innBedroom, client.WalkOptions{}, client.Arrived)
	shutter := r.Join("Bram")
	shutter.Do(client.Use{Object: r.Find(c, practice.Door).ID})
	r.Await("the door's closing", func() bool { return !r.Find(c, practice.Door).Open })
	_ = wantWalk(t, r, c, theCrossroads, client.WalkOptions{}, client.Arrived)
}

func meetsALockedDoor(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	r.Server.Lock(practice.Door)
	err := wantWalk(t, r, c, innBedroom, client.WalkOptions{}, client.Blocked)
	if !strings.Contains(err.Error(), practice.Door+" does not open") {
		t.Errorf("the reason is %q", err)
	}
}

func goesRoundCreatures(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	for i := range 5 {
		at := place("0xA9B40024 [94.4 85 48]").Position
		at.Origin[0] += 0.8 * float32(i)
		r.Server.AddWolf("Sleeping Wolf", at)
	}
	r.Run(time.Second)
	began := c.Time()
	_ = wantWalk(t, r, c, "0xA9B40024 [96 76 48]", client.WalkOptions{}, client.Arrived)
	if took := c.Time() - began; took > 12*time.Second {
		t.Errorf("getting past a row of wolves took %v", took)
	}
}

func followsAVillager(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	r.Travel(c, behindTheInn)
	lamplighter := r.Find(c, practice.Lamplighter)
	_ = wantWalk(t, r, c, lamplighter.Position.String(), client.WalkOptions{Follow: lamplighter.ID, Walk: true}, client.Arrived)
	now := r.Find(c, practice.Lamplighter).Position
	if gone, gap := client.Distance(lamplighter.Position, now), client.Distance(c.Player().Position, now); gone < 3 || gap > 3 {
		t.Errorf("the lamplighter went %v m, and the walk ended %v m from him", gone, gap)
	}
	if walk := c.Do(client.WalkTo{To: now, WalkOptions: client.WalkOptions{Follow: 0x12345}}); !errors.Is(walk.Err(), client.ErrNoObject) {
		t.Errorf("following nothing gives %v", walk.Err())
	}
}

func approachesRoundAHouse(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	r.Travel(c, "0xA9B4001D [74.5 106 48]")
	use := c.Do(client.Use{Object: r.Find(c, practice.Lifestone).ID})
	r.Await("the use's end", use.Done)
	if !use.OK() {
		t.Errorf("using the lifestone from behind the inn ended %s: %v", use.Outcome(), use.Err())
	}
	r.Travel(c, "0xA9B40025 [92 106 48]")
	wolf := r.Server.AddWolf("Lone Wolf", place("0xA9B40104 [81 109.5 45.1]").Position)
	r.Run(time.Second)
	attack := c.Do(client.Attack{Object: wolf, Height: wire.AttackMedium, Power: 1})
	r.Await("the attack's end", attack.Done)
	if !attack.OK() {
		t.Errorf("attacking a wolf in the cellar ended %s at %v: %v", attack.Outcome(), c.Player().Position, attack.Err())
	}
}

func TestACacheWithoutRoutesWalksStraight(t *testing.T) {
	dir := t.TempDir()
	must(bake.Run(t.Context(), bake.Options{Dats: worldtest.Village(t).Save(t), Cache: dir, NoRoutes: true}))
	r := clienttest.New(t, dir)
	c := r.Offline(client.Options{At: place(theCrossroads)})
	_ = wantWalk(t, r, c, "0xA9B40022 [97 30 48]", client.WalkOptions{}, client.Arrived)
	_ = wantWalk(t, r, c, innCellar, client.WalkOptions{}, client.Blocked)
	here := c.Player().Position
	if _, err := r.World.FindRoute(t.Context(), here, here, client.RouteOptions{}); !errors.Is(err, client.ErrNoRoutes) {
		t.Errorf("a plan gives %v", err)
	}
}
