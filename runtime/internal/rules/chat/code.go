package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// Outcome is what an error code means for the player. Many codes are no errors.
type Outcome uint8

// The outcomes.
const (
	Silent   Outcome = iota // routine, and not shown
	GoodNews                // something went well
	News                    // something happened that turns down no request, such as another player's failed spell
	Refused                 // what the player tried did not happen
)

// Meaning is an error code in words. Servers send only the number.
type Meaning struct {
	Outcome  Outcome
	Sentence string
}

// Explain returns the meaning of a code, with the text that came with it, if any. An unknown code counts as a refusal,
// so that no action waits on it.
func Explain(code wire.ErrorCode, text string) Meaning {
	text = OneLine(text)
	plain, isPlain := plainCodes[code]
	withText, takesText := textCodes[code]
	if takesText && (text != "" || !isPlain) {
		withText.Sentence = strings.ReplaceAll(withText.Sentence, "%s", cmp.Or(text, "(not given)"))
		return withText
	}
	if !isPlain {
		plain = Meaning{Refused, fmt.Sprintf("The server answers with notice 0x%04X.", uint32(code))}
	}
	plain.Sentence = strings.TrimSpace(plain.Sentence + " " + text)
	return plain
}

// MeaningOf explains the code by which a message answers the player, or returns false if it has none. The codes of
// AttackDone and HouseStatus are left out, since ACE sends them when nothing is wrong.
func MeaningOf(message wire.Message) (meaning Meaning, hasCode bool) {
	switch m := message.(type) {
	case *wire.WeenieError:
		return Explain(m.Code, ""), true
	case *wire.WeenieErrorWithString:
		return Explain(m.Code, m.Text), true
	case *wire.UseDone:
		return Explain(m.Code, ""), true
	case *wire.InventoryServerSaveFailed:
		return Explain(m.Code, ""), true
	case *wire.TradeFailure:
		return Explain(m.Code, ""), true
	case *wire.AllegianceUpdateAborted:
		return Explain(m.Code, ""), true
	}
	return Meaning{}, false
}

func (m Meaning) line() Line {
	if m.Outcome == Silent {
		return Line{}
	}
	line := Note(Notice, "%s", m.Sentence)
	line.IsNews = m.Outcome != Refused
	return line
}

// transientNews has the endings of ACE's transient texts that refuse nothing. Such a text comes without a code.
var transientNews = []string{
	"You have accepted the offer",
	" has accepted the offer",
	"The items are being traded",
	"You have been granted a new title.",
	"You have learned a new spell.",
	"Your chat privileges have been restored.",
}

// transient takes an unknown text for a refusal, as nearly all of ACE's are.
// tradeDeclined is ACE's text with every TradeDeclined. It is left out, since nothing has failed.
const tradeDeclined = "Trade confirmation failed..."

func transient(text string) Line {
	if text == tradeDeclined {
		return Line{}
	}
	line := Note(Notice, "%s", text)
	line.IsNews = slices.ContainsFunc(transientNews, func(ending string) bool { return strings.HasSuffix(line.Sentence, ending) })
	return line
}
