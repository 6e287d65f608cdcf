package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Squelches is what the server keeps from the player, and the event for a change in that.
type Squelches struct {
	Characters []Squelched
	Types      []string `help:"the types of text that are heard from nobody"`
}

// EventName implements Event.
func (Squelches) EventName() string { return "squelches" }

// Squelched is a character that the player does not hear.
type Squelched struct {
	ID      wire.ObjectID
	Name    string
	Account bool     `help:"nor the other characters of its account"`
	Types   []string `help:"the types of text; none for all"`
}

func (s Squelches) text() string {
	var parts []string
	for _, who := range s.Characters {
		switch {
		case who.Account:
			parts = append(parts, who.Name+"'s account")
		case len(who.Types) > 0:
			parts = append(parts, fmt.Sprintf("%s (%s)", who.Name, strings.Join(who.Types, ", ")))
		default:
			parts = append(parts, who.Name)
		}
	}
	for _, name := range s.Types {
		parts = append(parts, "all "+name)
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

// squelchable is the types of text that ACE can keep back.
var squelchable = []struct {
	name string
	of   wire.ChatType
}{
	{"speech", wire.ChatSpeech}, {"tell", wire.ChatTell}, {"combat", wire.ChatCombat}, {"magic", wire.ChatMagic},
	{"emote", wire.ChatEmote}, {"appraisal", wire.ChatAppraisal}, {"spellcasting", wire.ChatSpellcasting},
	{"allegiance", wire.ChatAllegiance}, {"fellowship", wire.ChatFellowship}, {"combat_enemy", wire.ChatCombatEnemy},
	{"combat_self", wire.ChatCombatSelf}, {"recall", wire.ChatRecall}, {"craft", wire.ChatCraft}, {"salvaging", wire.ChatSalvaging},
}

func typeNames(mask wire.SquelchMask) (names []string) {
	for _, t := range squelchable {
		if mask.Has(t.of) {
			names = append(names, t.name)
		}
	}
	return names
}

func chatTypeNamed(name string) (wire.ChatType, error) {
	for _, t := range squelchable {
		if strings.EqualFold(t.name, name) {
			return t.of, nil
		}
	}
	return 0, invalid("%q is not a type of text; choose from %s", name, strings.Join(typeNames(wire.SquelchAll), ", "))
}

func maskOf(s wire.Squelch) wire.SquelchMask {
	if len(s.Masks) == 0 {
		return 0
	}
	return s.Masks[0]
}

// Squelches returns what the server keeps from the player.
func (c *Client) Squelches() Squelches {
	told := &c.squelches.told
	s := Squelches{Types: typeNames(maskOf(told.Global))}
	for _, e := range told.Characters.Entries {
		who := Squelched{ID: e.Key, Name: chat.OneLine(e.Value.Name), Account: e.Value.Account}
		if mask := maskOf(e.Value); mask != wire.SquelchAll {
			who.Types = typeNames(mask)
		}
		s.Characters = append(s.Characters, who)
	}
	slices.SortFunc(s.Characters, func(a, b Squelched) int { return cmp.Compare(a.Name, b.Name) })
	return s
}

type squelches struct {
	base
	told    wire.SetSquelchDB
	updates int
	latest  latest[Squelches]
}

func (f *squelches) reset()                               { f.told = wire.SetSquelchDB{} }
func (f *squelches) publish()                             { f.latest.publish(f.c, f.c.Squelches) }
func (f *squelches) appendPresent(events []Event) []Event { return f.latest.appendPresent(events) }

func (f *squelches) received(message wire.Message) {
	if m, ok := message.(*wire.SetSquelchDB); ok {
		f.told = *m
		f.updates++
		f.publish()
	}
}

// Squelch has the server keep a character's words from the player, or no longer.
type Squelch struct {
	Name    string
	On      bool
	Account bool   `api:",option" help:"all the characters of its account"`
	Type    string `api:",option" help:"one type of text, such as speech or tell; by default all"`
}

func (a Squelch) start(c *Client, r *Request) error {
	name, err := c.outgoingName(a.Name)
	if err != nil {
		return err
	}
	var request wire.Message = &wire.ModifyCharacterSquelch{Squelch: a.On, Name: name, Type: wire.ChatAllChannels}
	switch {
	case a.Account && a.Type != "":
		return invalid("an account is squelched in all types of text; leave out the type")
	case a.Account:
		request = &wire.ModifyAccountSquelch{Squelch: a.On, Name: name}
	case a.Type != "":
		chatType, err := chatTypeNamed(a.Type)
		if err != nil {
			return err
		}
		request = &wire.ModifyCharacterSquelch{Squelch: a.On, Name: name, Type: chatType}
	}
	before := c.squelches.updates
	r.demand(func() bool { return c.squelches.updates != before }, request)
	return nil
}

// Filter has the server keep one type of text from the player, whoever it is from, or no longer.
type Filter struct {
	Type string `help:"speech, tell, combat, magic, emote, appraisal, spellcasting, allegiance, fellowship, combat_enemy, combat_self, recall, craft or salvaging"`
	On   bool
}

func (a Filter) start(c *Client, r *Request) error {
	chatType, err := chatTypeNamed(a.Type)
	if err != nil {
		return err
	}
	if err := c.requireState(Playing); err != nil {
		return err
	}
	worked := func() bool { return maskOf(c.squelches.told.Global).Has(chatType) == a.On }
	r.demand(worked, &wire.ModifyGlobalSquelch{Squelch: a.On, Type: chatType})
	return nil
}

func squelchesAPI() []Entry {
	return []Entry{
		event("What the server keeps from the player has changed.", Squelches.text),
		action("squelch", "Stops or resumes hearing a character.", Squelch{}, RateRequest),
		action("filter", "Stops or resumes hearing one type of text from everybody.", Filter{}, RateRequest),
		getter("squelches", "What the server keeps from the player.", (*Client).Squelches),
	}
}
