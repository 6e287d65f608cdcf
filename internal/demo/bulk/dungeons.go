package bulk

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// tileSide is the width of every dungeon room, in metres. Their doors are all alike, so any two fit together.
const tileSide = 10

// layouts lists the doors of a dead end, a passage, a corner, a junction and a crossing. Rotated, they give any set of
// doors.
func layouts() [][]interior.Side {
	n, e, s, w := interior.North, interior.East, interior.South, interior.West
	return [][]interior.Side{{n}, {n, s}, {n, e}, {n, e, s}, {n, e, s, w}}
}

// passage is the index of that layout.
const passage = 1

// tileSet is room shapes in styles, each of which has one shape for every layout.
type tileSet struct {
	environments idRange
	styles       int
	invisible    idRange // Environments of one shape with no drawing tree, for the layouts from the passage on
	// fits is, for each set of open sides, the layout that has them and how many quarter turns clockwise it needs.
	fits [16]struct{ layout, turns int }
}

func bit(side interior.Side) int { return 1 << (side - interior.North) }

// addTiles distributes the room shapes round-robin among the Environments.
func (f *Filler) addTiles() *tileSet {
	layouts := layouts()
	t := &tileSet{invisible: f.reserve(record.TypeEnvironment, f.scaled(retailInvisibleShapes))}
	t.environments = f.reserve(record.TypeEnvironment, f.remaining(record.TypeEnvironment, 772))
	t.styles = max(1, t.environments.count*36/10/len(layouts))
	for layout, sides := range layouts {
		for turns := range 4 {
			open := 0
			for _, side := range sides {
				open |= bit(side.Turned(turns))
			}
			t.fits[open].layout, t.fits[open].turns = layout, turns
		}
	}
	f.write("environments", dat.Portal, t.environments, func(rnd *rng.Rand, i int) record.Record {
		environment := &record.Environment{}
		for n := i; n < t.styles*len(layouts); n += t.environments.count {
			s := tile(rnd, layouts[n%len(layouts)])
			for portal := range s.Portals {
				if rnd.Below(retailAllPortals) < retailTexturedPortals || n == 0 {
					texturePortal(&s, portal)
				}
			}
			if n == passage {
				s.PhysicsBSP = deepened(s.PhysicsBSP, retailRoomTreeDepth)
			}
			environment.Cells = append(environment.Cells, record.Entry[uint32, record.CellStruct]{Key: uint32(n / t.environments.count), Value: s})
		}
		return environment
	})
	f.write("unseen environments", dat.Portal, t.invisible, func(rnd *rng.Rand, i int) record.Record {
		return &record.Environment{Cells: record.Entries[uint32, record.CellStruct]{{Value: stripDrawing(tile(rnd, layouts[passage+i]))}}}
	})
	return t
}

func tile(rnd *rng.Rand, doors []interior.Side) record.CellStruct {
	room := interior.Room{Width: tileSide, Depth: tileSide, Height: rnd.Between(4, 6), Pillar: rnd.Chance(0.15)}
	for _, side := range doors {
		room.Doors = append(room.Doors, interior.Door{Side: side, Width: 3, Height: 3.2})
	}
	return room.Shape()
}

// dungeonPlan says what one dungeon is to have.
type dungeonPlan struct {
	block     space.Landblock
	declared  int // cells
	invisible int // how many of the cells have a shape with no drawing tree
	flaws
}

// planDungeons shares the declared cells out among landblocks, and adds the largest dungeon if there are cells enough.
// The first plans get the flaws.
func (f *Filler) planDungeons(blocks []space.Landblock, cells int) []dungeonPlan {
	var largest []dungeonPlan
	if cells > 2*retailMaxRooms {
		largest = []dungeonPlan{{block: LargestDungeon, declared: retailMaxRooms}}
		blocks, cells = blocks[1:], cells-retailMaxRooms
	}
	sizes, flawed := f.lib.Rand("dungeons").Noise(), f.shareFlaws()
	plans := make([]dungeonPlan, len(blocks))
	before := 0
	for i, block := range blocks {
		p := dungeonPlan{block: block, declared: max(2, unevenShare(sizes, cells, len(blocks), i))}
		unseenAmong := func(rooms int) int {
			return int(int64(f.scaled(retailInvisibleCells)) * int64(rooms) / int64(max(1, cells)))
		}
		p.invisible = unseenAmong(before+p.declared) - unseenAmong(before)
		if i < len(flawed) {
			p.flaws = flawed[i]
		}
		plans[i], before = p, before+p.declared
	}
	return append(plans, largest...)
}

// addDungeons writes the dungeons, and returns their landblocks.
func (f *Filler) addDungeons(plans []dungeonPlan) (blocks []space.Landblock) {
	tiles := f.addTiles()
	f.lib.PutAll("dungeons", dat.Cell, len(plans), func(i int) (records []record.Record) {
		p, rnd := plans[i], rng.New(f.lib.Seed, "dungeons", i)
		rooms := f.dungeon(rnd, tiles, p, newMaze(rnd, p.declared+p.undeclaredCells-p.leftovers()))
		for _, cell := range p.apply(rnd, rooms, p.declared) {
			records = append(records, cell)
		}
		return append(records, &record.LandBlockInfo{Header: record.Header{ID: p.block.InfoID()}, NumCells: uint32(p.declared)})
	})
	for _, p := range plans {
		blocks = append(blocks, p.block)
	}
	return blocks
}

// maze is rooms on a grid, numbered eastwards along each row and then southwards.
type maze struct {
	columns int
	open    []int // each room's sides that have doors, as bits
}

// newMaze joins each room to the one north or west of it, which connects them all, and sometimes to both.
func newMaze(rnd *rng.Rand, rooms int) maze {
	m := maze{columns: int(math.Sqrt(float64(rooms))) + 1, open: make([]int, rooms)}
	if rnd.Chance(0.01) {
		m.columns = max(2, rooms/100+1) // a few reach a kilometre beyond their landblock
	}
	for room := 1; room < rooms; room++ {
		ways := []interior.Side{interior.North, interior.West}
		switch {
		case room < m.columns:
			ways = ways[1:]
		case room%m.columns == 0:
			ways = ways[:1]
		case !rnd.Chance(0.34):
			ways = ways[rnd.Below(2):][:1]
		}
		for _, side := range ways {
			m.open[room] |= bit(side)
			m.open[m.beyond(room, side)] |= bit(side.Turned(2))
		}
	}
	return m
}

func (m maze) beyond(room int, side interior.Side) int {
	return room + [...]int{-m.columns, 1, m.columns, -1}[side-interior.North]
}

// near lists the other rooms within so many rows and columns.
func (m maze) near(room, reach int) []uint16 {
	cells := make([]uint16, 0, (2*reach+1)*(2*reach+1))
	x, y := room%m.columns, room/m.columns
	for row := max(0, y-reach); row <= y+reach; row++ {
		for column := max(0, x-reach); column <= min(m.columns-1, x+reach); column++ {
			if other := row*m.columns + column; other != room && other < len(m.open) {
				cells = append(cells, uint16(interior.FirstCell+other))
			}
		}
	}
	return cells
}

func (f *Filler) dungeon(rnd *rng.Rand, tiles *tileSet, plan dungeonPlan, m maze) (cells []*record.EnvCell) {
	const depth = -18
	layouts, reach := layouts(), 6
	if len(m.open) > 190 {
		reach = 5 // keeps the mean near retail's 77 visible cells
	}
	styles := []int{rnd.Below(tiles.styles), rnd.Below(tiles.styles), rnd.Below(tiles.styles)}
	var finishes [3][]uint16
	for i := range finishes {
		finishes[i] = interior.Materials{Wall: f.surfaces.pick(rnd), Floor: f.surfaces.pick(rnd), Ceiling: f.surfaces.pick(rnd)}.Surfaces(f.lib.PortalSurface())
	}
	furniture := append(f.unlit.several(rnd, 9), f.lamps.several(rnd, 3)...)
	var guard uint32 // the server's object that decides who may enter
	if rnd.Below(retail.Cells) < retailRestrictedCells {
		guard = 0x70000000 | uint32(plan.block)<<12
	}
	for room, open := range m.open {
		fit := tiles.fits[open]
		n := rng.Pick(rnd, styles)*len(layouts) + fit.layout
		origin := shape.V(float32(room%m.columns*tileSide), float32(-(room/m.columns)*tileSide), depth)
		cell := &record.EnvCell{
			Header: record.Header{ID: space.ID(plan.block.Cell(uint16(interior.FirstCell + room)))}, Surfaces: rng.Pick(rnd, finishes[:]),
			EnvironmentID: uint16(tiles.environments.at(n)), CellStructure: uint16(n / tiles.environments.count),
			Position: shape.Stand(origin, float32(90*fit.turns)), VisibleCells: m.near(room, reach),
		}
		if guard != 0 {
			cell.Flags, cell.RestrictionObj = record.CellHasRestrictionObj, guard
		}
		for door, own := range layouts[fit.layout] {
			side := own.Turned(fit.turns)
			other := m.beyond(room, side)
			theirs := tiles.fits[m.open[other]]
			cell.CellPortals = append(cell.CellPortals, record.CellPortal{
				Flags: interior.PortalFlags, PolygonID: uint16(door), OtherCellID: uint16(interior.FirstCell + other),
				OtherPortalID: uint16(slices.Index(layouts[theirs.layout], side.Turned(2-theirs.turns))),
			})
		}
		for corner := range 4 {
			if rnd.Chance(0.18) {
				cell.Flags |= record.CellHasStaticObjects
				at := origin.Add(shape.Around(float32(45+90*corner), rnd.Between(4, 5.5), 0))
				cell.StaticObjects = append(cell.StaticObjects, record.Stab{ID: rng.Pick(rnd, furniture), Frame: shape.Stand(at, rnd.Between(0, 360))})
			}
		}
		cells = append(cells, cell)
	}
	tiles.makeInvisible(cells, m, plan.invisible)
	return cells
}

// makeInvisible gives a number of a maze's rooms a shape with no drawing tree, starting from the last room.
func (t *tileSet) makeInvisible(cells []*record.EnvCell, m maze, count int) {
	for room := len(cells) - 1; room > 0 && count > 0; room-- {
		if n := t.fits[m.open[room]].layout - passage; n >= 0 && n < t.invisible.count {
			cells[room].EnvironmentID, cells[room].CellStructure = uint16(t.invisible.at(n)), 0
			count--
		}
	}
}
