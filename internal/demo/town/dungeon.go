package town

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// DungeonBlock is the landblock of open sea beneath which the dungeon lies, as dungeons do in the game.
const DungeonBlock space.Landblock = 0x99A4

// dungeonOrigin is the middle of the first room's floor. The far rooms lie outside the landblock.
func dungeonOrigin() space.Frame { return shape.Stand(shape.V(dungeonX, dungeonY, dungeonZ), 90) }

const dungeonX, dungeonY, dungeonZ = 150, 40, -12

// The deepest room.
const vaultCell, vaultFloor = 10, -9

// Dungeon writes the dungeon's rooms, and returns its records for the cell dat. From the first room a ramp leads down
// to a pillared hall. Two ways lead on from there and meet in a gallery: a steeper ramp down to the vault, and stairs
// up to a store.
func (tb *Builder) Dungeon() []record.Record {
	const hall, vault, store = -4, vaultFloor, -1
	p := tb.props
	room, passage, pillared := tb.chamber, tb.passage, tb.pillared
	stairs := passage(10.5, 13.5, 52, 58, hall, store-hall)
	stairs.Steps = 12

	plan := interior.AddPlan(tb.lib, []interior.Space{
		room(-5, 5, -5, 5, 0, 4.5, stab(p.crate, 4.3, -4.3, 0, 20)),
		passage(-1.5, 1.5, 5, 9, 0, 0),
		passage(-1.5, 1.5, 9, 21, 0, hall),
		passage(-1.5, 1.5, 21, 24, hall, 0),
		pillared(room(-7, 7, 24, 38, hall, 6, stab(p.barrel, -6, 37, hall, 0), stab(p.barrel, -4.9, 37.1, hall, 0))),
		passage(-1.5, 1.5, 38, 44, hall, 0),
		passage(7, 10.5, 29.5, 32.5, hall, 0),
		passage(10.5, 13.5, 29.5, 44, hall, 0),
		room(-5, 17, 44, 52, hall, 4.5, stab(p.table, 6, 50.5, hall, 0), stab(p.bench, 6, 49.4, hall, 0),
			stab(p.candle, 6.4, 50.5, hall+tableHeight, 0), stab(p.torch, 6, 44+offWall, hall+torchHeight, 0)),
		passage(-1.5, 1.5, 52, 61, hall, vault-hall),
		pillared(room(-8, 8, 61, 77, vault, 7, stab(p.crate, -7.4, 76.4, vault, 10), stab(p.crate, -6.2, 76.3, vault, 70),
			stab(tb.marker(true), 7.5, 61.5, vault, 0))),
		stairs,
		room(9, 17, 58, 66, store, 3.6, stab(p.barrel, 10, 65, store, 0), stab(p.crate, 16.3, 58.7, store, 30)),
	})
	return dungeonRecords(plan, DungeonBlock, dungeonOrigin())
}

// CryptBlock is the landblock of the second dungeon.
const CryptBlock space.Landblock = 0x9AA4

// The middle of the crypt's first room. Like many of the game's dungeons, it lies at the height of the sea, far to the
// south of its landblock.
const cryptX, cryptY = -20, -230

// Crypt writes the second dungeon, and returns its records for the cell dat. A pillar fills the middle of its first
// room, and from there stairs lead up to a chapel.
func (tb *Builder) Crypt() []record.Record {
	const chapel = 3
	stairs := tb.passage(-1.5, 1.5, 11, 17, 0, chapel)
	stairs.Steps = 12
	plan := interior.AddPlan(tb.lib, []interior.Space{
		tb.pillared(tb.chamber(-5, 5, -5, 5, 0, 5)),
		tb.passage(-1.5, 1.5, 5, 11, 0, 0),
		stairs,
		tb.chamber(-4, 4, 17, 25, chapel, 3.6, stab(tb.props.table, 0, 21, chapel, 0), stab(tb.props.candle, 0, 21, chapel+tableHeight, 0)),
	})
	return dungeonRecords(plan, CryptBlock, shape.Stand(shape.V(cryptX, cryptY, 0), 0))
}

// dungeonRecords returns the records of a landblock that has nothing but a plan's rooms.
func dungeonRecords(plan *interior.Plan, block space.Landblock, origin space.Frame) []record.Record {
	cells, _ := plan.Place(block, interior.Numbers(0, plan.Cells()), origin)
	return append(cells, &record.LandBlockInfo{Header: record.Header{ID: block.InfoID()}, NumCells: uint32(len(cells))})
}

// chamber is a room of dressed stone, with two braziers and two torches besides its furniture.
func (tb *Builder) chamber(west, east, south, north, floor, height float32, furniture ...record.Stab) interior.Space {
	p := tb.props
	dressed := interior.Materials{Wall: tb.ashlar.Surface, Floor: tb.flagstone.Surface, Ceiling: tb.rubble.Surface}
	braziers := []record.Stab{stab(p.brazier, west+1, south+1, floor, 0), stab(p.brazier, east-1, north-1, floor, 0)}
	torches := []record.Stab{stab(p.torch, west+offWall, north-3, floor+torchHeight, 90), stab(p.torch, east-offWall, south+3, floor+torchHeight, 270)}
	return interior.Space{
		West: west, East: east, South: south, North: north, Floor: floor, Height: height, Materials: dressed, Furniture: slices.Concat(braziers, furniture, torches),
	}
}

// passage is of rough stone, with torches along its east wall.
func (tb *Builder) passage(west, east, south, north, floor, rise float32) interior.Space {
	rough := interior.Materials{Wall: tb.rubble.Surface, Floor: tb.flagstone.Surface, Ceiling: tb.flagstone.Surface}
	s := interior.Space{West: west, East: east, South: south, North: north, Floor: floor, Rise: rise, Height: 3.2, Materials: rough}
	const metresPerTorch = 5.5
	torches := int((north - south) / metresPerTorch)
	for i := range torches {
		along := float32(2*i+1) / float32(2*torches)
		s.Furniture = append(s.Furniture, stab(tb.props.torch, east-offWall, exact.Lerp(south, north, along), exact.MulAdd(rise, along, floor+torchHeight), 270))
	}
	return s
}

// pillared adds a pillar with a torch on each of two sides.
func (tb *Builder) pillared(s interior.Space) interior.Space {
	s.Pillar = true
	x, y := shape.Half(s.West+s.East), shape.Half(s.South+s.North)
	const out = interior.PillarWidth/2 + offWall
	s.Furniture = append(s.Furniture, stab(tb.props.torch, x, y-out, s.Floor+torchHeight, 180), stab(tb.props.torch, x, y+out, s.Floor+torchHeight, 0))
	return s
}
