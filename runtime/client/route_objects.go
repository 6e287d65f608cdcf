package client

import (
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/follow"
)

// doorAttempts counts how often a walk has used one door. Somebody may have shut it again.
type doorAttempts struct {
	door  wire.ObjectID
	count int
}

func isSolid(o *entity.Object) bool { return o.Physics.State&wire.StateEthereal == 0 }

// closedDoorAt returns the door that a body meets with its next stride towards a place, or nil.
func (c *Client) closedDoorAt(at, towards space.Position) *entity.Object {
	return c.objectAhead(at, towards, (*entity.Object).IsDoor)
}

// solidObjectAt is closedDoorAt for anything that the server has put there.
func (c *Client) solidObjectAt(at, towards space.Position) *entity.Object {
	return c.objectAhead(at, towards, func(*entity.Object) bool { return true })
}

func (c *Client) objectAhead(at, towards space.Position, isWanted func(*entity.Object) bool) *entity.Object {
	const stride = 0.4
	way := physics.Toward(at, towards)
	way[2] = 0
	body := c.body.Controller().Body()
	body.Position = at
	if length := way.Len(); length > 0 {
		body.Origin = at.Origin.Add(way.Mul(stride / length))
	}
	for _, t := range c.objects.inOrder {
		if o := t.source; isSolid(o) && isWanted(o) && o.Touches(body) {
			return o
		}
	}
	return nil
}

func obstacleOf(o *entity.Object) navmesh.Obstacle {
	const thinnest, widest, lowest = 0.5, 4, 2
	at := o.Position()
	return navmesh.Obstacle{
		At: navmesh.PointOf(at), Bottom: float64(at.Origin[2]),
		Radius: float64(min(max(o.Radius(), thinnest), widest)), Height: float64(max(o.Height(), lowest)),
	}
}

// open uses a door, and plans a way round if it stays shut.
func (n *navigator) open(door *entity.Object) {
	const mostUses = 3
	if n.doors.door != door.ID {
		n.doors = doorAttempts{door: door.ID}
	}
	n.doors.count++
	goRound := func(why error) {
		n.avoid = append(n.avoid, obstacleOf(door))
		n.giveUpRoute(why)
	}
	if n.doors.count > mostUses {
		goRound(fmt.Errorf("%s does not stay open", nameOf(&door.Weenie)))
		return
	}
	n.r.try(openDoor{door}, func(refusal error) {
		n.follower.CheckAgain()
		if refusal != nil {
			goRound(refusal)
		}
	})
}

// openDoor is the step of a walk that uses a door and waits until it can be passed.
type openDoor struct{ door *entity.Object }

func (a openDoor) start(c *Client, r *Request) error {
	const swingTime = 2 * time.Second
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	name := nameOf(&a.door.Weenie)
	deadline := c.gameTime + answerTime
	var refusal error
	r.quiet = true
	r.onStep = func() {
		switch _, gone := c.findObject(a.door.ID); {
		case gone != nil || !isSolid(a.door):
			c.movement.stopSteering()
			r.complete()
		case refusal != nil:
			r.refuse(fmt.Errorf("%s does not open: %w", name, refusal))
		case c.gameTime > deadline:
			r.refuse(fmt.Errorf("%s does not open; it may be locked", name))
		}
	}
	c.movement.halt()
	r.sendUse(&wire.Use{Object: a.door.ID}, func(said error) { refusal, deadline = said, c.gameTime+swingTime })
	return nil
}

// avoidPortals plans anew if the route touches a portal, which would take the player away. One at the goal is meant.
func (n *navigator) avoidPortals(self *follow.Self) {
	const every, bodyRadius, widest = time.Second / 2, 0.5, 1.2
	c := n.r.c
	if !n.following || c.gameTime < n.portalsDue {
		return
	}
	n.portalsDue = c.gameTime + every
	for _, t := range c.objects.inOrder {
		if !t.source.IsPortal() {
			continue
		}
		at, obstacle := t.source.Position(), obstacleOf(t.source)
		obstacle.Radius = min(obstacle.Radius, widest)
		reach := float32(obstacle.Radius) + bodyRadius
		isAtAnEnd := Distance(at, n.goal()) <= 2*reach || Distance(at, self.Position) <= reach
		if !isAtAnEnd && !slices.Contains(n.avoid, obstacle) && n.follower.Passes(self.Position, at, reach) {
			n.avoid, n.following = append(n.avoid, obstacle), false
			n.lastFailure = fmt.Errorf("%s is in the way", nameOf(&t.source.Weenie))
			n.stopPlanning()
		}
	}
}
