package effects

import (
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
	proto := &prototype{
		parts: model.Parts, defaults: model.Defaults, pose: restingPose(model), posedAt: -1, wakeDistance: defaultRange,
		scripts: map[space.ID]*script{}, emitterDefs: map[space.ID]*emitterDef{},
	}
	proto.animation, err = l.loadLoop(proto.defaults)
	if err != nil {
		return nil, err
	}
	if proto.animation != nil {
		proto.loopHooks, proto.radius = proto.animation.AppendHooks(nil, 0, math.Inf(1)), proto.animation.Radius()
	}
	for i, part := range proto.parts {
		proto.radius = max(proto.radius, proto.pose[i].Origin.Len())
		if err := proto.includePart(l, i, part.Model); err != nil {
			return nil, err
		}
	}
	for _, h := range proto.loopHooks {
		if err := proto.preloadHook(l, h); err != nil {
			return nil, err
		}
	}
	if err := proto.preloadScript(l, proto.defaults.Script); err != nil {
		return nil, err
	}
	proto.radius += proto.maxPartRadius
	return proto, nil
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

func (proto *prototype) includePart(l *library, part int, mesh space.ID) error {
	e, err := l.meshes.get(mesh)
	for _, scale := range proto.parts[part].Scale {
		if e != nil && exact.Finite(scale) {
			proto.maxPartRadius = max(proto.maxPartRadius, e.radius*exact.Abs(scale))
		}
	}
	return err
}

func (proto *prototype) preloadScript(l *library, id space.ID) error {
	if _, known := proto.scripts[id]; known || len(proto.scripts) >= maxPreloadedScripts {
		return nil
	}
	s, err := l.scripts.get(id)
	proto.scripts[id] = s
	if s == nil {
		return err
	}
	for i := range s.hooks {
		if err := proto.preloadHook(l, &s.hooks[i].hook); err != nil {
			return err
		}
	}
	return nil
}

// preloadHook loads what a hook refers to, and grows the prototype's bounds to fit the hook's effect.
func (proto *prototype) preloadHook(l *library, h *cache.Hook) error {
	if !validHook(h) {
		return nil
	}
	switch hookType(h.HookType) {
	case hookCallScript:
		return proto.preloadScript(l, h.ID)
	case hookScale:
		proto.maxScale = max(proto.maxScale, h.End)
	case hookReplacePart:
		if h.PartIndex < uint32(len(proto.parts)) {
			return proto.includePart(l, int(h.PartIndex), h.ID)
		}
	case hookCreateParticle, hookCreateBlockingParticle:
		def, err := l.emitterDefs.get(h.ID)
		proto.emitterDefs[h.ID] = def
		if def != nil {
			proto.emitters++
			proto.particleRadius, proto.wakeDistance = max(proto.particleRadius, def.boundingRadius(h.Offset.Origin)), max(proto.wakeDistance, def.mesh.drawDistance)
		}
		return err
	}
	return nil
}

// poseAt returns the parts' frames at a time, which are the same for every instance.
func (proto *prototype) poseAt(now float64) []space.Frame {
	if proto.animation != nil && proto.posedAt != now {
		proto.posedAt = now
		proto.animation.Pose(now, proto.pose)
	}
	return proto.pose
}
