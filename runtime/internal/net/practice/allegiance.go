package practice

import "github.com/derethkit/derethkit/formats/wire"

const maxVassals = 11

func (ch *character) monarch() *character {
	for ch.patron != nil {
		ch = ch.patron
	}
	return ch
}

func (s *Server) vassalsOf(patron *character) (vassals []*character) {
	for _, ch := range s.characters {
		if ch.patron == patron {
			vassals = append(vassals, ch)
		}
	}
	return vassals
}

func (s *Server) followersOf(ch *character) (count uint32) {
	for _, vassal := range s.vassalsOf(ch) {
		count += 1 + s.followersOf(vassal)
	}
	return count
}

func (s *Server) inAllegiance(ch *character) bool {
	return ch.patron != nil || len(s.vassalsOf(ch)) > 0
}

func (s *Server) describeMember(ch *character) wire.AllegianceMember {
	m := wire.AllegianceMember{ID: ch.id, Name: ch.name, Level: 1, Rank: 1}
	if s.playerWithID(ch.id) != nil {
		m.Flags = wire.MemberOnline
	}
	return m
}

// sendAllegiance lists the monarch, the patron, the player and its vassals. The monarch's id serves as the room's.
func (p *player) sendAllegiance() {
	s, ch, update := p.server, p.character, new(wire.AllegianceUpdate)
	if s.inAllegiance(ch) {
		monarch := ch.monarch()
		a := wire.Allegiance{
			Name: monarch.name, Members: 1 + s.followersOf(monarch), Followers: s.followersOf(ch), Room: uint32(monarch.id), Monarch: s.describeMember(monarch),
		}
		for _, member := range append([]*character{ch.patron, ch}, s.vassalsOf(ch)...) {
			if member != nil && member != monarch {
				a.Vassals = append(a.Vassals, wire.Vassal{Patron: member.patron.id, Member: s.describeMember(member)})
			}
		}
		update.Rank, update.Allegiance = 1, a
	}
	p.send(update, new(wire.AllegianceUpdateDone))
}

// setPatron tells both allegiances, the one that was and the one that is.
func (s *Server) setPatron(ch, patron *character) {
	before := ch.monarch()
	ch.patron = patron
	for _, p := range s.players {
		if monarch := p.character.monarch(); monarch == before || monarch == ch.monarch() {
			p.sendAllegiance()
		}
	}
}

func (p *player) handleAllegiance(message wire.Message) {
	s, ch := p.server, p.character
	switch m := message.(type) {
	case *wire.AllegianceUpdateRequest:
		p.sendAllegiance()
	case *wire.SwearAllegiance:
		patron := s.playerWithID(m.Patron)
		if patron == nil || !p.maySwearTo(patron) {
			return
		}
		patron.invite(p, wire.ConfirmAllegiance, func(yes bool) {
			if !yes {
				p.sendMessage(wire.ChatBroadcast, patron.name()+" turns down your offer of allegiance.")
			} else if p.maySwearTo(patron) {
				p.sendMessage(wire.ChatBroadcast, patron.name()+" is now your patron.")
				s.setPatron(ch, patron.character)
			}
		})
	case *wire.BreakAllegiance:
		if ch.patron != nil && ch.patron.id == m.Target {
			s.setPatron(ch, nil)
		}
		for _, vassal := range s.vassalsOf(ch) {
			if vassal.id == m.Target {
				s.setPatron(vassal, nil)
			}
		}
	}
}

func (p *player) maySwearTo(patron *player) bool {
	switch {
	case patron.hasOption(wire.OptionIgnoreAllegiance):
		p.sendCode(codeOathIgnored)
	case p.character.patron != nil:
		p.sendCode(codeHasPatron)
	case patron.character.monarch() == p.character || len(p.server.vassalsOf(patron.character)) >= maxVassals:
		p.sendMessage(wire.ChatBroadcast, patron.name()+" cannot take you as a vassal.")
	default:
		return true
	}
	return false
}
