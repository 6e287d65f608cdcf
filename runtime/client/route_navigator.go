package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/runtime/internal/sim/follow"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
)

const (
	// directReach is within how many metres a straight walk is tried before anything is planned.
	directReach = 30
	// maxReplans is how often a walk plans anew without having got any farther.
	maxReplans = 4
	// replanEvery is the least time between two plans for a goal that moves.
	replanEvery = 300 * time.Millisecond
)

// navigator takes the player to a goal by the baked routes, and deals with what they do not know.
type navigator struct {
	r *Request
	// goal may move. The walk ends within some metres of it, or as soon as isNear says so, unless that is nil.
	goal    func() space.Position
	within  float32
	isNear  func() bool
	noJumps bool
	// endWithin is how far from the goal a route may end, if it cannot get there.
	endWithin float32
	// extendsTimeout gives the request the time that its first route needs.
	extendsTimeout bool
	arrived        func()
	failed         func(why error)

	follower  follow.Follower
	planning  *background[*route.Route]
	target    space.Position // the goal for which the latest route was asked
	askedAt   time.Duration
	following bool

	avoid       []navmesh.Obstacle
	lastFailure error          // why the latest route was given up
	replans     int            // since the walk last got anywhere
	stuckAt     space.Position // where the first of those replans was
	doors       doorAttempts
	portalsDue  time.Duration // when the route is next compared with the portals in sight
}

// canNavigate reports whether routes can lead the player. One that flies goes straight.
func (c *Client) canNavigate() bool { return c.world.HasRoutes() && c.body.Controller() != nil }

// navigate takes the body.
func (r *Request) navigate(n *navigator) {
	n.r, n.endWithin, n.follower.StopShort = r, n.within, n.within
	r.takeBody()
	r.navigator, r.drive = n, n.drive
	r.quiet = true // the outcome is a word that scripts expect
}

func (n *navigator) stopPlanning() {
	n.planning.stop()
	n.planning = nil
}

func (n *navigator) drive(dt time.Duration) player.Input {
	c, idle := n.r.c, player.Input{Intent: walking.Intent{Run: !n.follower.Walk}}
	controller := c.body.Controller()
	if n.r.child != nil || controller == nil {
		return idle
	}
	self := follow.Self{Body: controller.Body(), Ahead: controller.PendingPosition(), Heading: controller.PendingHeading(), Abilities: controller.Abilities}
	isSteady := self.GroundState == physics.Grounded && !n.follower.IsJumping()
	if isSteady && n.hasArrived(&self) {
		n.arrived()
		return idle
	}
	if isSteady {
		n.updateRoute(&self)
		n.avoidPortals(&self)
	}
	if !n.following || n.r.Done() {
		return idle
	}
	n.follower.ChecksAhead = c.body.Solids().HasMovables()
	intent, status := n.follower.Step(c.body.Solids(), &self, dt.Seconds())
	switch status {
	case follow.Going:
	case follow.Arrived:
		n.following = false
		if n.planning == nil && Distance(n.target, n.goal()) <= max(n.endWithin, 1)/2 {
			n.arrived()
		}
	case follow.Obstructed:
		n.getPast(&self)
	case follow.Lost:
		n.giveUpRoute(errors.New("the player keeps leaving the way"))
	}
	return player.Input{Intent: intent}
}

// hasArrived also asks that little of the route is left, since the goal may be near and yet behind a wall.
func (n *navigator) hasArrived(self *follow.Self) bool {
	const detour = 0.2
	way := physics.Toward(self.Position, n.goal())
	if !n.following || way.Vec2().Len() > n.within {
		return false
	}
	if n.isNear != nil {
		return n.isNear()
	}
	const slope = 1.5 // metres along the steepest floor for each on the level
	return n.follower.IsWithin(self.Position, slope*n.within+detour)
}

// updateRoute takes a plan that is ready, and asks for one if there is none or the goal has moved away from its end.
func (n *navigator) updateRoute(self *follow.Self) {
	if p := n.planning; p != nil {
		if p.isDone(n.r.c.now) {
			n.planning = nil
			n.startRoute(p.result, p.err)
		}
		return
	}
	c, goal := n.r.c, n.goal()
	const share, least = 0.1, 0.5
	hasMoved := Distance(n.target, goal) > max(least, share*Distance(self.Position, goal))
	if n.following && (!hasMoved || c.gameTime-n.askedAt < replanEvery) {
		return
	}
	n.target, n.askedAt = goal, c.gameTime
	if end, isClear := c.walkStraight(self.Body, goal, n.within); isClear && len(n.avoid) == 0 && n.isNear == nil {
		n.startRoute(&route.Route{Start: self.Position, Waypoints: []route.Waypoint{{Position: end}}}, nil)
		return
	}
	q := route.Query{From: self.Position, To: goal, Within: n.endWithin, Avoid: n.avoid}
	if !n.noJumps {
		q.JumpHeight = jumpHeightOf(self.Abilities)
	}
	router := c.world.router
	n.planning = inBackground(c, func(ctx context.Context) (*route.Route, error) { return router.Plan(ctx, q) })
}

// walkStraight returns where a straight walk towards a near goal ends, and whether that is within some metres of it.
func (c *Client) walkStraight(body physics.Body, goal space.Position, within float32) (space.Position, bool) {
	const sameFloor = 1
	if !(Distance(body.Position, goal) <= directReach) {
		return space.Position{}, false
	}
	body.Collider = body.Collider.IgnoringCreatures()
	end, arrived := physics.TryWalk(c.body.Solids(), body, goal)
	left := physics.Toward(end.Position, goal)
	return end.Position, (arrived || left.Vec2().Len() <= min(within, 1)) && max(left[2], -left[2]) <= sameFloor
}

func (n *navigator) startRoute(planned *route.Route, err error) {
	if err != nil {
		n.failed(cmp.Or(n.lastFailure, n.r.c.world.inner.Explain(err)))
		return
	}
	n.follower.Start(planned)
	n.following, n.portalsDue = true, 0
	// A goal that moves does not get more time with each plan, or a chase would never end.
	if n.extendsTimeout {
		n.r.left = max(n.r.left, walkTime(planned.Length()))
		n.extendsTimeout = false
	}
}

// getPast opens a door that is in the way, or else has the follower evade, or else plans a way that avoids the place.
func (n *navigator) getPast(self *follow.Self) {
	c := n.r.c
	at, towards := n.follower.Obstruction()
	if door := c.closedDoorAt(at, towards); door != nil {
		n.open(door)
		return
	}
	if n.follower.Evade(c.body.Solids(), self, !n.noJumps && self.Abilities.CanJump()) {
		return
	}
	const ahead, radius, height = 0.7, 0.2, 1.8
	point := navmesh.PointOf(at).Towards(navmesh.PointOf(towards), ahead)
	obstacle, why := navmesh.Obstacle{At: point, Bottom: float64(at.Origin[2]), Radius: radius, Height: height}, "the way is blocked"
	if o := c.solidObjectAt(at, towards); o != nil {
		obstacle, why = obstacleOf(o), nameOf(&o.Weenie)+" is in the way"
	}
	n.avoid = append(n.avoid, obstacle)
	n.giveUpRoute(fmt.Errorf("%s at %s", why, positionText(at)))
}

// giveUpRoute has the next step plan anew, unless that has not helped lately.
func (n *navigator) giveUpRoute(why error) {
	const progress = 30 // metres
	here := n.r.c.body.Position()
	if n.stuckAt.Cell == 0 || Distance(n.stuckAt, here) > progress {
		n.replans, n.stuckAt = 0, here
	}
	n.replans++
	n.lastFailure, n.following = why, false
	n.stopPlanning()
	n.follower.Stop()
	if n.replans > maxReplans {
		n.failed(why)
	}
}
