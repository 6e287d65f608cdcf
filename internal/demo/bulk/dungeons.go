package bulk

import (
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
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
	f.addPieces()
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

func tileRoom(doors []interior.Side, height float32) interior.Room {
	r := interior.Room{Width: tileSide, Depth: tileSide, Height: height}
	for _, side := range doors {
		r.Doors = append(r.Doors, interior.Door{Side: side, Width: 3, Height: 3.2})
	}
	return r
}

func tile(rnd *rng.Rand, doors []interior.Side) record.CellStruct {
	r := tileRoom(doors, rnd.Between(4, tallestRoom))
	r.Pillar = rnd.Chance(0.15)
	return r.Shape()
}

// fit returns the layout of a room, and how many quarter turns clockwise it needs.
func (t *tileSet) fit(r room) (layout, turns int) {
	if r.piece != none {
		return passage, int(r.pieceNorth - interior.North)
	}
	return t.fits[r.open].layout, t.fits[r.open].turns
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

func (f *Filler) dungeon(rnd *rng.Rand, tiles *tileSet, plan dungeonPlan, m *maze) (cells []*record.EnvCell) {
	const depth = -18
	layouts, visible, storey := layouts(), m.visible(), storeyHeights()[m.storey]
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
	for i, r := range m.rooms {
		layout, turns := tiles.fit(r)
		n := rng.Pick(rnd, styles)*len(layouts) + layout
		origin := shape.V(float32(r.column*tileSide), float32(-r.row*tileSide), depth-exact.Mul(float32(r.level), storey))
		cell := &record.EnvCell{
			Header: record.Header{ID: space.ID(plan.block.Cell(uint16(interior.FirstCell + i)))}, Surfaces: rng.Pick(rnd, finishes[:]),
			EnvironmentID: uint16(tiles.environments.at(n)), CellStructure: uint16(n / tiles.environments.count),
			Position: shape.Stand(origin, float32(90*turns)), VisibleCells: visible[i],
		}
		if guard != 0 {
			cell.Flags, cell.RestrictionObj = record.CellHasRestrictionObj, guard
		}
		for door, own := range layouts[layout] {
			side := own.Turned(turns)
			other := r.beyond[side-interior.North]
			theirLayout, theirTurns := tiles.fit(m.rooms[other])
			cell.CellPortals = append(cell.CellPortals, record.CellPortal{
				Flags: interior.PortalFlags, PolygonID: uint16(door), OtherCellID: uint16(interior.FirstCell + other),
				OtherPortalID: uint16(slices.Index(layouts[theirLayout], side.Turned(2-theirTurns))),
			})
		}
		if r.piece == none {
			furnish(rnd, cell, furniture)
		} else {
			cell.EnvironmentID, cell.CellStructure = uint16(PiecesID&0xFFFF), r.piece.Shape(m.storey)
		}
		cells = append(cells, cell)
	}
	tiles.makeInvisible(cells, m, plan.invisible)
	return cells
}

// furnish may put something in each corner of a room, and something in the way to one of its sides.
func furnish(rnd *rng.Rand, cell *record.EnvCell, furniture []space.ID) {
	put := func(degrees, distance float32) {
		at := cell.Position.Origin.Add(shape.Around(degrees, distance, 0))
		cell.Flags |= record.CellHasStaticObjects
		cell.StaticObjects = append(cell.StaticObjects, record.Stab{ID: rng.Pick(rnd, furniture), Frame: shape.Stand(at, rnd.Between(0, 360))})
	}
	for corner := range 4 {
		if rnd.Chance(0.13) {
			put(float32(45+90*corner), rnd.Between(4, 5.5))
		}
	}
	if rnd.Chance(0.2) {
		put(float32(90*rnd.Below(4)), rnd.Between(1.5, 3))
	}
}

// makeInvisible gives a number of a maze's plain rooms a shape with no drawing tree, starting from the last room.
func (t *tileSet) makeInvisible(cells []*record.EnvCell, m *maze, count int) {
	for i := len(cells) - 1; i > 0 && count > 0; i-- {
		n := t.fits[m.rooms[i].open].layout - passage
		if m.rooms[i].piece == none && n >= 0 && n < t.invisible.count {
			cells[i].EnvironmentID, cells[i].CellStructure = uint16(t.invisible.at(n)), 0
			count--
		}
	}
}
