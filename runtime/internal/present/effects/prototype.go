package effects

import (
	"cmp"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// maxPreloadedScripts bounds how many scripts are loaded ahead for one model. Any others load when they are called.
const maxPreloadedScripts = 64

// prototype is what all static objects and sky objects of one animated model share.
type prototype struct {
	parts     []cache.Part
	defaults  cache.ModelDefaults
	animation *motion.Loop  // or nil
	loopHooks []*cache.Hook // all of the animation's hooks

	// Everything that its hooks can refer to is preloaded here, so that running them never reads the cache.
	scripts     map[space.ID]*script
	emitterDefs map[space.ID]*emitterDef

	emitters       int     // how many hooks create one
	maxPartRadius  float32 // the radius of its largest part
	radius         float32 // around its parts, from its origin
	particleRadius float32 // around its particles, from the part that emits them
	maxScale       float32 // the greatest scale that a hook gives it
	wakeDistance   float32

	// The pose belongs to the System's goroutine.
	pose    []space.Frame
	posedAt float64
}

func (l *library) loadPrototype(id space.ID) (*prototype, error) {
	if cache.IsMesh(id) {
		return nil, nil
	}
	model, err := cache.Lookup[cache.Model](l.cache, id)
	if !IsAnimated(model) {
		return nil, err
	}
	r := &prototype{
		parts: model.Parts, defaults: model.Defaults, pose: restingPose(model), posedAt: -1, wakeDistance: defaultRange,
		scripts: map[space.ID]*script{}, emitterDefs: map[space.ID]*emitterDef{},
	}
	r.animation, err = l.loadLoop(r.defaults)
	if r.animation != nil {
		r.loopHooks, r.radius = r.animation.AppendHooks(nil, 0, math.Inf(1)), r.animation.Radius()
	}
	for i, part := range r.parts {
		r.radius, err = max(r.radius, r.pose[i].Origin.Len()), cmp.Or(err, r.includePart(l, i, part.Model))
	}
	for _, h := range r.loopHooks {
		err = cmp.Or(err, r.preloadHook(l, h))
	}
	err = cmp.Or(err, r.preloadScript(l, r.defaults.Script))
	r.radius += r.maxPartRadius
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

func (r *prototype) includePart(l *library, part int, mesh space.ID) error {
	e, err := l.meshes.get(mesh)
	for _, scale := range r.parts[part].Scale {
		if e != nil && exact.Finite(scale) {
			r.maxPartRadius = max(r.maxPartRadius, e.radius*exact.Abs(scale))
		}
	}
	return err
}

func (r *prototype) preloadScript(l *library, id space.ID) error {
	if _, known := r.scripts[id]; known || len(r.scripts) >= maxPreloadedScripts {
		return nil
	}
	s, err := l.scripts.get(id)
	r.scripts[id] = s
	if s != nil {
		for i := range s.hooks {
			err = cmp.Or(err, r.preloadHook(l, &s.hooks[i].hook))
		}
	}
	return err
}

// preloadHook loads what a hook refers to, and grows the prototype's bounds to fit the hook's effect.
func (r *prototype) preloadHook(l *library, h *cache.Hook) error {
	if !validHook(h) {
		return nil
	}
	switch hookType(h.HookType) {
	case hookCallScript:
		return r.preloadScript(l, h.ID)
	case hookScale:
		r.maxScale = max(r.maxScale, h.End)
	case hookReplacePart:
		if h.PartIndex < uint32(len(r.parts)) {
			return r.includePart(l, int(h.PartIndex), h.ID)
		}
	case hookCreateParticle, hookCreateBlockingParticle:
		s, err := l.emitterDefs.get(h.ID)
		r.emitterDefs[h.ID] = s
		if s != nil {
			r.emitters++
			r.particleRadius, r.wakeDistance = max(r.particleRadius, s.boundingRadius(h.Offset.Origin)), max(r.wakeDistance, s.mesh.drawDistance)
		}
		return err
	}
	return nil
}

// poseAt returns the parts' frames at a time, which are the same for every instance.
func (r *prototype) poseAt(now float64) []space.Frame {
	if r.animation != nil && r.posedAt != now {
		r.posedAt = now
		r.animation.Pose(now, r.pose)
	}
	return r.pose
}
