package online

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// datPatience is how long the characters are held back for a server's verdict on the dats, which some never give.
const datPatience = 5 * time.Second

// lobby is the state of all that comes before the world.
type lobby struct {
	account    string // as the server spells it
	slots      int
	listed     bool
	listedAt   time.Duration
	datsAsked  bool
	datsAgreed bool
	character  wire.ObjectID
}

// ErrNotNow means that a session's state does not allow a request.
var ErrNotNow = errors.New("that cannot be done now")

func (s *Session) require(state State) error {
	if s.Watching() {
		return errWatching()
	}
	if s.State != state {
		return fmt.Errorf("%w, since the session is %s and not %s", ErrNotNow, s.State, state)
	}
	return nil
}

func (s *Session) handleLobby(message wire.Message) {
	switch m := message.(type) {
	case *wire.DDDInterrogation:
		s.datsAsked = true
		s.send(iterationsOf(s.Game.World.Cache))
	case *wire.DDDEnd:
		if !s.datsAgreed {
			s.datsAgreed = true
			s.send(new(wire.DDDEnd))
		}
	case *wire.DDDBegin:
		if !s.Watching() { // another client may have taken the patches
			s.end(s.explainPatches(m))
		}
	case *wire.ServerName:
		s.World = chat.Plain(m.Name)
	case *wire.CharacterList:
		s.list(m)
	case *wire.CharacterCreateResponse:
		s.created(m)
	case *wire.CharacterEnterWorldServerReady:
		if s.State == Entering {
			s.send(&wire.CharacterEnterWorld{Character: s.character, Account: s.account})
		}
	case *wire.CharacterLogOff:
		if s.InWorld() {
			s.become(Choosing)
		}
	case *wire.CharacterError:
		if final, problem := explainError(m.Reason); final || s.State == Connecting {
			s.end(problem)
		} else {
			s.Problem = problem
			s.become(Choosing)
		}
	case *wire.AccountBoot:
		s.end(s.explainBoot(m.Reason))
	case *wire.AccountBanned:
		s.end(fmt.Errorf("%w for %v more: %q; ask the server's operator", ErrBanned, time.Duration(m.Seconds)*time.Second, chat.Plain(m.Reason)))
	}
}

func (s *Session) list(m *wire.CharacterList) {
	s.account, s.slots, s.listed, s.listedAt = m.Account, int(m.Slots), true, s.now
	s.Characters = slices.DeleteFunc(slices.Clone(m.Characters), func(c wire.Character) bool { return c.SecondsGreyedOut != 0 })
	for i := range s.Characters {
		s.Characters[i].Name = chat.Plain(s.Characters[i].Name)
	}
}

func (s *Session) waitInLobby() {
	if s.State == Connecting && s.listed && (s.datsAgreed || s.now-s.listedAt >= datPatience) {
		s.become(Choosing)
	}
}

// ErrNoSuchCharacter means that the account has no character of a name.
var ErrNoSuchCharacter = errors.New("has no character")

// EnterAs enters the world with a character, by its name in any case. ACE puts a plus before an administrator's.
func (s *Session) EnterAs(name string) error {
	if err := s.require(Choosing); err != nil {
		return err
	}
	var names []string
	for _, c := range s.Characters {
		names = append(names, c.Name)
		if strings.EqualFold(strings.TrimPrefix(c.Name, "+"), strings.TrimPrefix(strings.TrimSpace(name), "+")) {
			s.character, s.Problem = c.ID, nil
			s.become(Entering)
			s.send(new(wire.CharacterEnterWorldRequest))
			return nil
		}
	}
	return fmt.Errorf("the account %w called %q; choose from %q, or make one", ErrNoSuchCharacter, name, names)
}

// Create asks for a new character, and enters the world with it if the server agrees.
func (s *Session) Create(tables *chargen.Tables, choices chargen.Choices) error {
	if err := s.require(Choosing); err != nil {
		return err
	}
	if len(s.Characters) >= s.slots {
		return fmt.Errorf("the account has all of its %d characters; play one of them", s.slots)
	}
	request, err := tables.Request(choices)
	if err != nil {
		return err
	}
	request.Account, request.Slot, s.Problem = s.account, uint32(len(s.Characters)), nil
	s.become(Creating)
	s.send(request)
	return nil
}

// created ignores an answer that nobody waits for, since ACE refuses a name in use twice.
func (s *Session) created(m *wire.CharacterCreateResponse) {
	if s.State != Creating || m.Result == wire.CreatePending {
		return
	}
	if m.Result != wire.CreateOK {
		s.Problem = explainCreation(m.Result)
		s.become(Choosing)
		return
	}
	s.Characters = append(s.Characters, wire.Character{ID: m.Character.ID, Name: chat.Plain(m.Character.Name)})
	if s.Watching() {
		s.watch.made = true
		return
	}
	s.State = Choosing
	s.Problem = s.EnterAs(chat.Plain(m.Character.Name))
}

// LogOff takes the character out of the world. The server takes some seconds over that.
func (s *Session) LogOff() error {
	if err := s.require(Playing); err != nil {
		return err
	}
	s.reportKeys(keys{}) // or others would see it run on
	s.become(LoggingOff)
	s.send(&wire.CharacterLogOff{Character: s.character})
	return nil
}

// Leave logs off, waits a while for the server to agree, and closes. Pause lets some time pass, and returns its seconds.
func (s *Session) Leave(pause func() float64) (err error) {
	const patience = 12 * time.Second // ACE takes 6
	if s.Watching() {
		s.Close()
	} else if s.State == Playing {
		err = s.LogOff()
	}
	for until := s.now + patience; err == nil && s.InWorld() && s.now < until; {
		err = s.Step(game.Input{}, pause())
	}
	s.Close()
	return err
}
