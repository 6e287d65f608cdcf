package messagelog

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
)

func FuzzEntry(f *testing.F) {
	const odd = "Ren\u00E9\u2019s \"\x1b[2J\u009D\n"
	for _, m := range []wire.Message{
		&wire.HearSpeech{Text: odd, SenderName: odd}, &wire.PlayerDescription{}, &wire.UpdateMotion{}, &wire.CharacterList{Characters: []wire.Character{{Name: odd}}},
		&wire.ObjectCreate{Weenie: wire.WeenieDesc{Name: odd}, Physics: wire.PhysicsDesc{Position: space.Position{Cell: 1}, Movement: new(wire.Movement)}},
		&wire.MoveToState{}, &wire.Talk{Text: odd},
	} {
		data, err := wire.Encode(m)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, direction := range []wire.Direction{wire.ToClient, wire.ToServer} {
			e := Decode(capture.Message{Origin: capture.Origin{Direction: direction}, Data: data})
			asJSON := e.AppendJSON(nil)
			if both := e.Summary() + string(asJSON); !json.Valid(asJSON) || !utf8.ValidString(both) || strings.ContainsFunc(both, unicode.IsControl) {
				t.Fatalf("shown as %q", both)
			}
		}
	})
}
