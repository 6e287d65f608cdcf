package client

import (
	"cmp"

	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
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

// State returns how far the client has come.
func (c *Client) State() State { return c.state.State }

func (c *Client) become(state State, err error) {
	if c.state.State == state && err == nil && c.state.Err == nil {
		return
	}
	c.state = StateChanged{state, err}
	if !state.inWorld() {
		c.stop()
		c.survey()
		c.feel(sheet.Vitals{})
	}
	c.emit(c.state)
}

func (c *Client) follow(state online.State) {
	problem := c.inside.Session.Problem
	switch state {
	case online.Choosing:
		c.become(Choosing, problem)
	case online.Creating, online.Entering: // Playing waits for the arrival, before which nothing can be done
		c.become(Entering, nil)
	case online.LoggingOff:
		c.become(LoggingOff, nil)
	case online.Ended:
		c.fail(problem)
	default:
	}
}

func (c *Client) feel(v sheet.Vitals) {
	now := Vitals{Level(v.Health), Level(v.Stamina), Level(v.Mana)}
	if now != c.vitals && (c.state.State.inWorld() || now == Vitals{}) {
		c.vitals = now
		c.emit(now)
	}
}

func (c *Client) arrive() {
	c.stop()
	if c.state.State != Offline && !c.state.State.inWorld() {
		c.become(Playing, nil)
		c.feel(c.inside.Session.Sheet.Vitals)
		c.wait, c.chosen, c.login.Character = 0, true, c.Player().Name
	}
	c.surveyLandblocks()
	c.surveyObjects(false)
	c.emit(Teleported{c.position()})
}

// stalled returns why the client will get no further by itself, or nil.
func (c *Client) stalled() error {
	switch state := c.state.State; {
	case c.inside.Deck != nil:
		return nil
	case state == Disconnected:
		return cmp.Or(c.state.Err, ErrDisconnected)
	case state == Choosing:
		return c.state.Err
	default:
		return nil
	}
}
