package client

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Say takes a line as it is typed into the chat: speech, or a command such as "/tell Wren, hello". Offline, the
// commands are /loc and /tele PLACE.
func (c *Client) Say(line string) error {
	if c.closed {
		return ErrClosed
	}
	if c.inside.Deck != nil {
		return c.sayToDeck(chat.OneLine(line))
	}
	if c.state.State == Offline {
		return c.sayOffline(chat.OneLine(line))
	}
	if c.state.State != Playing {
		return c.requireReady()
	}
	return c.inside.Session.Say(line)
}

func (c *Client) sayOffline(line string) error {
	if line == "" {
		return nil
	}
	if line[0] != '/' && line[0] != '@' {
		c.emit(Chat{Kind: ChatSpeech, Said: line, Line: `You say, "` + line + `"`})
		return nil
	}
	switch word, rest, _ := strings.Cut(line[1:], " "); strings.ToLower(word) {
	case "loc":
		c.hear(chat.Note(chat.System, "Your location is: %v", c.position()))
	case "tele":
		place, err := space.ParsePlace(rest)
		if err != nil {
			return err
		}
		defer c.tellOfTeleport()
		return c.inside.Teleport(place)
	case "?":
		c.hear(chat.Note(chat.System, "/loc   /tele PLACE   Other commands need a server."))
	default:
		return fmt.Errorf("%w, since /%s needs a server; /? lists the commands", ErrNotNow, word)
	}
	return nil
}

// Print adds a line to the chat that only this client sees.
func (c *Client) Print(line string) { c.emit(Chat{Kind: ChatLocal, Line: chat.Plain(line)}) }

func (c *Client) hear(line chat.Line) {
	c.surveyObjects(false) // so that a speaker has appeared
	c.emit(Chat{ChatKind(line.Kind), line.Sender, line.From, line.Said, line.Sentence})
}

// Use uses a door, a portal, a lifestone or anything else. From afar, the server first walks the player there.
func (c *Client) Use(id wire.ObjectID) error {
	if err := c.turnToObject(id); err != nil {
		return err
	}
	return c.inside.Session.Use(id)
}

// Attack strikes a creature in melee with a power from 0 to 1, drawing a weapon first if need be. The server repeats
// the blow until the creature dies, or the player moves or calls SetCombat.
func (c *Client) Attack(id wire.ObjectID, height wire.AttackHeight, power float32) error {
	if err := c.turnToObject(id); err != nil {
		return err
	}
	return c.inside.Session.Attack(id, height, power)
}

// SetCombat enters or leaves combat mode.
func (c *Client) SetCombat(on bool) error {
	if err := c.requireServer(); err != nil {
		return err
	}
	return c.inside.Session.SetCombat(on)
}

func (c *Client) requireServer() error {
	if c.state.State == Offline {
		return fmt.Errorf("%w, since it needs a server", ErrNotNow)
	}
	return c.requireReady()
}

// turnToObject lets go of the keys, which would cancel the walk that the server orders.
func (c *Client) turnToObject(id wire.ObjectID) error {
	if err := c.requireServer(); err != nil {
		return err
	}
	if c.objects[id] == nil {
		return fmt.Errorf("%w %v; it may have left", ErrNoObject, id)
	}
	c.stop()
	c.inside.Session.Halt()
	return nil
}
