package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
)

// Characters returns the names of the account's characters, once the client has been Choosing.
func (c *Client) Characters() (names []string) {
	for _, character := range c.connection.characters {
		names = append(names, character.Name)
	}
	return names
}

// WorldName returns what the server calls its world, or "".
func (c *Client) WorldName() string { return c.connection.worldName }

// awaitState ends a request when the client comes to a state, or when it cannot get there. The connection has time
// limits of its own, and a StateChanged tells of a failure.
func (r *Request) awaitState(goal State) {
	r.spansLobby, r.quiet = true, true
	r.timeOutAfter(5*time.Minute, errNoAnswer)
	r.onStep = func() {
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
	for _, character := range c.connection.characters {
		if strings.EqualFold(strings.TrimPrefix(character.Name, "+"), wanted) {
			return character.ID, nil
		}
	}
	return 0, fmt.Errorf("the account %w called %q; choose from %q, or make one", ErrNoCharacter, name, c.Characters())
}

// CharacterChoices is the names of what a new character can have. All but the heritages depend on the heritage.
type CharacterChoices struct{ Heritages, Genders, Templates, Towns []string }

// CharacterChoices returns the choices for a heritage, or with "" for the first.
func (w *World) CharacterChoices(heritage string) (CharacterChoices, error) {
	tables, err := w.chargen()
	if err != nil {
		return CharacterChoices{}, err
	}
	index, err := indexOfChoice("heritage", tables.Menu(0).Heritages, heritage)
	if err != nil {
		return CharacterChoices{}, err
	}
	return CharacterChoices(tables.Menu(index)), nil
}

func indexOfChoice(what string, choices []string, name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(name)) })
	if i < 0 {
		return 0, fmt.Errorf("there is no %s called %q; choose from %q", what, name, choices)
	}
	return i, nil
}

// CreateCharacter makes a character and enters the world with it. A choice that is "" is the first of its list.
type CreateCharacter struct {
	Name     string
	Heritage string `api:",option" help:"one of character_choices, as are the next three; by default the first"`
	Gender   string `api:",option"`
	Template string `api:",option"`
	Town     string `api:",option"`
}

func (a CreateCharacter) start(c *Client, r *Request) error {
	if err := c.requireState(Choosing); err != nil {
		return err
	}
	n := &c.connection
	if len(n.characters) >= n.slots {
		return fmt.Errorf("the account has all of its %d characters; play one of them", n.slots)
	}
	request, err := a.request(c.world)
	if err != nil {
		return err
	}
	request.Account, request.Slot = n.account, uint32(len(n.characters))
	r.awaitState(Playing)
	c.login.chosen = true
	c.send(request)
	return nil
}

func (a CreateCharacter) request(w *World) (*wire.CharacterCreate, error) {
	menu, err := w.CharacterChoices(a.Heritage)
	if err != nil {
		return nil, err
	}
	heritage, _ := indexOfChoice("heritage", menu.Heritages, a.Heritage) // the menu is that heritage's
	gender, errGender := indexOfChoice("gender", menu.Genders, a.Gender)
	template, errTemplate := indexOfChoice("template", menu.Templates, a.Template)
	town, errTown := indexOfChoice("town", menu.Towns, a.Town)
	tables, errTables := w.chargen()
	if err := errors.Join(errGender, errTemplate, errTown, errTables); err != nil {
		return nil, err
	}
	return tables.Request(chargen.Choices{Name: a.Name, Heritage: heritage, Gender: gender, Template: template, Town: town})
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
	type heritage struct {
		Heritage string `api:",optional" help:"by default the first"`
	}
	return []Entry{
		action("log_off", "Takes the character out of the world.", LogOff{}, RateRequest),
		action("enter_world", "Enters the world with one of the account's characters. One that is playing logs off first.", EnterWorld{}, RateRequest),
		action("create_character", "Makes a character and enters the world with it.", CreateCharacter{}, RateRequest).anyTime(),
		action("disconnect", "Ends the connection without logging off.", Disconnect{}, RateRequest).anyTime(),
		getter("characters", "The names of the account's characters.", (*Client).Characters),
		query("character_choices", "What a new character of a heritage can have.", func(c *Client, a heritage) (CharacterChoices, error) {
			return c.world.CharacterChoices(a.Heritage)
		}).anyTime(),
	}
}
