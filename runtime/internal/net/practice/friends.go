package practice

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

func (s *Server) describeFriend(ch *character) wire.Friend {
	return wire.Friend{ID: ch.id, Name: ch.name, Online: s.playerWithID(ch.id) != nil && !ch.options.Has(wire.OptionAppearOffline)}
}

func (p *player) sendFriend(friend *character, change wire.FriendsChange) {
	p.send(&wire.FriendsListUpdate{Friends: []wire.Friend{p.server.describeFriend(friend)}, Change: change})
}

// tellFriends tells those who list the player whether it is in the world.
func (p *player) tellFriends() {
	for _, other := range p.server.players {
		if slices.Contains(other.character.friends, p.character) {
			other.sendFriend(p.character, wire.FriendsStatusChanged)
		}
	}
}

// otherNamed tells the player if there is no such character but its own.
func (p *player) otherNamed(name string) *character {
	other := p.server.characterNamed(name)
	if other == nil || other == p.character {
		p.sendMessage(wire.ChatBroadcast, "There is no other character of that name.")
		return nil
	}
	return other
}

func (p *player) handleFriends(message wire.Message) {
	ch := p.character
	switch m := message.(type) {
	case *wire.AddFriend:
		if friend := p.otherNamed(m.Name); friend != nil && !slices.Contains(ch.friends, friend) {
			ch.friends = append(ch.friends, friend)
			p.sendFriend(friend, wire.FriendsAdded)
		}
	case *wire.RemoveFriend:
		if i := slices.IndexFunc(ch.friends, func(friend *character) bool { return friend.id == m.Friend }); i >= 0 {
			p.sendFriend(ch.friends[i], wire.FriendsRemoved)
			ch.friends = slices.Delete(ch.friends, i, i+1)
		}
	case *wire.RemoveAllFriends:
		ch.friends = nil
	case *wire.ModifyCharacterSquelch:
		p.squelch(m.Name, m.Type, m.Squelch, false)
	case *wire.ModifyAccountSquelch: // here it holds only for the character that is named
		p.squelch(m.Name, wire.ChatAllChannels, m.Squelch, true)
	case *wire.ModifyGlobalSquelch:
		ch.squelches.Global.Masks = withType(ch.squelches.Global.Masks, m.Type, m.Squelch)
		p.send(&ch.squelches)
	}
}

// withType returns no mask in place of an empty one.
func withType(masks []wire.SquelchMask, t wire.ChatType, on bool) []wire.SquelchMask {
	var mask wire.SquelchMask
	if len(masks) > 0 {
		mask = masks[0]
	}
	bits := wire.SquelchMask(1) << t
	if t == wire.ChatAllChannels {
		bits = wire.SquelchAll
	}
	mask &^= bits
	if on {
		mask |= bits
	}
	if mask == 0 {
		return nil
	}
	return []wire.SquelchMask{mask}
}

func (p *player) squelch(name string, t wire.ChatType, on, account bool) {
	other, table := p.otherNamed(name), &p.character.squelches.Characters
	if other == nil {
		return
	}
	was, _ := table.Get(other.id)
	table.Set(other.id, wire.Squelch{Masks: withType(was.Masks, t, on), Name: other.name, Account: account})
	table.Entries = slices.DeleteFunc(table.Entries, func(e wire.Entry[wire.ObjectID, wire.Squelch]) bool { return e.Value.Masks == nil })
	p.send(&p.character.squelches)
}

// hears reports whether the player's squelches let a type of text through from someone.
func (p *player) hears(from wire.ObjectID, t wire.ChatType) bool {
	all := &p.character.squelches
	one, _ := all.Characters.Get(from)
	return from == p.Object || !slices.ContainsFunc(slices.Concat(one.Masks, all.Global.Masks), func(m wire.SquelchMask) bool { return m.Has(t) })
}

// hearsMessage is hears for speech and emotes, and true for all else.
func (p *player) hearsMessage(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.HearSpeech:
		return p.hears(m.Sender, wire.ChatSpeech)
	case *wire.HearEmote:
		return p.hears(m.Sender, wire.ChatEmote)
	case *wire.HearSoulEmote:
		return p.hears(m.Sender, wire.ChatEmote)
	}
	return true
}
