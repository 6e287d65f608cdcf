// Package route finds ways through the baked world. docs/internals/routes.md explains the method.
//
// A plan has four steps. The baked regions say at once whether there is a way, and through which landblocks. A search of
// those landblocks' meshes finds a corridor of convex pieces. That is pulled into straight legs, which are bent round the
// scenery. Last, the physics walks each leg that comes near anything, and searches for a detour where it gets stuck.
//
// Survey tells which places connect, and Losses which of them an edit has cut off.
package route

import (
	"context"
	"errors"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// Errors to test for with errors.Is.
var (
	ErrNoWay    = errors.New("there is no way")
	ErrNoRoutes = errors.New("the cache has no routes")
)

// Query is a way to find.
type Query struct {
	From space.Position
	// To is the goal. Its height only says which floor is meant.
	To space.Position
	// Within is how many metres from the goal the route may end, if it cannot get to the goal itself.
	Within float32
	// JumpHeight is how high the character can jump. With 0 the route has no jumps, and so no drops.
	JumpHeight float32
	// Avoid is what the cache does not know of, such as a locked door.
	Avoid []navmesh.Obstacle
}

// Waypoint is the end of a leg. It is reached by a walk in a straight line, or else by its Jump.
type Waypoint struct {
	space.Position
	Jump cache.Jump
}

// IsJump reports whether the waypoint is reached by a jump.
func (w Waypoint) IsJump() bool { return w.Jump != cache.Jump{} }

// Route is a way from one place to another.
type Route struct {
	Start     space.Position // where a body stands at the query's From
	Waypoints []Waypoint     // at least one
}

// Length returns the metres from waypoint to waypoint.
func (r *Route) Length() (metres float32) {
	from := r.Start
	for _, w := range r.Waypoints {
		metres += physics.Toward(from, w.Position).Len()
		from = w.Position
	}
	return metres
}

// Router plans in one cache. It is safe for concurrent use, and all its plans share what it has worked out.
type Router struct {
	cache    *cache.Cache
	library  *navmesh.Library
	graph    func() (*graph, error)
	tiles    *lru.Cache[space.ID, *cache.Routes]
	blocks   *blockCache
	solids   *lru.Cache[space.Landblock, *physics.Block]
	anchors  *lru.Cache[anchorKey, Anchor]
	builders sync.Pool
}

// NewRouter returns a router that has read nothing yet. The cache must stay open while it plans.
func NewRouter(c *cache.Cache, shapes *physics.Library) *Router {
	const keptShapes, keptTiles, keptSolids, keptAnchors = 2048, 128, 32, 1 << 14
	r := &Router{cache: c, library: navmesh.NewLibrary(shapes, keptShapes), blocks: newBlockCache()}
	r.graph = sync.OnceValues(func() (*graph, error) { return loadGraph(c) })
	r.tiles, _ = lru.New[space.ID, *cache.Routes](keptTiles) // it fails only without capacity
	r.solids, _ = lru.New[space.Landblock, *physics.Block](keptSolids)
	r.anchors, _ = lru.New[anchorKey, Anchor](keptAnchors)
	r.builders.New = func() any { return navmesh.NewBuilder(r.library) }
	return r
}

// Require returns ErrNoRoutes, with the next step, unless the cache has routes.
func Require(c *cache.Cache) error {
	if c.HasRoutes() {
		return nil
	}
	return fmt.Errorf("in %s, %w; bake it with 'acbake build', without --no-routes", c.Dir(), ErrNoRoutes)
}

// Plan finds a route, or returns ErrNoWay with the reason. The same query always gives the same route.
func (r *Router) Plan(ctx context.Context, q Query) (*Route, error) {
	if err := Require(r.cache); err != nil {
		return nil, err
	}
	p := r.newPlan(ctx, q)
	route, err := p.run()
	if p.err != nil { // the search was cut short, so its result means nothing
		return nil, p.err
	}
	return route, err
}

func noWay(format string, args ...any) error {
	return fmt.Errorf("%w, since %s", ErrNoWay, fmt.Sprintf(format, args...))
}
