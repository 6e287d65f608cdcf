package world

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

const (
	crypt        space.Landblock = 0x9AA4
	grass, ocean int             = 1, 20 // types of terrain
)

func resolve(t *testing.T, w *World, text string) space.Position {
	t.Helper()
	place, err := space.ParsePlace(text)
	if err != nil {
		t.Fatal(err)
	}
	at, err := w.Resolve(place)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// copyCrypt gives a landblock the rooms of the demo's crypt, and some buildings.
func copyCrypt(t *testing.T, dats worldtest.World, block space.Landblock, buildings ...record.Building) {
	t.Helper()
	demo := worldtest.Demo(t)
	info := worldtest.Get[*record.LandBlockInfo](t, demo, dat.Cell, crypt.InfoID())
	for i := range uint16(info.NumCells) {
		cell := worldtest.Get[*record.EnvCell](t, demo, dat.Cell, space.ID(crypt.Cell(0x100+i)))
		cell.ID = space.ID(block.Cell(0x100 + i))
		dats.Put(t, dat.Cell, cell)
	}
	info.ID, info.Buildings = block.InfoID(), buildings
	dats.Put(t, dat.Cell, info)
}

func layGround(t *testing.T, dats worldtest.World, block space.Landblock, terrainType int, height uint8) {
	t.Helper()
	r := &record.LandBlock{Header: record.Header{ID: block.TerrainID()}, HasObjects: true}
	for i := range r.Terrain {
		r.Terrain[i], r.Heights[i] = space.NewSample(terrainType, 0, 0), height
	}
	dats.Put(t, dat.Cell, r)
}

func TestALandblockLeadsIntoItsDungeonIfItHasNothingElse(t *testing.T) {
	dats := worldtest.Village(t)
	house := worldtest.Get[*record.LandBlockInfo](t, dats, dat.Cell, home.InfoID()).Buildings[3:4]
	cases := []struct {
		name        string
		block       space.Landblock
		terrainType int
		height      uint8
		buildings   []record.Building
		indoors     bool
	}{
		{"under the sea", 0x0007, ocean, 0, nil, true},
		{"under the sea, with a building", 0x0107, ocean, 0, house, true},
		{"under bare ground at height 0", 0x0207, grass, 0, nil, true},
		{"without terrain", 0x0307, -1, 0, nil, true},
		{"under a hill", 0x0407, grass, 9, nil, false},
		{"under a house at height 0", 0x0507, grass, 0, house, false},
		{"under the low island", 0x03FA, grass, 0, nil, false},
	}
	for _, c := range cases {
		copyCrypt(t, dats, c.block, c.buildings...)
		if c.terrainType >= 0 {
			layGround(t, dats, c.block, c.terrainType, c.height)
		}
	}
	w := open(t, dats)
	for _, c := range cases {
		want := space.Position{Cell: c.block.Cell(0x25), Frame: space.Frame{Origin: mgl32.Vec3{96, 96, 2 * float32(c.height)}}}
		if c.indoors { // south-west of the pillar
			want.Cell, want.Origin = c.block.Cell(0x100), mgl32.Vec3{-21, -231, 0.005}
		}
		if got := resolve(t, w, c.block.String()); got.Cell != want.Cell || got.Origin.Sub(want.Origin).Len() > 0.001 {
			t.Errorf("%s: got %v, want %v", c.name, got, want)
		}
	}
	for _, outdoors := range []string{"A9B4", "0x00070025", "0x00070025 [96 96 0]"} {
		if got := resolve(t, w, outdoors); got.Cell.Indoors() {
			t.Errorf("%s leads to %v", outdoors, got)
		}
	}
}

func TestStartIsInADungeonIfThereIsNoLand(t *testing.T) {
	dats := worldtest.Village(t)
	clear(dats[dat.Cell])
	layGround(t, dats, home, ocean, 0)
	layGround(t, dats, home+1, ocean, 0)
	copyCrypt(t, dats, home+1)
	if start, err := open(t, dats).Start(); err != nil || start.Cell != (home+1).Cell(0x100) {
		t.Errorf("got %v, %v", start, err)
	}
}

func inward(faces []shape.Outline) (turned []shape.Outline) {
	for _, o := range faces {
		turned = append(turned, o.Reversed())
	}
	return turned
}

// Each cell here is a box of 10 by 10 by 6 m, as the game's mostly are, whatever part of that is open.
func TestARoomGivesAFreePieceOfFloor(t *testing.T) {
	const environment space.ID = 0x0D000F00
	const block space.Landblock = 0x0007
	box := inward(shape.Box(shape.V(-5, -5, 0), shape.V(5, 5, 6)))
	walls, ceiling, floor := box[:4], box[4:5], box[5:]
	ramp := shape.Outline{{-5, -3, 0}, {5, -3, 0}, {5, 2, 5.9}, {-5, 2, 5.9}} // too steep to stand on
	fence := shape.Upright(shape.V(-5, -0.6, 0), shape.V(5, -0.6, 0), 0, 1)
	cases := []struct {
		name  string
		faces []shape.Outline
		want  mgl32.Vec3
	}{
		{"an empty room", box, mgl32.Vec3{}},
		{"a wide pillar", slices.Concat(box, shape.Box(shape.V(-3, -3, 0), shape.V(3, 3, 6))[:4]), mgl32.Vec3{0, -4, 0}},
		{"a passage along one side", slices.Concat(floor, inward(shape.Box(shape.V(2, -5, 0), shape.V(5, 5, 3)))), mgl32.Vec3{3, 0, 0}},
		{"the hollow under a slope", slices.Concat(box, []shape.Outline{ramp}), mgl32.Vec3{0, 3, 0}},
		{"the back of a fence", slices.Concat(box, []shape.Outline{fence}), mgl32.Vec3{}},
		{"a floor above the cell's bottom", inward(shape.Box(shape.V(-5, -5, 3), shape.V(5, 5, 6))), mgl32.Vec3{0, 0, 3}},
	}
	dats, shapes := worldtest.Village(t), &record.Environment{Header: record.Header{ID: environment}}
	add := func(z float32, faces, portals []shape.Outline, links ...record.CellPortal) space.CellID {
		n := uint16(len(shapes.Cells))
		m := shape.Mesh{Portals: portals}
		m.Hard(shape.Material{Repeat: 3}, faces...)
		shapes.Cells = append(shapes.Cells, record.Entry[uint32, record.CellStruct]{Key: uint32(n), Value: m.CellStruct(box, portals, []space.ID{0})})
		cell := &record.EnvCell{
			Header: record.Header{ID: space.ID(block.Cell(0x100 + n))}, Surfaces: []uint16{1, 1}, EnvironmentID: uint16(environment & 0xFFFF),
			CellStructure: n, Position: shape.Stand(shape.V(0, 0, z), 0), CellPortals: links,
		}
		for _, link := range links {
			cell.VisibleCells = append(cell.VisibleCells, link.OtherCellID)
		}
		dats.Put(t, dat.Cell, cell)
		return space.CellID(cell.ID)
	}
	for _, c := range cases {
		add(0, c.faces, nil)
	}
	next := 0x100 + uint16(len(cases))
	shaft := add(6, slices.Concat(walls, ceiling), floor, record.CellPortal{Flags: record.PortalSide, OtherCellID: next + 1})
	pit := add(0, slices.Concat(walls, floor), ceiling, record.CellPortal{Flags: record.PortalSide, OtherCellID: next})
	crawlway := add(7, inward(shape.Box(shape.V(-5, -5, 0), shape.V(5, 5, 1))), nil)
	dats.Put(t, dat.Portal, shapes)
	dats.Put(t, dat.Cell, &record.LandBlockInfo{Header: record.Header{ID: block.InfoID()}, NumCells: uint32(len(shapes.Cells))})
	w := open(t, dats)

	for i, c := range cases {
		id := block.Cell(0x100 + uint16(i))
		if got := resolve(t, w, id.String()); got.Cell != id || got.Origin.Sub(c.want).Len() > 0.01 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if got := resolve(t, w, shaft.String()); got.Cell != pit || exact.Abs(got.Origin[2]) > 0.01 {
		t.Errorf("the top of a shaft leads to %v, want the floor below", got)
	}
	if got := resolve(t, w, crawlway.String()); got.Cell != crawlway || got.Origin != (mgl32.Vec3{0, 0, 7}) {
		t.Errorf("a room too low for a body leads to %v, want its origin", got)
	}
	if got := resolve(t, w, block.String()); got.Cell != pit {
		t.Errorf("the landblock leads to %v, want a room that has a portal", got)
	}
}

func TestNobodyStartsOnTheFurniture(t *testing.T) {
	dats := worldtest.Village(t)
	copyCrypt(t, dats, crypt)
	if got := resolve(t, open(t, dats), "0x9AA40103"); exact.Abs(got.Origin[2]-3) > 0.01 { // a table stands in the middle
		t.Errorf("got %v, want the floor at 3 m", got)
	}
}
