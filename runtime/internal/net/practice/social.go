package practice

import (
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

// ACE's error codes about other players.
const (
	codeHasPatron         wire.ErrorCode = 0x40B
	codeNoAllegiance      wire.ErrorCode = 0x414
	codeIgnoresFellowship wire.ErrorCode = 0x417
	codeNotLeader         wire.ErrorCode = 0x41D
	codeFellowshipFull    wire.ErrorCode = 0x41E
	codeChannelDenied     wire.ErrorCode = 0x423
	codeNoHouse           wire.ErrorCode = 0x47F
	codeOathIgnored       wire.ErrorCode = 0x48E
	codeMovedTooFar       wire.ErrorCode = 0x498
	codeNoFellowship      wire.ErrorCode = 0x50F
	codeNoAuthority       wire.ErrorCode = 0x535
	codeAway              wire.ErrorCode = 0x55E
)

// social is what a character keeps about other players.
type social struct {
	options    wire.PlayerOptions
	friends    []*character
	squelches  wire.SetSquelchDB
	patron     *character
	title      uint32
	awayText   string
	deleted    bool // and can still be restored
	away       bool
	fellowship *fellowship
	invitation invitation
}

func newSocial() social {
	return social{options: wire.PlayerOptions{Options: wire.DefaultOptions, MoreOptions: wire.DefaultMoreOptions}}
}

func (p *player) hasOption(o wire.Option) bool { return p.character.options.Has(o) }

func (p *player) sendCode(code wire.ErrorCode) { p.send(&wire.WeenieError{Code: code}) }

func (s *Server) playerWithID(id wire.ObjectID) *player {
	if i := slices.IndexFunc(s.players, func(p *player) bool { return p.Object == id && !p.leaving }); i >= 0 {
		return s.players[i]
	}
	return nil
}

func (s *Server) characterNamed(name string) *character {
	if i := slices.IndexFunc(s.characters, func(ch *character) bool { return strings.EqualFold(ch.name, name) }); i >= 0 {
		return s.characters[i]
	}
	return nil
}

// sendSocial tells a player that enters the world of its title, friends and squelches.
func (p *player) sendSocial() {
	ch, friends := p.character, new(wire.FriendsListUpdate)
	for _, friend := range ch.friends {
		friends.Friends = append(friends.Friends, p.server.describeFriend(friend))
	}
	titles := &wire.CharacterTitle{Shown: ch.title}
	if ch.title != 0 {
		titles.Titles = []uint32{ch.title}
	}
	p.send(titles, friends)
	if len(ch.squelches.Characters.Entries)+len(ch.squelches.Global.Masks) > 0 {
		p.send(&ch.squelches)
	}
	p.tellFriends()
}

// leaveSocial follows the start of logging off.
func (p *player) leaveSocial() {
	p.character.away = false
	p.answerInvitation(false)
	p.quitFellowship(false)
	p.tellFriends()
}

func (p *player) handleSocial(message wire.Message) {
	ch := p.character
	switch m := message.(type) {
	case *wire.SetOption:
		ch.options.Set(m.Option, m.Value)
		if m.Option == wire.OptionAppearOffline {
			p.tellFriends()
		}
	case *wire.SetAwayMode:
		ch.away = m.Away
		p.send(&wire.UpdateBool{Property: wire.BoolAway, Value: m.Away})
	case *wire.SetAwayMessage:
		ch.awayText = sanitizeText(m.Text)
	case *wire.QueryAge:
		p.send(&wire.QueryAgeResponse{Age: ch.age.Round(time.Second).String()})
	case *wire.ConfirmationResponse:
		if m.Type == ch.invitation.kind && m.Context == ch.invitation.context {
			p.answerInvitation(m.Accepted)
		}
	case *wire.TeleToLifestone:
		p.recall()
	case *wire.HouseQuery:
		p.send(new(wire.HouseStatus))
	case *wire.TeleToHouse, *wire.AbandonHouse, *wire.AddPermanentGuest, *wire.SetOpenHouseStatus:
		p.sendCode(codeNoHouse)
	case *wire.TeleToMarketplace, *wire.TeleToMansion, *wire.RecallAllegianceHometown, *wire.TeleToPKArena, *wire.TeleToPKLiteArena:
		p.sendMessage(wire.ChatBroadcast, "The practice server has no such place.")
	default:
		p.handleFriends(m)
		p.handleChannels(m)
		p.handleFellowship(m)
		p.handleAllegiance(m)
	}
}

// recall goes to the lifestone after a gesture, unless the player walks away from it.
func (p *player) recall() {
	const gesture, farthest = 5 * time.Second, 8 // metres
	const lifestoneRecall = 0x10000153
	from := p.at()
	p.broadcastNearby(&wire.ServerMessage{Text: p.name() + " is recalling to the lifestone.", Type: wire.ChatRecall})
	p.playAction(p.stance, lifestoneRecall)
	p.schedule(gesture, func() {
		switch {
		case p.busy():
		case physics.Toward(from, p.at()).Len() > farthest:
			p.sendCode(codeMovedTooFar)
		default:
			p.teleport(p.character.home)
		}
	})
}

// invitation is a question from another player.
type invitation struct {
	kind    wire.ConfirmationType
	context uint32
	answer  func(yes bool) // nil while there is none
}

// invite asks a player, and takes 30 seconds of silence for a no.
func (p *player) invite(from *player, kind wire.ConfirmationType, answer func(yes bool)) {
	open := &p.character.invitation
	if open.answer != nil {
		from.sendMessage(wire.ChatBroadcast, p.name()+" is busy.")
		return
	}
	context := open.context + 1
	*open = invitation{kind, context, answer}
	p.send(&wire.ConfirmationRequest{Type: kind, Context: context, Text: from.name()})
	p.schedule(30*time.Second, func() {
		if open.context == context && open.answer != nil {
			p.send(&wire.ConfirmationDone{Type: kind, Context: context})
			p.answerInvitation(false)
		}
	})
}

func (p *player) answerInvitation(yes bool) {
	if answer := p.character.invitation.answer; answer != nil {
		p.character.invitation.answer = nil
		answer(yes)
	}
}
