package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Nearby is the point of one region that is nearest to a position.
type Nearby struct {
	Piece PieceIndex
	At    Point
	// Distance counts a difference in height only beyond a step, and a little for being in another cell.
	Distance float64
}

// AppendNearby appends the nearest point of each region within some metres of a position, the nearest first. The
// outdoors and a dungeon beneath it are not near each other.
func (m *Mesh) AppendNearby(to []Nearby, at space.Position, metres float64) []Nearby {
	const otherCell, perMetreOfStep = 0.02, 0.05
	point, first := PointOf(at), len(to)
	for a := range m.areas {
		if !m.areas[a].box.Reaches(point, metres) {
			continue
		}
		for index := m.areas[a].first; index < m.areas[a].end; index++ {
			p := &m.Pieces[index]
			if !p.Box.Reaches(point, metres) || p.Sealed && !at.Cell.Indoors() {
				continue
			}
			n := Nearby{Piece: index, At: p.Corners.Nearest(point)}
			rise := math.Abs(m.Height(index, n.At) - float64(at.Origin[2]))
			n.Distance = Point{n.At.Distance(point), max(0, rise-StepHeight)}.Len()
			if !(n.Distance <= metres) {
				continue
			}
			n.Distance += float64(min(rise, StepHeight) * perMetreOfStep)
			if p.Room != at.Cell && (p.Room != 0 || at.Cell.Indoors()) {
				n.Distance += otherCell
			}
			switch known := slices.IndexFunc(to[first:], func(o Nearby) bool { return m.Pieces[o.Piece].Region == p.Region }); {
			case known < 0:
				to = append(to, n)
			case n.Distance < to[first+known].Distance:
				to[first+known] = n
			}
		}
	}
	slices.SortStableFunc(to[first:], func(a, b Nearby) int { return cmp.Compare(a.Distance, b.Distance) })
	return to
}

// Locate returns the piece that a body at a position stands on.
func (m *Mesh) Locate(at space.Position) (Nearby, bool) {
	const reach = 0.4
	var few [8]Nearby
	found := m.AppendNearby(few[:0], at, reach)
	if len(found) == 0 {
		return Nearby{}, false
	}
	return found[0], true
}
