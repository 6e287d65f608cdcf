package route

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// maxAttempts is how often a route is planned anew because the physics could not follow it.
const maxAttempts = 8

// plan is the state of one query.
type plan struct {
	*Router
	Query
	ctx context.Context
	err error // of the cache or the context; the search ends once it is set

	world       physics.World
	loaded      map[space.Landblock]*block
	scenery     map[space.Landblock][]circle
	reaches     map[space.ID]float64
	minorLinks  map[*block][]navmesh.Link // out of and into minor regions, which are not baked
	linked      map[place]bool            // the minor regions whose links have been tried, by their largest piece
	failedLinks []cache.Spot
	bendsLeft   int
}

func (r *Router) newPlan(ctx context.Context, q Query) *plan {
	q.Avoid = slices.Clone(q.Avoid)
	return &plan{
		Router: r, Query: q, ctx: ctx, loaded: map[space.Landblock]*block{}, scenery: map[space.Landblock][]circle{},
		reaches: map[space.ID]float64{}, minorLinks: map[*block][]navmesh.Link{}, linked: map[place]bool{},
	}
}

// fail notes an error, and reports whether there is one.
func (p *plan) fail(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return err != nil
}

// block returns a landblock's mesh, without the places that this plan avoids. After an error it is empty.
func (p *plan) block(landblock space.Landblock) *block {
	if b := p.loaded[landblock]; b != nil {
		return b
	}
	b, err := p.loadMesh(landblock)
	if p.fail(err) {
		b = &block{Mesh: &navmesh.Mesh{Landblock: landblock}, baked: new(cache.BlockRoutes)}
	}
	p.loaded[landblock] = b
	return b
}

func (p *plan) loadMesh(landblock space.Landblock) (*block, error) {
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	// A dungeon's rooms may lie anywhere, and a route that is in one has begun there.
	square := navmesh.Square(landblock)
	isHere := func(o navmesh.Obstacle) bool { return square.Reaches(o.At, o.Radius+1) }
	if len(p.Avoid) > 0 && landblock == p.From.Cell.Landblock() || slices.ContainsFunc(p.Avoid, isHere) {
		return p.buildBlock(landblock, p.Avoid)
	}
	return p.sharedBlock(landblock)
}

func (p *plan) run() (*Route, error) {
	if err := p.checkEnds(); err != nil {
		return nil, err
	}
	start, stands := p.settle(p.From)
	if !stands {
		return nil, noWay("nobody can stand at the start")
	}
	goal, goalStands := p.settle(p.To)
	var failed *failure
	for range maxAttempts {
		endings := p.endings(goal, goalStands)
		if len(endings) == 0 && failed == nil {
			return nil, noWay("nobody can stand at the goal")
		}
		legs := p.firstWay(start, endings)
		if legs == nil {
			break
		}
		var waypoints []Waypoint
		if waypoints, failed = p.prove(start, legs); failed == nil {
			return &Route{start.Position, waypoints}, nil
		}
		p.avoid(failed)
	}
	return p.lastResort(start, goal, goalStands, failed)
}

// checkEnds returns an error if the start or the goal is in no cell of the cache.
func (p *plan) checkEnds() error {
	for _, at := range [...]space.Position{p.From, p.To} {
		p.load(at, at)
		_, err := physics.PlaceExactly(&p.world, physics.Human(), at)
		if errors.Is(err, physics.ErrNotLoaded) {
			err = fmt.Errorf("%v: %w", at, physics.ErrNoCell)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// lastResort lets the physics search by itself for a goal that is close by. The meshes know nothing of standing on scenery.
func (p *plan) lastResort(start, goal physics.Body, goalStands bool, failed *failure) (*Route, error) {
	const near, nodes = 6, 600
	isAtGoal := navmesh.PointOf(goal.Position).Distance(navmesh.PointOf(p.To)) <= float64(max(p.Within, 0.5))
	if goalStands && isAtGoal && len(p.Avoid) == 0 && physics.Toward(start.Position, goal.Position).Len() <= near {
		if way, found := Detour(&p.world, start, []space.Position{goal.Position}, DetourOptions{Limit: nodes}); found && way.Passed == 1 {
			return &Route{start.Position, way.Waypoints(&p.world, start)}, nil
		}
	}
	if failed != nil {
		return nil, noWay("a body does not get past %v %.1f", failed.at.Cell, failed.at.Origin)
	}
	return nil, noWay("nothing connects the two places")
}

// firstWay returns the legs to the first of the endings that can be reached, or nil.
func (p *plan) firstWay(start physics.Body, endings []ending) []leg {
	starts := p.spotsUnder(start)
	for _, end := range endings {
		for _, from := range starts {
			steps := p.search(from, end.spot)
			if steps == nil {
				continue
			}
			legs := p.legsOf(p.straighten(steps))
			first, last := &legs[0], &legs[len(legs)-1]
			first.clear = first.clear && isAt(from, start.Position)
			if end.exact != nil {
				last.Position, last.clear = *end.exact, last.clear && isAt(end.spot, *end.exact)
			}
			return legs
		}
	}
	return nil
}

func isAt(s spot, at space.Position) bool {
	const same, bob = 0.01, 0.5
	return s.at.Distance(navmesh.PointOf(at)) <= same && float64(at.Origin[2])-s.height() <= bob
}

// avoid keeps the next attempt away from a failure. If scenery is the cause, the meshes get all that grows around it.
func (p *plan) avoid(f *failure) {
	if f.link != nil {
		p.failedLinks = append(p.failedLinks, f.link.Start)
		return
	}
	const ahead, radius, height, around, tall = 0.6, 0.1, 1.8, 12, 10
	at := navmesh.PointOf(f.at)
	p.Avoid = append(p.Avoid, navmesh.Obstacle{
		At: at.Towards(navmesh.PointOf(f.towards), ahead), Bottom: float64(f.at.Origin[2]), Radius: radius, Height: height,
	})
	if f.at.Cell.Outdoors() {
		p.sceneryNear(navmesh.Segment{A: at, B: at}, around, func(c *circle) {
			if o := (navmesh.Obstacle{At: c.centre, Bottom: c.bottom - tall/2, Radius: c.radius, Height: tall}); !slices.Contains(p.Avoid, o) {
				p.Avoid = append(p.Avoid, o)
			}
		})
	}
	clear(p.loaded)
}
