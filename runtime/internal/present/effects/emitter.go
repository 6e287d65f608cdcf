package effects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// emitter is a running instance of an emitterDef on an actor. Out of range it has no particles. Back in range, it
// recreates those that it would have had.
type emitter struct {
	*emitterDef
	id, part       uint32
	offset         mgl32.Vec3
	created, until float64 // it emits between these times
	prewarmed      bool    // it counts as having always run

	running          bool
	particles        []particle // from the pool, the oldest first
	emitted          int32
	nextEmit         float64 // the earliest time for the next particle
	nextDeath        float64
	lastEmitPosition mgl32.Vec3
}

func newEmitter(def *emitterDef, h *cache.Hook, now float64) emitter {
	e := emitter{emitterDef: def, id: h.EmitterID, part: h.PartIndex, offset: h.Offset.Origin, created: now, until: math.Inf(1)}
	if def.TotalSeconds > 0 {
		e.until = now + def.TotalSeconds
	}
	return e
}

func (e *emitter) exhausted() bool { return e.TotalParticles > 0 && e.emitted >= e.TotalParticles }

func (e *emitter) isFull() bool { return len(e.particles) >= int(e.MaxParticles) }

// finished reports whether the emitter has no particles and will emit no more.
func (e *emitter) finished(now float64) bool {
	if e.running {
		return len(e.particles) == 0 && (now >= e.until || e.exhausted())
	}
	last := e.until
	if rest := e.TotalParticles - e.InitialParticles; e.TotalParticles > 0 && (e.timed() || rest <= 0) {
		last = min(last, e.created+float64(max(rest, 0))*e.meanInterval())
	}
	return now >= last+e.maxLifespan
}

// freeParticles returns the emitter's particles to the pool and stops it.
func (e *emitter) freeParticles(p *pool) {
	p.free(&e.particles)
	e.running, e.emitted = false, 0
}

// update advances the emitter, which must be the actor's, to the present.
func (e *emitter) update(a *Actor) {
	now, pool := a.system.now, &a.system.pool
	if !e.running || e.nextEmit <= now {
		parent := a.partFrame(e.part)
		if !e.running {
			e.start(a, parent)
		}
		if e.timed() {
			e.emitByTime(a, parent)
		} else if e.EmitterType&perMetre != 0 {
			e.emitByDistance(a, parent)
		}
	}
	e.expire(pool, now)
}

func (e *emitter) start(a *Actor, parent space.Frame) {
	e.running, e.nextDeath, e.nextEmit = true, math.Inf(1), e.created+e.interval
	if e.prewarmed {
		e.nextEmit -= e.maxLifespan
	}
	if a.system.now >= e.created+e.maxLifespan {
		e.emitted = e.InitialParticles
		return
	}
	for range e.InitialParticles {
		e.emit(a, parent, e.created)
	}
}

// emitByTime emits each particle that is due at its own exact time, so that the result does not depend on the frame
// rate.
func (e *emitter) emitByTime(a *Actor, parent space.Frame) {
	now := a.system.now
	if missed := math.Floor((now - e.maxLifespan - e.nextEmit) / e.meanInterval()); missed > 0 { // skip particles that would be dead by now
		e.nextEmit += missed * e.meanInterval()
		e.emitted = int32(min(float64(e.emitted)+missed, math.MaxInt32/2))
	}
	for work := 8 * maxPerEmitter; work > 0 && e.nextEmit <= min(now, e.until) && !e.exhausted(); work-- {
		e.expire(&a.system.pool, e.nextEmit)
		if e.isFull() {
			e.nextEmit = e.nextDeath
			continue
		}
		e.emit(a, parent, e.nextEmit)
		e.nextEmit += e.interval
	}
}

// emitByDistance emits a particle if the emitter has moved far enough since the last one.
func (e *emitter) emitByDistance(a *Actor, parent space.Frame) {
	now := a.system.now
	e.expire(&a.system.pool, now)
	moved := float64(parent.Apply(e.offset).Sub(e.lastEmitPosition).LenSqr()) > e.Birthrate*e.Birthrate
	if (moved || e.emitted == 0) && e.nextEmit <= now && now <= e.until && !e.exhausted() && !e.isFull() {
		e.emit(a, parent, now)
		e.nextEmit, e.lastEmitPosition = now+e.interval-epsilon, parent.Apply(e.offset)
	}
}

func (e *emitter) emit(a *Actor, parent space.Frame, at float64) {
	p := e.newParticle(&a.rng, parent, e.offset, at)
	e.emitted = min(e.emitted+1, math.MaxInt32/2)
	if a.system.pool.push(&e.particles, p) {
		e.nextDeath = min(e.nextDeath, p.dies())
	}
}

func (e *emitter) expire(p *pool, now float64) {
	if now >= e.nextDeath {
		e.nextDeath = p.removeDead(&e.particles, now)
	}
}

// shift moves the particles into the frame of another landblock.
func (e *emitter) shift(by mgl32.Vec3) {
	e.lastEmitPosition = e.lastEmitPosition.Add(by)
	for i := range e.particles {
		e.particles[i].parent.Origin = e.particles[i].parent.Origin.Add(by)
	}
}

// radius returns the radius of a sphere around the parent's origin that holds all of the particles.
func (e *emitter) radius(a *Actor, parent mgl32.Vec3) float32 {
	var behind float32
	if !e.IsParentLocal && (a.proto == nil || a.proto.animation != nil) {
		for i := range e.particles {
			behind = max(behind, e.particles[i].parent.Origin.Sub(parent).LenSqr())
		}
	}
	return exact.Sqrt(behind) + e.boundingRadius(e.offset)
}

func (e *emitter) draw(s *System, sink DrawSink, parent *space.Frame, cell space.CellID, shift mgl32.Vec3) {
	for i := len(e.particles) - 1; i >= 0; i-- { // the newest first
		p := &e.particles[i]
		age, from := float32(s.now-p.born), &p.parent
		if e.IsParentLocal {
			from = parent
		}
		progress := age / p.life
		scale, translucency := exact.Lerp(p.scale[0], p.scale[1], progress), exact.Lerp(p.translucency[0], p.translucency[1], progress)
		if translucency >= 1 {
			continue
		}
		item := &s.item
		item.Mesh, item.Cell, item.MaterialOverride = e.HwGfxObjID, cell, MaterialOverride{Translucency: translucency}
		p.place(&item.Frame, e.motionType, from, age)
		for axis := range shift {
			item.Scale[axis] = scale
			item.Frame.Origin[axis] += shift[axis]
			item.Owner[axis] = parent.Origin[axis] + shift[axis]
		}
		sink.Draw(item)
	}
}
