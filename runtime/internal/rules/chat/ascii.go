package chat

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/derethkit/derethkit/formats/wire"
)

// plainForms has what Unicode's decomposition leaves beyond ASCII.
var plainForms = strings.NewReplacer(
	"‘", "'", "’", "'", "‚", "'", "“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "–", "-", "—", "-", "⁄", "/", "×", "x", "¡", "!", "¿", "?",
	"ß", "ss", "æ", "ae", "Æ", "AE", "œ", "oe", "Œ", "OE", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "đ", "d", "Đ", "D", "ı", "i",
	"ð", "d", "Ð", "D", "þ", "th", "Þ", "Th", "€", "EUR", "£", "GBP",
)

func beyondASCII(r rune) bool { return r > unicode.MaxASCII }

// toASCII gives a line its plain form, since ACE reads the game's Windows-1252 as UTF-8 and garbles all else.
func toASCII(line string) (string, error) {
	if !strings.ContainsFunc(line, beyondASCII) {
		return line, nil
	}
	plain := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf) { // accents, and what is invisible
			return -1
		}
		return r
	}, plainForms.Replace(norm.NFKD.String(line))))
	_, afterSay, _ := strings.Cut(plain, " ")
	if wire.HidePasswords(plain) != plain || wire.HidePasswords(afterSay) != afterSay {
		// Its plain form would be another password than the player meant.
		return "", errors.New("a command with a password must be plain ASCII, which is all that the server can read; it was not sent")
	}
	for _, r := range plain {
		if beyondASCII(r) {
			return "", fmt.Errorf("the server cannot read %q, so the line was not sent; write it in plain ASCII", r)
		}
	}
	return plain, nil
}
