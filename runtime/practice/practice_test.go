package practice_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/practice"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func baked(t *testing.T, w worldtest.World) string {
	t.Helper()
	dir := t.TempDir()
	_, err := bake.Run(t.Context(), bake.Options{Dats: w.Save(t), Cache: dir})
	must(t, err)
	return dir
}

func wantRefusal(t *testing.T, o practice.Options, text string) {
	t.Helper()
	if _, err := practice.Listen(o); err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("%+v gives %v, want %q", o, err, text)
	}
}

// The folder is no cache, so no socket would be opened even if a check failed.
func TestBadOptionsAreRefused(t *testing.T) {
	empty := t.TempDir()
	for _, address := range []string{"0.0.0.0:0", ":0", "[::]:0", "127.0.0.1", "not an address"} {
		wantRefusal(t, practice.Options{Cache: empty, Address: address}, "not a loopback address")
	}
	wantRefusal(t, practice.Options{Cache: empty, Loss: 10}, "from 0 to 1")
	wantRefusal(t, practice.Options{Cache: empty, Reorder: math.NaN()}, "from 0 to 1")
	wantRefusal(t, practice.Options{Cache: empty, Delay: -1}, "delay")
	wantRefusal(t, practice.Options{Cache: empty, Address: "localhost:0"}, "acbake")
}

func TestAClientConnectsAndIsToldOfTheEnd(t *testing.T) {
	dir := baked(t, worldtest.Village(t))
	server, err := practice.Listen(practice.Options{Cache: dir, Address: "127.0.0.1:0", Duplicate: 0.3, Delay: 5 * time.Millisecond})
	must(t, err)
	defer func() { must(t, server.Close()) }()
	wantRefusal(t, practice.Options{Cache: dir, Address: server.Addr().String()}, "another port")

	socket, err := link.UDPFor(server.Addr())
	must(t, err)
	client, err := link.Dial(socket, server.Addr(), "wren", "wren-pass")
	must(t, err)
	defer func() { must(t, client.Close()) }()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(5 * time.Millisecond) {
		messages, err := client.Step(time.Since(start))
		must(t, err)
		for _, m := range messages {
			decoded, err := wire.Decode(wire.ToClient, m.Data)
			must(t, err)
			switch decoded.(type) {
			case *wire.ServerName:
				must(t, server.Close())
			case *wire.AccountBoot:
				return
			}
		}
	}
	t.Error("the client was not booted")
}

func TestACacheWithoutCharacterTablesIsRefused(t *testing.T) {
	world := worldtest.Village(t)
	delete(world[dat.Portal], cache.CharGenID)
	wantRefusal(t, practice.Options{Cache: baked(t, world), Address: "127.0.0.1:0"}, "character creation")
}
