package effects

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Actor is an object that hooks and scripts act on. The game animates and draws its own actors; the System shows their
// particles and plays their sounds. It belongs to the System's goroutine.
type Actor struct {
	// What each frame reads of every actor comes first, to lie in few lines of memory.
	system       *System
	at           space.Position
	pose         []space.Frame
	parts        []partAnimation
	emitters     []emitter
	scale        tween
	givenScale   float32
	partsChanged bool // by any hook so far
	hidden       bool
	inSky        bool
	prewarming   bool // it is running hooks from before it was loaded, without sound
	scripts      scriptQueue
	proto        *prototype // nil for an actor made by Add

	rng                     rng
	soundTable, scriptTable space.ID
	defaultType             uint32
	defaultIntensity        float32
	spin                    mgl32.Vec3
	spunSince               float64
	ethereal, lights        BoolOverride
}

// Add makes an actor of a model, with that model's tables, and plays its default script. A model that the cache lacks
// gives an actor with no parts. The actor waits until it has a position.
func (s *System) Add(model space.ID) (*Actor, error) {
	m, err := cache.Lookup[cache.Model](s.library.cache, model)
	if err != nil {
		return nil, err
	}
	if m == nil {
		m = new(cache.Model)
	} else if cache.IsMesh(model) {
		m.Parts = make([]cache.Part, 1)
	}
	const capacity = 8
	s.added++
	a := &Actor{
		system: s, pose: restingPose(m), rng: newRNG(s.seed, s.added), parts: make([]partAnimation, len(m.Parts)),
		soundTable: m.Defaults.SoundTable, scriptTable: m.Defaults.ScriptTable,
		scripts: newScriptQueue(capacity), emitters: make([]emitter, 0, capacity), scale: tween{to: 1}, givenScale: 1,
	}
	a.Play(m.Defaults.Script)
	s.actors = append(s.actors, a)
	return a, nil
}

// Remove takes the actor and its particles out of the System. The actor must not be used again.
func (a *Actor) Remove() {
	a.freeParticles()
	a.at.Cell = 0
	a.system.actors = slices.DeleteFunc(a.system.actors, func(other *Actor) bool { return other == a })
}

// SetPosition moves the actor. Particles that do not follow their parent stay where they are in the world.
func (a *Actor) SetPosition(p space.Position) {
	if !inRange(p.Origin[:]...) {
		return
	}
	if from, to := a.at.Cell.Landblock(), p.Cell.Landblock(); from != to {
		for i := range a.emitters {
			a.emitters[i].shift(space.Offset(to, from))
		}
	}
	a.at, a.at.Orientation = p, exact.Unit(p.Orientation)
}

// SetPose gives the parts' frames, which are in the actor's own space and unscaled. The actor keeps the slice, and ignores
// one that is too short for its model.
func (a *Actor) SetPose(parts []space.Frame) {
	if len(parts) >= len(a.parts) {
		a.pose = parts
	}
}

// SetScale sets the scale. Repeating the last value does not undo a hook's change of scale.
func (a *Actor) SetScale(scale float32) {
	if scale != a.givenScale && inRange(scale) {
		a.givenScale, a.scale = scale, tween{to: scale}
	}
}

// SetSoundTable replaces the model's sound table.
func (a *Actor) SetSoundTable(id space.ID) { a.soundTable = id }

// SetScriptTable replaces the model's script table.
func (a *Actor) SetScriptTable(id space.ID) { a.scriptTable = id }

// SetDefaultScript sets which entry of the script table the default script hook plays.
func (a *Actor) SetDefaultScript(scriptType uint32, intensity float32) {
	a.defaultType, a.defaultIntensity = scriptType, intensity
}

// SetHeld sets the actor that a part holds, or nil. A hook can play the held actor's default script.
func (a *Actor) SetHeld(part int, held *Actor) {
	if part >= 0 && part < len(a.parts) {
		a.parts[part].held = held
	}
}

// Held returns what one of the parts holds, or nil. The actor may be nil.
func (a *Actor) Held(part int) *Actor {
	if a == nil || part < 0 || part >= len(a.parts) {
		return nil
	}
	return a.parts[part].held
}

// RunHooks carries out the hooks that the actor's animator raised.
func (a *Actor) RunHooks(hooks []*cache.Hook) {
	for _, h := range hooks {
		a.runHook(h, a.system.now, a.system.now)
	}
}

// Play queues a physics script. One that the cache lacks is skipped.
func (a *Actor) Play(script space.ID) { a.scripts.play(a.script(script), a.system.now) }

// PlayType queues the script that the script table has for a type and an intensity, if any.
func (a *Actor) PlayType(scriptType uint32, intensity float32) {
	a.Play(a.scriptFor(scriptType, intensity))
}

// HasOverrides reports whether PartState may return anything but the zero value. The actor may be nil.
func (a *Actor) HasOverrides() bool { return a != nil && (a.partsChanged || a.hidden) }

// PartState returns the overrides that hooks have set on a part.
func (a *Actor) PartState(part int) (state PartState) {
	if part >= 0 && part < len(a.parts) {
		state = a.parts[part].at(a.system.now)
	}
	state.Hidden = state.Hidden || a.hidden
	return state
}

// Scale returns the scale to draw the actor at.
func (a *Actor) Scale() float32 { return a.scale.at(a.system.now) }

// Spin returns the angular velocity that a hook last set. Turning the actor is the game's job.
func (a *Actor) Spin() mgl32.Vec3 { return a.spin }

// Ethereal returns whether a hook has made the actor one that others pass through.
func (a *Actor) Ethereal() BoolOverride { return a.ethereal }

// Lights returns whether a hook has turned the model's lights on.
func (a *Actor) Lights() BoolOverride { return a.lights }
