package space_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

func ExampleParsePlace() {
	place, _ := space.ParsePlace("Your location is: 0xA9B40019 [84 7.1 94] 1 0 0 0")
	fmt.Println(place.Cell.Landblock(), place.MapCoordinates())
	// Output: A9B4 42.1N, 33.6E
}

func TestParseID(t *testing.T) {
	for text, want := range map[string]space.ID{"0xE000002": 0x0E000002, "13000000": 0x13000000, " 0Xa9b4ffff": 0xA9B4FFFF} { //nolint:gocritic // the space is part of the test
		if got, err := space.ParseID(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0x", "0x123456789", "-1", "tree"} {
		if got, err := space.ParseID(text); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}

func TestParsePlace(t *testing.T) {
	dungeon := mgl32.Vec3{12.3199, -28.482, 0.005}
	for _, c := range []struct {
		text   string
		cell   space.CellID
		origin mgl32.Vec3
	}{
		{"a9b4", 0xA9B40025, mgl32.Vec3{96, 96, 0}},
		{"0000", 0x00000025, mgl32.Vec3{96, 96, 0}},
		{"0xA9B4FFFF", 0xA9B40025, mgl32.Vec3{96, 96, 0}},
		{"0xA9B40019", 0xA9B40019, mgl32.Vec3{84, 12, 0}},
		{"1D90100", 0x01D90100, mgl32.Vec3{}},
		{"42.1N, 33.6E", 0xA9B40019, mgl32.Vec3{84, 12, 0}},
		{"42,1n 33,6e", 0xA9B40019, mgl32.Vec3{84, 12, 0}},
		{"0n0w", 0x7F7F001C, mgl32.Vec3{84, 84, 0}},
		{"37s,67w", 0x2B51002A, mgl32.Vec3{132, 36, 0}},
		{"0x7F0401AD [12.319900 -28.482000 0.005000] -0.338946 0.000000 0.000000 -0.940806", 0x7F0401AD, dungeon},
		{"@teleloc 7F0401AD 12.3199 -28.482 0.005", 0x7F0401AD, dungeon},
		{"[12:03:44] Your location is: 0x7F0401AD [12,3199 -28,482 0,005] 1 0 0 0\r\n", 0x7F0401AD, dungeon},
		{"/teleloc 0xA9B40031 [150 -1 5]", 0xA9B30038, mgl32.Vec3{150, 191, 5}},
	} {
		got, err := space.ParsePlace(c.text)
		if err != nil || got.Cell != c.cell || got.Origin.Sub(c.origin).Len() > 1e-3 {
			t.Errorf("%q: got %v, %v", c.text, got, err)
		}
		if want := c.origin == (mgl32.Vec3{96, 96, 0}); got.WholeLandblock != want {
			t.Errorf("%q: WholeLandblock is %v", c.text, got.WholeLandblock)
		}
	}
	for _, text := range []string{"", "FFFF", "A9B40041", "120N 3E", "A9B40001 1 2", "A9B40001 NaN 2 3", "Holtburg"} {
		if got, err := space.ParsePlace(text); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}

func TestMapCoordinatesReturnToTheSameCell(t *testing.T) {
	for metres := 1; metres < space.WorldBlocks*space.BlockSize; metres += 71 {
		origin := mgl32.Vec3{float32(metres), float32(space.WorldBlocks*space.BlockSize - metres), 0}
		want, _ := space.Position{Cell: 1, Frame: space.Frame{Origin: origin}}.Rebased()
		if got, err := space.ParsePlace(want.MapCoordinates()); err != nil || got.Cell != want.Cell {
			t.Fatalf("%v printed as %s and came back as %v, %v", want, want.MapCoordinates(), got.Cell, err)
		}
	}
}

// The cases are OpenAC's.
func TestRebased(t *testing.T) {
	for _, c := range []struct {
		from, to   space.CellID
		y, rebased float32
	}{
		{0xA9B40031, 0xA9B30038, -1, 191},
		{0xA9B40031, 0xA9B30034, -109.65, 82.35},
		{0xA9B30038, 0xA9B40031, 193, 1},
		{0xA9B40031, 0xA9B40031, -0.0001, 0},
	} {
		got, ok := space.Position{Cell: c.from, Frame: space.Frame{Origin: mgl32.Vec3{150, c.y, 0}}}.Rebased()
		if !ok || got.Cell != c.to || mgl32.Abs(got.Origin[1]-c.rebased) > 1e-3 {
			t.Errorf("%v at y %v: got %v", c.from, c.y, got)
		}
	}
	if got, ok := (space.Position{Cell: 0xFEFE0040, Frame: space.Frame{Origin: mgl32.Vec3{193, 0, 0}}}).Rebased(); ok {
		t.Errorf("walked off the world to %v", got)
	}
}

func TestGroundFollowsTheTriangles(t *testing.T) {
	if !space.Landblock(0).SplitsNorthEast(0, 0) || space.Landblock(0).SplitsNorthEast(0, 1) {
		t.Error("the first two cells of the world split the wrong way")
	}
	g := space.Ground{Landblock: 0xA9B4}
	for i := range g.Heights {
		g.Heights[i] = float32(i * i % 37)
	}
	for cell := range 64 {
		for _, triangle := range g.Landblock.Triangles(cell/8, cell%8) {
			a, b, c := g.Vertex(triangle[0]), g.Vertex(triangle[1]), g.Vertex(triangle[2])
			centre := a.Add(b).Add(c).Mul(1.0 / 3)
			z, normal := g.At(centre[0], centre[1])
			if mgl32.Abs(z-centre[2]) > 1e-3 || normal.Sub(b.Sub(a).Cross(c.Sub(a)).Normalize()).Len() > 1e-5 {
				t.Fatalf("at %v: z %v, normal %v", centre, z, normal)
			}
		}
	}
}

func TestOnRoad(t *testing.T) {
	var g space.Ground
	g.Samples[0] = space.NewSample(1, 0, 1)
	if !g.OnRoad(2, 2) || g.OnRoad(3, 3) {
		t.Error("a lone road corner reaches 5 m along each edge")
	}
	g.Samples[1] = space.NewSample(1, 0, 2)
	if !g.OnRoad(4.9, 20) || g.OnRoad(5.1, 20) {
		t.Error("a road along the west edge is 5 m wide")
	}
}

func TestParseArea(t *testing.T) {
	area, err := space.ParseArea("ACB2-a7b7")
	if err != nil || area.String() != "A7B2-ACB7" || !area.Contains(0xA9B4) || area.Contains(0xA9B8) {
		t.Errorf("got %v, %v", area, err)
	}
}

func TestNearbyLandblocksEndWithTheWorld(t *testing.T) {
	near := func(cell space.CellID, x, y float32) []space.Landblock {
		return slices.Collect(space.Position{Cell: cell, Frame: space.Frame{Origin: mgl32.Vec3{x, y, 0}}}.LandblocksWithin(20))
	}
	for name, c := range map[string]struct{ got, want []space.Landblock }{
		"the middle of a landblock": {near(0xA9B40001, 96, 96), []space.Landblock{0xA9B4}},
		"its north-west corner":     {near(0xA9B40001, 5, 190), []space.Landblock{0xA8B4, 0xA8B5, 0xA9B4, 0xA9B5}},
		"the world's corner":        {near(0x00000001, 5, 5), []space.Landblock{0}},
		"a room beyond the world":   {near(0x01000100, 50, -500), nil},
		"around the far corner":     {slices.Collect(space.Landblock(0xFEFE).Around(1).Landblocks()), []space.Landblock{0xFDFD, 0xFDFE, 0xFEFD, 0xFEFE}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
