package client

import (
	"errors"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/rules/vtank"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
)

// navJump is a route's jump. It turns, charges at a standstill with a key held down, and ends on landing.
type navJump vtank.Jump

func (a navJump) start(c *Client, r *Request) error {
	if controller := c.body.Controller(); controller == nil || !controller.Abilities.CanJump() {
		return notNow("the character cannot jump")
	}
	r.run(TurnTo{a.Heading}, func() {
		const settle, takeOff = 300 * time.Millisecond, 200 * time.Millisecond
		aim := walking.Intent{Forward: a.Forward, Right: a.Right, Run: !a.Walk}
		elapsed, charging := -settle, false
		r.timeOutAfter(navTimeout, errors.New("the jump did not end on the ground"))
		r.drive = func(dt time.Duration) (in player.Input) {
			elapsed += dt
			switch {
			case elapsed < 0:
			case !charging || elapsed < 2*TickLength: // a jump is only aimed if it began with no other key
				in.Jump, charging = true, true
			case elapsed < a.Charge:
				in.Intent = aim
				in.Jump = true
			case elapsed < max(a.Charge, 2*TickLength)+takeOff:
				in.Intent = aim
			case c.body.Grounded():
				r.complete()
			}
			return in
		}
	})
	return nil
}
