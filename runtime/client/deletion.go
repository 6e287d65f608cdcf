package client

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
)

// DeletedCharacters returns the names of the characters that can still be restored.
func (c *Client) DeletedCharacters() (names []string) {
	for _, character := range c.connection.listing {
		if isDeleted(character) {
			names = append(names, character.Name)
		}
	}
	return names
}

func isDeleted(character wire.Character) bool { return character.SecondsGreyedOut != 0 }

// awaitListing ends a request when the server's list of characters is as wanted, or the server refuses.
func (r *Request) awaitListing(wanted func() bool) {
	r.spansLobby = true
	r.timeOutAfter(6*answerTime, errNoAnswer)
	r.onMessage = func(message wire.Message) {
		switch m := message.(type) {
		case *wire.CharacterError:
			_, problem := refusals.Character(m.Reason)
			r.quiet = true // a StateChanged tells of it
			r.refuse(problem)
		case *wire.CharacterCreateResponse:
			if m.Result != wire.CreateOK {
				r.refuse(refusals.Creation(m.Result))
			}
		}
		if wanted() {
			r.complete()
		}
	}
	r.onStep = func() {
		if r.c.State() != Choosing {
			r.interrupt(notNow("the client is %s", r.c.State()))
		}
	}
}

// DeleteCharacter deletes one of the Characters. ACE keeps it among the DeletedCharacters for an hour.
type DeleteCharacter struct{ Name string }

func (a DeleteCharacter) start(c *Client, r *Request) error {
	if err := c.requireState(Choosing); err != nil {
		return err
	}
	id, err := c.findCharacter(a.Name)
	if err != nil {
		return err
	}
	n := &c.connection
	if n.deleting != nil && !n.deleting.Done() { // a character goes by its place in the list, which is about to change
		return notNow("another character is being deleted")
	}
	hasID := func(character wire.Character) bool { return character.ID == id }
	n.deleting = r
	r.awaitListing(func() bool { return !slices.ContainsFunc(n.characters(), hasID) })
	c.send(&wire.CharacterDelete{Account: n.account, Index: uint32(slices.IndexFunc(n.listing, hasID))})
	return nil
}

// RestoreCharacter brings back one of the DeletedCharacters.
type RestoreCharacter struct{ Name string }

func (a RestoreCharacter) start(c *Client, r *Request) error {
	if err := c.requireState(Choosing); err != nil {
		return err
	}
	n := &c.connection
	i := slices.IndexFunc(n.listing, func(character wire.Character) bool { return isDeleted(character) && sameName(character.Name, a.Name) })
	if i < 0 {
		return fmt.Errorf("no character called %q has been deleted; those that can be restored are %q", a.Name, c.DeletedCharacters())
	}
	id := n.listing[i].ID
	r.awaitListing(func() bool {
		return slices.ContainsFunc(n.characters(), func(character wire.Character) bool { return character.ID == id })
	})
	c.send(&wire.CharacterRestore{Character: id})
	return nil
}

// characters returns those that can be played.
func (l *lobby) characters() []wire.Character {
	return slices.DeleteFunc(slices.Clone(l.listing), isDeleted)
}

// restored follows the answer to a restore, which is the same message as the answer to a creation.
func (l *lobby) restored(id wire.ObjectID) {
	for i := range l.listing {
		if l.listing[i].ID == id {
			l.listing[i].SecondsGreyedOut = 0
		}
	}
}
