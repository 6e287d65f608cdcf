package client

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/follow"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// Controls is the movement keys, and the action that holds them down. It ends at once, and keeps the body until the
// next order or anything that would interrupt a walk. With no key down it ends a walk or a turn, and always succeeds.
type Controls struct {
	Forward int  `api:",option" help:"-1, 0 or 1, as are the next two"`
	Right   int  `api:",option"`
	Turn    int  `api:",option" help:"clockwise"`
	Walk    bool `api:",option" help:"instead of running"`
	Jump    bool `api:",option" help:"charges a jump until it is let go; in flight, rises"`
	Sink    bool `api:",option" help:"in flight"`
}

// Move is Do for Controls.
func (c *Client) Move(controls Controls) error {
	if c.closed && controls == (Controls{}) {
		return nil
	}
	return c.do(controls)
}

func (a Controls) start(c *Client, r *Request) error {
	if a == (Controls{Walk: a.Walk}) {
		if order := c.Order(); order != nil && order.drive != nil {
			order.interrupt(errors.New("the player was stopped"))
		}
		r.complete()
		return nil
	}
	if err := c.requireReady(); err != nil {
		return err
	}
	axis := func(n int) float64 { return float64(cmp.Compare(n, 0)) }
	in := player.Input{Intent: walking.Intent{Forward: axis(a.Forward), Right: axis(a.Right), Turn: axis(a.Turn), Run: !a.Walk, Jump: a.Jump}}
	if a.Jump {
		in.Rise++
	}
	if a.Sink {
		in.Rise--
	}
	r.takeBody()
	r.drive, r.keepsBody = func(time.Duration) player.Input { return in }, true
	r.complete()
	return nil
}

// Stop ends whatever order has the body: a walk, held keys, a use or an attack.
type Stop struct{}

func (Stop) start(c *Client, r *Request) error {
	c.interruptOrder(errors.New("the player was stopped"))
	if c.isReady() {
		c.movement.stopSteering()
	}
	r.complete()
	return nil
}

// Jump charges a jump for as many seconds as its power, and then leaps the way that the player is going. It ends when
// the player leaves the ground. A walk goes on through it.
type Jump struct {
	Power float64 `api:",optional" help:"from 0 to 1"`
}

// Jump is Do for Jump.
func (c *Client) Jump(power float64) error { return c.do(Jump{power}) }

func (a Jump) start(c *Client, r *Request) error {
	if !(a.Power >= 0 && a.Power <= 1) {
		return invalid("a jump needs a power from 0 to 1, not %v", a.Power)
	}
	if err := c.requireReady(); err != nil {
		return err
	}
	controller, m := c.body.Controller(), &c.movement
	switch {
	case controller == nil:
		return notNow("the player has no ground to jump from")
	case !controller.Abilities.CanJump():
		return notNow("the character carries too much to jump")
	}
	if order := c.Order(); order != nil && order.drive == nil {
		order.interrupt(errors.New("the player jumped"))
	}
	if m.jump != nil {
		m.jump.interrupt(errors.New("a later jump took its place"))
	}
	m.jump, m.charging = r, max(1, time.Duration(a.Power*float64(time.Second)))
	r.quiet = true
	r.onEnd = func() { m.jump, m.charging = nil, 0 }
	stepsSinceRelease := 0
	r.onStep = func() {
		if m.charging > 0 {
			return
		}
		stepsSinceRelease++
		if stepsSinceRelease > 1 && !c.body.Grounded() {
			r.refuse(errors.New("the player was not on the ground"))
		}
	}
	r.timeOutAfter(m.charging+time.Second, errors.New("the player could not jump"))
	return nil
}

// TurnTo turns the player to a heading.
type TurnTo struct {
	Heading float64 `help:"degrees clockwise from north"`
}

// TurnTo is Do for TurnTo. It returns no request if that is refused at once.
func (c *Client) TurnTo(heading float64) (*Request, error) {
	return unlessRefused(c.Do(TurnTo{heading}))
}

func unlessRefused(r *Request) (*Request, error) {
	if err := r.refusal(); err != nil {
		return nil, err
	}
	return r, nil
}

func (a TurnTo) start(c *Client, r *Request) error {
	if !exact.Finite(a.Heading) {
		return invalid("%v is not a heading; give degrees clockwise from north", a.Heading)
	}
	if err := c.requireReady(); err != nil {
		return err
	}
	r.timeOutAfter(10*time.Second, errors.New("the turn took too long"))
	r.steer(steer.Order{Kind: steer.TurnToHeading, Heading: a.Heading}, c.body.Position, func() { r.end(Arrived, nil) })
	return nil
}

// WalkOptions adjusts WalkTo. The zero value works.
type WalkOptions struct {
	Within   float32       `api:",option" help:"metres; by default 0.5, or 1.5 from the side of an object that is followed"`
	Timeout  time.Duration `api:",option" help:"by default 30, and 1 more for each metre of the way"`
	Walk     bool          `api:",option" help:"instead of running"`
	NoJumps  bool          `api:",option" help:"keep to ways without drops and jumps"`
	Straight bool          `api:",option" help:"head straight there, and find no way round"`
	Follow   wire.ObjectID `api:",option" help:"an object that is the goal from then on, wherever it moves"`
}

// WalkTo goes to a point by the baked routes. It opens doors, steers round creatures and plans anew when it is stuck. If
// there is no way it is Blocked at once, with ErrNoWay. The point's height only says which floor is meant. In a cache
// without routes it heads straight there, sliding along what it meets.
type WalkTo struct {
	To space.Position
	WalkOptions
}

// WalkTo is Do for WalkTo. It returns no request if that is refused at once.
func (c *Client) WalkTo(to space.Position, o WalkOptions) (*Request, error) {
	return unlessRefused(c.Do(WalkTo{to, o}))
}

// WalkEnded tells how a WalkTo ended.
type WalkEnded struct {
	To      space.Position
	Outcome Outcome `help:"arrived, blocked, timed_out or interrupted"`
}

// EventName implements Event.
func (WalkEnded) EventName() string { return "walk_ended" }

func (a WalkTo) start(c *Client, r *Request) error {
	away := Distance(c.body.Position(), a.To)
	switch {
	case a.To.Cell == 0 || !(away <= farthestWalk):
		return invalid("%v is not a place to walk to; give a cell and finite coordinates", a.To)
	case !(a.Within >= 0 && a.Within <= farthestWalk) || a.Timeout < 0:
		return invalid("a walk needs a distance and a timeout of 0 or more, not %v and %v", a.Within, a.Timeout)
	}
	if err := c.requireReady(); err != nil {
		return err
	}
	goal, err := a.goal(c, r)
	if err != nil {
		return err
	}
	within := cmp.Or(a.Within, 0.5)
	if a.Follow != 0 { // its middle cannot be reached
		within = cmp.Or(a.Within, c.table.Get(a.Follow).Radius()+1.5)
	}
	r.timeOutAfter(cmp.Or(a.Timeout, walkTime(Distance(c.body.Position(), goal()))), errors.New("the walk took too long"))
	r.onEnd = func() { c.emit(WalkEnded{goal(), r.outcome}) }
	if a.Straight || !c.canNavigate() {
		a.goStraight(r, goal, within)
		return nil
	}
	r.navigate(&navigator{
		goal: goal, within: within, noJumps: a.NoJumps, extendsTimeout: a.Timeout == 0, follower: follow.Follower{Walk: a.Walk},
		arrived: func() { r.end(Arrived, nil) },
		failed:  func(why error) { r.end(Blocked, why) },
	})
	return nil
}

// goal returns where to go at each moment. A walk after an object is blocked once that is gone.
func (a WalkTo) goal(c *Client, r *Request) (func() space.Position, error) {
	if a.Follow == 0 {
		return func() space.Position { return a.To }, nil
	}
	object, err := c.findObject(a.Follow)
	if err != nil {
		return nil, err
	}
	r.onStep = func() {
		if _, err := c.findObject(a.Follow); err != nil {
			r.end(Blocked, err)
		}
	}
	return object.Position, nil
}

func (a WalkTo) goStraight(r *Request, goal func() space.Position, within float32) {
	order := approachOrder(within)
	if a.Walk {
		order.Flags &^= steer.CanRun
	}
	r.steer(order, goal, func() {
		if r.c.body.IsOnAnotherFloor(goal(), within) {
			r.end(Blocked, errors.New("the goal is on another floor"))
		} else {
			r.end(Arrived, nil)
		}
	})
}

// farthestWalk is in metres, and more than lies between any two places.
const farthestWalk = 2 * space.WorldBlocks * space.BlockSize

func walkTime(metres float32) time.Duration { return time.Duration(30+metres) * time.Second }

func approachOrder(within float32) steer.Order {
	return steer.Order{Kind: steer.MoveToPosition, Flags: steer.MoveTowards | steer.CanWalk | steer.CanRun, Distance: float64(within)}
}

// steer takes the body and follows an order on the level, towards a goal that may move.
func (r *Request) steer(order steer.Order, goal func() space.Position, arrived func()) {
	var pilot steer.Pilot
	pilot.Start(order)
	r.takeBody()
	r.quiet = true // the outcome is a word that scripts expect
	r.drive = func(dt time.Duration) (in player.Input) {
		self, target := steer.Subject{Position: r.c.body.Position()}, steer.Subject{Position: goal()}
		target.Origin[2] = self.Origin[2]
		control := pilot.Step(self, &target, 0, dt.Seconds())
		in.Run = true
		switch control.Status {
		case steer.Steering:
			in.Forward, in.Turn, in.Run = control.Forward, control.Turn, control.Run
		case steer.Arrived:
			arrived()
		default:
			r.end(Blocked, errors.New("the way is blocked"))
		}
		return in
	}
}

func movementAPI() []Entry {
	return []Entry{
		event("A walk has ended.", func(e WalkEnded) string { return fmt.Sprintf("%s, going to %s", e.Outcome, positionText(e.To)) }),
		action("walk_to", "Finds a way to a place and runs there, through doors and round creatures.", WalkTo{}, RateMove).returnsOutcome(),
		action("turn_to", "Turns to a heading.", TurnTo{}, RateMove).returnsOutcome(),
		action("move", "Holds keys down until the next order. With none it ends a walk or a turn.", Controls{}, RateMove).returnsAtOnce(),
		action("stop_order", "Ends whatever the body is doing: a walk, held keys, a use or an attack.", Stop{}, RateMove),
		action("jump", "Charges a jump for as many seconds as its power, and ends on leaving the ground.", Jump{0.5}, RateRequest).returnsAtOnce(),
	}
}
