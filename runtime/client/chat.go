package client

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// ChatKind is what a line of chat is.
type ChatKind string

// The kinds of chat.
const (
	ChatSpeech ChatKind = "speech"
	ChatTell   ChatKind = "tell"
	ChatEmote  ChatKind = "emote"
	ChatSystem ChatKind = "system"
	ChatCombat ChatKind = "combat"
	ChatHurt   ChatKind = "hurt"   // combat that goes against the player
	ChatNotice ChatKind = "notice" // a refusal, a warning or passing news
	ChatLocal  ChatKind = "local"  // from Print

	ChatFellowship ChatKind = "fellowship"
	ChatAllegiance ChatKind = "allegiance" // on any of its channels
	ChatRoom       ChatKind = "room"       // one for the whole world, such as general
)

// Chat is a line of the chat window. Its texts have no control characters but line breaks.
type Chat struct {
	Kind   ChatKind      `help:"speech, tell, emote, system, combat, hurt, notice, local, fellowship, allegiance or room"`
	Sender wire.ObjectID // 0 for none
	From   string        `help:"the sender's name"`
	Said   string        `help:"the sender's own words"`
	Line   string        `help:"all of it, as it is shown"`
	// Type is the server's type of the text, which refines its colour, or 0.
	Type wire.ChatType `api:"-"`
	// IsNews marks a notice that is neither a refusal nor a warning.
	IsNews bool `api:"-"`

	Channel string `api:",omitempty" help:"where it was said, as say_on names it; else empty"`
}

// EventName implements Event.
func (Chat) EventName() string { return "chat" }

type chatFeature struct {
	base
	lastTeller   string
	lastTellerID wire.ObjectID
	lastTold     string     // the name of whom the player last sent a tell
	tells        []*Request // that wait for the server's answer, which comes in the same order
}

func (f *chatFeature) reset() { *f = chatFeature{base: f.base} }

func (f *chatFeature) received(m wire.Message) {
	self := f.c.connection.character
	line, says := chat.Hear(m, self)
	if !says {
		return
	}
	if line.Channel != "" && line.From == "" { // a server leaves out the player's own name
		line.From = f.c.Player().Name
	}
	f.c.show(line)
	if line.Kind == chat.Tell && line.From != "" && line.Sender != self {
		f.lastTeller, f.lastTellerID = line.From, line.Sender
	}
	f.answerTell(m, self)
}

func (f *chatFeature) answerTell(message wire.Message, self wire.ObjectID) {
	f.tells = slices.DeleteFunc(f.tells, (*Request).Done)
	if len(f.tells) == 0 {
		return
	}
	switch m := message.(type) {
	case *wire.ServerMessage:
		if m.Type == wire.ChatOutgoingTell {
			f.tells[0].complete()
		}
	case *wire.HearTell:
		if m.Sender == self { // a tell to oneself has no other echo
			f.tells[0].complete()
		}
	case *wire.WeenieError:
		if m.Code == wire.CodeCharacterNotAvailable {
			f.tells[0].refuse(refusalIn(m))
		}
	}
}

func (c *Client) show(line chat.Line) {
	c.emit(Chat{
		Kind: ChatKind(line.Kind), Sender: line.Sender, From: line.From, Said: line.Said, Line: line.Sentence,
		Type: line.Type, IsNews: line.IsNews, Channel: line.Channel,
	})
}

// notice tells the player of a refusal or a warning.
func (c *Client) notice(format string, args ...any) { c.show(chat.Note(chat.Notice, format, args...)) }

// announce is notice for news that refuses nothing.
func (c *Client) announce(format string, args ...any) {
	line := chat.Note(chat.Notice, format, args...)
	line.IsNews = true
	c.show(line)
}

// Print adds a line to the chat that only this client sees.
type Print struct{ Line string }

// Print adds a line to the chat that only this client sees.
func (c *Client) Print(line string) { c.emit(Chat{Kind: ChatLocal, Line: chat.Plain(line)}) }

func (a Print) start(c *Client, r *Request) error {
	c.Print(a.Line)
	r.complete()
	return nil
}

// inform is the action of a command that only answers in the chat.
type inform string

func (a inform) start(c *Client, r *Request) error {
	c.show(chat.Note(chat.System, "%s", a))
	r.complete()
	return nil
}

// Speak says words to those nearby. They are never taken as a command, so they may be another player's.
type Speak struct{ Text string }

func (a Speak) start(c *Client, r *Request) error { return talk{a.Text, false}.start(c, r) }

// talk is speech, of which a server takes any that begins with @ as a command.
type talk struct {
	text         string
	mayBeCommand bool
}

func (a talk) start(c *Client, r *Request) error {
	if c.State() == Offline {
		text := chat.OneLine(a.text)
		c.emit(Chat{Kind: ChatSpeech, Said: text, Line: `You say, "` + text + `"`})
		r.complete()
		return nil
	}
	text, err := c.outgoing(a.text)
	if err != nil {
		return err
	}
	if strings.HasPrefix(text, "@") && !a.mayBeCommand {
		text = " " + text
	}
	if text != "" {
		c.send(&wire.Talk{Text: text})
	}
	r.complete()
	return nil
}

// outgoing returns a player's words as they can be sent.
func (c *Client) outgoing(text string) (string, error) {
	if err := c.requireState(Playing); err != nil {
		return "", err
	}
	return chat.Outgoing(text)
}

// Tell sends words to one character, or to a townsman in sight. It ends when the server has passed them on.
type Tell struct{ Name, Text string }

func (a Tell) start(c *Client, r *Request) error {
	name, errName := c.outgoing(a.Name)
	text, errText := c.outgoing(a.Text)
	switch {
	case errName != nil || errText != nil:
		return cmp.Or(errName, errText)
	case name == "" || text == "":
		return errors.New("a tell needs a name and some words; write it as /tell NAME, TEXT")
	}
	c.chat.tells, c.chat.lastTold = append(c.chat.tells, r), name
	if id := c.townsmanNamed(name); id != 0 {
		c.send(&wire.TalkDirect{Target: id, Text: text})
	} else {
		c.send(&wire.Tell{Target: name, Text: text})
	}
	return nil
}

// townsmanNamed returns 0 for a player's name. A server finds only players by name, and all others by id.
func (c *Client) townsmanNamed(name string) wire.ObjectID {
	if f := &c.chat; sameName(f.lastTeller, name) && f.lastTellerID != 0 {
		if isPlayerID(f.lastTellerID) {
			return 0
		}
		return f.lastTellerID
	}
	for _, o := range c.Objects() {
		if o.Kind == KindCreature && !o.Attackable && strings.EqualFold(o.Name, name) {
			return o.ID
		}
	}
	return 0
}

// Retell is a Tell to whoever was sent the last one.
type Retell struct{ Text string }

func (a Retell) start(c *Client, r *Request) error {
	if c.chat.lastTold == "" || strings.TrimSpace(a.Text) == "" {
		return errors.New("write /retell TEXT once you have sent somebody a tell")
	}
	return Tell{c.chat.lastTold, a.Text}.start(c, r)
}

// Reply is a Tell to whoever sent the last one.
type Reply struct{ Text string }

func (a Reply) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if c.chat.lastTeller == "" || strings.TrimSpace(a.Text) == "" {
		return errors.New("write /reply TEXT once somebody has sent you a tell")
	}
	return Tell{c.chat.lastTeller, a.Text}.start(c, r)
}

// Emote shows those nearby the character's name followed by some words.
type Emote struct{ Text string }

func (a Emote) start(c *Client, r *Request) error {
	text, err := c.outgoing(a.Text)
	if err != nil {
		return err
	}
	if text == "" {
		return errors.New("write an emote as /emote TEXT")
	}
	c.send(&wire.Emote{Text: text})
	r.complete()
	return nil
}

// Wave waves, in motion and in words.
type Wave struct{}

func (Wave) start(c *Client, r *Request) error {
	const wave = 0x13000087
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	c.movement.perform(wave)
	c.send(&wire.SoulEmote{Text: "waves."})
	r.complete()
	return nil
}

func chatAPI() []Entry {
	return []Entry{
		event("A line of the chat, what the player says and what plugins print included.", func(e Chat) string { return e.Line }),
		action("say", "Takes a line as if it were typed, so / or @ begins a command of the game or the server.", Say{}, RateChat).returnsAtOnce(),
		action("speak", "Says words to those nearby. They are never taken as a command, so they may be another player's.", Speak{}, RateChat),
		action("enter_line", "Is say, but the commands of plugins work too.", EnterLine{}, RateChat),
		action("tell", "Sends words to one character.", Tell{}, RateChat).returnsAtOnce(),
		action("reply", "Sends a tell to whoever sent the last one.", Reply{}, RateChat),
		action("retell", "Sends a tell to whoever was sent the last one.", Retell{}, RateChat),
		action("emote", "Shows those nearby the character's name followed by some words.", Emote{}, RateChat),
		action("wave", "Waves.", Wave{}, RateChat),
		action("print", "Adds a line to the player's own chat. In Lua it takes any values, and returns nothing.", Print{}, RatePrint).anyTime().returnsAtOnce(),
	}
}
