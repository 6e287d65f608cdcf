package bulk

import (
	"math"

	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// room is one tile of a maze.
type room struct {
	column, row, level int // eastwards, southwards and downwards
	open               int // the sides that have doors, as bits
	beyond             [4]int
	piece              Piece         // or none, for a plain room
	pieceNorth         interior.Side // where the north end of the piece points
}

// maze is rooms on a grid, on up to three levels that lie over one another.
type maze struct {
	rooms  []room
	storey int // an index into storeyHeights
}

// flightRooms is how many rooms join two levels: a flight, and a room at each of its ends.
const flightRooms = 3

// newMaze returns a maze of exactly so many rooms.
func newMaze(rnd *rng.Rand, rooms int) *maze {
	const leastPerLevel = 40
	m := &maze{storey: rnd.Below(len(storeyHeights())), rooms: make([]room, 0, rooms)}
	levels := max(1, min(rng.Pick(rnd, []int{1, 2, 2, 2, 3}), rooms/leastPerLevel))
	columns := int(math.Sqrt(float64(rooms / levels)))
	if rnd.Chance(0.01) {
		levels, columns = 1, max(2, rooms/100+1) // a few reach a kilometre beyond their landblock
	}
	flights := min(3, (columns-1)/flightRooms) // between each level and the next
	plain := rooms - (levels-1)*flights*flightRooms
	above := 0
	for level := range levels {
		first := len(m.rooms)
		m.addLevel(rnd, level, columns, share(plain, levels, level))
		if level > 0 {
			m.addFlights(rnd, above, first, columns, flights)
		}
		above = first
	}
	m.addObstacles(rnd, levels-1)
	return m
}

func (m *maze) add(column, row, level int) int {
	m.rooms = append(m.rooms, room{column: column, row: row, level: level})
	return len(m.rooms) - 1
}

// join puts a door in one side of a room, which leads to another.
func (m *maze) join(from int, side interior.Side, to int) {
	back := side.Turned(2)
	m.rooms[from].open |= bit(side)
	m.rooms[to].open |= bit(back)
	m.rooms[from].beyond[side-interior.North], m.rooms[to].beyond[back-interior.North] = to, from
}

// addLevel joins each room to the one north or west of it, which connects them all, and sometimes to both, which
// makes a loop.
func (m *maze) addLevel(rnd *rng.Rand, level, columns, rooms int) {
	for i := range rooms {
		r := m.add(i%columns, i/columns, level)
		north, west := i >= columns, i%columns > 0
		if north && west && !rnd.Chance(0.42) {
			north = rnd.Chance(0.5)
			west = !north
		}
		if north {
			m.join(r, interior.North, r-columns)
		}
		if west {
			m.join(r, interior.West, r-1)
		}
	}
}

// addFlights joins two levels, given their first rooms. The flights lie along the north edge of the upper pair of
// levels and along the west edge of the lower pair, so that they never meet. One is sure to lead both ways.
func (m *maze) addFlights(rnd *rng.Rand, upper, lower, columns, flights int) {
	level := m.rooms[lower].level
	outwards, along, stride := interior.North, interior.East, 1
	add := func(at, level int) int { return m.add(at, -1, level) }
	if level > 1 {
		outwards, along, stride = interior.West, interior.South, columns
		add = func(at, level int) int { return m.add(-1, at, level) }
	}
	twoWay := rnd.Below(flights)
	for i := range flights {
		at := i * ((columns - 1) / flights)
		foot, flight, top := add(at, level), add(at+1, level), add(at+2, level-1)
		m.join(lower+at*stride, outwards, foot)
		m.join(foot, along, flight)
		m.join(flight, along, top)
		m.join(upper+(at+2)*stride, outwards, top)
		piece := rng.Pick(rnd, []Piece{Ramp, Stairs})
		if i != twoWay && rnd.Chance(0.6) {
			piece = Shaft
		}
		m.rooms[flight].piece, m.rooms[flight].pieceNorth = piece, along
	}
}

// addObstacles turns a few passages into pieces that take a jump. A pit is dug only where no level lies beneath.
func (m *maze) addObstacles(rnd *rng.Rand, lowest int) {
	for i := range m.rooms {
		r, north := &m.rooms[i], rng.Pick(rnd, interior.Sides())
		if r.piece != none || r.open != bit(north)|bit(north.Turned(2)) || !rnd.Chance(0.12) {
			continue
		}
		r.piece, r.pieceNorth = rng.Pick(rnd, []Piece{Drop, Ledge, Gap}), north
		if r.piece == Gap && r.level != lowest {
			r.piece = Drop
		}
	}
}

// sightInDoors is how many doors away a room counts as visible. It keeps the mean near retail's 77 visible cells.
const sightInDoors = 10

// visible lists for each room the cells of the others that are near it, in order.
func (m *maze) visible() [][]uint16 {
	lists := make([][]uint16, len(m.rooms))
	doors := make([]int, len(m.rooms)) // one more than the doors on the way to a room, or 0 if it has not been reached
	var queue []int
	for from := range m.rooms {
		queue, doors[from] = append(queue[:0], from), 1
		low, high := from, from
		for i := 0; i < len(queue) && doors[queue[i]] <= sightInDoors; i++ {
			r := &m.rooms[queue[i]]
			for side, next := range r.beyond {
				if r.open>>side&1 != 0 && doors[next] == 0 {
					queue, doors[next] = append(queue, next), doors[queue[i]]+1
					low, high = min(low, next), max(high, next)
				}
			}
		}
		lists[from] = make([]uint16, 0, len(queue)-1)
		for other := low; other <= high; other++ {
			if doors[other] > 1 {
				lists[from] = append(lists[from], uint16(interior.FirstCell+other))
			}
			doors[other] = 0
		}
	}
	return lists
}
