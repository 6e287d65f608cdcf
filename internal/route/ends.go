package route

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// settle returns a body that stands at a position, or on the floor beneath it, or as near as it fits.
func (p *plan) settle(at space.Position) (body physics.Body, stands bool) {
	const drops = 20
	p.load(at, at)
	body, err := p.place(p.aboveGround(at))
	if err != nil {
		return body, false
	}
	for range drops {
		if body, stands = physics.Drop(&p.world, body); stands || body.GroundState != physics.Airborne {
			break
		}
	}
	// On something round, a drop ends without a footing that the next few ticks of a fall find.
	const tick, ticks = 1.0 / 30, 15
	for i := 0; i < ticks && !stands && err == nil; i++ {
		body, err = physics.Step(&p.world, body, physics.Input{}, tick)
		stands = body.GroundState == physics.Grounded
	}
	body.Velocity = mgl32.Vec3{}
	return body, stands
}

// place is physics.Place that first tries a little higher. A body that has walked onto a rock is partly sunk into it.
func (p *plan) place(at space.Position) (physics.Body, error) {
	for _, lift := range [...]float32{0, 0.05, 0.25} {
		lifted := at
		lifted.Origin[2] += lift
		if body, err := physics.PlaceHere(&p.world, physics.Human(), lifted); err == nil {
			return body, nil
		}
	}
	return physics.Place(&p.world, physics.Human(), at)
}

// aboveGround lifts a position that is in the earth, and in no cellar, to the terrain.
func (p *plan) aboveGround(at space.Position) space.Position {
	const deepestWater = 1
	foot := at
	foot.Origin[2] += navmesh.FootHeight
	foot, err := p.world.Locate(foot)
	if err != nil || foot.Cell.Indoors() {
		return at
	}
	terrain, err := cache.Lookup[cache.Terrain](p.cache, foot.Cell.Landblock())
	if p.fail(err) || terrain == nil {
		return at
	}
	if z, _ := terrain.At(foot.Origin[0], foot.Origin[1]); at.Origin[2] < z-deepestWater {
		at.Origin[2] = z
	}
	return at
}

// nearby returns the nearest spot of each region within some metres of a position, the nearest first.
func (p *plan) nearby(at space.Position, metres float64) (spots []spot, nearest float64) {
	type found struct {
		spot
		distance float64
	}
	var all []found
	search := func(b *block) {
		for _, n := range b.AppendNearby(nil, at, metres) {
			all = append(all, found{spot{place{b, n.Piece}, n.At}, n.Distance})
		}
	}
	own, point := at.Cell.Landblock(), navmesh.PointOf(at)
	search(p.block(own))
	inDungeon := len(all) > 0 && all[0].piece().Sealed
	for landblock := range landblocksNear(navmesh.Box{Min: point, Max: point}, metres) {
		if landblock != own && !inDungeon {
			search(p.block(landblock))
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return cmp.Compare(a.distance, b.distance) })
	for _, f := range all {
		if !f.piece().Sealed || f.Landblock == own {
			spots = append(spots, f.spot)
		}
	}
	if len(spots) == 0 {
		return nil, metres
	}
	return spots, all[0].distance
}

// spotsUnder returns where on the meshes a body is. If it is on none, as on top of a rock, it returns the nearest few spots.
func (p *plan) spotsUnder(body physics.Body) []spot {
	const onMesh, reach, few = 0.1, 3, 3
	spots, nearest := p.nearby(body.Position, reach)
	if nearest <= onMesh && !spots[0].isMinor() {
		return spots[:1]
	}
	if len(p.Avoid) > 0 { // the others may lie beyond what is to be avoided
		return spots[:min(len(spots), 1)]
	}
	return spots[:min(len(spots), few)]
}

// ending is somewhere for a route to end.
type ending struct {
	spot
	exact *space.Position // where the body is to stand, if that is off the spot
}

// endings returns the goal itself if a body can stand there, and then the other spots that are near enough to it.
func (p *plan) endings(goal physics.Body, stands bool) (endings []ending) {
	const fits, few, inset = 0.5, 4, 0.3
	to := p.aboveGround(p.To)
	if moved := physics.Toward(to, goal.Position); stands && exact.Hypot(moved[0], moved[1]) <= max(p.Within, fits) {
		to.Origin[2] = min(to.Origin[2], max(goal.Origin[2], to.Origin[2]-p.Within))
		for _, s := range p.spotsUnder(goal) {
			endings = append(endings, ending{s, &goal.Position})
		}
	}
	spots, _ := p.nearby(to, float64(p.Within))
	spots = slices.DeleteFunc(spots, func(s spot) bool { return p.Within == 0 || s.isMinor() })
	for _, s := range spots[:min(len(spots), few)] {
		centre := s.piece().Corners.Centre()
		s.at = s.at.Towards(centre, min(inset, s.at.Distance(centre)))
		endings = append(endings, ending{spot: s})
	}
	return endings
}
