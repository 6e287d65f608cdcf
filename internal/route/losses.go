package route

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

const (
	highestJump  = 3  // metres, at a skill of 200
	smallestLand = 20 // square metres that count as a loss
)

// Loss is a part of the world that could be reached before an edit, and cannot be now.
type Loss struct {
	Rooms   []space.CellID // in id order
	Regions int            // of land, each in one landblock; 0 for rooms alone
	At      space.Position // a place in it, or where there was one
	// ByJump means that only a jump still leads there.
	ByJump bool
}

// sample is a place that both worlds have: a room, or a point outdoors.
type sample struct {
	before, after surveyed
	room          space.CellID
	at            space.Position
}

// Losses compares some landblocks of two worlds. Where places have fallen apart, the largest part counts as the one from
// which the others were reached.
func Losses(ctx context.Context, before, after *Router, landblocks []space.Landblock) ([]Loss, error) {
	var samples []sample
	var old, now *Survey
	for _, landblock := range landblocks {
		var errOld, errNew error
		old, errOld = before.Survey(landblock)
		now, errNew = after.Survey(landblock)
		if err := cmp.Or(errOld, errNew, ctx.Err()); err != nil {
			return nil, err
		}
		rooms, err := roomSamples(old, now, after.cache)
		if err != nil {
			return nil, err
		}
		samples = append(append(samples, rooms...), outdoorSamples(old, now)...)
	}
	// Each old territory is judged from its largest remnant, and each landblock's from the largest that it had.
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(b.after.Size, a.after.Size) })
	remnants, mains := map[int64]sample{}, map[space.Landblock]sample{}
	for _, s := range slices.Backward(samples) {
		remnants[s.before.ID], mains[s.at.Cell.Landblock()] = s, s
	}
	losses := map[int64]*Loss{}
	var order []int64
	for _, s := range samples {
		remnant, main := remnants[s.before.ID], mains[s.at.Cell.Landblock()]
		lostOnFoot := !now.connects(remnant.after, s.after, 0)
		lostByJump := old.connects(main.before, s.before, highestJump) && !now.connects(main.after, s.after, highestJump)
		isLost := lostOnFoot || lostByJump && s.room != 0
		if !isLost {
			continue
		}
		if losses[s.after.ID] == nil {
			order = append(order, s.after.ID)
			losses[s.after.ID] = &Loss{At: s.at, ByJump: lostOnFoot && now.connects(remnant.after, s.after, highestJump)}
		}
		losses[s.after.ID].add(s, now.graph)
	}
	found := make([]Loss, len(order))
	for i, id := range order {
		found[i] = *losses[id]
		slices.Sort(found[i].Rooms)
		found[i].Rooms = slices.Compact(found[i].Rooms)
	}
	return found, nil
}

func (l *Loss) add(s sample, g *graph) {
	switch {
	case s.room != 0:
		l.Rooms = append(l.Rooms, s.room)
	case s.after.baked:
		l.Regions = int(g.sizes[s.after.ID])
	default:
		l.Regions = 1
	}
}

// bestPieces returns for each room its largest piece in its largest territory. Minor regions do not count.
func (s *Survey) bestPieces() map[space.CellID]navmesh.PieceIndex {
	best := map[space.CellID]navmesh.PieceIndex{}
	for i := range navmesh.PieceIndex(len(s.Pieces)) {
		p := &s.Pieces[i]
		if p.Room == 0 || s.Regions[p.Region].Minor {
			continue
		}
		known, found := best[p.Room]
		if !found || cmp.Or(cmp.Compare(s.TerritoryOf(i).Size, s.TerritoryOf(known).Size), cmp.Compare(p.Corners.Area(), s.Pieces[known].Corners.Area())) > 0 {
			best[p.Room] = i
		}
	}
	return best
}

func (s *Survey) middleOf(piece navmesh.PieceIndex) space.Position {
	return s.Position(piece, s.Pieces[piece].Corners.Centre())
}

func roomSamples(old, now *Survey, after *cache.Cache) (samples []sample, err error) {
	oldPieces, newPieces := old.bestPieces(), now.bestPieces()
	cells, err := cache.Lookup[cache.Cells](after, now.Landblock)
	for _, room := range slices.Sorted(maps.Keys(oldPieces)) {
		was := oldPieces[room]
		s := sample{before: old.regions[old.Pieces[was].Region], room: room, at: old.middleOf(was)}
		piece, hasFloor := newPieces[room]
		switch {
		case hasFloor:
			s.after, s.at = now.regions[now.Pieces[piece].Region], now.middleOf(piece)
		case cells != nil && cells.Find(room) != nil && isWithin(cells.Find(room), old.Pieces[was].Sealed):
			s.after.ID = -(int64(now.Landblock) << 32) // all the rooms in which there is now no room to stand
		default:
			continue // it has been removed, or lies over another landblock
		}
		samples = append(samples, s)
	}
	return samples, err
}

// isWithin reports whether a room is sure to be in its own landblock's mesh.
func isWithin(room *cache.Cell, sealed bool) bool {
	const margin = 5
	return sealed || min(room.Origin[0], room.Origin[1]) > margin && max(room.Origin[0], room.Origin[1]) < space.BlockSize-margin
}

// outdoorSamples returns a point of each region of land that was a place to stand before too.
func outdoorSamples(old, now *Survey) (samples []sample) {
	sizes, largest := make([]float64, len(now.Regions)), make([]navmesh.PieceIndex, len(now.Regions))
	for i := range navmesh.PieceIndex(len(now.Pieces)) {
		if p := &now.Pieces[i]; p.Surface.IsTerrain() {
			if sizes[p.Region] == 0 || p.Corners.Area() > now.Pieces[largest[p.Region]].Corners.Area() {
				largest[p.Region] = i
			}
			sizes[p.Region] += p.Corners.Area()
		}
	}
	for region, piece := range largest {
		if sizes[region] < smallestLand || now.Regions[region].Minor {
			continue
		}
		if was, found := old.terrainAt(now.Pieces[piece].Corners.Centre()); found {
			samples = append(samples, sample{before: old.regions[old.Pieces[was].Region], after: now.regions[region], at: now.middleOf(piece)})
		}
	}
	return samples
}

func (s *Survey) terrainAt(at navmesh.Point) (navmesh.PieceIndex, bool) {
	i := slices.IndexFunc(s.Pieces, func(p navmesh.Piece) bool {
		return p.Surface.IsTerrain() && !s.Regions[p.Region].Minor && p.Corners.Contains(at, 0.01)
	})
	return navmesh.PieceIndex(i), i >= 0
}
