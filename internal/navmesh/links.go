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

// gap is two points of different regions, between which a body may be able to pass.
type gap struct {
	from, to     PieceIndex
	start, end   Point
	regions      [2]int32
	width, score float64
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

// gapFinder looks beyond the rims of one area's pieces.
type gapFinder struct {
	*Mesh
	minor   *int32
	gaps    []gap
	targets []PieceIndex // in and around the area
	work    int
}

func (f *gapFinder) isWanted(region int32) bool {
	return !f.Regions[region].Minor || f.minor != nil && *f.minor == region
}

func (f *gapFinder) isPair(a, b int32) bool {
	return a != b && (f.minor == nil || *f.minor == a || *f.minor == b)
}

func (m *Mesh) findGaps(minor *int32) []gap {
	f := gapFinder{Mesh: m, minor: minor, work: maxWork / 4}
	// Most areas are in one region, and so are all those around them.
	const none, several = -1, -2
	regions, anyRegion := make([]int32, len(m.areas)), int32(none)
	merge := func(known *int32, region int32) {
		if *known == none {
			*known = region
		} else if region != none && region != *known {
			*known = several
		}
	}
	for i, a := range m.areas {
		regions[i] = none
		for p := a.first; p < a.end; p++ {
			if f.isWanted(m.Pieces[p].Region) {
				merge(&regions[i], m.Pieces[p].Region)
			}
		}
		merge(&anyRegion, regions[i])
	}
	var around []int32
	for i := 0; i < len(m.areas) && anyRegion == several && f.work > 0; i++ {
		around = m.appendAround(around[:0], int32(i))
		f.work -= len(around) * len(around)
		seen := regions[i]
		for _, j := range around {
			merge(&seen, regions[j])
		}
		if regions[i] != none && seen == several {
			f.searchArea(&m.areas[i], around)
		}
	}
	return f.gaps
}

// appendAround appends an area and those that are at most two steps from it.
func (m *Mesh) appendAround(to []int32, index int32) []int32 {
	const most = 64
	to = append(to, index)
	for _, near := range m.areas[index].near {
		if !slices.Contains(to, near) {
			to = append(to, near)
		}
		for _, next := range m.areas[near].near {
			if len(to) < most && !slices.Contains(to, next) {
				to = append(to, next)
			}
		}
	}
	return to
}

// reaches is how far beyond a rim other floors are looked for, in metres.
var reaches = [...]float64{0.8, 1.6, 2.6, 3.8, 5.2}

func (f *gapFinder) searchArea(a *area, around []int32) {
	farthest := reaches[len(reaches)-1]
	f.targets = f.targets[:0]
	for _, index := range around {
		other := &f.areas[index]
		for p := other.first; p < other.end && other.box.Near(&a.box, farthest); p++ {
			if f.isWanted(f.Pieces[p].Region) && f.Pieces[p].Box.Near(&a.box, farthest) {
				f.targets = append(f.targets, p)
			}
		}
	}
	var near []PieceIndex
	for index := a.first; index < a.end && f.work > 0; index++ {
		p := &f.Pieces[index]
		if !f.isWanted(p.Region) {
			continue
		}
		near = near[:0]
		for _, target := range f.targets {
			if q := &f.Pieces[target]; f.isPair(p.Region, q.Region) && q.Box.Near(&p.Box, farthest) {
				near = append(near, target)
			}
		}
		f.work -= len(f.targets) + len(near)*len(p.Corners)*len(reaches)
		if len(near) > 0 && p.Surface.IsTerrain() {
			f.searchCorners(index, near)
		}
		if len(near) > 0 && p.Surface != OnOpenTerrain {
			f.searchRims(index, near)
		}
	}
}

// searchCorners finds where two regions of land meet in a point, between steep slopes.
func (f *gapFinder) searchCorners(index PieceIndex, near []PieceIndex) {
	const inset = 0.8
	p := &f.Pieces[index]
	for _, corner := range p.Corners {
		for _, target := range near {
			q := &f.Pieces[target]
			if q.Surface.IsTerrain() && q.Box.Reaches(corner, sliver) && q.Corners.Contains(corner, sliver) {
				f.add(index, target, corner.Towards(p.Corners.Centre(), inset), corner.Towards(q.Corners.Centre(), inset), 0)
			}
		}
	}
}

// searchRims looks outwards from the middle of each side that leads to no other piece. It notes both ways to what lies
// no higher there.
func (f *gapFinder) searchRims(index PieceIndex, near []PieceIndex) {
	const shortest = 0.2
	p := &f.Pieces[index]
	start := p.Corners[len(p.Corners)-1]
	for _, end := range p.Corners {
		side := Segment{start, end}
		start = end
		if side.Len() < shortest {
			continue
		}
		middle, outward := side.At(0.5), side.B.Sub(side.A).Unit().Right()
		height, last := f.Height(index, middle), int32(-1)
		for _, reach := range reaches {
			landing := middle.Add(outward.Scale(reach))
			target, found := f.highestAt(landing, height, near)
			if !found || f.Pieces[target].Region == last {
				continue
			}
			if f.goesOn(index, middle.Add(outward.Scale(0.05))) {
				break
			}
			// A long side is less likely to be a corner's, and a far landing more likely to lie behind a wall.
			score := reach - min(side.Len(), 1)
			f.add(index, target, middle, landing, score)
			f.add(target, index, landing, middle, score)
			last = f.Pieces[target].Region
		}
	}
}

// highestAt returns the highest of some pieces at a point, among those onto which a body could come down from a height.
func (f *gapFinder) highestAt(at Point, from float64, among []PieceIndex) (highest PieceIndex, found bool) {
	best := from - deepestDrop
	for _, index := range among {
		if p := &f.Pieces[index]; !p.Box.Reaches(at, 0) || !p.Corners.Contains(at, 0) {
			continue
		}
		if height := f.Height(index, at); height > best && height < from+StepHeight {
			highest, found, best = index, true, height
		}
	}
	return highest, found
}

// goesOn reports whether a point beside a piece is on one that is joined with it, or in the next landblock.
func (f *gapFinder) goesOn(index PieceIndex, beside Point) bool {
	square := Square(f.Landblock)
	if f.Pieces[index].OnEdge && !square.Reaches(beside, 0) {
		return true
	}
	return slices.ContainsFunc(f.JoinsOf(index), func(join int32) bool {
		return f.Pieces[f.Joins[join].Other(index)].Corners.Contains(beside, sliver)
	})
}

func (f *gapFinder) add(from, to PieceIndex, start, end Point, score float64) {
	f.work -= pieceCost
	f.gaps = append(f.gaps, gap{from, to, start, end, [2]int32{f.Pieces[from].Region, f.Pieces[to].Region}, start.Distance(end), score})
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
