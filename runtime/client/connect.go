package client

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
)

// Errors to test for with errors.Is.
var (
	ErrNotNow       = online.ErrNotNow // the client's state does not allow it
	ErrNoObject     = errors.New("there is no object")
	ErrPassword     = online.ErrPassword
	ErrDats         = online.ErrDats // the server has other dats
	ErrNoCharacter  = online.ErrNoSuchCharacter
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

// visit is the state of playing on one server.
type visit struct {
	login   Login // with its password only if it may reconnect
	server  netip.AddrPort
	lookup  <-chan link.LookupResult // nil unless the server is being looked up
	chosen  bool                     // the login's character has been asked for on this connection
	wait    time.Duration
	retryAt time.Duration
}

// Connect looks up the server and starts to log in; steps do the rest. The client does not go offline again.
func (c *Client) Connect(ctx context.Context, l Login) (err error) {
	state := c.state.State
	if c.closed {
		return ErrClosed
	} else if c.inside.Deck != nil {
		return errReplaying
	} else if state != Offline && state != Disconnected {
		return fmt.Errorf("%w, since the client is %s", ErrNotNow, state)
	}
	c.visit = visit{login: l}
	if c.inside.BackgroundLookup {
		c.lookup = link.Lookup(c.inside.Resolve, l.Server)
		c.become(Connecting, nil)
		return nil
	}
	if c.server, err = c.inside.Resolve(ctx, l.Server); err == nil {
		err = c.dial()
	}
	if !l.Reconnect || err != nil {
		c.login.Password = ""
	}
	return err
}

// dialOnceFound goes on with the last address if a server that was found before is not found again.
func (c *Client) dialOnceFound() {
	var found link.LookupResult
	select {
	case found = <-c.lookup:
		c.lookup = nil
	default:
		return
	}
	if found.Err == nil {
		c.server = found.Server
	}
	err := found.Err
	if c.server.IsValid() {
		err = c.dial()
	}
	if err != nil && c.state.State == Connecting { // a first login that cannot even start is not tried again
		c.login.Reconnect = false
	}
	if !c.login.Reconnect {
		c.login.Password = ""
	}
	if err != nil {
		c.fail(err)
	}
}

func (c *Client) dial() error {
	socket, err := c.inside.Listen(c.server)
	if err != nil {
		return err
	}
	if c.recorder != nil {
		socket = c.recorder.Tap(socket, c.server)
	}
	session, err := online.Dial(c.inside.Game, socket, online.Login{Server: c.server, Account: c.login.Account, Password: c.login.Password})
	if err == nil {
		c.adopt(session)
	}
	return err
}

func (c *Client) adopt(session *online.Session) {
	c.inside.Teleported, c.paced = false, time.Time{} // what came before is not the new session's
	c.become(Connecting, nil)
	c.inside.Session, c.chosen = session, false
	heard := &session.Listener
	heard.State, heard.Chat, heard.Vitals, heard.Teleported = c.follow, c.hear, c.feel, c.arrive
	if c.inside.Began != nil {
		c.inside.Began(session)
	}
}

func (c *Client) fail(problem error) {
	takenOver := errors.Is(problem, online.ErrInUse) && c.state.State != Connecting
	final := problem == nil || errors.Is(problem, ErrPassword) || errors.Is(problem, ErrDats) || errors.Is(problem, online.ErrBanned)
	if !c.login.Reconnect || takenOver || final || c.state.State == LoggingOff {
		c.login.Password = ""
		c.become(Disconnected, problem)
		return
	}
	c.wait = min(max(2*c.wait, firstWait), longestWait)
	c.retryAt = c.now + c.wait
	c.become(Waiting, problem)
}

// tendVisit does what the login asks for, once the session has come that far.
func (c *Client) tendVisit() {
	switch session := c.inside.Session; {
	case c.lookup != nil:
		c.dialOnceFound()
	case c.state.State == Waiting && c.now >= c.retryAt:
		c.lookup = link.Lookup(c.inside.Resolve, c.login.Server)
		c.dialOnceFound()
	case c.state.State != Choosing || c.inside.Deck != nil:
	case c.login.Reconnect && errors.Is(session.Problem, online.ErrBusy):
		session.Fail(session.Problem)
	case !c.chosen && c.login.Character != "":
		c.chosen = true
		err := c.Enter(c.login.Character)
		if errors.Is(err, ErrNoCharacter) && c.login.Create {
			err = c.create(c.login.Character)
		}
		if err != nil {
			c.become(Choosing, err)
		}
	}
}

func (c *Client) create(name string) error {
	tables, err := chargen.Load(c.world.inner.Cache)
	if err != nil {
		return err
	}
	return c.inside.Session.Create(tables, chargen.Choices{Name: name})
}

// Characters returns the names of the account's characters, once the client has been Choosing.
func (c *Client) Characters() (names []string) {
	if c.inside.Session != nil {
		for _, character := range c.inside.Session.Characters {
			names = append(names, character.Name)
		}
	}
	return names
}

// Enter enters the world with one of the Characters.
func (c *Client) Enter(name string) error {
	if c.state.State != Choosing {
		return fmt.Errorf("%w, since the client is %s", ErrNotNow, c.state.State)
	}
	c.chosen = true
	return c.inside.Session.EnterAs(name)
}

func (c *Client) leave() error {
	session := c.inside.Session
	c.login = (Login{})
	if session == nil {
		return nil
	}
	session.Listener = online.Listener{}
	c.become(Disconnected, nil)
	if deck := c.inside.Deck; deck != nil {
		deck.Close()
		return nil
	}
	return session.Leave(c.inside.Pause)
}
