package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/rules/vtank"
)

// FollowNav follows a route of Virindi Tank, with WalkTo from point to point. It keeps the body through portals, and ends
// at the first waypoint that fails. Only a route that is gone through once ever completes.
type FollowNav struct {
	File   string `help:"a .nav in the folder of Virindi Tank's files"`
	From   int    `api:",option" help:"the point to begin with, from 1; by default the nearest, or the first of a route that is gone through once"`
	Resume bool   `api:",option" help:"if it is the route that was followed last, go on where that stopped"`
}

// Nav is the route that was followed last.
type Nav struct {
	File      string
	Point     int `help:"the one that comes next, from 1; beyond the last once the route is done"`
	Points    int
	Following bool `help:"it has not ended"`
}

// Nav returns false until a route has been followed.
func (c *Client) Nav() (Nav, bool) {
	n := c.navProgress
	if n == nil {
		return Nav{}, false
	}
	return Nav{n.file, n.cursor.Index + 1, len(n.route.Waypoints), n.request != nil && !n.request.Done()}, true
}

// navProgress is a route and how far it has been followed. It outlasts its requests.
type navProgress struct {
	name    string // as it was asked for
	file    string
	route   *vtank.Route
	cursor  vtank.Cursor
	request *Request // the latest

	pausedUntil time.Duration
}

func (a FollowNav) start(c *Client, r *Request) error {
	if err := c.requireReady(); err != nil {
		return err
	}
	n := c.navProgress
	if n != nil && !n.request.Done() && n.request.root() == r.root() {
		return errors.New("a route cannot start another")
	}
	if n == nil || !a.Resume || a.From != 0 || n.name != a.File {
		var err error
		n, err = a.load(c)
		if err != nil {
			return err
		}
	}
	r.takeBody()
	c.navProgress, n.request = n, r
	r.spansTeleport = true
	follower := &navFollower{c: c, r: r, navProgress: n, since: c.gameTime}
	r.onStep, r.onMessage = follower.step, follower.received
	return nil
}

func (a FollowNav) load(c *Client) (*navProgress, error) {
	file, text, err := c.vtankFolder.read(a.File, ".nav")
	if err != nil {
		return nil, err
	}
	route, err := vtank.ParseRoute(file, text)
	if err != nil {
		return nil, err
	}
	n := &navProgress{name: a.File, file: file, route: route}
	switch count := len(route.Waypoints); {
	case route.Mode == vtank.Follow:
		c.notice("Following %s.", route.Leader)
		return n, nil
	case count == 0:
		return nil, fmt.Errorf("%s has no points", file)
	case a.From < 0 || a.From > count:
		return nil, invalid("%s has the points 1 to %d, and no point %d", file, count, a.From)
	case a.From > 0:
		n.cursor.Index = a.From - 1
	case route.Mode != vtank.Once:
		n.cursor.Index = c.nearestWaypoint(route)
	}
	c.notice("Following %s from point %d of %d.", file, n.cursor.Index+1, len(route.Waypoints))
	c.noticeUnsupported(file, route.Unsupported(c.hasAddedCommand))
	return n, nil
}

func (c *Client) hasAddedCommand(name string) bool {
	_, found := c.addedCommand(name)
	return found
}

// nearestWaypoint returns the first if no point is within reach.
func (c *Client) nearestWaypoint(route *vtank.Route) int {
	distances := make([]float32, len(route.Waypoints))
	for i, w := range route.Waypoints {
		distances[i] = c.distanceToWaypoint(w)
	}
	return slices.Index(distances, slices.Min(distances))
}

// distanceToWaypoint gives at most farthestPoint, and that for all that is no point.
func (c *Client) distanceToWaypoint(w vtank.Waypoint) float32 {
	point, isPoint := w.(vtank.Point)
	if !isPoint {
		return farthestPoint
	}
	here := c.body.Position()
	return min(Distance(here, point.From(here.Cell)), farthestPoint)
}

func parseNav(_ *Client, rest string) (Action, error) {
	if strings.EqualFold(rest, "stop") {
		return Stop{}, nil
	}
	return FollowNav{File: rest}, nil
}

func navAPI() []Entry {
	return []Entry{
		action("follow_nav", "Follows a route of Virindi Tank, until it ends, a point fails or another order comes.", FollowNav{}, RateRequest),
		getter("nav", "The route that was followed last, or nothing.", func(c *Client) *Nav { return orNil(c.Nav()) }),
	}
}
