// Package chat puts a server's messages into words, and a player's words into messages.
package chat

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/derethkit/derethkit/formats/wire"
)

// Kind is what a line is.
type Kind string

// The kinds.
const (
	Speech Kind = "speech"
	Tell   Kind = "tell"
	Emote  Kind = "emote"
	System Kind = "system"
	Combat Kind = "combat"
	Hurt   Kind = "hurt" // combat that goes against the player
	Notice Kind = "notice"
)

// Line is one entry of the chat. Its texts have no control characters but line breaks.
type Line struct {
	Kind     Kind
	Sender   wire.ObjectID // 0 for none
	From     string
	Said     string        // the sender's own words
	Sentence string        // the whole line, as it is shown
	Channel  string        // the name of its Channel, or ""
	Type     wire.ChatType // of speech and of the server's own messages
	IsNews   bool          // a Notice that refuses nothing
}

const longestText = 8 << 10

// Plain makes text from a server safe to show.
func Plain(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\r' {
			return -1
		} else if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text[:min(len(text), longestText)]))
}

// OneLine keeps a player from passing off a second line as the server's.
func OneLine(text string) string { return strings.ReplaceAll(Plain(text), "\n", " ") }

// Note returns a line that has no sender.
func Note(kind Kind, format string, args ...any) Line {
	return Line{Kind: kind, Sentence: Plain(fmt.Sprintf(format, args...))}
}

func spoken(kind Kind, sender wire.ObjectID, from, format, said string) Line {
	from, said = OneLine(from), OneLine(said)
	return Line{Kind: kind, Sender: sender, From: from, Said: said, Sentence: fmt.Sprintf(format, from, said)}
}

func speech(sender, player wire.ObjectID, from, said string) Line {
	line := spoken(Speech, sender, from, `%s says, "%s"`, said)
	if sender == player {
		line.Sentence = `You say, "` + line.Said + `"`
	}
	return line
}

// Hear returns a message's line, or false if it has nothing to say.
func Hear(message wire.Message, player wire.ObjectID) (line Line, says bool) {
	if meaning, hasCode := MeaningOf(message); hasCode {
		return meaning.line(), meaning.Outcome != Silent
	}
	switch m := message.(type) {
	case *wire.HearSpeech:
		line = speech(m.Sender, player, m.SenderName, m.Text)
		line.Type = m.Type
	case *wire.HearRangedSpeech:
		line = speech(m.Sender, player, m.SenderName, m.Text)
	case *wire.HearTell:
		line = spoken(Tell, m.Sender, m.SenderName, `%s tells you, "%s"`, m.Text)
	case *wire.HearEmote:
		line = spoken(Emote, m.Sender, m.SenderName, "%s %s", m.Text)
	case *wire.HearSoulEmote:
		line = spoken(Emote, m.Sender, m.SenderName, "%s %s", m.Text)
	case *wire.ServerMessage:
		line = Note(kindOf(m.Type), "%s", m.Text)
		line.Type = m.Type
	case *wire.PopupString:
		line = Note(System, "%s", m.Text)
	case *wire.TransientString:
		line = transient(m.Text)
	default:
		line = social(message, player)
	}
	return line, line.Sentence != ""
}

func kindOf(t wire.ChatType) Kind {
	switch t {
	case wire.ChatTell, wire.ChatOutgoingTell:
		return Tell
	case wire.ChatCombat, wire.ChatCombatSelf:
		return Combat
	case wire.ChatCombatEnemy:
		return Hurt
	default:
		return System
	}
}

func fight(message wire.Message) Line {
	switch m := message.(type) {
	case *wire.AttackerNotification:
		return Note(Combat, "%sYou hit %s for %s.", critical(m.Critical), m.Defender, damage(m.Damage, m.DamageType))
	case *wire.DefenderNotification:
		return Note(Hurt, "%s%s hits your %s for %s.", critical(m.Critical), m.Attacker, bodyPart(m.Location), damage(m.Damage, m.DamageType))
	case *wire.EvasionAttackerNotification:
		return Note(Combat, "%s evades your attack.", m.Defender)
	case *wire.EvasionDefenderNotification:
		return Note(Combat, "You evade %s.", m.Attacker)
	case *wire.KillerNotification:
		return Note(Combat, "%s", m.Text)
	case *wire.VictimNotification:
		return Note(Hurt, "%s", m.Text)
	case *wire.PlayerKilled:
		return Note(Combat, "%s", m.Text)
	}
	return Line{}
}

func critical(is bool) string {
	if is {
		return "Critical hit! "
	}
	return ""
}

func damage(points uint32, of wire.DamageType) string {
	for bit, name := range [...]string{"slashing", "piercing", "bludgeoning", "cold", "fire", "acid", "electric", "health", "stamina", "mana", "nether"} {
		if of>>bit&1 != 0 {
			return fmt.Sprintf("%d %s damage", points, name)
		}
	}
	return fmt.Sprintf("%d damage", points)
}

func bodyPart(part wire.BodyPart) string {
	names := [...]string{"head", "chest", "abdomen", "upper arm", "lower arm", "hand", "upper leg", "lower leg", "foot"}
	if int(part) >= len(names) {
		return "body"
	}
	return names[part]
}

// Refusal returns the words of a message by which a server turns something down, or "".
func Refusal(message wire.Message) string {
	line, _ := Hear(message, 0)
	if line.Kind == Notice && !line.IsNews {
		return line.Sentence
	}
	return ""
}

// Sentence gives an error's words a capital and a full stop.
func Sentence(err error) string {
	text := Plain(err.Error())
	first, size := utf8.DecodeRuneInString(text)
	return strings.TrimRight(string(unicode.ToUpper(first))+text[size:], ".") + "."
}
