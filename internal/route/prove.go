package route

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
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

// failure is where the physics could not follow a route.
type failure struct {
	at, towards space.Position
	link        *navmesh.Link
}

// proof is the state of a trial walk along a route.
type proof struct {
	*plan
	body      physics.Body
	placed    bool // the body is at the latest waypoint
	waypoints []Waypoint
	legs      []leg // that are still ahead
}

// prove has the physics go along each leg that is not clear, and returns the waypoints with any detours.
func (p *plan) prove(start physics.Body, legs []leg) ([]Waypoint, *failure) {
	const maxDetours = 256
	pr := proof{plan: p, body: start, placed: true, legs: legs}
	for detours := 0; len(pr.legs) > 0 && p.err == nil; {
		l := pr.legs[0]
		if l.clear {
			pr.waypoints, pr.legs, pr.placed = append(pr.waypoints, l.Waypoint), pr.legs[1:], false
			continue
		}
		if !pr.placed {
			pr.body, pr.placed = p.standAt(pr.waypoints[len(pr.waypoints)-1].Position), true
		}
		p.load(pr.body.Position, l.Position)
		end, arrived := pr.try(&l)
		if arrived {
			pr.body, pr.waypoints, pr.legs = end, append(pr.waypoints, Waypoint{end.Position, l.Jump}), pr.legs[1:]
			continue
		}
		detours++
		if l.IsJump() || detours > maxDetours || !pr.getPast(end) {
			return nil, &failure{end.Position, l.Position, l.link}
		}
	}
	return pr.waypoints, nil
}

func (pr *proof) try(l *leg) (_ physics.Body, arrived bool) {
	if !l.IsJump() {
		return walkTo(&pr.world, pr.body, l.Position, physics.SureStep)
	}
	const near = 1.5 // metres; the link's end is where a body landed that aimed a little farther
	landed, lands := physics.TryJump(&pr.world, pr.body, l.Position, l.Jump.Height, l.Jump.Speed)
	off := physics.Toward(landed.Position, l.Position)
	return landed, lands && exact.Hypot(off[0], off[1]) <= near && exact.Abs(off[2]) <= sameFloor
}

// getPast goes on from where the body is stuck: round what is in its way, or else over it.
func (pr *proof) getPast(stuck physics.Body) bool {
	const brief = 400 // places, for a way round something that could also be climbed
	ahead := positionsUpToMandatory(pr.legs)
	against := physics.Approach(&pr.world, stuck, ahead[0])
	beyond, climbs := walkTo(&pr.world, against, ahead[0], anyStep)
	search := DetourOptions{Limit: detourNodes}
	if climbs {
		search = DetourOptions{Limit: brief, HighestStep: physics.SureStep}
	}
	way, found := Detour(&pr.world, stuck, ahead, search)
	switch {
	case found:
		pr.waypoints = append(pr.waypoints, way.Waypoints(&pr.world, pr.body)...)
		pr.body, pr.legs = way.End(), pr.legs[way.Passed:]
		if len(pr.legs) > 0 {
			pr.legs[0].clear = false
		}
	case climbs:
		pr.waypoints = append(pr.waypoints, Waypoint{Position: against.Position}, Waypoint{Position: beyond.Position})
		pr.body, pr.legs = beyond, pr.legs[1:]
	}
	return found || climbs
}

// anyStep lets a trial climb whatever it happens to.
const anyStep = math.MaxFloat32

// walkTo is physics.TryLevelWalk that must also end on the right floor.
func walkTo(w *physics.World, body physics.Body, to space.Position, highestStep float32) (_ physics.Body, arrived bool) {
	body, arrived = physics.TryLevelWalk(w, body, to, highestStep)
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
