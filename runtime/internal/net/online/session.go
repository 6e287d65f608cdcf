// Package online plays a game on a server: logging in, characters, the player's reports and its actions. It reads no
// clock: its time is the sum of its steps, which must be real seconds when the server is real.
package online

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// State is how far a session has come.
type State string

// The states.
const (
	Connecting State = "connecting"
	Choosing   State = "choosing" // among the characters
	Creating   State = "creating"
	Entering   State = "entering"
	Playing    State = "playing"
	LoggingOff State = "logging_off"
	Ended      State = "ended"
)

// patience is how long the server gets to bring a state to its end, or 0 if that is up to the player.
func (s State) patience() time.Duration {
	switch s {
	case Connecting:
		return link.HandshakeTimeout + 15*time.Second // the link says better why a handshake failed
	case Creating, Entering:
		return 30 * time.Second
	case LoggingOff:
		return 45 * time.Second // a player killer is kept 20 s longer
	default:
		return 0
	}
}

// Listener hears what happens during a session's calls. Any function may be nil.
type Listener struct {
	entity.Listener // but for Placed and Ordered

	State      func(State)
	Chat       func(chat.Line)
	Vitals     func(sheet.Vitals)
	Teleported func()
	Message    func(wire.Message) // each one from the server, once it has had its effect
}

// Session belongs to its game's goroutine.
type Session struct {
	Listener Listener
	Game     *game.Game
	Objects  *entity.Table
	Sheet    *sheet.Sheet

	State State
	// Problem is why the session has Ended, or while it is Choosing why the last request failed.
	Problem    error
	World      string // its name
	Characters []wire.Character
	// Garbled counts the messages that could not be read.
	Garbled int

	server     netip.AddrPort
	connection link.Connection
	now, since time.Duration // the second is when the state began
	actions    uint32
	decoder    link.Decoder
	failure    error                         // of the cache, during a listener's call
	figure     func() *appearance.PosedModel // made once, so that a step allocates nothing
	watch      *watch                        // nil in live play
	lobby
	arrival
	reporter
	player
}

// Login says who plays where.
type Login struct {
	Server            netip.AddrPort
	Account, Password string
}

// Dial starts to log in. The session owns the socket, and takes over the game's player.
func Dial(g *game.Game, socket link.Socket, l Login) (*Session, error) {
	client, err := link.Open(socket, l.Server, l.Account, l.Password)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return New(g, client, l.Server)
}

// New starts a session on a connection, which it owns.
func New(g *game.Game, c link.Connection, server netip.AddrPort) (*Session, error) {
	s, err := newSession(g, server)
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	s.connection = c
	return s, nil
}

func newSession(g *game.Game, server netip.AddrPort) (*Session, error) {
	tables, err := sheet.LoadTables(g.World.Cache)
	if err != nil {
		return nil, err
	}
	s := &Session{Game: g, Objects: entity.New(g.World, g.Solids()), Sheet: sheet.New(tables), State: Connecting, server: server}
	s.figure = s.playerFigure
	s.listenToObjects()
	g.Serve(s.reportJump)
	return s, nil
}

// Step lets dt seconds pass, in the game too. An error is about the cache. What goes wrong with the server ends the
// session instead, and the game can still be stepped.
func (s *Session) Step(in game.Input, dt float64) error {
	if s.Watching() {
		return errWatching()
	}
	if !(dt >= 0 && dt < 1e6) {
		return fmt.Errorf("a step of %v seconds is out of range", dt)
	}
	step := time.Duration(dt * float64(time.Second))
	s.now += step
	s.since += max(0, step-link.MaxStepWait) // the client's own pause is not held against the server
	if s.State != Ended {
		s.receive()
		s.checkWaits()
	}
	in = s.drive(in, dt)
	err := s.Game.Step(in, dt)
	if ticks, known := s.connection.ServerTime(s.now); known && exact.Abs(ticks) < 1e12 {
		s.Game.Clock.Ticks = ticks
	}
	err, s.failure = cmp.Or(err, s.Objects.Step(dt, s.Game.Player), s.failure), nil
	if s.State != Ended {
		s.reportPosition()
		s.connection.Flush()
	}
	return err
}

func (s *Session) receive() {
	messages, err := s.connection.Step(s.now)
	if refused, ok := errors.AsType[*link.RefusedError](err); ok {
		messages = append(messages, refused.Messages...)
	}
	for _, raw := range messages {
		if s.State == Ended {
			break
		}
		if m := s.decode(wire.ToClient, raw.Data); m != nil {
			s.handle(m)
		}
	}
	if err != nil {
		s.end(s.explain(err))
	}
}

// decode returns nil for a message that cannot be read, and tells the player of the first of each type.
func (s *Session) decode(direction wire.Direction, data []byte) wire.Message {
	m, news := s.decoder.Decode(direction, data)
	if m == nil {
		s.Garbled++
	}
	if news != nil {
		s.hear(chat.Note(chat.Notice, "A message cannot be read, and is left out, as are any more like it (%v). Please report this, with a recording.", news))
	}
	return m
}

func (s *Session) handle(m wire.Message) {
	if change, ok := m.(*wire.AdminEnvirons); ok && change.Change < wire.EnvironRoar {
		s.Game.Fog = sky.Override(change.Change)
	}
	s.handleLobby(m)
	if s.InWorld() || s.State == Entering {
		s.note(s.Objects.Apply(m))
		s.handleArrival(m)
		s.handlePlayer(m)
	}
	if line, says := chat.Hear(m, s.character); says {
		s.hear(line)
	}
	if s.Listener.Message != nil {
		s.Listener.Message(m)
	}
}

func (s *Session) note(err error) { s.failure = cmp.Or(s.failure, err) }

// InWorld reports whether the player's character is in the world.
func (s *Session) InWorld() bool { return s.State == Playing || s.State == LoggingOff }

func (s *Session) become(state State) {
	s.State, s.since = state, s.now
	if state == Choosing || state == Ended {
		s.leaveWorld()
	}
	if s.Listener.State != nil {
		s.Listener.State(state)
	}
}

func (s *Session) checkWaits() {
	if patience := s.State.patience(); patience > 0 && s.now-s.since > patience {
		s.end(fmt.Errorf("the server at %v did not answer within %v while %s; log in again", s.server, patience, s.State.doing()))
	}
	s.waitInLobby()
	s.waitToArrive()
	s.waitToFight()
}

func (s State) doing() string {
	return map[State]string{Connecting: "logging in", Creating: "making the character", Entering: "entering the world", LoggingOff: "logging off"}[s]
}

func (s *Session) send(m wire.Message) {
	if s.State == Ended || s.Watching() {
		return
	}
	if action, ok := m.(wire.Action); ok {
		s.actions++
		action.Action().Sequence = s.actions
	}
	data, err := wire.Encode(m)
	if err != nil {
		s.hear(chat.Note(chat.Notice, "That cannot be sent: %v.", err))
	} else if err := s.connection.Send(uint16(wire.QueueOf(wire.ToServer, m)), data); err != nil {
		s.end(s.explain(err))
	}
}

func (s *Session) end(problem error) {
	if s.State != Ended {
		s.Problem = problem
		if !s.Watching() {
			_ = s.connection.Close() // nobody is left to tell
		}
		s.become(Ended)
	}
}

// Close ends the session at once. A character in the world should log off first.
func (s *Session) Close() { s.end(nil) }
