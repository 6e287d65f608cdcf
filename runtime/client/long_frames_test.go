package client_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestOrdersEndInLongFrames(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for _, milliseconds := range [][]time.Duration{{250}, {410}, {700}, {1300}, {1750}, {1990}, {1990, 20}, {600, 10, 1500}, {2500, 900}} {
		t.Run(fmt.Sprintf("%d", milliseconds), func(t *testing.T) {
			r := clienttest.New(t, dir)
			c := r.Offline(client.Options{At: place("0xA9B40022 [97 30 48] 1 0 0 0")})
			finish := func(action client.Action) {
				t.Helper()
				request := c.Do(action)
				for frame := 0; frame < 200 && !request.Done(); frame++ {
					r.Do(c.Step(milliseconds[frame%len(milliseconds)] * time.Millisecond))
				}
				if request.Outcome() != client.Arrived {
					t.Errorf("%+v ended %q: %v", action, request.Outcome(), request.Err())
				}
			}
			for _, heading := range []float64{179, 90, 271, 275} {
				finish(client.TurnTo{Heading: heading})
				if now := c.Player().Position.Heading(); math.Abs(math.Remainder(now-heading, 360)) > 2 {
					t.Errorf("a turn to %v ended at %v", heading, now)
				}
			}
			finish(client.WalkTo{To: place("0xA9B40022 [99 41 48]").Position})
			finish(client.WalkTo{To: place("0xA9B40022 [97 30 48]").Position, WalkOptions: client.WalkOptions{Straight: true}})
		})
	}
}
