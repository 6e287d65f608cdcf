package client_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

const inTheDungeon = "0x99A40101 [158 40 -12]"

func TestJourneys(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *clienttest.Rig){
		"portals are learnt and kept": learnsPortals, "a file": loadsPortals, "a recall": recallsHome,
		"a walk keeps out of a portal": keepsOutOfPortals, "a command by a portal teaches nothing": learnsNothingFromCommands,
	} {
		t.Run(name, func(t *testing.T) { play(t, clienttest.New(t, dir)) })
	}
}

func wantJourney(t *testing.T, r *clienttest.Rig, c *client.Client, to string, want client.Outcome) error {
	t.Helper()
	journey := c.Do(client.TravelTo{To: place(to).Position})
	r.Await("the journey's end", journey.Done)
	if at := c.Player().Position; journey.Outcome() != want || want == client.Arrived && client.Distance(at, place(to).Position) > 1 {
		t.Fatalf("a journey to %s ended %s (%v) at %v", to, journey.Outcome(), journey.Err(), at)
	}
	return journey.Err()
}

func takePortal(r *clienttest.Rig, c *client.Client, name string) {
	c.Do(client.Use{Object: r.Find(c, name).ID})
	r.Await("portal space", func() bool { return !c.Player().Ready })
	r.Await("the arrival", func() bool { return c.Player().Ready })
	r.Run(time.Second)
}

func destinationOf(c *client.Client, name string) (known, seen bool) {
	i := slices.IndexFunc(c.Portals(), func(p client.Portal) bool { return p.Name == name })
	return i >= 0 && c.Portals()[i].To != nil, i >= 0
}

func learnsPortals(t *testing.T, r *clienttest.Rig) {
	r.Options.PortalFolder = t.TempDir()
	wren := r.Join("Wren")
	r.Run(time.Second)
	if known, seen := destinationOf(wren, practice.DungeonPortal); known || !seen {
		t.Errorf("on sight, the portal is seen: %v, and its destination known: %v", seen, known)
	}
	if err := wantJourney(t, r, wren, inTheDungeon, client.Blocked); !errors.Is(err, client.ErrNoWay) {
		t.Errorf("with no portal known, the reason is %v", err)
	}
	takePortal(r, wren, practice.DungeonPortal)
	takePortal(r, wren, practice.VillagePortal)
	_ = wantJourney(t, r, wren, inTheDungeon, client.Arrived)
	_ = wantJourney(t, r, wren, innCellar, client.Arrived)

	r.Await("the saving", func() bool {
		time.Sleep(time.Millisecond)
		text, _ := os.ReadFile(filepath.Join(r.Options.PortalFolder, "server-127.0.0.1_9000.toml"))
		return strings.Count(string(text), "to = ") == 2
	})
	bram := r.Join("Bram")
	show := bram.Do(client.ShowWay{To: place(inTheDungeon).Position})
	r.Await("the way", show.Done)
	if way, _ := bram.Way(); len(way.Stages) != 2 || way.Stages[0].Then != practice.DungeonPortal || way.Length < 10 {
		t.Errorf("another client is shown %+v (%v)", way, show.Err())
	}
	r.Do(bram.Say("/go " + inTheDungeon))
	r.Await("the dungeon", func() bool { return client.Distance(bram.Player().Position, place(inTheDungeon).Position) < 1 })
}

func loadsPortals(t *testing.T, r *clienttest.Rig) {
	path := filepath.Join(t.TempDir(), "portals.toml")
	r.Do(os.WriteFile(path, []byte(`
[[portal]] # nearer, but not there
name = "Portal of Rumour"
at = "0xA9B40025 [96 97 48]"
to = "99A4"

[[portal]]
name = "portal to the dungeon"
at = "0xA9B40025"
to = "99A4"
`), 0o666))
	c := r.Join("Wren")
	r.Do(c.LoadPortals(path))
	r.Do(os.WriteFile(path, nil, 0o666))
	if err := c.LoadPortals(path); err == nil {
		t.Error("an empty file is taken without a word")
	}
	_ = wantJourney(t, r, c, inTheDungeon, client.Arrived)
}

func recallsHome(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	use := c.Do(client.Use{Object: r.Find(c, practice.Lifestone).ID})
	r.Await("the lifestone", use.Done)
	r.Travel(c, "dungeon")
	journey := c.Do(client.TravelTo{To: place(theCrossroads).Position, TravelOptions: client.TravelOptions{NoRecalls: true}})
	r.Await("the journey's end", journey.Done)
	if !errors.Is(journey.Err(), client.ErrNoWay) {
		t.Errorf("without recalls the journey ended %s: %v", journey.Outcome(), journey.Err())
	}

	journey = c.Do(client.TravelTo{To: place(theCrossroads).Position})
	r.Run(time.Second)
	c.Do(client.Stop{})
	if journey.Outcome() != client.Interrupted {
		t.Errorf("stopping during the recall ended the journey %q", journey.Outcome())
	}
	r.Run(30 * time.Second)
	r.Travel(c, "dungeon")
	_ = wantJourney(t, r, c, theCrossroads, client.Arrived)
}

func keepsOutOfPortals(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	r.Travel(c, "0xA9B40025 [100 101 48]")
	portal := r.Find(c, practice.DungeonPortal).Position
	walk, nearest := c.Do(client.WalkTo{To: place("0xA9B40025 [100 112 48]").Position}), float32(99)
	r.Await("the walk's end", func() bool {
		nearest = min(nearest, client.Distance(c.Player().Position, portal))
		return walk.Done()
	})
	if !walk.OK() || nearest < 1 {
		t.Errorf("the walk ended %s (%v), and came within %v m of the portal", walk.Outcome(), walk.Err(), nearest)
	}
}

func learnsNothingFromCommands(t *testing.T, r *clienttest.Rig) {
	c := r.Join("Wren")
	r.Travel(c, "0xA9B40025 [100 104 48]")
	r.Run(10 * time.Second)
	r.Travel(c, "wolf")
	if known, _ := destinationOf(c, practice.DungeonPortal); known {
		t.Errorf("the client believes %+v", c.Portals())
	}
}
