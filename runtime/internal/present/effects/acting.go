package effects

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// cast makes an actor for a role. It may be called on any goroutine.
func (s *System) cast(r *role, at space.Position, scale float32, stream uint64) Actor {
	a := Actor{
		stage: s, role: r, at: at, dice: newDice(s.seed, stream), looks: make([]partLook, len(r.parts)),
		soundTable: r.defaults.SoundTable, emitters: make([]emitter, 0, min(r.emitters, mostEmitters)), scale: ramp{to: scale},
	}
	a.at.Orientation = exact.Unit(at.Orientation)
	if r.defaults.Script != 0 {
		a.playlist = newPlaylist(2)
	}
	return a
}

// fetch reads from a shelf on the System's goroutine. A failure is kept for Step to report.
func fetch[V any](s *System, from *shelf[V], held map[space.ID]*V, id space.ID) *V {
	if value, found := held[id]; found || id == 0 {
		return value
	}
	value, err := from.get(id)
	s.failure = cmp.Or(s.failure, err)
	return value
}

func (a *Actor) script(id space.ID) *script {
	if a.role == nil {
		return fetch(a.stage, &a.stage.library.scripts, nil, id)
	}
	return fetch(a.stage, &a.stage.library.scripts, a.role.scripts, id)
}

func (a *Actor) spray(id space.ID) *spray {
	if a.role == nil {
		return fetch(a.stage, &a.stage.library.sprays, nil, id)
	}
	return fetch(a.stage, &a.stage.library.sprays, a.role.sprays, id)
}

func (a *Actor) chosen(scriptType uint32, intensity float32) space.ID {
	return choose(fetch(a.stage, &a.stage.library.tables, nil, a.scriptTable), scriptType, intensity)
}

func (a *Actor) playDefault(at float64) {
	a.playlist.play(a.script(a.chosen(a.defaultType, a.defaultIntensity)), at)
}

// runScripts fires the hooks that are due. A script that another calls starts at least a tick after that one did, so
// a loop always takes time.
func (a *Actor) runScripts() {
	for range mostHooksPerStep {
		h, at, started := a.playlist.pop(a.stage.now)
		if h == nil {
			return
		}
		a.fire(h, at, started+tick)
	}
}

// step brings the actor up to the present, given the square of its distance from the eye.
func (a *Actor) step(distance2 float32) {
	a.runScripts()
	for i := range a.emitters {
		if e := &a.emitters[i]; a.inSky || distance2 <= e.mesh.shownWithin*exact.Abs(e.mesh.shownWithin) {
			e.run(a)
		} else if e.running {
			e.rest(&a.stage.pool)
		}
	}
	a.retire(a.stage.now)
}

func (a *Actor) rest() {
	for i := range a.emitters {
		a.emitters[i].rest(&a.stage.pool)
	}
}

func (a *Actor) setSpin(spin mgl32.Vec3, at float64) {
	if spin != a.spin && !a.priming {
		a.at.Orientation, a.spunSince = a.frameAt(at).Orientation, at
	}
	a.spin = spin
}

// frameAt returns the actor's frame in its landblock. The game turns an animated static object by its whole spin at
// every tick.
func (a *Actor) frameAt(now float64) space.Frame {
	if a.role == nil || a.role.animation == nil || a.spin == (mgl32.Vec3{}) {
		return a.at.Frame
	}
	return space.Frame{Origin: a.at.Origin, Orientation: turn(a.spin, (now-a.spunSince)/tick).Mul(a.at.Orientation).Normalize()}
}

// partFrame returns a part's frame in the landblock, or the actor's own if there is no such part, as with -1.
func (a *Actor) partFrame(part uint32) space.Frame {
	whole, pose := a.frameAt(a.stage.now), a.pose
	if part >= uint32(len(a.looks)) {
		return whole
	}
	if a.role != nil {
		pose = a.role.poseAt(a.stage.now)
	}
	return within(whole, a.Scale(), pose[part])
}

func within(whole space.Frame, scale float32, part space.Frame) space.Frame {
	return space.Frame{
		Origin:      whole.Origin.Add(exact.Rotate(whole.Orientation, part.Origin.Mul(scale))),
		Orientation: exact.Compose(whole.Orientation, part.Orientation),
	}
}

// showParticles takes the shift from the actor's landblock to the viewer's frame.
func (a *Actor) showParticles(v DrawSink, shift mgl32.Vec3) {
	for i := range a.emitters {
		e := &a.emitters[i]
		if e.live == 0 {
			continue
		}
		parent := a.partFrame(e.part)
		if a.inSky {
			e.draw(a.stage, v, &parent, 0, shift)
		} else if v.Visible(a.at.Cell, parent.Origin.Add(shift), e.radius(a, parent.Origin)) {
			e.draw(a.stage, v, &parent, a.at.Cell, shift)
		}
	}
}
