package effects

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// instantiate makes an actor from a prototype. It may be called on any goroutine.
func (s *System) instantiate(proto *prototype, at space.Position, scale float32, stream uint64) Actor {
	a := Actor{
		system: s, proto: proto, at: at, rng: newRNG(s.seed, stream), parts: make([]partAnimation, len(proto.parts)),
		soundTable: proto.defaults.SoundTable, emitters: make([]emitter, 0, min(proto.emitters, maxEmitters)), scale: tween{to: scale},
	}
	a.at.Orientation = exact.Unit(at.Orientation)
	if proto.defaults.Script != 0 {
		a.scripts = newScriptQueue(2)
	}
	return a
}

// fetch returns a preloaded value, or else loads it on the System's goroutine. An error is kept for Step to return.
func fetch[V any](s *System, from *loadCache[V], held map[space.ID]*V, id space.ID) *V {
	if value, found := held[id]; found || id == 0 {
		return value
	}
	value, err := from.get(id)
	s.loadErr = cmp.Or(s.loadErr, err)
	return value
}

func (a *Actor) script(id space.ID) *script {
	if a.proto == nil {
		return fetch(a.system, a.system.library.scripts, nil, id)
	}
	return fetch(a.system, a.system.library.scripts, a.proto.scripts, id)
}

func (a *Actor) emitterDef(id space.ID) *emitterDef {
	if a.proto == nil {
		return fetch(a.system, a.system.library.emitterDefs, nil, id)
	}
	return fetch(a.system, a.system.library.emitterDefs, a.proto.emitterDefs, id)
}

func (a *Actor) scriptFor(scriptType uint32, intensity float32) space.ID {
	return lookupScript(fetch(a.system, a.system.library.tables, nil, a.scriptTable), scriptType, intensity)
}

func (a *Actor) playDefault(at float64) {
	a.scripts.play(a.script(a.scriptFor(a.defaultType, a.defaultIntensity)), at)
}

// runScripts runs the hooks that are due. A called script starts at least a tick after its caller did, so scripts that
// call each other in a loop always let time pass.
func (a *Actor) runScripts() {
	for range maxHooksPerStep {
		h, at, started := a.scripts.pop(a.system.now)
		if h == nil {
			return
		}
		a.runHook(h, at, started+tick)
	}
}

// step brings the actor up to the present, given the square of its distance from the eye.
func (a *Actor) step(distance2 float32) {
	a.runScripts()
	for i := range a.emitters {
		if e := &a.emitters[i]; a.inSky || distance2 <= e.mesh.drawDistance*exact.Abs(e.mesh.drawDistance) {
			e.update(a)
		} else if e.running {
			e.freeParticles(&a.system.pool)
		}
	}
	a.removeFinishedEmitters(a.system.now)
}

func (a *Actor) freeParticles() {
	for i := range a.emitters {
		a.emitters[i].freeParticles(&a.system.pool)
	}
}

func (a *Actor) setSpin(spin mgl32.Vec3, at float64) {
	if spin != a.spin && !a.prewarming {
		a.at.Orientation, a.spunSince = a.frameAt(at).Orientation, at
	}
	a.spin = spin
}

// frameAt returns the actor's frame in its landblock. The game turns an animated static object by its whole spin at
// every tick.
func (a *Actor) frameAt(now float64) space.Frame {
	if a.proto == nil || a.proto.animation == nil || a.spin == (mgl32.Vec3{}) {
		return a.at.Frame
	}
	return space.Frame{Origin: a.at.Origin, Orientation: spinRotation(a.spin, (now-a.spunSince)/tick).Mul(a.at.Orientation).Normalize()}
}

// partFrame returns a part's frame in the landblock, or the actor's own if there is no such part, as with -1.
func (a *Actor) partFrame(part uint32) space.Frame {
	root, pose := a.frameAt(a.system.now), a.pose
	if part >= uint32(len(a.parts)) {
		return root
	}
	if a.proto != nil {
		pose = a.proto.poseAt(a.system.now)
	}
	return partToLandblock(root, a.Scale(), pose[part])
}

func partToLandblock(root space.Frame, scale float32, part space.Frame) space.Frame {
	return space.Frame{
		Origin:      root.Origin.Add(exact.Rotate(root.Orientation, part.Origin.Mul(scale))),
		Orientation: exact.Compose(root.Orientation, part.Orientation),
	}
}

// submitParticles draws the actor's particles. The shift leads from the actor's landblock to the player's.
func (a *Actor) submitParticles(sink DrawSink, shift mgl32.Vec3) {
	for i := range a.emitters {
		e := &a.emitters[i]
		if len(e.particles) == 0 {
			continue
		}
		parent := a.partFrame(e.part)
		if a.inSky {
			e.draw(a.system, sink, &parent, 0, shift)
		} else if sink.Visible(a.at.Cell, parent.Origin.Add(shift), e.radius(a, parent.Origin)) {
			e.draw(a.system, sink, &parent, a.at.Cell, shift)
		}
	}
}
