package views_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/report/views"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// The test's own records: a board in a colour that the demo world lacks, and a grey wall.
const (
	magentaSurface, greySurface space.ID = 0x0800F001, 0x0800F002
	board, wall                 space.ID = 0x0100F001, 0x0100F002
)

const innHall space.CellID = 0xA9B40101

var (
	inField = mgl32.Vec3{96, 96, 0}
	inHall  = mgl32.Vec3{85.8, 109, 48.08}
)

// painterOfBoards puts a board that faces south into the inn, and another on a field behind a wall that hides it from
// all but the south-west.
func painterOfBoards(t *testing.T) *views.Painter {
	w := worldtest.Village(t)
	for id, c := range map[space.ID]record.Color{magentaSurface: 0xFFFF00FF, greySurface: 0xFF808080} {
		w.Put(t, dat.Portal, &record.Surface{Header: record.Header{ID: id}, Type: record.SurfaceSolid, ColorValue: c})
	}
	w.Put(t, dat.Portal, worldtest.Rectangle(board, magentaSurface, mgl32.Vec3{0, 0, 0.5}, mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{0, 0, 0.5}, 1))
	w.Put(t, dat.Portal, worldtest.Rectangle(wall, greySurface, mgl32.Vec3{10, 0, 10}, mgl32.Vec3{10.6, 0, 0}, mgl32.Vec3{0, 0, 10}, 1))
	w.Flatten(t, worldtest.Stand(wall, 96, 95, 0))
	before := baked.World(t, w)

	worldtest.Edit(t, w, dat.Cell, worldtest.Field.InfoID(), func(r *record.LandBlockInfo) {
		r.Objects = append(r.Objects, worldtest.Stand(board, inField[0], inField[1], inField[2]))
	})
	worldtest.Edit(t, w, dat.Cell, space.ID(innHall), func(r *record.EnvCell) {
		r.StaticObjects = append(r.StaticObjects, worldtest.Stand(board, inHall[0], inHall[1], inHall[2]))
	})
	worldtest.Edit(t, w, dat.Portal, greySurface, func(r *record.Surface) { r.ColorValue = 0xFF202020 }) // must not draw the camera
	worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) { r.SkyInfo.DayGroups[1].SkyTime[5].WorldFogColor = 0xFFFF00FF })
	worldtest.Edit(t, w, dat.Cell, (worldtest.Field + 3).TerrainID(), func(r *record.LandBlock) { r.Heights[40] = 8 })
	return views.New(open(t, before), open(t, baked.World(t, w)))
}

func open(t *testing.T, dir string) *cache.Cache {
	c, err := cache.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func count(picture *image.RGBA, matches func(color.RGBA) bool) (n int) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if matches(color.RGBA{picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2], 255}) {
			n++
		}
	}
	return n
}

func isMagenta(c color.RGBA) bool { return c.R > 100 && c.B > 100 && c.G < 20 }

// wantOnlyAfter checks that the second picture has at least so many pixels of some kind, and the first none.
func wantOnlyAfter(t *testing.T, what string, pictures views.Pair, least int, matches func(color.RGBA) bool) {
	t.Helper()
	if pictures[0] == nil || pictures[1] == nil {
		t.Errorf("%s: a picture is missing", what)
		return
	}
	if n := count(pictures[0], matches); n > 0 {
		t.Errorf("%s: %d pixels show the change beforehand", what, n)
	}
	if n := count(pictures[1], matches); n < least {
		t.Errorf("%s: %d pixels show the change, want at least %d", what, n, least)
	}
}

func TestEachPictureShowsItsChange(t *testing.T) {
	p := painterOfBoards(t)
	street := func(cell space.CellID, at mgl32.Vec3, subject views.Subject) views.Pair {
		return p.Street(p.Group(nil, views.Spot{Position: space.Position{Cell: cell, Frame: space.Frame{Origin: at}}, Subject: subject})[0])
	}
	wantOnlyAfter(t, "behind a wall", street(worldtest.Field.CellAt(96, 96), inField, views.Object), 1000, isMagenta)
	wantOnlyAfter(t, "indoors", street(innHall, inHall, views.Object), 3000, isMagenta)
	wantOnlyAfter(t, "the sky", p.Sky(1), 100, isMagenta)
	if groups := p.ChangedSkies(); len(groups) != 1 || groups[0] != 1 {
		t.Errorf("the changed day groups are %v", groups)
	}
	isSky := func(c color.RGBA) bool { return c.B > 200 }
	hill := street((worldtest.Field+3).CellAt(96, 96), inField, views.Ground)
	if hill.Empty() {
		t.Fatal("the hill has no view")
	}
	if hidden := count(hill[0], isSky) - count(hill[1], isSky); hidden < 10000 {
		t.Errorf("the hill hides %d pixels of the sky", hidden)
	}
	if !street((worldtest.Field+2).CellAt(96, 96), inField, views.Object).Empty() {
		t.Error("a place where nothing changed has a view")
	}

	plan := p.Plan(innHall.Landblock(), map[space.CellID]bool{innHall: true})
	isAmber := func(c color.RGBA) bool { return c.R > 200 && c.G > 150 && c.B < 80 }
	if share := float64(count(plan[1], isAmber)) / float64(len(plan[1].Pix)/4); share < 0.05 || share > 0.5 {
		t.Errorf("the changed room covers %.2f of the plan", share)
	}
	if n := count(p.Asset(cache.Key{ID: board, Kind: cache.KindModel})[1], isMagenta); n < 256*256/4 {
		t.Errorf("the board has %d pixels in its portrait", n)
	}
	surface := p.Asset(cache.Key{ID: greySurface, Kind: cache.KindSurface})
	wantOnlyAfter(t, "a surface", surface, 256*256, func(c color.RGBA) bool { return c.R == 0x20 })
	if err := p.Err(); err != nil {
		t.Error(err)
	}
}

func TestNoPictureIsEmptyOrARepeat(t *testing.T) {
	const fence, unseen, crate, house, chimneyPot space.ID = 0x0100F003, 0x0100F004, 0x0100005E, 0x0100006A, 0x02000028
	const copied space.CellID = 0x51500100
	w := worldtest.Village(t)
	w.Put(t, dat.Portal, &record.Surface{Header: record.Header{ID: greySurface}, Type: record.SurfaceSolid, ColorValue: 0xFF808080})
	w.Put(t, dat.Portal, worldtest.Rectangle(fence, greySurface, mgl32.Vec3{0, 0, 0.5}, mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 0, 0.5}, 1))
	w.Put(t, dat.Portal, &record.GfxObj{Header: record.Header{ID: unseen}, VertexArray: record.VertexArray{VertexType: 1}})
	w.Flatten(t)
	before := baked.World(t, w)

	var pieces []record.Stab
	for i := range 10 {
		pieces = append(pieces, worldtest.Stand(fence, 50+4*float32(i*3%10), 50, 0)) // not in the order in which they stand
	}
	farPiece, beside, sound := worldtest.Stand(fence, 150, 50, 0), worldtest.Stand(crate, 48, 48.5, 0), worldtest.Stand(unseen, 20, 150, 0)
	home, pot := worldtest.Stand(house, 100, 150, 0), worldtest.Stand(chimneyPot, 101, 151, 6)
	underEaves := worldtest.Stand(crate, 103, 150, 0)
	worldtest.Edit(t, w, dat.Cell, worldtest.Field.InfoID(), func(r *record.LandBlockInfo) {
		r.Objects, r.NumCells = append([]record.Stab{farPiece, beside, sound, home, pot, underEaves}, pieces...), 1
	})
	room := worldtest.Get[*record.EnvCell](t, w, dat.Cell, space.ID(innHall))
	room.ID, room.CellPortals, room.VisibleCells = space.ID(copied), nil, nil
	w.Put(t, dat.Cell, room)
	older, newer := open(t, before), open(t, baked.World(t, w))
	p := views.New(older, newer)

	for name, c := range map[string]struct {
		objects []record.Stab
		views   int
	}{
		"one fence":            {pieces, 1},
		"two fences":           {append([]record.Stab{farPiece}, pieces...), 2},
		"a crate by the fence": {append([]record.Stab{beside}, pieces...), 2},
		"nothing drawn":        {[]record.Stab{sound}, 0},
		"a house and its pot":  {[]record.Stab{home, pot}, 1},
		"a pot and its house":  {[]record.Stab{pot, home}, 1},
		"a house and a crate":  {[]record.Stab{home, underEaves}, 2},
		"a pot alone":          {[]record.Stab{pot}, 1},
	} {
		var foci []views.Focus
		for _, o := range c.objects {
			foci = p.Group(foci, views.Spot{Position: space.Position{Cell: worldtest.Field.CellAt(o.Frame.Origin[0], o.Frame.Origin[1]), Frame: o.Frame}})
		}
		if got := len(views.Merge(foci)); got != c.views {
			t.Errorf("%s: %d views, want %d", name, got, c.views)
		}
	}

	for side, painter := range []*views.Painter{p, views.New(newer, older)} {
		plan := painter.Plan(worldtest.Field, map[space.CellID]bool{copied: true})
		if plan[side] != nil {
			t.Errorf("side %d has a plan, and no room", side)
		}
		if plan[1-side] == nil {
			t.Errorf("side %d has a room, and no plan", 1-side)
		}
	}
}
