package navmesh

import (
	"slices"
)

// gap is two points of different regions, between which a body may be able to pass.
type gap struct {
	from, to     PieceIndex
	start, end   Point
	regions      [2]int32
	width, score float64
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

// probeDistances are how far beyond a rim other floors are looked for, in metres.
var probeDistances = [...]float64{0.8, 1.6, 2.6, 3.8, 5.2}

func (f *gapFinder) searchArea(a *area, around []int32) {
	farthest := probeDistances[len(probeDistances)-1]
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
		f.work -= len(f.targets) + len(near)*len(p.Corners)*len(probeDistances)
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
		for _, distance := range probeDistances {
			landing := middle.Add(outward.Scale(distance))
			target, found := f.highestAt(landing, height, near)
			if !found || f.Pieces[target].Region == last {
				continue
			}
			if f.continuesAt(index, middle.Add(outward.Scale(0.05))) {
				break
			}
			// A long side is less likely to be a corner's, and a far landing more likely to lie behind a wall.
			score := distance - min(side.Len(), 1)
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

// continuesAt reports whether a point beside a piece is on one that is joined with it, or in the next landblock.
func (f *gapFinder) continuesAt(index PieceIndex, beside Point) bool {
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
