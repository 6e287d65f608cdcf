package chat

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestCodesAreShownAndRefuseByTheirOutcome(t *testing.T) {
	for _, c := range []struct {
		message wire.Message
		shown   string
		refuses bool
	}{
		{&wire.WeenieError{Code: 0x474}, "This portal opens only to those who have finished a certain quest.", true},
		{&wire.WeenieError{Code: 0x529}, "The trade is done.", false},
		{&wire.WeenieError{Code: 0x49D}, "You link with the lifestone.", false},
		{&wire.WeenieError{Code: 0x999}, "The server answers with notice 0x0999.", true},
		{&wire.UseDone{}, "", false},
		{&wire.UseDone{Code: 0x400}, "You lack components for that spell.", true},
		{&wire.TradeFailure{Code: 0x453}, "That item is on offer in a trade.", true},
		{&wire.InventoryServerSaveFailed{Code: 0x420}, "Your level is too low for that.", true},
		{&wire.WeenieErrorWithString{Code: wire.CodeEnteredChannel, Text: "Trade"}, "", false},
		{&wire.WeenieErrorWithString{Code: 0x4F6, Text: "Bram"}, "Bram is no player killer, so you are untouched.", false},
		{&wire.WeenieErrorWithString{Code: 0x55E, Text: "Al is away: 100%s\nYou died"}, "Al is away: 100%s You died", false},
		{&wire.WeenieErrorWithString{Code: 0x46A, Text: "Bram"}, "Bram has no use for that.", true}, // in both tables
		{&wire.WeenieError{Code: 0x46A}, "They have no use for that.", true},
		{&wire.WeenieError{Code: 0x4F}, "Nothing can harm (not given).", true},
		{&wire.WeenieErrorWithString{Code: 0x37, Text: "Rat"}, "That is gone. Rat", true},
		{&wire.TransientString{Text: "No room."}, "No room.", true},
		{&wire.TransientString{Text: "Bram has accepted the offer"}, "Bram has accepted the offer", false},
		{&wire.TransientString{Text: "You have learned a new spell."}, "You have learned a new spell.", false},
		{&wire.ServerMessage{Text: "Welcome."}, "Welcome.", false},
	} {
		if line, _ := Hear(c.message, 0); line.Sentence != c.shown {
			t.Errorf("%+v is shown as %q, want %q", c.message, line.Sentence, c.shown)
		}
		want := ""
		if c.refuses {
			want = c.shown
		}
		if got := Refusal(c.message); got != want {
			t.Errorf("%+v refuses with %q, want %q", c.message, got, want)
		}
	}
}

func TestEveryCodeHasASentence(t *testing.T) {
	const lockedFellowship = 0x528 // its text adds nothing
	for code := range plainCodes {
		if got := Explain(code, "").Sentence; !strings.HasSuffix(got, ".") || strings.Contains(got, "%") {
			t.Errorf("%#x reads %q", code, got)
		}
	}
	for code := range textCodes {
		if got := Explain(code, "Bram").Sentence; strings.Count(got, "Bram") != 1 && code != lockedFellowship {
			t.Errorf("%#x reads %q", code, got)
		}
	}
}

func TestNoCapturedCodeIsShownAsANumber(t *testing.T) {
	for _, name := range []string{"player-a.pcap", "player-b.pcap"} {
		c, err := capture.Open(filepath.Join(conformance.Dir(t, "gameplay"), name), capture.Options{})
		if err != nil {
			t.Fatal(err)
		}
		codes := 0
		for i, captured := range c.Messages {
			m, err := wire.Decode(captured.Direction, captured.Data)
			if err != nil {
				t.Fatalf("%s:%d: %v", name, i, err)
			}
			if _, hasCode := MeaningOf(m); hasCode {
				codes++
			}
			line, _ := Hear(m, 0)
			if strings.Contains(line.Sentence, "0x") || strings.Contains(line.Sentence, "(not given)") {
				t.Errorf("%s:%d reads %q", name, i, line.Sentence)
			}
		}
		if codes == 0 {
			t.Errorf("%s has no codes", name)
		}
	}
}
