package physics

import "github.com/derethkit/derethkit/formats/space"

// barrierNormal reports whether the trial has crossed into the cells of a house that keeps the body out, and from which
// side. A body that is inside already can move about, and leave.
func (s *sweep) barrierNormal() (normal vec, barred bool) {
	to := s.trial.cell
	if to.house == 0 || to.house == s.current.cell.house || s.collider.ignoresCreatures || s.query != queryMove {
		return normal, false
	}
	if s.world.Barred == nil || !s.world.Barred(to.house) {
		return normal, false
	}
	if to.land == nil {
		back := s.current.origin.Sub(s.trial.origin)
		normal, _ = unit(vec{back[0], back[1], 0})
		return normal, true
	}
	switch from := s.centre(&s.current, 0, to.id.Landblock()); {
	case from[1] < to.land.south:
		return vec{0, -1, 0}, true
	case from[1] > to.land.south+space.CellSize:
		return vec{0, 1, 0}, true
	case from[0] < to.land.west+space.CellSize/2:
		return vec{-1, 0, 0}, true
	}
	return vec{1, 0, 0}, true
}

// slideAlongBarrier makes the rest of a move that a barrier has stopped. The barrier is then forgotten, since it may be
// gone by the next move.
func (b *Body) slideAlongBarrier(w *World, from space.Position, offset vec, stopsAtEdges bool) error {
	moved := b.Origin.Add(space.Offset(from.Cell.Landblock(), b.Cell.Landblock())).Sub(from.Origin)
	_, err := b.sweepOnce(w, w.cell(b.Cell), offset.Sub(moved), stopsAtEdges)
	b.slideNormal = vec{}
	return err
}
