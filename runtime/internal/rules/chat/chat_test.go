package chat

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/derethkit/derethkit/formats/wire"
)

func TestMessagesInWords(t *testing.T) {
	const player = 7
	for want, message := range map[string]wire.Message{
		`You say, "hi"`:                      &wire.HearSpeech{Sender: player, Text: "hi"},
		`Bram says, "a You have died [2J b"`: &wire.HearSpeech{SenderName: "Bram", Text: "a\nYou have died\x1b[2J\u009bb"},
		`René tells you, "100% ’"`:           &wire.HearTell{SenderName: "René", Text: "100% ’"},
		"two\nlines":                         &wire.ServerMessage{Text: "two\r\nlines\n"},
		"Critical hit! Wolf hits your foot for 3 piercing damage.": &wire.DefenderNotification{
			Attacker: "Wolf", Damage: 3, DamageType: wire.DamagePierce, Location: wire.BodyFoot, Critical: true,
		},
		"Wolf hits your body for 0 damage.":          &wire.DefenderNotification{Attacker: "Wolf", Location: 99},
		"The charge took you too far.":               &wire.WeenieError{Code: 0x3D},
		"The server answers with notice 0x0999. Rat": &wire.WeenieErrorWithString{Code: 0x999, Text: "Rat"},
		"": &wire.WeenieError{Code: wire.CodeTeleported},
	} {
		if line, says := Hear(message, player); line.Sentence != want || says != (want != "") {
			t.Errorf("got %q, not %q", line.Sentence, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	for _, line := range []string{"/tell Bram, hello", "@R \x92\xE9", "/", "/e \x1b[2J\u009B\r\n", " /wave", strings.Repeat("\u2019", 1<<16)} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if words, err := Outgoing(text); err == nil {
			if _, err := wire.Encode(&wire.Talk{Text: words}); err != nil {
				t.Error(err)
			}
		}
		line, _ := Hear(&wire.HearTell{SenderName: text, Text: text}, 1)
		if !utf8.ValidString(line.Sentence) || strings.ContainsFunc(line.Sentence, unicode.IsControl) || utf8.RuneCountInString(line.Said) > longestText {
			t.Errorf("heard as %q", line.Sentence)
		}
	})
}
