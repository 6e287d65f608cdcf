package practice

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	speechRange = 96 // metres
	maxText     = 256

	codeNoSuchCharacter wire.ErrorCode = 0x52B
)

// sanitizeText truncates a client's text, and replaces control characters and, as ACE does, all that is not ASCII.
func sanitizeText(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, text)
	return text[:min(len(text), maxText)]
}

func (p *player) chat(m wire.Message) {
	switch m := m.(type) {
	case *wire.Talk:
		if line, ok := strings.CutPrefix(sanitizeText(m.Text), "@"); ok {
			p.command(line)
		} else {
			p.say(sanitizeText(m.Text))
		}
	case *wire.Tell:
		p.sendTell(p.server.playerNamed(strings.TrimSpace(m.Target)), sanitizeText(m.Text))
	case *wire.TalkDirect:
		if o := p.server.object(m.Target); o != nil && p.server.playerWithID(m.Target) == nil {
			p.sendMessage(wire.ChatOutgoingTell, "You tell "+o.name()+`, "`+sanitizeText(m.Text)+`"`)
		} else {
			p.sendTell(p.server.playerWithID(m.Target), sanitizeText(m.Text))
		}
	case *wire.Emote:
		p.broadcastNearby(&wire.HearEmote{Sender: p.Object, SenderName: p.name(), Text: sanitizeText(m.Text)})
	case *wire.SoulEmote:
		p.broadcastNearby(&wire.HearSoulEmote{Sender: p.Object, SenderName: p.name(), Text: sanitizeText(m.Text)})
	}
}

func (o *object) say(text string) {
	o.broadcastNearby(&wire.HearSpeech{Text: text, SenderName: o.name(), Sender: o.Object, Type: wire.ChatSpeech})
}

func (o *object) broadcastNearby(m wire.Message) {
	for _, p := range o.server.players {
		if physics.Toward(o.at(), p.at()).Len() <= speechRange && p.hearsMessage(m) {
			p.send(m)
		}
	}
}

func (p *player) sendTell(to *player, text string) {
	if to == nil {
		p.send(&wire.WeenieError{Code: codeNoSuchCharacter})
		return
	}
	if to != p {
		p.sendMessage(wire.ChatOutgoingTell, "You tell "+to.name()+`, "`+text+`"`)
	}
	if to.character.away {
		p.send(&wire.WeenieErrorWithString{Code: codeAway, Text: to.name() + " is away: " + cmp.Or(to.character.awayText, "back soon")})
	}
	if to.hears(p.Object, wire.ChatTell) {
		to.receiveTell(p.object, text)
	}
}

func (p *player) receiveTell(from *object, text string) {
	p.send(&wire.HearTell{Text: text, SenderName: from.name(), Sender: from.Object, Target: p.Object, Type: wire.ChatTell})
}

func (p *player) command(line string) {
	name, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch strings.ToLower(name) {
	case "help", "acehelp":
		for _, help := range []string{
			"@loc - says where you are", "@tele PLACE - goes to a /loc line, map coordinates, or one of: " + p.server.placeNames(),
			"@die - dies", "@fog N - overrides everybody's fog: 1 to 6, or 0 to clear",
			"@xp N - gives experience", "@kit mage or @kit archer - gives the gear, and a mage the spells",
		} {
			p.sendMessage(wire.ChatBroadcast, help)
		}
	case "loc":
		p.sendMessage(wire.ChatBroadcast, "Your location is: "+p.at().String())
	case "tele":
		if to, ok := p.server.resolve(rest); ok {
			p.teleport(to)
		} else {
			p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("There is no place %q. Give a /loc line, map coordinates, or one of: %s", rest, p.server.placeNames()))
		}
	case "die":
		p.suicide()
	case "xp":
		p.grantExperience(rest)
	case "kit":
		p.grantKit(rest)
	case "fog":
		if n, err := strconv.ParseUint(rest, 10, 8); err == nil && wire.EnvironChange(n) <= wire.EnvironBlackFog2 {
			p.server.Fog(wire.EnvironChange(n))
		} else {
			p.sendMessage(wire.ChatBroadcast, "Give @fog a number from 1 to 6, or 0 to clear.")
		}
	default:
		p.sendMessage(wire.ChatHelp, "Unknown command: "+name)
	}
}

// place is somewhere that @tele knows by name.
type place struct {
	name string
	at   space.Position
}

func (s *Server) placeNames() string {
	var names []string
	for _, p := range s.places {
		names = append(names, p.name)
	}
	return strings.Join(names, ", ")
}

// resolve takes a whole /loc line as it is, so that a client can be sent where nothing is baked.
func (s *Server) resolve(text string) (space.Position, bool) {
	for _, p := range s.places {
		if strings.EqualFold(p.name, text) {
			return p.at, true
		}
	}
	parsed, err := space.ParsePlace(text)
	if err != nil {
		return space.Position{}, false
	}
	if at, err := s.world.Resolve(parsed); err == nil {
		return at, validPosition(at)
	}
	return parsed.Position, parsed.Exact && validPosition(parsed.Position)
}
