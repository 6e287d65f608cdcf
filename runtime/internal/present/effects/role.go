package effects

import (
	"cmp"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// mostScripts bounds how many scripts are loaded ahead for one model. Any others load when they are called.
const mostScripts = 64

// role is what the static objects and sky objects of one lively model share.
type role struct {
	parts     []cache.Part
	defaults  cache.ModelDefaults
	animation *motion.Loop  // or nil
	loop      []*cache.Hook // all of the animation's hooks

	// These are all that its hooks can reach, held so that playing them reads nothing.
	scripts map[space.ID]*script
	sprays  map[space.ID]*spray

	emitters    int     // how many hooks create one
	widest      float32 // the radius of its largest part
	reach       float32 // of its parts, from its origin
	sprayReach  float32 // of its particles, from the part that emits them
	largest     float32 // the greatest scale that a hook gives it
	awakeWithin float32

	// The pose belongs to the System's goroutine.
	pose    []space.Frame
	posedAt float64
}

func (l *library) loadRole(id space.ID) (*role, error) {
	if cache.IsMesh(id) {
		return nil, nil
	}
	model, err := cache.Lookup[cache.Model](l.cache, id)
	if !IsAnimated(model) {
		return nil, err
	}
	r := &role{
		parts: model.Parts, defaults: model.Defaults, pose: restingPose(model), posedAt: -1, awakeWithin: defaultRange,
		scripts: map[space.ID]*script{}, sprays: map[space.ID]*spray{},
	}
	r.animation, err = l.loadLoop(r.defaults)
	if r.animation != nil {
		r.loop, r.reach = r.animation.AppendHooks(nil, 0, math.Inf(1)), r.animation.Radius()
	}
	for i, part := range r.parts {
		r.reach, err = max(r.reach, r.pose[i].Origin.Len()), cmp.Or(err, r.measure(l, i, part.Model))
	}
	for _, h := range r.loop {
		err = cmp.Or(err, r.learn(l, h))
	}
	err = cmp.Or(err, r.learnScript(l, r.defaults.Script))
	r.reach += r.widest
	return r, err
}

// loadLoop returns what a static object plays: its default animation, or else its motion table's default state.
func (l *library) loadLoop(defaults cache.ModelDefaults) (*motion.Loop, error) {
	if defaults.Animation != 0 {
		animation, err := motion.LoadAnimation(l.cache, defaults.Animation)
		return animation.Loop(), err
	}
	table, err := motion.LoadTable(l.cache, defaults.MotionTable)
	return table.DefaultLoop(), err
}

func restingPose(model *cache.Model) []space.Frame {
	pose := make([]space.Frame, len(model.Parts))
	for i, part := range model.Parts {
		pose[i].Orientation = exact.Unit(part.Orientation)
		if exact.Finite(part.Origin.LenSqr()) {
			pose[i].Origin = part.Origin
		}
	}
	return pose
}

func (r *role) measure(l *library, part int, mesh space.ID) error {
	e, err := l.meshes.get(mesh)
	for _, scale := range r.parts[part].Scale {
		if e != nil && exact.Finite(scale) {
			r.widest = max(r.widest, e.radius*exact.Abs(scale))
		}
	}
	return err
}

func (r *role) learnScript(l *library, id space.ID) error {
	if _, known := r.scripts[id]; known || len(r.scripts) >= mostScripts {
		return nil
	}
	s, err := l.scripts.get(id)
	r.scripts[id] = s
	if s != nil {
		for i := range s.steps {
			err = cmp.Or(err, r.learn(l, &s.steps[i].hook))
		}
	}
	return err
}

// learn loads what a hook needs, and makes room for what it does.
func (r *role) learn(l *library, h *cache.Hook) error {
	if !usable(h) {
		return nil
	}
	switch hookType(h.HookType) {
	case hookCallScript:
		return r.learnScript(l, h.ID)
	case hookScale:
		r.largest = max(r.largest, h.End)
	case hookReplacePart:
		if h.PartIndex < uint32(len(r.parts)) {
			return r.measure(l, int(h.PartIndex), h.ID)
		}
	case hookCreateParticle, hookCreateBlockingParticle:
		s, err := l.sprays.get(h.ID)
		r.sprays[h.ID] = s
		if s != nil {
			r.emitters++
			r.sprayReach, r.awakeWithin = max(r.sprayReach, s.reach(h.Offset.Origin)), max(r.awakeWithin, s.mesh.shownWithin)
		}
		return err
	}
	return nil
}

// poseAt returns the parts' frames at a time, which are the same for all that play the role.
func (r *role) poseAt(now float64) []space.Frame {
	if r.animation != nil && r.posedAt != now {
		r.posedAt = now
		r.animation.Pose(now, r.pose)
	}
	return r.pose
}
