package client

import (
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// State is how far a client has come.
type State string

// The states.
const (
	Offline      State = "offline" // playing alone
	Connecting   State = "connecting"
	Choosing     State = "choosing" // among the Characters
	Entering     State = "entering"
	Playing      State = "playing"
	LoggingOff   State = "logging_off"
	Waiting      State = "waiting" // to reconnect
	Disconnected State = "disconnected"
)

func (s State) inWorld() bool { return s == Playing || s == LoggingOff }

// StateChanged tells of a new State. Err is why the connection ended or the latest request failed, if it did.
type StateChanged struct {
	State State `help:"offline, connecting, choosing, entering, playing, logging_off, waiting or disconnected"`
	Err   error `api:"error,omitempty" help:"why the connection ended, or the server refused a character"`
}

// EventName implements Event.
func (StateChanged) EventName() string { return "state" }

func (e StateChanged) text() string {
	if e.Err != nil {
		return fmt.Sprintf("%s: %v", e.State, e.Err)
	}
	return string(e.State)
}

// State returns how far the client has come.
func (c *Client) State() State { return c.connection.state.State }

// connection is the state, and what the server has said before the character is in the world.
type connection struct {
	base
	state StateChanged
	since time.Duration // when the state began, in game time
	lobby
}

// lobby is forgotten with the connection.
type lobby struct {
	open      bool // from the login until either side disconnects
	worldName string
	account   string // as the server spells it
	slots     int
	listing   []wire.Character // in the server's order, with those that have been deleted
	deleting  *Request
	character wire.ObjectID // that was chosen
	creating  bool

	listed                bool
	listedAt              time.Duration
	datsAsked, datsAgreed bool
}

func (n *connection) appendPresent(events []Event) []Event { return append(events, n.state) }

// hasCharacter reports whether messages about the world make sense.
func (n *connection) hasCharacter() bool {
	return n.c.isLive() || n.state.State == Entering && !n.creating
}

// begin follows the start of a login.
func (n *connection) begin() {
	n.setState(Connecting, nil)
	n.lobby, n.since = lobby{open: true}, n.c.gameTime
}

func (n *connection) setState(state State, err error) {
	c := n.c
	if n.state.State == state && err == nil && n.state.Err == nil {
		return
	}
	n.state, n.since = StateChanged{state, err}, c.gameTime
	if state.inWorld() {
		c.emit(n.state)
		c.publishAll()
		return
	}
	if state != Entering {
		n.creating = false
		c.leaveWorld()
	}
	c.emit(n.state)
}

// leaveWorld forgets all that belongs to a character.
func (c *Client) leaveWorld() {
	c.interruptInWorld()
	for _, f := range c.all {
		f.reset()
	}
	c.publishAll()
}

// disconnect ends the connection, with the reason or nil if that was wanted.
func (n *connection) disconnect(problem error) {
	c := n.c
	n.open = false
	if c.playback() != nil {
		n.setState(Disconnected, problem)
		return
	}
	n.setState(c.login.stateAfter(problem), problem)
	c.setSource(nil)
}

func (n *connection) received(message wire.Message) {
	c := n.c
	switch m := message.(type) {
	case *wire.DDDInterrogation:
		n.datsAsked = true
	case *wire.DDDEnd:
		if !n.datsAgreed {
			n.datsAgreed = true
			c.send(new(wire.DDDEnd))
		}
	case *wire.ServerName:
		n.worldName = chat.Plain(m.Name)
	case *wire.CharacterList:
		n.list(m)
	case *wire.CharacterCreateResponse:
		n.created(m)
	case *wire.CharacterEnterWorldServerReady:
		if n.state.State == Entering {
			c.send(&wire.CharacterEnterWorld{Character: n.character, Account: n.account})
		}
	case *wire.PlayerCreate:
		if c.playback() != nil { // the recording may lack the request
			n.enterWith(m.Object)
		}
	case *wire.CharacterLogOff:
		if n.hasCharacter() {
			n.setState(Choosing, nil)
		}
	case *wire.CharacterError:
		n.refused(m.Reason)
	case *wire.AccountBoot:
		if !c.patches.retryAfterBoot() {
			n.disconnect(refusals.Boot(c.ownWorld.inner.Cache, m.Reason, n.state.State == Connecting, n.datsAsked && !n.datsAgreed))
		}
	case *wire.AccountBanned:
		n.disconnect(refusals.Ban(m))
	}
}

func (n *connection) sent(message wire.Message) {
	switch m := message.(type) {
	case *wire.CharacterCreate:
		n.leaveLobby()
		n.creating = true
	case *wire.CharacterEnterWorldRequest:
		n.leaveLobby()
	case *wire.CharacterEnterWorld:
		n.enterWith(m.Character)
	case *wire.CharacterLogOff:
		if n.state.State == Playing {
			n.setState(LoggingOff, nil)
		}
	}
}

func (n *connection) leaveLobby() {
	if n.state.State.inWorld() {
		return
	}
	if n.state.State == Connecting && n.listed {
		n.setState(Choosing, nil)
	}
	n.setState(Entering, nil)
	n.creating, n.since = false, n.c.gameTime
}

func (n *connection) enterWith(character wire.ObjectID) {
	if !n.state.State.inWorld() {
		n.character = character
		n.leaveLobby()
	}
}

func (n *connection) list(m *wire.CharacterList) {
	n.account, n.slots, n.listed, n.listedAt = m.Account, int(m.Slots), true, n.c.gameTime
	n.listing = slices.Clone(m.Characters)
	for i := range n.listing {
		n.listing[i].Name = chat.Plain(n.listing[i].Name)
	}
}

// created ignores an answer that nobody waits for, since ACE refuses a name in use twice.
func (n *connection) created(m *wire.CharacterCreateResponse) {
	switch {
	case !n.creating && m.Result == wire.CreateOK:
		n.restored(m.Character.ID)
	case !n.creating || m.Result == wire.CreatePending:
	case m.Result != wire.CreateOK:
		n.setState(Choosing, refusals.Creation(m.Result))
	default:
		n.listing = append(n.listing, wire.Character{ID: m.Character.ID, Name: chat.Plain(m.Character.Name)})
		n.character, n.creating = m.Character.ID, false
		n.c.send(new(wire.CharacterEnterWorldRequest))
	}
}

func (n *connection) refused(reason wire.CharacterErrorReason) {
	final, problem := refusals.Character(reason)
	if final || n.state.State == Connecting {
		n.disconnect(problem)
	} else {
		n.setState(Choosing, problem)
	}
}

// awaitDats holds the characters back for the server's verdict on the dats, which some servers never give, and for
// its patch.
func (n *connection) awaitDats() {
	const longestWait = 5 * time.Second
	if n.c.patches.isBusy() {
		n.since, n.listedAt = n.c.gameTime, n.c.gameTime
		return
	}
	givesNone := n.c.gameTime-n.listedAt >= longestWait && n.c.patches.kept == nil // one that has sent patches gives one
	if n.state.State == Connecting && n.listed && (n.datsAgreed || givesNone) {
		n.c.login.forgetPassword()
		n.setState(Choosing, nil)
	}
}

func connectionAPI() []Entry {
	return []Entry{
		event("The client has come to another state.", StateChanged.text),
		getter("state", "How far the client has come.", (*Client).State).anyTime(),
	}
}
