package audiovisual

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/platform/prefetch"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

// actorReach is the metres within which objects have effects and make sounds.
const actorReach = 150

// objectActor plays the scripts and hooks of one object.
type objectActor struct {
	*effects.Actor // nil in a slot that is not in use
	object         *entity.Object
	setup          space.ID
	step           int // the last in which it was within reach

	holder *effects.Actor // nil unless it is held
	part   int            // of the holder
}

// ActorOf returns nil for an object that is far away.
func (s *System) ActorOf(o *entity.Object) *effects.Actor {
	if slot := int(o.Slot()); slot < len(s.actors) && s.actors[slot].object == o {
		return s.actors[slot].Actor
	}
	return nil
}

// followObjects gives an actor to each object within reach, and to what it holds.
func (s *System) followObjects(now *scene.Scene) {
	s.steps++
	for i := range s.actors {
		prefetch.Value(s.actors[i].Actor)
	}
	for o := range now.Objects.All() {
		if !o.InWorld() {
			continue
		}
		if at := o.Drawn(); physics.Toward(now.Player.At, at).LenSqr() <= actorReach*actorReach {
			s.follow(o, at, nil, 0)
		}
	}
	for i := range s.actors {
		if a := &s.actors[i]; a.step != s.steps {
			a.remove()
		}
	}
}

// follow moves an object's actor, and those of what it holds. The holder is nil for an object in the world.
func (s *System) follow(o *entity.Object, at space.Position, holder *effects.Actor, part int) {
	entry := s.actorFor(o)
	if entry == nil {
		return
	}
	entry.step = s.steps
	entry.setHolder(holder, part)
	a := entry.Actor // the entries move if a held item needs a further slot
	a.SetPosition(at)
	a.SetScale(o.Physics.Scale)
	if figure := o.Figure(); figure != nil {
		a.SetPose(figure.Pose)
		for _, item := range o.Held() {
			s.followHeld(item, a, figure, at)
		}
	}
	a.RunHooks(o.Hooks())
}

func (s *System) followHeld(item *entity.Object, holder *effects.Actor, figure *appearance.PosedModel, holderAt space.Position) {
	location := appearance.Location(item.Physics.ParentLocation)
	frame, found := figure.AttachmentFrame(location)
	if !found {
		return
	}
	at := holderAt
	at.Origin = holderAt.Apply(frame.Origin.Mul(holder.Scale()))
	at.Orientation = exact.Compose(holderAt.Orientation, frame.Orientation)
	s.follow(item, at, holder, figure.AttachmentPart(location))
}

// actorFor returns nil if the object's model cannot be read.
func (s *System) actorFor(o *entity.Object) *objectActor {
	for len(s.actors) <= int(o.Slot()) {
		s.actors = append(s.actors, objectActor{})
	}
	a := &s.actors[o.Slot()]
	if a.object == o && a.setup == o.Physics.Setup {
		return a
	}
	actor, err := s.Effects.Add(o.Physics.Setup)
	if err != nil {
		s.failure = cmp.Or(s.failure, err)
		return nil
	}
	a.remove()
	actor.SetSoundTable(o.Defaults().SoundTable)
	actor.SetScriptTable(o.Defaults().ScriptTable)
	actor.SetDefaultScript(uint32(o.Physics.DefaultScript), o.Physics.ScriptIntensity)
	*a = objectActor{Actor: actor, object: o, setup: o.Physics.Setup}
	return a
}

// setHolder lets the holder's hooks play the held actor's default script.
func (a *objectActor) setHolder(holder *effects.Actor, part int) {
	if a.holder != nil && (a.holder != holder || a.part != part) {
		a.holder.SetHeld(a.part, nil)
	}
	a.holder, a.part = holder, part
	if holder != nil {
		holder.SetHeld(part, a.Actor)
	}
}

func (a *objectActor) remove() {
	if a.Actor == nil {
		return
	}
	a.setHolder(nil, 0)
	a.Remove()
	*a = objectActor{}
}

func (s *System) playCues(now *scene.Scene) {
	for _, cue := range now.Cues {
		o, a := cue.Object, s.ActorOf(cue.Object)
		switch m := cue.Message.(type) {
		case *wire.Sound:
			if !s.mute && o.Position().Cell != 0 && o.Weenie.Container == 0 {
				s.Sound.PlayFromTable(o.Defaults().SoundTable, uint32(m.Type), o.Position())
			}
		case *wire.PlayEffect:
			if a != nil {
				a.PlayType(uint32(m.Type), m.Intensity)
			}
		case *wire.PlayScriptID:
			if a != nil {
				a.Play(m.Script)
			}
		}
	}
}
