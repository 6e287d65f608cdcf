package chat

import (
	"reflect"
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
		"You charged too far.":                       &wire.WeenieError{Code: 0x3D},
		"The server answers with notice 0x0999. Rat": &wire.WeenieErrorWithString{Code: 0x999, Text: "Rat"},
		"": &wire.WeenieError{Code: wire.CodeTeleported},
	} {
		if line, says := Hear(message, player); line.Sentence != want || says != (want != "") {
			t.Errorf("got %q, not %q", line.Sentence, want)
		}
	}
}

func TestTypedLines(t *testing.T) {
	for line, want := range map[string]wire.Action{
		" hello ": &wire.Talk{Text: "hello"}, "/TELL Bram Oak , a, b": &wire.Tell{Target: "Bram Oak", Text: "a, b"},
		"@r yes": &wire.Tell{Target: "Cy", Text: "yes"}, "/me bows": &wire.Emote{Text: "bows"}, "/pop now": &wire.Talk{Text: "@pop now"},
		"@die": new(wire.Suicide), "@loc": nil, "": nil, // ACE has neither of those commands
	} {
		if got, _, err := Say(line, Line{From: "Cy"}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", line, got, err)
		}
	}
	for _, line := range []string{"/tell Bram hello", "/r hello", "/e"} {
		if got, _, err := Say(line, Line{}); got != nil || err == nil {
			t.Errorf("%q gives %+v", line, got)
		}
	}
}

func FuzzLine(f *testing.F) {
	for _, line := range []string{"/tell Bram, hello", "@R \x92\xE9", "/", "/e \x1b[2J\u009B\r\n", " /wave", strings.Repeat("\u2019", 1<<16)} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if action, _, _ := Say(text, Line{From: "Cy"}); action != nil {
			if _, err := wire.Encode(action); err != nil {
				t.Error(err)
			}
		}
		line, _ := Hear(&wire.HearTell{SenderName: text, Text: text}, 1)
		if !utf8.ValidString(line.Sentence) || strings.ContainsFunc(line.Sentence, unicode.IsControl) || utf8.RuneCountInString(line.Said) > longestText {
			t.Errorf("heard as %q", line.Sentence)
		}
	})
}

func TestAPasswordThatACEWouldMisreadIsNotSent(t *testing.T) {
	for _, line := range []string{"@passwd old néw", "\u200b@passwd old new", "/passwd\u00a0old\u00a0new"} {
		if action, _, err := Say(line, Line{}); action != nil || err == nil || strings.Contains(err.Error(), "old") {
			t.Errorf("%q gives %v, %v", line, action, err)
		}
	}
}

func TestALineIsSentAsASCIIOrNotAtAll(t *testing.T) {
	got, _, err := Say("\u200b“Café” isn’t groß…", Line{})
	if want := (&wire.Talk{Text: `"Cafe" isn't gross...`}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for line, want := range map[string]string{"/t Bram, да": "'д'", strings.Repeat("a", longestText): "8 KiB", "/say @passwd a é": "password"} {
		if got, _, err := Say(line, Line{}); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v", line, err)
		}
	}
}
