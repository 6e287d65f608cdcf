package effects

import (
	"slices"

	"github.com/derethkit/derethkit/internal/cache"
)

type hookType uint32

const (
	hookSound hookType = iota + 1
	hookSoundTable
	hookAttack
	hookAnimationDone
	hookReplacePart
	hookEthereal
	hookTransparentPart
	hookLuminous
	hookLuminousPart
	hookDiffuse
	hookDiffusePart
	hookScale
	hookCreateParticle
	hookDestroyParticle
	hookStopParticle
	hookNoDraw
	hookDefaultScript
	hookDefaultScriptPart
	hookCallScript
	hookTransparent
	hookSoundTweaked
	hookSetOmega
	hookTextureVelocity
	hookTextureVelocityPart
	hookSetLight
	hookCreateBlockingParticle
)

const (
	maxEmitters   = 64 // on one actor
	maxSoundDelay = 1  // seconds; later sounds are dropped, so that a long step does not play them all at once
	// defaultPriority is for a sound hook that has no priority. It is the middle of the range.
	defaultPriority = 0.5
)

func validHook(h *cache.Hook) bool {
	return inRange(h.Start, h.End, h.Time, h.Pause, h.Probability, h.Priority, h.Volume, h.UVSpeed.Len(), h.Axis.Len(), h.Offset.Origin.Len())
}

// runHook carries out a hook at a time. A script that the hook calls starts no sooner than soonestCall.
func (a *Actor) runHook(h *cache.Hook, at, soonestCall float64) {
	if !validHook(h) {
		return
	}
	switch kind := hookType(h.HookType); kind {
	case hookAttack, hookAnimationDone: // these are for combat and the animator
	case hookSound, hookSoundTable, hookSoundTweaked:
		if a.system.now-at <= maxSoundDelay {
			a.sound(kind, h)
		}
	case hookCreateParticle, hookCreateBlockingParticle, hookDestroyParticle, hookStopParticle:
		a.changeEmitters(kind, h, at)
	case hookTransparent, hookLuminous, hookDiffuse, hookTextureVelocity:
		a.partsChanged = true
		for i := range a.parts {
			a.parts[i].change(kind, h, at)
		}
	case hookTransparentPart, hookLuminousPart, hookDiffusePart, hookTextureVelocityPart, hookReplacePart:
		a.partsChanged = true
		if h.PartIndex < uint32(len(a.parts)) {
			a.parts[h.PartIndex].change(kind, h, at)
		}
	case hookScale:
		a.scale = tween{from: a.scale.at(at), to: h.End, start: at, seconds: h.Time}
	case hookEthereal:
		a.ethereal = BoolOverride{h.On, true}
	case hookSetLight:
		a.lights = BoolOverride{h.On, true}
	case hookNoDraw:
		a.hidden = h.On
	case hookSetOmega:
		a.setSpin(h.Axis, at)
	case hookDefaultScript:
		a.playDefault(max(at, soonestCall))
	case hookDefaultScriptPart:
		if h.PartIndex < uint32(len(a.parts)) && a.parts[h.PartIndex].held != nil {
			a.parts[h.PartIndex].held.playDefault(max(at, soonestCall))
		}
	case hookCallScript:
		if h.Pause < epsilon {
			a.scripts.play(a.script(h.ID), max(at, soonestCall))
		} else {
			a.scripts.playLater(a.script(h.ID), max(at+float64(a.rng.between(0, h.Pause)), soonestCall))
		}
	}
}

func (a *Actor) sound(kind hookType, h *cache.Hook) {
	sounds, at := a.system.sounds, a.at
	if sounds == nil || a.prewarming || at.Cell == 0 {
		return
	}
	if a.inSky {
		at = a.system.eye
	}
	switch {
	case kind == hookSound:
		sounds.Play(h.ID, at, 1, defaultPriority)
	case kind == hookSoundTable && a.soundTable != 0:
		sounds.PlayFromTable(a.soundTable, h.SoundType, at)
	case kind == hookSoundTweaked && a.rng.unit() < h.Probability:
		sounds.Play(h.ID, at, h.Volume, h.Priority)
	}
}

// changeEmitters creates, stops or destroys the emitter with the hook's id. An id of 0 matches no existing emitter.
func (a *Actor) changeEmitters(kind hookType, h *cache.Hook, at float64) {
	named := slices.IndexFunc(a.emitters, func(e emitter) bool { return e.id == h.EmitterID && e.id != 0 && !e.finished(at) })
	if named >= 0 {
		e := &a.emitters[named]
		switch kind {
		case hookStopParticle:
			e.until = min(e.until, at)
			return
		case hookCreateBlockingParticle:
			return
		default:
			e.freeParticles(&a.system.pool)
			a.emitters = slices.Delete(a.emitters, named, named+1)
		}
	}
	if kind == hookStopParticle || kind == hookDestroyParticle {
		return
	}
	a.removeFinishedEmitters(at)
	if def := a.emitterDef(h.ID); def != nil && len(a.emitters) < maxEmitters {
		e := newEmitter(def, h, at)
		e.prewarmed = a.prewarming && def.endless()
		a.emitters = append(a.emitters, e)
	}
}

// removeFinishedEmitters drops the emitters that have finished by a time.
func (a *Actor) removeFinishedEmitters(now float64) {
	for i := len(a.emitters) - 1; i >= 0; i-- {
		if a.emitters[i].finished(now) {
			a.emitters[i].freeParticles(&a.system.pool)
			a.emitters = slices.Delete(a.emitters, i, i+1)
		}
	}
}
