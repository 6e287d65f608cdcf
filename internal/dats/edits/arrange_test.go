package edits_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

const lifestone space.ID = 0x02008003

func last[T any](list []T) T { return list[len(list)-1] }

func TestObjects(t *testing.T) {
	f := newFixture(t)
	const placeInTheWild = "[[place]]\nmodel = '02008003'\nat = '0xA9B40001 [-24 24]'\n"

	t.Run("the first brings a LandBlockInfo and the last takes it away", func(t *testing.T) {
		w := f.apply(t, placeInTheWild)
		terrain := terrainOf(t, w, 0xA8B4)
		equal(t, "has_objects", terrain.HasObjects, true)
		equal(t, "objects", infoOf(t, w, 0xA8B4).Objects, []record.Stab{worldtest.Stand(lifestone, 168, 24, 2*float32(terrain.Heights[7*9+1]))})

		edited := fixture{w, open(t, w)}
		equal(t, "changed records", differences(f.world, edited.apply(t, "[[remove]]\nobject = 'A8B4'")), nil)
	})

	t.Run("the terrain's flag is mended, or ACE would not see it", func(t *testing.T) {
		w := f.apply(t, "[[set]]\nid = 'A9B4FFFF'\nfield = 'has_objects'\nvalue = false\n[[place]]\nmodel = '02008003'\nat = 'A9B4'")
		equal(t, "has_objects", terrainOf(t, w, village).HasObjects, true)
	})

	t.Run("in a room it is furniture, on the floor", func(t *testing.T) {
		for _, at := range []string{"0xA9B40101 [85.5 107]", "0xA9B4001D [85.5 107]", "0xA9B40100 [85.5 107 48.08]"} {
			w := f.apply(t, "[[place]]\nmodel = '02008003'\nat = '"+at+"'")
			equal(t, at+": changed records", differences(f.world, w), []space.ID{0xA9B40101})
			equal(t, at, last(roomOf(t, w, 0xA9B40101).StaticObjects), worldtest.Stand(lifestone, 85.5, 107, 48.08))
		}
	})

	t.Run("a move takes it from list to list", func(t *testing.T) {
		w := f.apply(t, placeInTheWild+`
			[[move]]
			object = "0xA8B40001 [168.5 24]"
			to = "0xA9B40101 [85.5 107]"
			[[move]]
			object = "0xA9B40101"
			model = "02008003"
			by = [10, 0, 1]
			turn = 180`)
		equal(t, "changed records", differences(f.world, w), []space.ID{village.InfoID()})
		got := last(infoOf(t, w, village).Objects).Frame
		equal(t, "origin", got.Origin, mgl32.Vec3{95.5, 107, 49.08})
		equal(t, "heading", math.Round(got.Heading()), 180)
	})
}

// contentsOf returns the frames of a building's rooms and furniture in the building's own space, in the order of its
// first portal's list.
func contentsOf(t *testing.T, w worldtest.World, block space.Landblock, b record.Building) (points []mgl32.Vec3) {
	t.Helper()
	add := func(f space.Frame) {
		for _, p := range []mgl32.Vec3{f.Origin, f.Apply(mgl32.Vec3{0, 1, 0})} {
			points = append(points, b.Frame.Orientation.Inverse().Rotate(p.Sub(b.Frame.Origin)))
		}
	}
	for _, number := range b.Portals[0].StabList {
		room := roomOf(t, w, block.Cell(number))
		add(room.Position)
		for _, furniture := range room.StaticObjects {
			add(furniture.Frame)
		}
	}
	return points
}

func TestBuildings(t *testing.T) {
	f := newFixture(t)
	before := infoOf(t, f.world, village)
	const inn, cottage = 0, 2
	mustHoldTheSame := func(t *testing.T, w worldtest.World, block space.Landblock, b record.Building, original int) {
		t.Helper()
		want, got := contentsOf(t, f.world, village, before.Buildings[original]), contentsOf(t, w, block, b)
		if !slices.EqualFunc(want, got, func(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-3 }) {
			t.Errorf("rooms and furniture are at\n%v, want\n%v", got, want)
		}
	}

	t.Run("a move takes rooms, furniture and smoke", func(t *testing.T) {
		w := f.apply(t, "[[move]]\nbuilding = '0xA9B40024 [109.5 82 48]'\nby = [0, -10, 0]", "m beyond its land cell 0xA9B40024")
		after := infoOf(t, w, village)
		equal(t, "frame", after.Buildings[cottage].Frame, space.Frame{Origin: mgl32.Vec3{109.5, 72, 48}, Orientation: before.Buildings[cottage].Frame.Orientation})
		mustHoldTheSame(t, w, village, after.Buildings[cottage], cottage)
		equal(t, "changed records", len(differences(f.world, w)), 1+len(after.Buildings[cottage].Portals[0].StabList))
		var moved []float32
		for i, o := range after.Objects {
			if o != before.Objects[i] {
				moved = append(moved, o.Frame.Origin[1]-before.Objects[i].Frame.Origin[1])
			}
		}
		equal(t, "outdoor objects that moved", moved, []float32{-10})
	})

	t.Run("into another landblock, and the last rooms fill the gap", func(t *testing.T) {
		w := f.apply(t, "[[move]]\nbuilding = 'A9B40101'\nto = 'A9B50025'\nheading = 30", "to 0xA9B50100-", " to 0xA9B40100-")
		here, there := infoOf(t, w, village), infoOf(t, w, 0xA9B5)
		rooms := uint32(len(before.Buildings[inn].Portals[0].StabList))
		equal(t, "counts of rooms", []uint32{here.NumCells, there.NumCells}, []uint32{before.NumCells - rooms, rooms})
		equal(t, "rooms in the dat", len(w.IDs(dat.Cell, record.TypeEnvCell)), len(f.world.IDs(dat.Cell, record.TypeEnvCell)))
		mustHoldTheSame(t, w, 0xA9B5, there.Buildings[0], inn)
		mustHoldTheSame(t, w, village, here.Buildings[0], inn+1)
		mustHoldTheSame(t, w, village, here.Buildings[1], cottage)
		mustBeSound(t, w)
	})

	t.Run("a copy by place or by model, and its removal", func(t *testing.T) {
		const where = "'\nat = 'A9B4000A'\nheading = 10\n"
		byPlace := "[[place]]\nbuilding = '0xA9B4001D [91 109 48] 0.707107 0 0 0.707107" + where
		w := f.apply(t, byPlace)
		mustHoldTheSame(t, w, village, last(infoOf(t, w, village).Buildings), inn)
		mustHoldTheSame(t, w, village, infoOf(t, w, village).Buildings[inn], inn)
		mustBeSound(t, w)
		equal(t, "by model", differences(w, f.apply(t, "[[place]]\nbuilding = '"+before.Buildings[inn].ModelID.String()+where)), nil)
		equal(t, "removed again", differences(f.world, f.apply(t, byPlace+"[[remove]]\nbuilding = 'A9B4000A'")), nil)
	})

	t.Run("two in one land cell are warned of", func(t *testing.T) {
		w := f.apply(t, "[[place]]\nbuilding = '02008003'\nat = '0xA9B40024 [117 92]'", "ACE makes only one of them solid")
		equal(t, "portals", last(infoOf(t, w, village).Buildings).Portals, nil)
	})

	t.Run("two that share rooms are not parted", func(t *testing.T) {
		_, _, err := f.try(t, "[[set]]\nid = 'A9B4FFFE'\nfield = 'buildings[1].portals[0].other_cell_id'\nvalue = 0x101\n[[remove]]\nbuilding = 'A9B4001D'")
		if err == nil || !strings.Contains(err.Error(), "line 6: building: its rooms lead into building") {
			t.Errorf("got %v", err)
		}
	})
}

func TestDungeons(t *testing.T) {
	f := newFixture(t)
	const ownFirstRoom = "[[set]]\nid = '99A40100'\nfield = 'flags'\nvalue = 'HasStaticObjs|HasRestrictionObj'\n" +
		"[[set]]\nid = '99A40100'\nfield = 'restriction_obj'\nvalue = 0x799A4001\n"
	w := f.apply(t, ownFirstRoom+"[[copy]]\ndungeon = '0x99A4010A'\nto = '99A5'\n[[copy]]\ndungeon = '99A4'\nto = '98A4'\n[[remove]]\ndungeon = '99A4'")
	count := infoOf(t, f.world, 0x99A4).NumCells
	for _, block := range []space.Landblock{0x99A5, 0x98A4} {
		equal(t, "count of rooms", infoOf(t, w, block).NumCells, count)
		equal(t, "has_objects", terrainOf(t, w, block).HasObjects, true)
		for i := range uint16(count) {
			want := roomOf(t, f.world, space.Landblock(0x99A4).Cell(0x100+i))
			want.ID = space.ID(block.Cell(0x100 + i))
			equal(t, "room", roomOf(t, w, block.Cell(0x100+i)), want)
		}
	}
	equal(t, "has_objects where it was", terrainOf(t, w, 0x99A4).HasObjects, false)
	mustBeSound(t, w)

	f.apply(t, "[[copy]]\ndungeon = '99A4'\nto = 'A9B5'", "ACE takes A9B5 for open land")
}
