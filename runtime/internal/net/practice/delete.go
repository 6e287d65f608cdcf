package practice

import "github.com/derethkit/derethkit/formats/wire"

// delete keeps the character in the list, as ACE does for an hour. Here it can always be restored.
func (c *client) delete(m *wire.CharacterDelete) {
	own := c.account.characters
	if m.Account != c.account.name || !inRange(own, m.Index) || own[m.Index].deleted {
		c.send(&wire.CharacterError{Reason: wire.ReasonDelete})
		return
	}
	own[m.Index].deleted = true
	c.logf("has deleted %q", own[m.Index].name)
	c.send(new(wire.CharacterDelete))
	c.sendCharacters()
}

func (c *client) restore(m *wire.CharacterRestore) {
	for _, ch := range c.account.characters {
		if ch.id == m.Character && ch.deleted {
			ch.deleted = false
			c.send(&wire.CharacterCreateResponse{Result: wire.CreateOK, Character: ch.listing()})
		}
	}
}

func (ch *character) listing() wire.Character {
	entry := wire.Character{ID: ch.id, Name: ch.name}
	if ch.deleted {
		entry.SecondsGreyedOut = 1
	}
	return entry
}
