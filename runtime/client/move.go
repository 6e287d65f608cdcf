package client

import (
	"cmp"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// Controls is the movement keys. Each axis is -1, 0 or 1.
type Controls struct {
	Forward, Right int
	Turn           int  // clockwise
	Walk           bool // instead of running
}

// Outcome is how an Errand ended.
type Outcome string

// The outcomes.
const (
	Arrived  Outcome = "arrived"
	Blocked  Outcome = "blocked" // the player got nowhere for five seconds
	TimedOut Outcome = "timed_out"
	// Interrupted is by another order, a key in the window, a teleport, death or leaving the world.
	Interrupted Outcome = "interrupted"
)

// Errand is a walk or a turn that goes on over later steps.
type Errand struct {
	outcome Outcome
	pilot   steer.Pilot
	to      *space.Position // nil for a turn
	left    time.Duration   // until it times out
}

// Done reports whether the errand has ended. It suits Run.
func (e *Errand) Done() bool { return e.outcome != "" }

// Outcome returns "" until the errand has ended.
func (e *Errand) Outcome() Outcome { return e.outcome }

// WalkOptions adjusts WalkTo. The zero value works.
type WalkOptions struct {
	Within  float32       // metres; 0 for half a metre
	Timeout time.Duration // 0 for half a minute, and a second more for each metre
	Walk    bool          // instead of running
}

// hands is what a script has asked of the player's body.
type hands struct {
	controls Controls
	errand   *Errand
	charging time.Duration // what is left of it
}

func (c *Client) ready() bool {
	if c.state.State == Offline {
		return !c.closed
	}
	return c.state.State == Playing && c.inside.Deck == nil && c.inside.Session.Ready()
}

func (c *Client) requireReady() error {
	switch {
	case c.closed:
		return ErrClosed
	case c.ready():
		return nil
	case c.inside.Deck != nil:
		return errReplaying
	case c.state.State == Playing:
		return fmt.Errorf("%w, since the character is dead or in portal space", ErrNotNow)
	}
	return fmt.Errorf("%w, since the client is %s", ErrNotNow, c.state.State)
}

// Move holds some keys down until the next order to move, or anything that would interrupt an errand. With none it
// stops the player, which always succeeds.
func (c *Client) Move(controls Controls) error {
	if err := c.requireReady(); err != nil && controls != (Controls{}) {
		return err
	}
	c.stop()
	c.controls = controls
	return nil
}

// Jump charges a jump for as many seconds as its power, from 0 to 1, and then leaps the way that the player is going.
func (c *Client) Jump(power float64) error {
	if !(power >= 0 && power <= 1) {
		return fmt.Errorf("a jump needs a power from 0 to 1, not %v", power)
	}
	err := c.requireReady()
	if err == nil {
		c.charging = max(1, time.Duration(power*float64(time.Second)))
	}
	return err
}

// TurnTo turns the player to a heading, in degrees clockwise from north.
func (c *Client) TurnTo(heading float64) (*Errand, error) {
	const patience = 10 * time.Second
	if !exact.Finite(heading) {
		return nil, fmt.Errorf("%v is not a heading; give degrees clockwise from north", heading)
	}
	return c.begin(steer.Order{Kind: steer.TurnToHeading, Heading: heading}, nil, patience)
}

// WalkTo heads straight for a point, whose height does not matter. It slides along what it meets, but finds no way round.
func (c *Client) WalkTo(to space.Position, o WalkOptions) (*Errand, error) {
	const farthest = 2 * space.WorldBlocks * space.BlockSize
	away := Distance(c.position(), to)
	switch {
	case to.Cell == 0 || !(away <= farthest):
		return nil, fmt.Errorf("%v is not a place to walk to; give a cell and finite coordinates", to)
	case !(o.Within >= 0 && o.Within <= farthest) || o.Timeout < 0:
		return nil, fmt.Errorf("a walk needs a distance and a timeout of 0 or more, not %v and %v", o.Within, o.Timeout)
	}
	order := steer.Order{Kind: steer.MoveToPosition, Flags: steer.MoveTowards | steer.CanWalk | steer.CanRun, Distance: float64(cmp.Or(o.Within, 0.5))}
	if o.Walk {
		order.Flags &^= steer.CanRun
	}
	return c.begin(order, &to, cmp.Or(o.Timeout, time.Duration(30+away)*time.Second))
}

func (c *Client) begin(order steer.Order, to *space.Position, patience time.Duration) (*Errand, error) {
	if err := c.requireReady(); err != nil {
		return nil, err
	}
	c.stop()
	c.errand = &Errand{to: to, left: patience}
	c.errand.pilot.Start(order)
	return c.errand, nil
}

func (c *Client) stop() {
	c.controls = Controls{}
	c.finish(Interrupted)
}

func (c *Client) finish(outcome Outcome) {
	if e := c.errand; e != nil {
		e.outcome, c.errand = outcome, nil
		if e.to != nil {
			c.emit(WalkEnded{*e.to, outcome})
		}
	}
}

// input merges a person's keys with what a script has asked for.
func (c *Client) input(dt time.Duration) game.Input {
	if dt > longestStep { // the body will not move in it
		dt = 0
	}
	in := c.inside.Keys
	c.inside.Keys = game.Input{}
	if in.Forward != 0 || in.Right != 0 || in.Turn != 0 || !c.ready() {
		c.stop()
	}
	if c.charging > 0 {
		in.Jump, c.charging = true, c.charging-dt
	}
	if k := c.controls; k != (Controls{}) {
		axis := func(n int) float64 { return float64(cmp.Compare(n, 0)) }
		in.Forward, in.Right, in.Turn, in.Slow = axis(k.Forward), axis(k.Right), axis(k.Turn), k.Walk
	}
	if c.errand != nil {
		c.steer(&in, dt)
	}
	return in
}

func (c *Client) steer(in *game.Input, dt time.Duration) {
	e, self := c.errand, steer.Subject{Position: c.position()}
	target := self
	e.left -= dt
	if e.to != nil {
		target.Position, target.Origin[2] = *e.to, self.Origin[2]
	}
	switch control := e.pilot.Step(self, &target, 0, dt.Seconds()); {
	case control.Status == steer.Arrived:
		c.finish(Arrived)
	case control.Status != steer.Steering:
		c.finish(Blocked)
	case e.left < 0:
		c.finish(TimedOut)
	default:
		in.Forward, in.Turn, in.Slow = control.Forward, control.Turn, !control.Run
	}
}
