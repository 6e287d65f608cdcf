package audiovisual

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

// actorReach is the metres within which objects have effects and make sounds.
const actorReach = 150

// objectActor plays the scripts and hooks of one object.
type objectActor struct {
	*effects.Actor
	object *entity.Object
	setup  space.ID
	step   int // the last in which it was within reach

	holder *objectActor // nil unless it is held
	part   int          // of the holder
}

// ActorOf returns nil for an object that is far away.
func (s *System) ActorOf(id wire.ObjectID) *effects.Actor {
	if a := s.actors[id]; a != nil {
		return a.Actor
	}
	return nil
}

// followObjects gives an actor to each object within reach, and to what it holds.
func (s *System) followObjects(now *scene.Scene) {
	s.steps++
	for o := range now.Objects.All() {
		if !o.InWorld() {
			continue
		}
		if at := o.Drawn(); physics.Toward(now.Player.At, at).LenSqr() <= actorReach*actorReach {
			s.follow(o, at)
		}
	}
	for id, a := range s.actors {
		if a.step != s.steps {
			a.remove()
			delete(s.actors, id)
		}
	}
}

// follow returns nil if the object's model cannot be read.
func (s *System) follow(o *entity.Object, at space.Position) *objectActor {
	a := s.actorFor(o)
	if a == nil {
		return nil
	}
	a.step = s.steps
	a.SetPosition(at)
	a.SetScale(o.Physics.Scale)
	if o.InWorld() {
		a.setHolder(nil, 0)
	}
	if figure := o.Figure(); figure != nil {
		a.SetPose(figure.Pose)
		for _, item := range o.Held() {
			s.followHeld(item, a, figure, at)
		}
	}
	a.RunHooks(o.Hooks())
	return a
}

func (s *System) followHeld(item *entity.Object, holder *objectActor, figure *appearance.PosedModel, holderAt space.Position) {
	location := appearance.Location(item.Physics.ParentLocation)
	frame, found := figure.AttachmentFrame(location)
	if !found {
		return
	}
	at := holderAt
	at.Origin = holderAt.Apply(frame.Origin.Mul(holder.Scale()))
	at.Orientation = exact.Compose(holderAt.Orientation, frame.Orientation)
	if a := s.follow(item, at); a != nil {
		a.setHolder(holder, figure.AttachmentPart(location))
	}
}

func (s *System) actorFor(o *entity.Object) *objectActor {
	a := s.actors[o.ID]
	if a != nil && a.object == o && a.setup == o.Physics.Setup {
		return a
	}
	actor, err := s.Effects.Add(o.Physics.Setup)
	if err != nil {
		s.failure = cmp.Or(s.failure, err)
		return nil
	}
	if a != nil {
		a.remove()
	}
	actor.SetSoundTable(o.Defaults().SoundTable)
	actor.SetScriptTable(o.Defaults().ScriptTable)
	actor.SetDefaultScript(uint32(o.Physics.DefaultScript), o.Physics.ScriptIntensity)
	a = &objectActor{Actor: actor, object: o, setup: o.Physics.Setup}
	s.actors[o.ID] = a
	return a
}

// setHolder lets the holder's hooks play the held actor's default script.
func (a *objectActor) setHolder(holder *objectActor, part int) {
	if a.holder != nil && (a.holder != holder || a.part != part) {
		a.holder.SetHeld(a.part, nil)
	}
	a.holder, a.part = holder, part
	if holder != nil {
		holder.SetHeld(part, a.Actor)
	}
}

func (a *objectActor) remove() {
	a.setHolder(nil, 0)
	a.Remove()
}

func (s *System) playCues(now *scene.Scene) {
	for _, cue := range now.Cues {
		o, a := cue.Object, s.actors[cue.Object.ID]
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
