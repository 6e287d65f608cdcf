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
	mostEmitters = 64 // on one actor
	latestSound  = 1  // seconds late, so that a long step does not end in a din
	// plainPriority is that of a sound hook that states none: the middle of the range.
	plainPriority = 0.5
)

func usable(h *cache.Hook) bool {
	return modest(h.Start, h.End, h.Time, h.Pause, h.Probability, h.Priority, h.Volume, h.UVSpeed.Len(), h.Axis.Len(), h.Offset.Origin.Len())
}

// fire carries out a hook at a time. A script that it calls starts no sooner than the other time.
func (a *Actor) fire(h *cache.Hook, at, soonestCall float64) {
	if !usable(h) {
		return
	}
	switch kind := hookType(h.HookType); kind {
	case hookAttack, hookAnimationDone: // these are for combat and the animator
	case hookSound, hookSoundTable, hookSoundTweaked:
		if a.stage.now-at <= latestSound {
			a.sound(kind, h)
		}
	case hookCreateParticle, hookCreateBlockingParticle, hookDestroyParticle, hookStopParticle:
		a.changeEmitters(kind, h, at)
	case hookTransparent, hookLuminous, hookDiffuse, hookTextureVelocity:
		for i := range a.looks {
			a.looks[i].change(kind, h, at)
		}
	case hookTransparentPart, hookLuminousPart, hookDiffusePart, hookTextureVelocityPart, hookReplacePart:
		if h.PartIndex < uint32(len(a.looks)) {
			a.looks[h.PartIndex].change(kind, h, at)
		}
	case hookScale:
		a.scale = ramp{from: a.scale.at(at), to: h.End, start: at, seconds: h.Time}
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
		if h.PartIndex < uint32(len(a.looks)) && a.looks[h.PartIndex].held != nil {
			a.looks[h.PartIndex].held.playDefault(max(at, soonestCall))
		}
	case hookCallScript:
		if h.Pause < epsilon {
			a.playlist.play(a.script(h.ID), max(at, soonestCall))
		} else {
			a.playlist.call(a.script(h.ID), max(at+float64(a.dice.between(0, h.Pause)), soonestCall))
		}
	}
}

func (a *Actor) sound(kind hookType, h *cache.Hook) {
	ear, at := a.stage.ear, a.at
	if ear == nil || a.priming || at.Cell == 0 {
		return
	}
	if a.inSky {
		at = a.stage.eye
	}
	switch {
	case kind == hookSound:
		ear.Play(h.ID, at, 1, plainPriority)
	case kind == hookSoundTable && a.soundTable != 0:
		ear.PlayFromTable(a.soundTable, h.SoundType, at)
	case kind == hookSoundTweaked && a.dice.share() < h.Probability:
		ear.Play(h.ID, at, h.Volume, h.Priority)
	}
}

// changeEmitters knows emitters by the id that their hook gave. Those with id 0 cannot be named.
func (a *Actor) changeEmitters(kind hookType, h *cache.Hook, at float64) {
	named := slices.IndexFunc(a.emitters, func(e emitter) bool { return e.id == h.EmitterID && e.id != 0 && !e.over(at) })
	if named >= 0 {
		e := &a.emitters[named]
		switch kind {
		case hookStopParticle:
			e.until = min(e.until, at)
			return
		case hookCreateBlockingParticle:
			return
		default:
			e.rest(&a.stage.pool)
			a.emitters = slices.Delete(a.emitters, named, named+1)
		}
	}
	if kind == hookStopParticle || kind == hookDestroyParticle {
		return
	}
	a.retire(at)
	if s := a.spray(h.ID); s != nil && len(a.emitters) < mostEmitters {
		e := newEmitter(s, h, at)
		e.ancient = a.priming && s.endless()
		a.emitters = append(a.emitters, e)
	}
}

// retire forgets the emitters that are over.
func (a *Actor) retire(now float64) {
	for i := len(a.emitters) - 1; i >= 0; i-- {
		if a.emitters[i].over(now) {
			a.emitters = slices.Delete(a.emitters, i, i+1)
		}
	}
}
