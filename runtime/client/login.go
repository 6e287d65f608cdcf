package client

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
	"github.com/derethkit/derethkit/runtime/internal/net/serverpatch"
)

// Errors to test for with errors.Is.
var (
	ErrPassword     = refusals.ErrPassword
	ErrDats         = refusals.ErrDats // the server has other dats, and sends no patch that can be used
	ErrNoCharacter  = errors.New("has no character")
	ErrDisconnected = errors.New("the client is disconnected")
)

// Login says where and as whom to play.
type Login struct {
	Server            string // HOST:PORT, or HOST for port 9000
	Account, Password string
	// Character enters the world at once. With "" the client stops at Choosing.
	Character string
	// Create makes the Character, with the first of every choice, if the account lacks it.
	Create bool
	// Reconnect looks the server up and logs in again when the connection fails, after waits that double from 2 s to
	// 2 minutes. It does not after a refusal that would only be repeated, during a logoff, or when somebody else has
	// taken over the account.
	Reconnect bool
}

// String leaves the password out.
func (l Login) String() string { return fmt.Sprintf("%q on %q", l.Account, l.Server) }

// GoString leaves the password out.
func (l Login) GoString() string { return l.String() }

// The waits before reconnecting.
const firstWait, longestWait = 2 * time.Second, 2 * time.Minute

// login carries out a Login: it finds the server, chooses the character and reconnects.
type login struct {
	c      *Client
	dialer *link.Dialer

	Login      // with its password only while that is needed
	server     netip.AddrPort
	lookup     <-chan link.LookupResult // nil unless the server is being looked up
	dialled    bool
	chosen     bool // a character has been asked for on this connection
	wait       time.Duration
	retryAt    time.Duration
	reportMode serverpatch.ReportMode // for the next connection
}

// Connect looks up the server and starts to log in; steps do the rest. The client does not go offline again.
func (c *Client) Connect(ctx context.Context, l Login) error {
	if err := c.requireNoServer(); err != nil {
		return err
	}
	server, err := c.login.dialer.Resolve(ctx, l.Server)
	if err != nil {
		return err
	}
	c.login = login{c: c, dialer: c.login.dialer, Login: l, server: server}
	if err := c.login.dial(); err != nil {
		c.login.forget()
		return err
	}
	return nil
}

// Connect is [Client.Connect] with the server looked up in the background. It ends when the Character is in the world,
// or without one at Choosing, or when the first try has failed.
type Connect struct{ Login }

func (a Connect) start(c *Client, r *Request) error {
	if err := c.requireNoServer(); err != nil {
		return err
	}
	c.login = login{c: c, dialer: c.login.dialer, Login: a.Login, lookup: link.Lookup(c.login.dialer.Resolve, a.Server)}
	goal := Playing
	if a.Character == "" {
		goal = Choosing
	}
	r.awaitState(goal)
	c.connection.setState(Connecting, nil)
	c.setSource(nil)
	return nil
}

// Disconnect ends the connection at once, or gives up a login. The character should have logged off first.
type Disconnect struct{}

func (Disconnect) start(c *Client, r *Request) error {
	if err := c.requireServer(); err != nil {
		return err
	}
	r.complete()
	c.login.forget()
	c.connection.disconnect(nil)
	return nil
}

func (c *Client) requireNoServer() error {
	switch state := c.State(); {
	case c.closed:
		return ErrClosed
	case c.playback() != nil:
		return errReplaying
	case state != Offline && state != Disconnected:
		return notNow("the client is %s", state)
	}
	return nil
}

func (l *login) forget() { l.Login, l.lookup, l.reportMode = Login{}, nil, serverpatch.ReportComplete }

func (l *login) dial() error {
	c := l.c
	socket, err := l.dialer.Listen(l.server)
	if err != nil {
		return err
	}
	if c.recorder != nil {
		socket = c.recorder.Tap(socket, l.server)
	}
	connection, err := link.Open(socket, l.server, l.Account, l.Password)
	if err != nil {
		return errors.Join(err, socket.Close())
	}
	l.chosen = false
	c.portals.changeServer(l.Server)
	c.connection.begin()
	c.setSource(&network{c: c, server: l.server, connection: connection})
	if !l.dialled { // the world may be another server's
		c.changeWorld(c.ownWorld)
	}
	l.dialled = true
	return nil
}

// forgetPassword follows a login that need not start over.
func (l *login) forgetPassword() {
	if !l.Reconnect {
		l.Password = ""
	}
}

// startOver ends the connection, and logs in again once ACE has let go of the account.
func (l *login) startOver(reportMode serverpatch.ReportMode) {
	const wait = 4 * time.Second
	c := l.c
	l.reportMode, l.retryAt, c.connection.open = reportMode, c.now+wait, false
	c.connection.setState(Waiting, nil)
	c.setSource(nil)
}

// dialOnceFound goes on with the last address if a server that was found before is not found again.
func (l *login) dialOnceFound() {
	var found link.LookupResult
	select {
	case found = <-l.lookup:
		l.lookup = nil
	default:
		return
	}
	if found.Err == nil {
		l.server = found.Server
	}
	err := found.Err
	if l.server.IsValid() {
		err = l.dial()
	}
	if err == nil {
		return
	}
	if l.c.State() == Connecting { // a first login that cannot even start is not tried again
		l.Reconnect = false
	}
	l.c.connection.disconnect(err)
}

// stateAfter decides whether to reconnect after a connection has ended.
func (l *login) stateAfter(problem error) State {
	state := l.c.State()
	takenOver := errors.Is(problem, refusals.ErrInUse) && state != Connecting
	final := problem == nil || errors.Is(problem, ErrPassword) || errors.Is(problem, ErrDats) || errors.Is(problem, refusals.ErrBanned)
	if !l.Reconnect || takenOver || final || state == LoggingOff {
		l.forget()
		return Disconnected
	}
	l.wait = min(max(2*l.wait, firstWait), longestWait)
	l.retryAt = l.c.now + l.wait
	return Waiting
}

// step does what the login asks for, once the connection has come that far.
func (l *login) step() {
	c := l.c
	state := c.connection.state
	switch {
	case l.lookup != nil:
		l.dialOnceFound()
	case state.State == Waiting && c.now >= l.retryAt:
		l.lookup = link.Lookup(l.dialer.Resolve, l.Server)
		l.dialOnceFound()
	case state.State != Choosing || c.playback() != nil:
	case l.Reconnect && errors.Is(state.Err, refusals.ErrBusy):
		c.connection.disconnect(state.Err)
	case !l.chosen && l.Character != "":
		l.chooseCharacter()
	}
}

func (l *login) chooseCharacter() {
	c := l.c
	l.chosen = true
	var choice Action = EnterWorld{l.Character}
	if _, err := c.findCharacter(l.Character); err != nil && l.Create {
		choice = CreateCharacter{Name: l.Character}
	}
	if err := c.do(choice); err != nil {
		c.connection.setState(Choosing, err)
	}
}

// entered makes a reconnection come back to the character that is being played.
func (l *login) entered(name string) { l.wait, l.chosen, l.Character = 0, true, name }
