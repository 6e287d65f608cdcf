package route_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/internal/testkit/trips"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

var (
	crossroads = loc("0xA9B40025 [97 97 48]")
	innHall    = loc("0xA9B40101 [87 109 48.1]")
	innCellar  = loc("0xA9B40104 [80 109.5 45.1]")
	innBedroom = loc("0xA9B40116 [85.8 107.2 51.3]")
	dungeon    = loc("0x99A40100 [151 40 -12]")
	vault      = loc("0x99A4010A [223 36 -21]")
)

func TestTheDemoWorld(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	w := open(t, dir)

	t.Run("indoors and out", func(t *testing.T) {
		places := []space.Position{crossroads, innHall, innCellar, innBedroom}
		for _, from := range places {
			for _, to := range places {
				r := w.wantRoute(t, fmt.Sprint(from.Cell, " to ", to.Cell), route.Query{From: from, To: to})
				if n := len(r.Waypoints); n > 0 && r.Waypoints[n-1].Cell != to.Cell {
					t.Errorf("the route to %v ends in %v", to.Cell, r.Waypoints[n-1].Cell)
				}
			}
		}
		w.wantRoute(t, "dungeon", route.Query{From: dungeon, To: vault})
	})
	t.Run("no way", func(t *testing.T) {
		w.wantNoWay(t, "into a dungeon", route.Query{From: crossroads, To: dungeon, JumpHeight: 8})
		w.wantNoWay(t, "out of a dungeon", route.Query{From: dungeon, To: crossroads, JumpHeight: 8})
		w.wantNoWay(t, "into the sea", route.Query{From: crossroads, To: loc("0x9AA50001 [10 10 0]")})
		door := navmesh.Obstacle{At: navmesh.PointOf(loc("0xA9B4001D [88.5 109 48]")), Bottom: 48, Radius: 0.9, Height: 2}
		w.wantNoWay(t, "past a locked door", route.Query{From: crossroads, To: innHall, Avoid: []navmesh.Obstacle{door}})
	})
	t.Run("wherever a random walk has gone", func(t *testing.T) {
		picker := must(trips.NewPicker(w.cache))
		for _, class := range []trips.Class{trips.Near, trips.Rooms, trips.Buildings} {
			for number := range 6 {
				trip := must(picker.Pick(class, number))
				w.wantRoute(t, trip.String(), route.Query{From: trip.From, To: trip.To, JumpHeight: physics.LowestJump})
			}
		}
	})
	t.Run("the same whatever was planned before or beside it", func(t *testing.T) {
		q := route.Query{From: innBedroom, To: loc("0xAAB50025 [96 96 0]"), Within: 12}
		want := must(open(t, dir).Plan(t.Context(), q))
		var planners sync.WaitGroup
		for range 4 {
			planners.Go(func() {
				if got, err := w.Plan(t.Context(), q); !reflect.DeepEqual(got, want) {
					t.Errorf("got %v and %v, want %v", got, err, want)
				}
			})
		}
		planners.Wait()
	})
	t.Run("errors", func(t *testing.T) {
		if _, err := w.Plan(t.Context(), route.Query{From: crossroads, To: loc("0x10100001 [1 1 0]")}); !errors.Is(err, physics.ErrNoCell) {
			t.Errorf("a goal that is not baked gives %v", err)
		}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := w.Plan(cancelled, route.Query{From: crossroads, To: innHall}); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled plan gives %v", err)
		}
	})
}

func TestObstaclesOnAField(t *testing.T) {
	y := newYard(t)
	headings := []float64{0, 17, 45, 110, 263}
	for i, heading := range headings {
		y.pen(20+15*float32(i), 20, heading, 1.15)
		y.pen(20+15*float32(i), 40, heading, 0.85)
	}
	y.pen(191, 100, 30, 1.2) // across the landblock's edge
	y.add(mgl32.Vec3{20, 80, 0}, 20, [2]mgl32.Vec3{{-3, -3, 0}, {3, 3, 2}})
	y.add(mgl32.Vec3{40, 80, 0}, 0, [2]mgl32.Vec3{{-3, -3, 0}, {3, 3, 11}})
	y.add(mgl32.Vec3{60, 80, 0}, 0, [2]mgl32.Vec3{{-3, -3, 0}, {3, 3, 20}})
	y.add(mgl32.Vec3{80, 80, 0}, 40, [2]mgl32.Vec3{{-0.6, -0.6, 0}, {0.6, 0.6, 1.2}})
	// Steps up to a gallery that crosses the edge, with the ground going on beneath it.
	gallery := [][2]mgl32.Vec3{{{0, -1, 2.8}, {30, 1, 3}}}
	for i := range 10 {
		step := float32(i)
		gallery = append(gallery, [2]mgl32.Vec3{{-0.4 * (10 - step), -1, 0}, {-0.4 * (9 - step), 1, 0.3 * (step + 1)}})
	}
	y.add(mgl32.Vec3{175, 150, 0}, 0, gallery...)
	y.Flatten(t, y.objects...)
	w, outside := open(t, baked.World(t, y.World)), onField(100, 60, 0)

	for i, heading := range headings {
		name := fmt.Sprint("a pen at ", heading)
		w.wantRoute(t, name, route.Query{From: outside, To: onField(21+15*float32(i), 19, 0)})
		w.wantNoWay(t, name, route.Query{From: outside, To: onField(21+15*float32(i), 39, 0)})
		w.wantNoWay(t, name, route.Query{From: onField(21+15*float32(i), 39, 0), To: outside})
	}
	w.wantRoute(t, "a pen over the edge", route.Query{From: onField(200, 90, 0), To: onField(193, 99, 0)})
	w.wantNoWay(t, "into a block", route.Query{From: outside, To: onField(60, 80, 0)})
	w.wantRoute(t, "beside a block", route.Query{From: outside, To: onField(60, 80, 0), Within: 5})

	onGallery, underGallery := onField(200, 150, 3), onField(200, 150, 0)
	if r := w.wantRoute(t, "onto the gallery", route.Query{From: underGallery, To: onGallery}); r.Length() < 55 {
		t.Errorf("the way up to the gallery is only %v m long", r.Length())
	}
	if r := w.wantRoute(t, "under the gallery", route.Query{From: onField(200, 140, 0), To: onField(200, 160, 0)}); len(r.Waypoints) != 1 {
		t.Errorf("the way under the gallery has %d legs", len(r.Waypoints))
	}

	platform, crate := onField(20, 80, 2), onField(80, 80, 1.2)
	for _, top := range []space.Position{platform, crate} {
		w.wantNoWay(t, "up without a jump", route.Query{From: outside, To: top})
		w.wantNoWay(t, "up by a low jump", route.Query{From: outside, To: top, JumpHeight: 1})
		w.wantRoute(t, "up by a high jump", route.Query{From: outside, To: top, JumpHeight: 3})
	}
	w.wantNoWay(t, "down without a jump", route.Query{From: platform, To: outside})
	for _, top := range []space.Position{platform, crate, onField(40, 80, 11)} {
		w.wantRoute(t, "a drop", route.Query{From: top, To: outside, JumpHeight: physics.LowestJump})
	}
	w.wantNoWay(t, "a drop that hurts", route.Query{From: onField(60, 80, 20), To: outside, JumpHeight: 3})
}

// wall raises a line of the field's vertices from south to north, through all its landblocks, but for a pass.
func wall(t *testing.T, w worldtest.World, pass space.Landblock) {
	for block := range (space.Area{Min: worldtest.Field - 1, Max: worldtest.Field + 4}).Landblocks() {
		worldtest.Edit(t, w, dat.Cell, block.TerrainID(), func(r *record.LandBlock) {
			for row := range 9 {
				if block != pass || row < 3 || row > 5 {
					r.Heights[4*9+row] = 40
				}
			}
		})
	}
}

func TestARidgeWithAPassAndWithout(t *testing.T) {
	withPass := worldtest.Village(t)
	withPass.Flatten(t)
	closed := withPass.Clone()
	wall(t, withPass, worldtest.Field+3)
	wall(t, closed, 0)
	before, after := open(t, baked.World(t, withPass)), open(t, baked.World(t, closed))
	across := route.Query{From: onField(20, 20, 0), To: onField(170, 20, 0), JumpHeight: 3}

	const viaPass = 2 * (3*space.BlockSize + 72 - 20) // metres north and back
	if length := before.wantRoute(t, "through the pass", across).Length(); length < viaPass || length > 1.1*viaPass {
		t.Errorf("the way through the pass is %v m long", length)
	}
	after.wantNoWay(t, "over the ridge", across)
	losses := must(route.Losses(t.Context(), before.Router, after.Router, []space.Landblock{worldtest.Field + 3}))
	if len(losses) != 1 || losses[0].Regions != 12 {
		t.Errorf("closing the pass loses %+v, want one side of the ridge", losses)
	}
}

func TestCratesInADoorCutTheInnOffAndOneBesideItDoesNot(t *testing.T) {
	village := crossroads.Cell.Landblock()
	withCrates := func(places ...mgl32.Vec3) *world {
		y := newYard(t)
		for _, at := range places {
			y.add(at, 0, [2]mgl32.Vec3{{-0.45, -0.45, 0}, {0.45, 0.45, 0.9}})
		}
		worldtest.Edit(t, y.World, dat.Cell, village.InfoID(), func(r *record.LandBlockInfo) { r.Objects = append(r.Objects, y.objects...) })
		return open(t, baked.World(t, y.World))
	}
	var stack []mgl32.Vec3
	for i := range 9 {
		stack = append(stack, mgl32.Vec3{89.2, 108.1 + 0.9*float32(i%3), 48 + 0.9*float32(i/3)})
	}
	before, harmless, blocked := withCrates(), withCrates(mgl32.Vec3{92, 103, 48}), withCrates(stack...)

	if losses := must(route.Losses(t.Context(), before.Router, harmless.Router, []space.Landblock{village})); len(losses) > 0 {
		t.Errorf("one crate in the street loses %+v", losses)
	}
	tile := cache.RoutesID(village)
	if !reflect.DeepEqual(must(cache.Get[cache.Routes](before.cache, tile)), must(cache.Get[cache.Routes](harmless.cache, tile))) {
		t.Error("one crate in the street changes the baked routes")
	}
	blocked.wantNoWay(t, "into the inn", route.Query{From: crossroads, To: innHall, JumpHeight: 3})
	losses := must(route.Losses(t.Context(), before.Router, blocked.Router, []space.Landblock{village}))
	if len(losses) != 1 {
		t.Fatalf("nine crates lose %+v, want the inn", losses)
	}
	for _, room := range []space.Position{innHall, innCellar, innBedroom} {
		if !slices.Contains(losses[0].Rooms, room.Cell) {
			t.Errorf("%v is not among the rooms that are cut off, %v", room.Cell, losses[0].Rooms)
		}
	}
}

func TestRoutesCanBeLeftOutAndAnUpdateKeepsThatChoice(t *testing.T) {
	w := worldtest.Village(t)
	dats, dir := w.Save(t), t.TempDir()
	must(bake.Run(t.Context(), bake.Options{Dats: dats, Cache: dir, NoRoutes: true}))
	if err := bake.Verify(t.Context(), bake.VerifyOptions{Cache: dir, Dats: dats}); err != nil {
		t.Error(err)
	}
	w.Flatten(t)
	dats = w.Save(t)
	if err := bake.Update(t.Context(), bake.UpdateOptions{Dats: dats, Cache: dir}); err != nil {
		t.Fatal(err)
	}
	q := route.Query{From: crossroads, To: innHall}
	if _, err := open(t, dir).Plan(t.Context(), q); !errors.Is(err, route.ErrNoRoutes) {
		t.Errorf("without routes a plan gives %v", err)
	}
	report := must(bake.Run(t.Context(), bake.Options{Dats: dats, Cache: dir}))
	with := open(t, dir)
	if tiles := with.cache.Kinds[cache.KindRoutes.String()].Count; report.Baked != tiles {
		t.Errorf("adding %d tiles of routes baked %d values", tiles, report.Baked)
	}
	with.wantRoute(t, "once they are baked", q)
}
