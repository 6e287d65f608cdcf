package navmesh

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/internal/cache"
)

// Summary returns what is baked of the mesh: the regions that have rooms or lead anywhere, their crossings and their
// links. It holds nothing that moving a chair would change.
func (m *Mesh) Summary(links []Link) cache.BlockRoutes {
	s := cache.BlockRoutes{Landblock: m.Landblock, Overhangs: m.Overhangs}
	numbers := make([]cache.RegionIndex, len(m.Regions)) // plus one
	number := func(piece PieceIndex) cache.RegionIndex {
		n := &numbers[m.Pieces[piece].Region]
		if *n == 0 {
			s.Regions = append(s.Regions, cache.Region{})
			*n = cache.RegionIndex(len(s.Regions))
		}
		return *n - 1
	}
	edges := slices.SortedStableFunc(slices.Values(m.Edges), func(a, b Edge) int {
		return cmp.Or(cmp.Compare(a.Side, b.Side), cmp.Compare(a.Raised, b.Raised), cmp.Compare(a.From, b.From))
	})
	for _, e := range edges {
		e.Region = number(e.Piece)
		s.Crossings = appendCrossing(s.Crossings, e.Crossing)
	}
	s.Crossings = s.Crossings[:min(len(s.Crossings), cache.MaxCrossings)]
	for i := range m.Pieces {
		if p := &m.Pieces[i]; p.Room != 0 && !m.Regions[p.Region].Minor {
			index := number(PieceIndex(i))
			rooms := &s.Regions[index].Rooms
			if len(*rooms) == 0 || (*rooms)[len(*rooms)-1] != p.Room {
				*rooms = append(*rooms, p.Room)
			}
		}
	}
	for _, l := range links {
		l.From, l.To = number(l.Pieces[0]), number(l.Pieces[1])
		s.Links = append(s.Links, l.Link)
	}
	for i := range m.Pieces {
		if n := numbers[m.Pieces[i].Region]; n != 0 && m.Pieces[i].Room == 0 {
			s.Regions[n-1].Outdoors = true
		}
	}
	for _, r := range s.Regions {
		slices.Sort(r.Rooms)
	}
	return s
}

// appendCrossing lengthens the latest crossing of the same region instead, if the new one continues it.
func appendCrossing(to []cache.Crossing, c cache.Crossing) []cache.Crossing {
	for i := len(to) - 1; i >= 0 && to[i].Side == c.Side && to[i].Raised == c.Raised; i-- {
		last := &to[i]
		if last.Region == c.Region && c.From <= last.To+joinGap && c.Low <= last.High+StepHeight && last.Low <= c.High+StepHeight {
			last.To, last.Low, last.High = max(last.To, c.To), min(last.Low, c.Low), max(last.High, c.High)
			return to
		}
	}
	return append(to, c)
}
