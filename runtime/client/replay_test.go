package client_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func replaying(t *testing.T, r *clienttest.Rig) {
	live, lived, path := r.Offline(client.Options{}), new(model), filepath.Join(t.TempDir(), "wren.pcap")
	live.Subscribe(lived.hear(t))
	r.Do(live.Record(path))
	r.Do(live.Connect(t.Context(), clienttest.Login("Wren")))
	r.Await("entering", func() bool { return live.Player().Ready })
	r.Do(live.Use(r.Find(live, practice.Door).ID))
	r.Run(6 * time.Second)
	r.Do(live.Say("hello"))
	r.Run(time.Second)
	then, stood, lines := live.Time(), live.Player().Position, slices.Clone(lived.lines)
	r.Do(live.Close())

	r.Clients = nil
	c, seen := r.Offline(client.Options{}), new(model)
	c.Subscribe(seen.hear(t))
	length := must(c.Replay(path, client.ReplayOptions{Warn: func(err error) { t.Error(err) }}))
	r.Run(then)
	if client.Distance(stood, c.Player().Position) > 0.1 || !slices.Equal(seen.lines, lines) || !r.Find(c, practice.Door).Open || length < then {
		t.Errorf("%v into a replay of %v, the player is at %v, not %v, and has heard %q", then, length, c.Player().Position, stood, seen.lines)
	}
	r.Do(c.Say("/seek 2s"))
	r.Do(c.Say("/pause"))
	r.Run(time.Minute)
	if r.Find(c, practice.Door).Open || len(seen.objects) != len(c.Objects()) {
		t.Errorf("after going back there are %+v", c.Objects())
	}
	if !errors.Is(c.Jump(1), client.ErrNotNow) || !errors.Is(c.Say("hello"), client.ErrNotNow) || c.Say("/speed 0") == nil || c.Say("/seek soon") == nil {
		t.Error("a replay took an action, or a bad command")
	}
	r.Do(c.Say("/pause"))
	r.Do(c.Say("/speed 8"))
	r.Run(length/8 + time.Second)
	if c.State() != client.Disconnected || len(seen.objects) > 0 {
		t.Errorf("the replay ended %s with %v", c.State(), seen.objects)
	}
}
