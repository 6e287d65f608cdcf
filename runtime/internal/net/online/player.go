package online

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// player is the state of one stay in the world.
type player struct {
	Selected     wire.ObjectID // 0 for nothing
	TargetHealth float32       // of what is selected, from 0 to 1
	fighter

	lastTell chat.Line
	stranded space.CellID // the unbaked cell that the player has been told of
}

func (s *Session) handlePlayer(message wire.Message) {
	before := s.Sheet.Vitals
	if s.Sheet.Apply(message) {
		s.Game.SetAbilities(s.Sheet.Abilities)
		if s.Sheet.Vitals != before && s.Listener.Vitals != nil {
			s.Listener.Vitals(s.Sheet.Vitals)
		}
	}
	if m, ok := message.(*wire.UpdateHealth); ok && m.Object == s.Selected && m.Health >= 0 {
		s.TargetHealth = min(m.Health, 1)
	}
	s.handleFight(message)
}

func (s *Session) hear(line chat.Line) {
	if line.Kind == chat.Tell && line.From != "" && line.Sender != s.character {
		s.lastTell = line
	}
	if s.Listener.Chat != nil {
		s.Listener.Chat(line)
	}
}

func (s *Session) requireAction() error {
	if err := s.require(Playing); err != nil || s.canAct() {
		return err
	}
	return fmt.Errorf("%w, since the character is dead or in portal space", ErrNotNow)
}

// Say takes a line as it is typed into the chat.
func (s *Session) Say(line string) error {
	if err := s.require(Playing); err != nil {
		return err
	}
	action, command, err := chat.Say(line, s.lastTell)
	switch {
	case action != nil:
		s.send(action)
	case command == chat.ShowHelp:
		s.hear(chat.Note(chat.System, "%s", chat.Help))
	case command == chat.Locate:
		s.hear(chat.Note(chat.System, "Your location is: %v", s.Game.Player))
	case command == chat.LogOff:
		return s.LogOff()
	case command == chat.Wave:
		return s.wave()
	}
	return err
}

func (s *Session) wave() error {
	const wave, sequences = 0x13000087, 1 << 15
	if err := s.requireAction(); err != nil {
		return err
	}
	if a := s.Game.Animator(); a != nil {
		a.Do(motion.Command(wave), 1)
	}
	s.emotes = (s.emotes + 1) % sequences
	s.reportKeys(s.keys, wire.MotionAction{Command: wire.MotionCommand(wave).Short(), Sequence: s.emotes, Autonomous: true, Speed: 1})
	s.send(&wire.SoulEmote{Text: "waves."})
	return nil
}

// ErrNoTarget means that an action names nothing that is there.
var ErrNoTarget = errors.New("there is nothing to do that to; select something first")

// Select chooses an object, or with 0 none. The server then keeps the health of a creature up to date.
func (s *Session) Select(id wire.ObjectID) {
	o := s.Objects.Get(id)
	if o == nil {
		id = 0
	}
	if id == s.Selected || s.State != Playing || s.Watching() {
		return
	}
	s.StopAttacking()
	s.Selected, s.TargetHealth = id, 0
	if o == nil || !o.IsCreature() {
		id = 0
	}
	s.send(&wire.QueryHealth{Target: id})
}

// SelectNext chooses the nearest object that passes a test and lies beyond the selected one, or else the nearest.
func (s *Session) SelectNext(wanted func(*entity.Object) bool) {
	const farthest = 60
	passed := float32(-1)
	if o := s.Objects.Get(s.Selected); o != nil && wanted(o) {
		passed = s.DistanceTo(o)
	}
	var nearest, next *entity.Object
	for o := range s.Objects.All() {
		away := s.DistanceTo(o)
		if !Selectable(o) || o == s.Objects.Player() || away > farthest || !wanted(o) {
			continue
		}
		if nearest == nil || away < s.DistanceTo(nearest) {
			nearest = o
		}
		if away > passed && (next == nil || away < s.DistanceTo(next)) {
			next = o
		}
	}
	if next != nil {
		s.Select(next.ID)
	} else if nearest != nil {
		s.Select(nearest.ID)
	}
}

// Selectable reports whether a player can point at an object.
func Selectable(o *entity.Object) bool {
	return o.Shown() && o.Weenie.Flags&wire.DescriptionUIHidden == 0
}

// DistanceTo returns the metres from the player to an object.
func (s *Session) DistanceTo(o *entity.Object) float32 {
	return steer.Toward(s.Game.Player, o.Drawn()).Len()
}

// Use asks to use an object. From afar, the server first sends the player there.
func (s *Session) Use(id wire.ObjectID) error {
	if err := s.requireAction(); err != nil {
		return err
	}
	if s.Objects.Get(id) == nil {
		return ErrNoTarget
	}
	s.reportedCell = 0 // so that the server measures from where the player is
	s.reportPosition()
	s.send(&wire.Use{Object: id})
	return nil
}
