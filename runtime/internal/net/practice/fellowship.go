package practice

import (
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

const maxFellows = 9

type fellowship struct {
	name         string
	leader       *player
	members      []*player
	watchers     []*player // who have asked for the vitals
	shares, open bool
}

func (f *fellowship) send(m wire.Message) {
	for _, p := range f.members {
		p.send(m)
	}
}

func (f *fellowship) describe() *wire.FellowshipFullUpdate {
	m := &wire.FellowshipFullUpdate{Name: f.name, Leader: f.leader.Object, ShareExperience: f.shares, EvenShares: true, Open: f.open}
	for _, p := range f.members {
		m.Members.Set(p.Object, p.asFellow())
	}
	return m
}

func (p *player) asFellow() wire.Fellow {
	v := &p.character.vitals
	return wire.Fellow{
		Name: p.name(), Level: 1, Health: uint32(v[health].current), Stamina: uint32(v[stamina].current), Mana: uint32(v[mana].current),
		MaxHealth: uint32(v[health].max), MaxStamina: uint32(v[stamina].max), MaxMana: uint32(v[mana].max),
	}
}

// tellFellows follows a change in the player's vitals.
func (p *player) tellFellows() {
	if f := p.character.fellowship; f != nil {
		for _, watcher := range f.watchers {
			watcher.send(&wire.FellowshipUpdateFellow{ID: p.Object, Fellow: p.asFellow(), Change: wire.FellowVitals})
		}
	}
}

func (p *player) handleFellowship(message wire.Message) {
	f := p.character.fellowship
	if m, creates := message.(*wire.FellowshipCreate); creates && f == nil {
		p.character.fellowship = &fellowship{name: sanitizeText(m.Name), leader: p, members: []*player{p}, shares: m.ShareExperience}
		p.send(p.character.fellowship.describe(), new(wire.FellowshipFellowUpdateDone))
	}
	if f == nil {
		return
	}
	switch m := message.(type) {
	case *wire.FellowshipUpdateRequest:
		f.watchers = without(f.watchers, p)
		if m.On {
			f.watchers = append(f.watchers, p)
			p.send(f.describe())
		}
	case *wire.FellowshipQuit:
		p.quitFellowship(m.Disband)
	case *wire.FellowshipRecruit:
		p.recruit(f, p.server.playerWithID(m.Target))
	case *wire.FellowshipDismiss, *wire.FellowshipAssignNewLeader, *wire.FellowshipChangeOpenness:
		if f.leader == p {
			p.lead(f, m)
		} else {
			p.sendCode(codeNotLeader)
		}
	}
}

func without(players []*player, p *player) []*player {
	return slices.DeleteFunc(players, func(other *player) bool { return other == p })
}

func (p *player) lead(f *fellowship, message wire.Message) {
	switch m := message.(type) {
	case *wire.FellowshipDismiss:
		if fellow := p.server.playerWithID(m.Fellow); fellow != p && slices.Contains(f.members, fellow) {
			f.send(&wire.FellowDismissed{Fellow: m.Fellow})
			f.send(&wire.ServerMessage{Text: fellow.name() + " has been dismissed.", Type: wire.ChatFellowship})
			f.remove(fellow)
		}
	case *wire.FellowshipAssignNewLeader:
		if fellow := p.server.playerWithID(m.Fellow); slices.Contains(f.members, fellow) {
			f.leader = fellow
		}
	case *wire.FellowshipChangeOpenness:
		f.open = m.Open
	}
	f.send(f.describe())
}

func (f *fellowship) remove(p *player) {
	f.members, f.watchers, p.character.fellowship = without(f.members, p), without(f.watchers, p), nil
}

func (p *player) quitFellowship(disband bool) {
	switch f := p.character.fellowship; {
	case f == nil || disband && f.leader != p:
	case disband:
		f.send(new(wire.FellowshipDisband))
		for _, member := range f.members {
			member.character.fellowship = nil
		}
	default:
		f.send(&wire.FellowLeft{Fellow: p.Object})
		f.remove(p)
		if f.leader == p && len(f.members) > 0 {
			f.leader = f.members[0]
			f.send(f.describe())
		}
	}
}

func (p *player) recruit(f *fellowship, other *player) {
	join := func(yes bool) {
		switch {
		case p.character.fellowship != f:
		case !yes || other.character.fellowship != nil:
			p.sendMessage(wire.ChatBroadcast, other.name()+" turns down your offer of fellowship.")
		case len(f.members) == maxFellows:
			p.sendCode(codeFellowshipFull)
		default:
			f.send(&wire.FellowshipUpdateFellow{ID: other.Object, Fellow: other.asFellow(), Change: wire.FellowFull})
			f.members, other.character.fellowship = append(f.members, other), f
			f.send(f.describe())
		}
	}
	switch {
	case other == nil:
	case other.hasOption(wire.OptionIgnoreFellowship):
		p.sendCode(codeIgnoresFellowship)
	case f.leader != p && !f.open:
		p.sendCode(codeNotLeader)
	case other.character.fellowship != nil:
		p.sendMessage(wire.ChatBroadcast, other.name()+" is in a fellowship already.")
	case other.hasOption(wire.OptionAcceptFellowship):
		join(true)
	default:
		other.invite(p, wire.ConfirmFellowship, join)
	}
}
