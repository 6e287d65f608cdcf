package scenery

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// shape is as much of a model as placing it needs.
type shape struct {
	id              space.ID
	unusable        string         // why, if the model cannot be placed
	circles         []cache.Sphere // which must all lie within the landblock
	reach           float32        // of the circles from the origin, however the model is turned
	consulted, used int            // the last round that did
	referrers       []space.ID     // for which this round has said that it is unusable
}

func (s *Stage) shapeOf(t *stage.Task, id space.ID) *shape {
	if known := s.shapes[id]; known != nil {
		return known
	}
	aside := stage.Task{Dats: t.Dats} // the model's own task reports its problems
	aside.Start(cache.Key{ID: id, Kind: cache.KindCollision})
	collision, usable := s.models.Solidity(&aside)
	t.Err = cmp.Or(t.Err, aside.Err)

	sh := &shape{id: id}
	switch {
	case !usable:
		sh.unusable = aside.Line.Problems[0].Reason
	case collision == nil:
	case len(collision.Solid.Nodes) > 0:
		sh.circles = []cache.Sphere{collision.Solid.Nodes[0].Bounds}
	case len(collision.Parts) == 0 && len(collision.Cylinders) > 0:
		for _, c := range collision.Cylinders {
			sh.circles = append(sh.circles, cache.Sphere{Origin: c.Origin, Radius: c.Radius})
		}
	case len(collision.Parts) > 0 || len(collision.Spheres) > 0:
		sh.circles = []cache.Sphere{collision.Sorting}
	}
	for _, c := range sh.circles {
		sh.reach = max(sh.reach, exact.Len(c.Origin)+c.Radius)
	}
	s.shapes[id] = sh
	return sh
}

// dependOnShape notes that the task depends on a shape, and reports whether its model can be placed.
func (s *Stage) dependOnShape(t *stage.Task, sh *shape, referrer space.ID) bool {
	if sh.consulted != s.round {
		sh.consulted, sh.referrers = s.round, sh.referrers[:0]
		t.Depend(sh.id, cache.ModelShape)
	}
	if sh.unusable == "" {
		return true
	}
	if !slices.Contains(sh.referrers, referrer) {
		sh.referrers = append(sh.referrers, referrer)
		t.Line.Problems = append(t.Line.Problems, cache.Problem{Record: stage.Asset(sh.id), Referrer: referrer, Reason: sh.unusable})
	}
	return false
}

func (s *Stage) use(t *stage.Task, sh *shape) {
	if sh.used != s.round {
		sh.used = s.round
		t.Use(sh.id)
	}
}

// fits is the retail within-block test, which comes after turning and before scaling.
func (sh *shape) fits(frame *space.Frame) bool {
	if inside(frame.Origin[0], frame.Origin[1], sh.reach+1) {
		return true
	}
	for _, c := range sh.circles {
		if centre := frame.Apply(c.Origin); !inside(centre[0], centre[1], c.Radius) {
			return false
		}
	}
	return true
}
