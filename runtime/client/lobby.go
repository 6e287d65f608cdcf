package client

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// Characters returns the names of the account's characters, once the client has been Choosing.
func (c *Client) Characters() (names []string) {
	for _, character := range c.connection.characters() {
		names = append(names, character.Name)
	}
	return names
}

// WorldName returns what the server calls its world, or "".
func (c *Client) WorldName() string { return c.connection.worldName }

// awaitState ends a request when the client comes to a state, or when it cannot get there. The connection has time
// limits of its own, and a StateChanged tells of a failure.
func (r *Request) awaitState(goal State) {
	const limit = 5 * time.Minute
	r.spansLobby, r.quiet = true, true
	r.timeOutAfter(limit, errNoAnswer)
	r.onStep = func() {
		if r.c.patches.isBusy() {
			r.timeOutAfter(limit, errNoAnswer)
		}
		state := r.c.connection.state
		switch {
		case state.Err != nil:
			r.refuse(state.Err)
		case state.State == goal:
			r.complete()
		case state.State == Disconnected:
			r.interrupt(ErrDisconnected)
		}
	}
}

// EnterWorld enters the world with one of the Characters, by its name in any case. One that is playing logs off first.
type EnterWorld struct {
	Name string `help:"the character's name"`
}

// Enter is Do for EnterWorld.
func (c *Client) Enter(name string) error { return c.do(EnterWorld{name}) }

func (a EnterWorld) start(c *Client, r *Request) error {
	if c.State() != Playing {
		if err := c.requireState(Choosing); err != nil {
			return err
		}
	}
	id, err := c.findCharacter(a.Name)
	if err != nil {
		return err
	}
	enter := func() {
		r.awaitState(Playing)
		c.login.chosen, c.connection.character = true, id
		c.send(new(wire.CharacterEnterWorldRequest))
	}
	if c.State() == Playing {
		r.run(LogOff{}, enter)
	} else {
		enter()
	}
	return nil
}

// findCharacter minds that ACE puts a plus before an administrator's name.
func (c *Client) findCharacter(name string) (wire.ObjectID, error) {
	wanted := strings.TrimPrefix(strings.TrimSpace(name), "+")
	for _, character := range c.connection.characters() {
		if strings.EqualFold(strings.TrimPrefix(character.Name, "+"), wanted) {
			return character.ID, nil
		}
	}
	return 0, fmt.Errorf("the account %w called %q; choose from %q, or make one", ErrNoCharacter, name, c.Characters())
}

// LogOff takes the character out of the world, and ends at Choosing. The server takes some seconds over that.
type LogOff struct{}

func (LogOff) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	c.interruptOrder(errors.New("the character is logging off"))
	c.movement.reportKeys(keys{}) // or others would see it run on
	r.awaitState(Choosing)
	c.send(&wire.CharacterLogOff{Character: c.connection.character})
	return nil
}

// logOffAndWait gives the server a while to agree, so that the account can log in again at once.
func (c *Client) logOffAndWait() error {
	const longestWait = 12 * time.Second // ACE takes 6
	if _, online := c.source.(*network); !online {
		return nil
	}
	if c.State() == Playing {
		c.Do(LogOff{})
	}
	for until := c.now + longestWait; c.State().inWorld() && c.now < until; {
		if err := c.Step(c.login.dialer.Sleep()); err != nil {
			return err
		}
	}
	return nil
}

func lobbyAPI() []Entry {
	return []Entry{
		action("log_off", "Takes the character out of the world.", LogOff{}, RateRequest),
		action("enter_world", "Enters the world with one of the account's characters. One that is playing logs off first.", EnterWorld{}, RateRequest),
		action("disconnect", "Ends the connection without logging off.", Disconnect{}, RateRequest).anyTime(),
		getter("characters", "The names of the account's characters.", (*Client).Characters),
	}
}
