package online

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

const (
	// portalTime lets teleports that come in a row share one LoginComplete.
	portalTime = 500 * time.Millisecond
	// A server that names no destination still gets its LoginComplete, without which it would hide the player for good.
	longestPortalTime = 10 * time.Second
)

// arrival is the wait between a teleport, or entering the world, and LoginComplete.
type arrival struct {
	inPortal bool
	began    time.Duration
	awaited  wire.Stamp // the teleport stamp that the destination will carry
}

// InPortalSpace reports whether the player is on its way somewhere, and cannot act.
func (s *Session) InPortalSpace() bool { return s.inPortal }

func (s *Session) listenToObjects() {
	pass := func(to *func(*entity.Object)) func(*entity.Object) {
		return func(o *entity.Object) {
			if *to != nil {
				(*to)(o)
			}
		}
	}
	heard := &s.Listener.Listener
	appeared, changed, left := pass(&heard.Appeared), pass(&heard.Changed), pass(&heard.Left)
	s.Objects.Listener = entity.Listener{
		Appeared: appeared, Changed: changed, Placed: s.place,
		Left: func(o *entity.Object) {
			left(o)
			if o.ID == s.Selected {
				s.Selected, s.TargetHealth, s.Attacking = 0, 0, false
			}
		},
		Sound: func(o *entity.Object, sound wire.SoundType, volume float32) {
			if heard.Sound != nil {
				heard.Sound(o, sound, volume)
			}
		},
		Effect: func(o *entity.Object, script wire.ScriptType, intensity float32) {
			if heard.Effect != nil {
				heard.Effect(o, script, intensity)
			}
		},
		Script: func(o *entity.Object, script space.ID) {
			if heard.Script != nil {
				heard.Script(o, script)
			}
		},
	}
}

// embody gives the game the player as it is now, since any message may have dressed it anew.
func (s *Session) embody() {
	if o := s.Objects.Player(); o != nil {
		s.note(s.Game.Embody(game.Avatar{Figure: s.figure, Animator: o.Animator(), Setup: o.Physics.Setup, Scale: o.Physics.Scale}))
	}
}

func (s *Session) playerFigure() *appearance.PosedModel {
	if o := s.Objects.Player(); o != nil {
		return o.Figure()
	}
	return nil
}

func (s *Session) place(at space.Position, why entity.Cause) {
	s.embody()
	if s.Watching() {
		s.forgetReports()
	}
	embodied, err := s.Game.Place(at)
	s.note(err)
	if !embodied && why != entity.Forced && s.stranded != at.Cell && !s.Watching() {
		s.hear(chat.Note(chat.Notice, "You are in cell %v, which is not in the cache, so you cannot move. Bake all of the server's dats, or leave by a command.", at.Cell))
	}
	s.stranded = 0
	if !embodied {
		s.stranded = at.Cell
	}
	s.Objects.StopSteering()
	s.reportedCell = 0
	if s.State == Entering {
		s.arrival = arrival{true, s.now, s.Objects.Player().Physics.Stamps.Teleport}
		s.become(Playing)
	}
}

func (s *Session) handleArrival(message wire.Message) {
	if m, ok := message.(*wire.PlayerTeleport); ok {
		s.arrival, s.Attacking = arrival{true, s.now, m.TeleportStamp}, false
		s.Select(0)
		if s.Watching() {
			s.Selected, s.TargetHealth = 0, 0
		}
	}
}

func (s *Session) waitToArrive() {
	o, waited := s.Objects.Player(), s.now-s.began
	if !s.inPortal || o == nil || waited < portalTime || s.awaited.Newer(o.Physics.Stamps.Teleport) && waited < longestPortalTime {
		return
	}
	s.arrive()
}

func (s *Session) arrive() {
	s.inPortal, s.reporter = false, reporter{emotes: s.emotes}
	s.send(new(wire.LoginComplete))
	if s.Listener.Teleported != nil {
		s.Listener.Teleported()
	}
}

func (s *Session) leaveWorld() {
	s.Objects.Clear()
	s.arrival, s.reporter, s.player = arrival{}, reporter{}, player{}
	s.Game.Fog = 0
	s.Game.Serve(s.reportJump)
}
