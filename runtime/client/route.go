package client

import (
	"context"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Errors to test for with errors.Is.
var (
	ErrNoWay    = route.ErrNoWay
	ErrNoRoutes = route.ErrNoRoutes // the cache was baked without them
)

// RouteOptions adjusts World.FindRoute. With the zero value, every leg can be walked in a straight line.
type RouteOptions struct {
	// JumpSkill, unless nil, allows the drops and jumps that an unburdened character with that skill can make.
	JumpSkill *int    `api:",option" help:"allows the drops and jumps that this skill can make"`
	Within    float32 `api:",option" help:"metres from the goal at which it may end, if it cannot get there"`
}

// Route is a way to a place.
type Route struct {
	Length    float32    `help:"metres"`
	Waypoints []Waypoint `help:"the last is the goal"`
}

// Waypoint is the end of one leg of a Route.
type Waypoint struct {
	Position space.Position
	// The leg is a jump if it has a height. A drop is the lowest of jumps, since an edge holds a body that walks.
	JumpHeight float32 `help:"metres that the jump to it rises; 0 for a walk"`
	JumpSpeed  float32 `help:"metres a second on the level"`
	JumpSkill  int     `help:"the least that the jump needs"`
}

func describeRoute(from space.Position, waypoints []route.Waypoint) Route {
	r := Route{Length: (&route.Route{Start: from, Waypoints: waypoints}).Length(), Waypoints: make([]Waypoint, len(waypoints))}
	for i, w := range waypoints {
		r.Waypoints[i] = Waypoint{w.Position, w.Jump.Height, w.Jump.Speed, physics.JumpSkill(float64(w.Jump.Height))}
	}
	return r
}

// HasRoutes reports whether the cache was baked with routes. Without them, a client walks in straight lines.
func (w *World) HasRoutes() bool { return w.inner.Cache.HasRoutes() }

// FindRoute plans a way through what is baked, or returns ErrNoWay with the reason. It knows nothing of a server's doors,
// creatures and portals. A height only says which floor is meant.
func (w *World) FindRoute(ctx context.Context, from, to space.Position, o RouteOptions) (Route, error) {
	q := route.Query{From: from, To: to, Within: o.Within}
	if err := checkWithin(o.Within); err != nil {
		return Route{}, err
	}
	if o.JumpSkill != nil {
		abilities := walking.Abilities{JumpSkill: *o.JumpSkill}
		if err := abilities.Check(); err != nil {
			return Route{}, invalidError{err}
		}
		q.JumpHeight = jumpHeightOf(abilities)
	}
	found, err := w.router.Plan(ctx, q)
	if err != nil {
		return Route{}, w.inner.Explain(err)
	}
	return describeRoute(found.Start, found.Waypoints), nil
}

func checkWithin(metres float32) error {
	if !(metres >= 0 && metres <= farthestWalk) {
		return invalid("%v is not a distance from the goal; give 0 metres or more", metres)
	}
	return nil
}

func jumpHeightOf(a walking.Abilities) float32 {
	if !a.CanJump() {
		return 0
	}
	return float32(a.JumpHeight(1))
}

// Route returns the rest of the way that the player is going, or false if it is following none.
func (c *Client) Route() (Route, bool) {
	for r := c.Order(); r != nil; r = r.child {
		if r.navigator != nil && len(r.navigator.follower.Waypoints()) > 0 {
			return describeRoute(c.body.Position(), r.navigator.follower.Waypoints()), true
		}
	}
	return Route{}, false
}

type routeArguments struct {
	To   space.Position
	From *space.Position `api:",optional" help:"by default the player"`
	RouteOptions
}

func prepareRoute(c *Client, a routeArguments) func(context.Context) (Route, error) {
	w, from := c.world, c.body.Position()
	if a.From != nil {
		from = *a.From
	}
	return func(ctx context.Context) (Route, error) { return w.FindRoute(ctx, from, a.To, a.RouteOptions) }
}

func routesAPI() []Entry {
	const planSteps = 50_000
	return []Entry{
		slowQuery("find_route", "A way to a place through what is baked. Its caller waits for it, while the game goes on.", prepareRoute).
			costing(func(any) int { return planSteps }),
		getter("route", "The rest of the way that the player is going, or nothing.", func(c *Client) *Route { return orNil(c.Route()) }),
	}
}
