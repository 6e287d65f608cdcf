package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	deepestDrop = 12 // metres, which OpenAC counts as safe
	highestJump = 8
	jumpSpeed   = 4 // metres a second, at which even a character without skill runs

	triesPerPair = 4
	maxTries     = 2048 // for one landblock
)

// Link is a cache.Link with the pieces at its ends. Its regions are the mesh's.
type Link struct {
	cache.Link
	Pieces [2]PieceIndex
}

// Links has the physics try the ways between regions that lie close together, and returns those that work. It tries
// between the regions that are not minor, or else between the given one and those. It calls world only if there is
// something to try.
func (m *Mesh) Links(minor *int32, world func() (*physics.World, error)) ([]Link, error) {
	gaps := m.findGaps(minor)
	if len(gaps) == 0 {
		return nil, nil
	}
	w, err := world()
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.score, b.score) })
	tried, done := map[[2]int32][]Point{}, map[[2]int32]bool{}
	var links []Link
	tries := 0
	for _, g := range gaps {
		const apart = 1
		before := tried[g.regions]
		isRepeat := slices.ContainsFunc(before, func(p Point) bool { return p.Distance(g.start) < apart })
		if done[g.regions] || len(before) >= triesPerPair || isRepeat || tries >= maxTries {
			continue
		}
		tried[g.regions] = append(before, g.start)
		tries++
		if link, works := m.try(w, &g); works {
			links, done[g.regions] = append(links, link), true
		}
	}
	return links, nil
}

// try has the physics cross a gap: on foot, by the lowest jump that would do, and by higher ones from farther back.
func (m *Mesh) try(w *physics.World, g *gap) (Link, bool) {
	const inset, longestStep, deepestStep = 0.45, 2, 1.5
	end := g.end.Towards(g.start, -inset)
	goal := m.Position(g.to, end)
	rise := m.Height(g.to, g.end) - m.Height(g.from, g.start)
	// A walk through a point between slopes works only if it is aimed perfectly.
	overLand := m.Pieces[g.from].Surface.IsTerrain() && m.Pieces[g.to].Surface.IsTerrain()
	mayStep := g.width <= longestStep && math.Abs(rise) <= deepestStep && !overLand
	attempts := [...]struct{ back, spare float64 }{{inset, 0}, {1.2, 0.3}, {1.2, 1.3}}
	for i, attempt := range attempts {
		start := g.start.Towards(g.end, -attempt.back)
		body, stands := m.stand(w, g.from, start)
		if !stands {
			continue
		}
		if i == 0 && mayStep {
			if walked, arrived := physics.TryWalk(w, body, goal); arrived {
				if link, works := m.link(g, body, walked, cache.Jump{}); works {
					return link, true
				}
			}
		}
		jump, possible := solveJump(start.Distance(end), rise, attempt.spare)
		if !possible {
			continue
		}
		if landed, lands := physics.TryJump(w, body, goal, jump.Height, jump.Speed); lands {
			if link, works := m.link(g, body, landed, jump); works {
				return link, true
			}
		}
	}
	return Link{}, false
}

// stand puts a body at a point on or near a piece, if it stands there.
func (m *Mesh) stand(w *physics.World, piece PieceIndex, at Point) (physics.Body, bool) {
	const lift = 0.1
	position := m.Position(piece, at)
	position.Origin[2] += lift
	body, err := physics.PlaceHere(w, physics.Human(), position)
	return body, err == nil && body.GroundState == physics.Grounded
}

// link returns the link that a body has made, if it went between the gap's regions.
func (m *Mesh) link(g *gap, start, end physics.Body, jump cache.Jump) (Link, bool) {
	from, onFrom := m.Locate(start.Position)
	to, onTo := m.Locate(end.Position)
	if !onFrom || !onTo || g.regions != [2]int32{m.Pieces[from.Piece].Region, m.Pieces[to.Piece].Region} {
		return Link{}, false
	}
	spot := func(at space.Position) cache.Spot { return cache.Spot{Cell: at.Cell, Origin: at.Origin} }
	baked := cache.Link{
		From: cache.RegionIndex(g.regions[0]), To: cache.RegionIndex(g.regions[1]),
		Start: spot(start.Position), End: spot(end.Position), Jump: jump,
	}
	return Link{baked, [2]PieceIndex{from.Piece, to.Piece}}, true
}

// solveJump returns the lowest jump that carries so far and so high, with some metres of height to spare.
func solveJump(distance, rise, spare float64) (cache.Jump, bool) {
	const clearance, increment = 0.25, 0.25
	for height := max(physics.LowestJump, rise+clearance) + spare; height <= highestJump; height += increment {
		if speed := distance / physics.AirTime(height, rise); speed <= jumpSpeed {
			return cache.Jump{Height: float32(height), Speed: float32(speed)}, true
		}
	}
	return cache.Jump{}, false
}
