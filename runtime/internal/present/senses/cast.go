package senses

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// castReach is the metres within which a server's objects have effects and make sounds.
const castReach = 150

// role is the actor of one of a server's objects.
type role struct {
	*effects.Actor
	object *entity.Object
	setup  space.ID
	step   int // the last in which it was within reach
}

// Follow gives effects and sound to the objects of a session, in place of any earlier one's.
func (s *Senses) Follow(session *online.Session) {
	if session == s.session {
		return
	}
	s.session = session
	s.Player.Remove() // the player is now one of the objects
	heard := &session.Listener
	heard.Sound = func(o *entity.Object, sound wire.SoundType, _ float32) {
		if !s.mute && !s.skips() && (o.InWorld() || o.Holder() != nil) {
			s.Sound.PlayFromTable(o.Defaults().SoundTable, uint32(sound), o.Position())
		}
	}
	heard.Effect = func(o *entity.Object, script wire.ScriptType, intensity float32) {
		if r := s.cast(o); r != nil {
			r.PlayType(uint32(script), intensity)
		}
	}
	heard.Script = func(o *entity.Object, script space.ID) {
		if r := s.cast(o); r != nil {
			r.Play(script)
		}
	}
}

func (s *Senses) skips() bool { return s.skipping != nil && s.skipping() }

// ActorOf returns nil for an object that is far away.
func (s *Senses) ActorOf(o *entity.Object) *effects.Actor {
	if r := s.roles[o.ID]; r != nil && r.object == o {
		return r.Actor
	}
	return nil
}

// cast returns an object's role, which it makes if need be, or nil if the object is not near.
func (s *Senses) cast(o *entity.Object) *role {
	if s.skips() || !o.InWorld() || s.session.DistanceTo(o) > castReach {
		return nil
	}
	r := s.roles[o.ID]
	if r == nil || r.object != o || r.setup != o.Physics.Setup {
		actor, err := s.Stage.Add(o.Physics.Setup)
		s.failure = cmp.Or(s.failure, err)
		if err != nil {
			return nil
		}
		if r != nil {
			r.Remove()
		}
		r = &role{Actor: actor, object: o, setup: o.Physics.Setup}
		s.roles[o.ID] = r
		r.SetSoundTable(o.Defaults().SoundTable)
		r.SetScriptTable(o.Defaults().ScriptTable)
		r.SetDefaultScript(uint32(o.Physics.DefaultScript), o.Physics.ScriptIntensity)
	}
	r.step = s.steps
	r.SetPosition(o.Drawn())
	r.SetScale(o.Physics.Scale)
	return r
}

func (s *Senses) stepCast() {
	s.steps++
	for o := range s.session.Objects.All() {
		r := s.cast(o)
		if r == nil {
			continue
		}
		if figure := o.Figure(); figure != nil {
			r.SetPose(figure.Pose)
		}
		if o == s.session.Objects.Player() {
			r.RunHooks(s.game.Hooks())
		} else {
			r.RunHooks(o.Hooks())
		}
	}
	for id, r := range s.roles {
		if r.step != s.steps {
			r.Remove()
			delete(s.roles, id)
		}
	}
}
