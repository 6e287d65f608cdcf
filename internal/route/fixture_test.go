package route_test

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func loc(text string) space.Position { return must(space.ParsePlace(text)).Position }

// onField returns a position in the frame of the level field.
func onField(x, y, z float32) space.Position {
	at, _ := cache.Spot{Cell: worldtest.Field.Cell(1), Origin: mgl32.Vec3{x, y, z}}.Position().Rebased()
	return at
}

// yard builds solid things on the level field.
type yard struct {
	worldtest.World
	t       testing.TB
	objects []record.Stab
}

func newYard(t testing.TB) *yard { return &yard{World: worldtest.Village(t), t: t} }

// add stands one model of some boxes on the field, at a heading. Each box is its lowest and its highest corner.
func (y *yard) add(at mgl32.Vec3, heading float64, boxes ...[2]mgl32.Vec3) {
	var mesh shape.Mesh
	surface := y.IDs(dat.Portal, record.TypeSurface)[0]
	for _, box := range boxes {
		mesh.Hard(shape.Material{Surface: surface, Repeat: 1}, shape.Box(box[0], box[1])...)
	}
	model := mesh.GfxObj(surface)
	model.ID = 0x0100F000 + space.ID(len(y.objects))
	y.Put(y.t, dat.Portal, model)
	y.objects = append(y.objects, record.Stab{ID: model.ID, Frame: space.Frame{Origin: at, Orientation: exact.Heading(heading)}})
}

// pen adds four walls 4 m high around a point, with a gap in one.
func (y *yard) pen(east, north float32, heading float64, gap float32) {
	y.add(mgl32.Vec3{east, north, 0}, heading,
		[2]mgl32.Vec3{{-4, -4, 0}, {-3.7, 4, 4}}, [2]mgl32.Vec3{{3.7, -4, 0}, {4, 4, 4}}, [2]mgl32.Vec3{{-4, -4, 0}, {4, -3.7, 4}},
		[2]mgl32.Vec3{{-4, 3.7, 0}, {-gap / 2, 4, 4}}, [2]mgl32.Vec3{{gap / 2, 3.7, 0}, {4, 4, 4}})
}

// world plans and walks in one cache.
type world struct {
	*route.Router
	cache   *cache.Cache
	library *physics.Library
	solids  physics.World
}

func open(t testing.TB, dir string) *world {
	c := must(cache.Open(dir))
	t.Cleanup(func() { _ = c.Close() })
	library := physics.NewLibrary(c)
	return &world{Router: route.NewRouter(c, library), cache: c, library: library}
}

func (w *world) load(around space.Landblock) {
	for _, block := range append(around.Neighbours(), around) {
		if !w.solids.Has(block) {
			w.solids.Add(must(w.library.Load(block)))
		}
	}
}

// walk takes a body along a route by steps of the physics at a speed, aiming at each waypoint in turn.
func (w *world) walk(t testing.TB, name string, r *route.Route, speed float32) {
	t.Helper()
	const tick, near = 1.0 / 30, 0.01
	w.load(r.Start.Cell.Landblock())
	body := must(physics.Place(&w.solids, physics.Human(), r.Start))
	for i, to := range r.Waypoints {
		if to.Jump != (cache.Jump{}) {
			body, _ = physics.TryJump(&w.solids, body, to.Position, to.Jump.Height, to.Jump.Speed)
		}
		for range 30 + int(3*physics.Toward(body.Position, to.Position).Len()/speed/tick) {
			way := physics.Toward(body.Position, to.Position).Vec2()
			if way.Len() <= near {
				break
			}
			w.load(body.Cell.Landblock())
			move := way.Mul(min(speed/way.Len(), 1/tick))
			body = must(physics.Step(&w.solids, body, physics.Input{Move: move.Vec3(0)}, tick))
		}
		if off := physics.Toward(body.Position, to.Position); off.Vec2().Len() > 0.2 || math.Abs(float64(off[2])) > 0.75 {
			t.Errorf("%s: at %v m/s, leg %d of %d ends at %v, and not at %v", name, speed, i+1, len(r.Waypoints), body.Position, to.Position)
			return
		}
	}
}

// wantRoute plans a route that must exist and end at the goal, and walks it.
func (w *world) wantRoute(t testing.TB, name string, q route.Query) *route.Route {
	t.Helper()
	r, err := w.Plan(t.Context(), q)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return &route.Route{}
	}
	if end := r.Waypoints[len(r.Waypoints)-1]; physics.Toward(end.Position, q.To).Vec2().Len() > max(0.15, q.Within) {
		t.Errorf("%s: the route ends at %v, and not at %v", name, end.Position, q.To)
	}
	for _, speed := range []float32{3.12, 9.5} {
		w.walk(t, name, r, speed)
	}
	return r
}

func (w *world) wantNoWay(t testing.TB, name string, q route.Query) {
	t.Helper()
	if r, err := w.Plan(t.Context(), q); !errors.Is(err, route.ErrNoWay) {
		t.Errorf("%s: got %+v and %v, want no way", name, r, err)
	}
}
