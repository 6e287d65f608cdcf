package scenery

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// scene is a Scene record, read when a vertex first picks it.
type scene struct {
	id        space.ID
	objects   []object
	chances   []chance // one for each object
	problems  []cache.Problem
	consulted int // the last round that did
}

// chance is all that decides whether an object is present. Most are not, so it is kept apart from the rest.
type chance struct {
	index int
	limit uint64
}

// object is an entry of a scene that the client may place.
type object struct {
	record.SceneObject
	index         int
	scene         space.ID
	shape         *shape
	logScaleRange float64
	tilt          mgl32.Quat // what a new heading keeps of the base orientation
}

func (s *Stage) dependOnScene(t *stage.Task, sc *scene) {
	if sc.consulted == s.round {
		return
	}
	if sc.consulted == 0 {
		aside := stage.Task{Dats: t.Dats}
		s.readScene(&aside, sc)
		sc.problems, t.Err = aside.Line.Problems, cmp.Or(t.Err, aside.Err)
	}
	sc.consulted = s.round
	t.Depend(sc.id, cache.AssetContent)
	t.Line.Problems = append(t.Line.Problems, sc.problems...)
}

func (s *Stage) readScene(t *stage.Task, sc *scene) {
	if sc.id == 0 {
		return
	}
	r := stage.Read[*record.Scene](t, stage.Asset(sc.id), record.RegionID)
	if r == nil {
		return
	}
	if len(r.Objects) > cache.MaxSceneObjects {
		t.Warn(stage.Asset(sc.id), "has %d objects, of which the first %d were used", len(r.Objects), cache.MaxSceneObjects)
	}
	for index, o := range r.Objects[:min(len(r.Objects), cache.MaxSceneObjects)] {
		switch {
		case o.WeenieObj != 0:
		case !stage.SaneFrame(o.BaseLoc) || !exact.Sane(o.DisplaceX, o.DisplaceY, o.MinScale, o.MaxScale, o.MaxRotation):
			t.Warn(stage.Asset(sc.id), "has numbers that are not usable in object %d, which was left out", index)
		default:
			sc.objects = append(sc.objects, newObject(o, index, sc.id, s.shapeOf(t, o.ObjectID)))
			sc.chances = append(sc.chances, chance{index, limitOf(o.Frequency)})
		}
	}
}

func newObject(o record.SceneObject, index int, scene space.ID, model *shape) object {
	out := object{SceneObject: o, index: index, scene: scene, shape: model}
	if o.MinScale != o.MaxScale && o.MinScale > 0 && o.MaxScale > 0 {
		out.logScaleRange = exact.Log(float64(o.MaxScale) / float64(o.MinScale))
	}
	// The new forward is (sin h, cos h, old forward's z), normalised: a pitch whose tangent is that z.
	rise := exact.Rotate(exact.Unit(o.BaseLoc.Orientation), mgl32.Vec3{0, 1, 0})[2]
	out.tilt = exact.Unit(mgl32.Quat{W: 1 + exact.Hypot(1, rise), V: mgl32.Vec3{rise, 0, 0}})
	return out
}

// heading is a turn about the vertical: the two parts of its quaternion that are not zero.
type heading struct{ w, z float32 }

func headingOf(degrees float64) heading {
	sin, cos := exact.SinCos(exact.Mul(degrees, math.Pi/360))
	return heading{float32(cos), float32(-sin)}
}

// uphill faces up the slope that has such a normal, or north on level ground.
func uphill(normalX, normalY float32) heading {
	length := exact.Hypot(normalX, normalY)
	if length < 0.0002 {
		return heading{w: 1}
	}
	h := heading{length - normalY, normalX} // two forms of the half angle, each precise where the other is not
	if normalY > 0 {
		h = heading{normalX, length + normalY}
	}
	length = exact.Hypot(h.w, h.z)
	return heading{h.w / length, h.z / length}
}

// setHeading sets the orientation that the object has with a new heading.
func (o *object) setHeading(q *mgl32.Quat, h heading) {
	q.W, q.V[2] = h.w, h.z
	if o.tilt.V[0] != 0 {
		*q = exact.Compose(*q, o.tilt)
	}
}
