package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/vtank"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

const (
	// farthestPoint, in metres, keeps a route for another place from leading the character across the world.
	farthestPoint = 1000
	pointRadius   = 1
	// navTimeout is how long a waypoint waits for what it needs: its object to come into sight, or a teleport.
	navTimeout = 20 * time.Second
	// chatPause keeps a loop of chat from flooding.
	chatPause = 500 * time.Millisecond
)

// navFollower carries out one FollowNav. It begins at most one waypoint in a step.
type navFollower struct {
	*navProgress
	c *Client
	r *Request

	since          time.Duration // when the wait for the waypoint, or for its teleport, began
	teleported     bool          // since the waypoint began
	awaitsTeleport bool
	fizzles        int // of the waypoint's recall
}

// received gives up a walk or a use that has led into a portal.
func (f *navFollower) received(m wire.Message) {
	if _, teleports := m.(*wire.PlayerTeleport); !teleports {
		return
	}
	f.teleported = true
	if f.r.child != nil {
		f.r.child.interrupt(errTeleported)
	}
}

func (f *navFollower) step() {
	c, r := f.c, f.r
	r.timeOutAfter(answerTime, errNoAnswer) // each wait has a limit of its own
	switch order := c.Order(); {
	case c.character.isDead():
		r.interrupt(errors.New("the character died"))
		return
	case order != nil && order != r.root():
		r.interrupt(errSuperseded)
		return
	}
	r.takeBody() // a recall lets go of it
	switch {
	case !c.isReady():
		f.since = c.gameTime
	case f.route.Mode == vtank.Follow:
		f.followLeader()
	case r.child != nil || c.gameTime < f.pausedUntil:
		f.since = c.gameTime
	case f.awaitsTeleport && !f.teleported:
		f.failIfLate(errors.New("the character was not teleported"))
	case f.cursor.Index == len(f.route.Waypoints):
		c.notice("The route %s has ended.", f.name)
		r.complete()
	default:
		f.beginWaypoint()
	}
}

func (f *navFollower) beginWaypoint() {
	if f.awaitsTeleport {
		f.advance()
		return
	}
	f.teleported = false
	switch w := f.route.Waypoints[f.cursor.Index].(type) {
	case vtank.Point:
		f.walkTo(w)
	case vtank.Pause:
		f.pausedUntil = f.c.gameTime + w.Length
		f.advance()
	case vtank.Chat:
		f.enterChat(w)
	case vtank.Recall:
		f.recall(w.Spell)
	case vtank.Use:
		f.use(w.Target)
	case vtank.Jump:
		f.do(navJump(w), f.advance)
	}
}

// do calls next once an action has succeeded, or a teleport has cut it short. Any failure ends the route.
func (f *navFollower) do(a Action, next func()) {
	f.r.attempt(a, func(step *Request) {
		if step.OK() || f.teleported {
			next()
		} else {
			f.fail(step.Err())
		}
	})
}

func (f *navFollower) advance() {
	f.cursor, f.since = f.route.Next(f.cursor), f.c.gameTime
	f.awaitsTeleport, f.fizzles = false, 0
}

func (f *navFollower) awaitTeleport() { f.since, f.awaitsTeleport = f.c.gameTime, true }

func (f *navFollower) fail(why error) {
	if f.route.Mode == vtank.Follow {
		f.r.refuse(fmt.Errorf("the route %s has stopped: %s", f.file, why.Error()))
		return
	}
	f.r.refuse(fmt.Errorf("the route %s has stopped at point %d: %s", f.file, f.cursor.Index+1, why.Error()))
}

func (f *navFollower) failIfLate(why error) {
	if f.c.gameTime-f.since > navTimeout {
		f.fail(why)
	}
}

// walkTo waits for a point that is out of reach, since a teleport may be on its way.
func (f *navFollower) walkTo(point vtank.Point) {
	to, err := f.c.locatePoint(point)
	if err != nil {
		f.failIfLate(err)
		return
	}
	f.do(WalkTo{To: to, WalkOptions: WalkOptions{Within: pointRadius}}, f.advance)
}

// locatePoint finds the cell of a point. A dungeon lies among other landblocks' coordinates, so its rooms come first.
func (c *Client) locatePoint(point vtank.Point) (space.Position, error) {
	const aboveFloor = 0.5
	here := c.body.Position()
	at := point.From(here.Cell)
	if away := Distance(here, at); !(away < farthestPoint) {
		return at, fmt.Errorf("it is %.1f km away; go to where the route is", away/1000)
	}
	at.Origin[2] += aboveFloor
	found, err := c.world.Locate(at)
	if err == nil && here.Cell.Indoors() && !found.Cell.Indoors() {
		found, err = c.world.Locate(found) // it may be in another building
	}
	if err != nil {
		return at, fmt.Errorf("it is nowhere in this place (%w)", err)
	}
	found.Origin[2] -= aboveFloor
	return found, nil
}

// enterChat goes on after a line that is refused, as a person who typed it could.
func (f *navFollower) enterChat(line vtank.Chat) {
	next := func() {
		f.pausedUntil = f.c.gameTime + chatPause
		f.advance()
	}
	if command := line.DecalCommand(); command != "" && !f.c.hasAddedCommand(command[1:]) {
		next() // it was named when the route was loaded
		return
	}
	f.r.attempt(EnterLine(line), func(step *Request) {
		if !step.OK() && !f.teleported {
			f.c.notice("Point %d of %s, %.60q, has failed: %v.", f.cursor.Index+1, f.file, line.Line, step.Err())
		}
		next()
	})
}

// recall leaves the cursor where it is after a fizzle, so that the next step casts again.
func (f *navFollower) recall(spell wire.SpellID) {
	const mostFizzles = 10
	f.r.attempt(Cast{Spell: spell}, func(step *Request) {
		switch {
		case step.OK() || f.teleported:
			f.awaitTeleport()
		case step.Outcome() == Fizzled && f.fizzles < mostFizzles:
			f.fizzles++
		default:
			f.fail(step.Err())
		}
	})
}

func (f *navFollower) use(target vtank.Target) {
	object := f.c.findTarget(target)
	switch {
	case object == nil:
		f.failIfLate(fmt.Errorf("%v is not in sight", target))
	case object.Weenie.Flags&wire.DescriptionPortal == 0:
		f.do(Use{Object: object.ID}, f.advance)
	case f.c.gameTime >= f.c.arrival.began+portalPause:
		f.do(Use{Object: object.ID}, f.awaitTeleport)
	}
}

// findTarget returns nil if no such object is in sight. An id counts only with its name, since servers differ in ids.
func (c *Client) findTarget(target vtank.Target) *entity.Object {
	if o, err := c.findObject(target.ID); err == nil && (target.Name == "" || nameOf(&o.Weenie) == target.Name) {
		return o
	}
	near := c.body.Position()
	if target.Near != nil {
		near = target.Near.From(near.Cell)
	}
	var best *entity.Object
	for _, t := range c.objects.inOrder {
		o := t.source
		if target.Name == "" || nameOf(&o.Weenie) != target.Name {
			continue
		}
		if best == nil || Distance(near, o.Position()) < Distance(near, best.Position()) {
			best = o
		}
	}
	return best
}

// followLeader waits for a leader that has gone out of sight, as it does through a portal.
func (f *navFollower) followLeader() {
	const stopAt, startAt = 2, 4
	leader := f.c.findTarget(f.route.Leader)
	if leader == nil {
		f.failIfLate(fmt.Errorf("%v is not in sight", f.route.Leader))
		return
	}
	f.since = f.c.gameTime
	if f.r.child != nil || Distance(leader.Position(), f.c.body.Position()) <= startAt {
		return
	}
	f.r.attempt(WalkTo{To: leader.Position(), WalkOptions: WalkOptions{Within: stopAt, Follow: leader.ID}}, func(step *Request) {
		if step.Outcome() == Blocked && f.c.findTarget(f.route.Leader) != nil || step.Outcome() == Refused {
			f.fail(step.Err())
		}
	})
}
