package route

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	// detourNodes bounds one search of the physics for a way round.
	detourNodes = 4000
	// sameFloor is how many metres a body may be above or below a waypoint that it has reached.
	sameFloor = 0.75
)

// load adds to the plan's physics all that a body can meet between two positions.
func (p *plan) load(from, to space.Position) {
	const margin = 20 // metres, for detours and for what overhangs
	p.loadBlock(from.Cell.Landblock())
	if p.isSealed(from) {
		return
	}
	for landblock := range landblocksNear(boxAround(navmesh.PointOf(from), navmesh.PointOf(to)), margin) {
		p.loadBlock(landblock)
		baked, err := p.bakedRoutes(landblock)
		if p.fail(err) {
			return
		}
		for _, next := range overhanging(baked) {
			p.loadBlock(next)
		}
	}
}

func (p *plan) isSealed(at space.Position) bool {
	return !p.world.SeesOutside(at.Cell) && !p.hasBuildings(at.Cell.Landblock())
}

func (p *plan) hasBuildings(landblock space.Landblock) bool {
	objects, err := cache.Lookup[cache.Objects](p.cache, landblock)
	return !p.fail(err) && objects != nil && len(objects.Buildings) > 0
}

func (p *plan) loadBlock(landblock space.Landblock) {
	if p.world.Has(landblock) {
		return
	}
	solids, known := p.solids.Get(landblock)
	if !known {
		var err error
		if solids, err = p.library.Physics.Load(landblock); p.fail(err) {
			return
		}
		p.solids.Add(landblock, solids)
	}
	p.world.Add(solids)
}

// failure is where the physics could not follow a route.
type failure struct {
	at, towards space.Position
	link        *navmesh.Link
}

// prove has the physics go along each leg that is not clear, and returns the waypoints with any detours.
func (p *plan) prove(body physics.Body, legs []leg) ([]Waypoint, *failure) {
	var waypoints []Waypoint
	placed := true // the body is at the latest waypoint
	for detours := 0; len(legs) > 0 && p.err == nil; {
		l := legs[0]
		if l.clear {
			waypoints, legs, placed = append(waypoints, l.Waypoint), legs[1:], false
			continue
		}
		if !placed {
			body, placed = p.standAt(waypoints[len(waypoints)-1].Position), true
		}
		p.load(body.Position, l.Position)
		from := body.Position
		var arrived bool
		if body, arrived = p.try(body, &l); arrived {
			waypoints, legs = append(waypoints, Waypoint{body.Position, l.Jump}), legs[1:]
			continue
		}
		const maxDetours = 256
		detours++
		failed := &failure{body.Position, l.Position, l.link}
		if l.link != nil || detours > maxDetours {
			return nil, failed
		}
		way, found := Detour(&p.world, body, positionsUpToMandatory(legs), detourNodes)
		if !found {
			return nil, failed
		}
		for _, at := range way.From(&p.world, p.standAt(from)) {
			waypoints = append(waypoints, Waypoint{Position: at})
		}
		body, legs = way.End(), legs[way.Passed:]
		if len(legs) > 0 {
			legs[0].clear = false
		}
	}
	return waypoints, nil
}

func (p *plan) try(body physics.Body, l *leg) (_ physics.Body, arrived bool) {
	if l.Jump == (cache.Jump{}) {
		return walkTo(&p.world, body, l.Position)
	}
	const near = 1.5 // metres; the link's end is where a body landed that aimed a little farther
	landed, lands := physics.TryJump(&p.world, body, l.Position, l.Jump.Height, l.Jump.Speed)
	off := physics.Toward(landed.Position, l.Position)
	return landed, lands && exact.Hypot(off[0], off[1]) <= near && exact.Abs(off[2]) <= sameFloor
}

// walkTo is physics.TryWalk that must also end on the right floor.
func walkTo(w *physics.World, body physics.Body, to space.Position) (_ physics.Body, arrived bool) {
	body, arrived = physics.TryWalk(w, body, to)
	return body, arrived && exact.Abs(body.Origin[2]-to.Origin[2]) <= sameFloor
}

// standAt returns a body at a waypoint that has been reached.
func (p *plan) standAt(at space.Position) physics.Body {
	p.load(at, at)
	body, err := p.place(at)
	if err != nil {
		return physics.Body{Collider: physics.Human(), Position: at} // it gets nowhere, and so the route is planned anew
	}
	return body
}

func positionsUpToMandatory(legs []leg) (positions []space.Position) {
	const enough = 32
	for _, l := range legs[:min(len(legs), enough)] {
		positions = append(positions, l.Position)
		if l.mandatory {
			break
		}
	}
	return positions
}
