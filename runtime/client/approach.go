package client

import (
	"errors"

	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// approach is the step of a sequence that brings the player near an object, for a server that only takes it the last
// part of the way, and only in a straight line.
type approach struct {
	object *entity.Object
	within float32
}

func (a approach) start(c *Client, r *Request) error {
	r.timeOutAfter(walkTime(Distance(c.body.Position(), a.object.Position())), errors.New("it took too long to get there"))
	r.onStep = func() {
		if _, err := c.findObject(a.object.ID); err != nil {
			r.refuse(err)
		}
	}
	if !c.canNavigate() {
		r.steer(approachOrder(a.within), a.object.Position, r.complete)
		return nil
	}
	r.navigate(&navigator{
		goal: a.object.Position, within: a.within, extendsTimeout: true, arrived: r.complete,
		isNear: a.watchForClearWay(c),
		failed: func(why error) {
			if c.isInUseRange(a.object) {
				r.complete() // a lever may be behind bars
			} else {
				r.end(Blocked, why)
			}
		},
	})
	r.navigator.endWithin, r.navigator.follower.StopShort = a.object.Radius()+usualUseRadius+1, a.object.Radius()+1
	return nil
}

// watchForClearWay returns hasClearWayTo for every step, which asks the physics only a few times a second.
func (a approach) watchForClearWay(c *Client) func() bool {
	const every = 4 * TickLength
	askedAt := c.gameTime - every
	return func() bool {
		if c.gameTime-askedAt < every {
			return false
		}
		askedAt = c.gameTime
		return c.hasClearWayTo(a.object)
	}
}

// needsApproach reports whether a server's straight walk would not bring the player to an object from where it is.
func (c *Client) needsApproach(o *entity.Object, farthest float32) bool {
	return Distance(c.body.Position(), o.Position()) > farthest || c.canNavigate() && !c.hasClearWayTo(o)
}

// hasClearWayTo reports whether a straight walk would end with the object in reach. Creatures do not count, since they
// move.
func (c *Client) hasClearWayTo(o *entity.Object) bool {
	const touching = 0.3
	body, self := c.body.Controller().Body(), c.table.Player()
	if self == nil || body.GroundState != physics.Grounded {
		return true
	}
	body.Collider = body.Collider.IgnoringCreatures()
	end, _ := physics.TryWalk(c.body.Solids(), body, o.Position())
	gap := gapBetween(self, end.Position, o)
	// What stops the walk must be the object, or what it lies on. With a long reach it could be a wall.
	return gap <= usualUseRadius+touching && (!o.IsCreature() || gap <= touching)
}
