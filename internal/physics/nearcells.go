package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	maxNearCells = 64
	roomMargin   = 0.01 // how far outside a room a sphere still counts as touching it
)

// cellSet is the cells that a sweep has touched. They are kept between substeps, so a probe that dips below a floor
// does not lose the rooms around it.
type cellSet struct {
	cells   [maxNearCells]*cell
	count   int
	indoors bool // the body touched a room when the cells were last gathered
	full    bool // a cell had to be left out
}

func (n *cellSet) has(c *cell) bool { return slices.Contains(n.cells[:n.count], c) }

func (n *cellSet) add(c *cell) {
	switch {
	case c == nil || n.has(c):
	case n.count == len(n.cells):
		n.full = true
	default:
		n.cells[n.count] = c
		n.count++
	}
}

// clearIfHalfFull drops the cells that a long sweep has passed, to leave room for those ahead.
func (n *cellSet) clearIfHalfFull() {
	if n.count > maxNearCells/2 {
		n.count, n.full = 0, false
	}
}

// gatherCells adds the cells that the body's spheres reach from the trial's cell, through portals and across land.
func (s *sweep) gatherCells() {
	n := &s.near
	n.indoors = s.trial.cell.room != nil
	outside := !n.indoors
	if outside {
		s.gatherLand()
	} else {
		n.add(s.trial.cell)
	}
	for i := 0; i < n.count; i++ { //nolint:intrange // the list grows on the way
		c := n.cells[i]
		if (c.land != nil || s.gatherRooms(c)) && !outside {
			outside = true
			s.gatherLand()
		}
		if c.land != nil {
			s.gatherEntrances(c.buildings)
			s.gatherEntrances(s.world.linked[c.id])
		}
	}
}

func (s *sweep) gatherLand() {
	for i := range s.collider.count {
		if i > 0 && s.spheres[i].centre[0] == s.spheres[0].centre[0] && s.spheres[i].centre[1] == s.spheres[0].centre[1] &&
			s.spheres[i].radius <= s.radius() {
			continue // the head is over the feet
		}
		centre, radius := s.centre(&s.trial, i, s.block), s.spheres[i].radius
		x, dx := cellAndSide(centre[0], radius)
		y, dy := cellAndSide(centre[1], radius)
		s.addLand(x, y)
		if dx != 0 {
			s.addLand(x+dx, y)
		}
		if dx != 0 && dy != 0 {
			s.addLand(x+dx, y+dy)
		}
		if dy != 0 {
			s.addLand(x, y+dy)
		}
	}
}

// cellAndSide returns the column or row that holds a coordinate, and which neighbour is within reach: -1, 1 or none.
func cellAndSide(metres, reach float32) (index, side int) {
	index = cellIndex(metres)
	switch within := metres - float32(index*space.CellSize); {
	case within < reach:
		side = -1
	case within > space.CellSize-reach:
		side = 1
	}
	return index, side
}

func (s *sweep) addLand(x, y int) {
	if id, inWorld := landCellID(s.block, x, y); inWorld {
		s.near.add(s.world.cell(id))
	}
}

// gatherRooms adds the neighbours of a room that the body touches, and reports whether it is in a portal to the outside.
func (s *sweep) gatherRooms(c *cell) (exit bool) {
	for i := range c.room.portals {
		p := &c.room.portals[i]
		if p.to != nil {
			if !s.near.has(p.to) && s.touchesRoom(p.to) {
				s.near.add(p.to)
			}
			continue
		}
		for i := range s.collider.count {
			local := c.room.walls.toLocal(s.centre(&s.trial, i, c.id.Landblock()))
			exit = exit || exact.Abs(p.plane.distance(&local)) < s.spheres[i].radius+epsilon
		}
	}
	return exit
}

func (s *sweep) gatherEntrances(buildings []*object) {
	for _, o := range buildings {
		for _, entrance := range o.entrances {
			if s.touchesRoom(entrance) {
				s.near.indoors = true
				s.near.add(entrance)
			}
		}
	}
}

func (s *sweep) touchesRoom(c *cell) bool {
	for i := range s.collider.count {
		if c.room.reaches(s.centre(&s.trial, i, c.id.Landblock()), s.spheres[i].radius+roomMargin) {
			return true
		}
	}
	return false
}

// containingCell returns the gathered cell that holds the centre of the foot sphere, a room rather than land, or nil.
func (s *sweep) containingCell() (found *cell) {
	for _, c := range s.near.cells[:s.near.count] {
		if c.contains(s.centre(&s.trial, 0, c.id.Landblock())) {
			found = c
			if c.room != nil {
				s.near.indoors = true
				return c
			}
		}
	}
	s.dropInvisibleCells()
	return found
}

// dropInvisibleCells drops the land, and the rooms out of sight, while the trial's cell is a room.
func (s *sweep) dropInvisibleCells() {
	if from := s.trial.cell; from.room != nil {
		unseen := func(c *cell) bool { return c != from && !from.room.sees(c) }
		s.near.count = len(slices.DeleteFunc(s.near.cells[:s.near.count], unseen))
	}
}
