package query

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

func TestErrorsNameTheKeyAndKeepTheName(t *testing.T) {
	const start = `"start": {"cell": "0xA9B40025", "pos": [1, 2, 3]}, `
	for _, c := range []struct{ query, keys, want string }{
		{"height", `"landblock": "A9B4", "x": "84", "y": 1`, `"x" must be a number`},
		{"height", `"landblock": "A9B4", "x": 1e99, "y": 1`, `"x" cannot take 1e99`},
		{"height", `"landblock": true, "x": 1, "y": 1`, `"landblock" must be a string`},
		{"height", `"landblock": "A9B4", "x": 1`, `"y" is missing`},
		{"sky", `"kind": "day", "year": 1.5, "day": 0`, `"year" cannot take 1.5: it must be a whole number`},
		{"sky", `"kind": "night"`, `"kind" must be "day" or "time"`},
		{"sweep", `"start": {"cell": "0xA9B40025", "pos": [1, null, 3]}`, `"start.pos" must be an array of numbers`},
		{"sweep", start + `"grounded": 1`, `"grounded" must be true or false`},
		{"sweep", start + `"grounded": true, "offset": [1]`, `"offset" must have 3 numbers, not 1`},
		{"walk", start + `"dt": 1, "inputs": [{"ticks": 1}, {}]`, `"inputs[1].ticks" is missing`},
		{"walk", start + `"dt": 1, "inputs": {}`, `"inputs" must be an array`},
	} {
		line := []byte(`{` + c.keys + `, "name": "mine"}`)
		_, err := answerers()[c.query](nil, line)
		if got := failureOf(line, err); string(got.Name) != `"mine"` || !strings.HasPrefix(got.Error, c.want) {
			t.Errorf("%s gave %s, %s", line, got.Name, got.Error)
		}
	}
}

func TestAWholeNumberMayHaveAPointOrAnExponent(t *testing.T) {
	for _, text := range []string{"30", "30.0", "3e1"} {
		var q walkQuery
		if err := json.Unmarshal([]byte(`{"inputs": [{"ticks": `+text+`}]}`), &q); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got := *q.Inputs[0].Ticks; got != 30 {
			t.Errorf("%s is read as %d", text, got)
		}
	}
}

// FuzzQuery puts each line to every query. JSON has no NaN, so an answer that can be written has none.
func FuzzQuery(f *testing.F) {
	w, err := client.Open(baked.World(f, worldtest.Village(f)))
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = w.Close() })
	for _, n := range []string{"0.5", "99", "-1", "1e-40", "1e9", "1e19", "-3e38", "9223372036854775807"} {
		f.Add(`{"landblock": "A9B4", "x": ` + n + `, "y": 7.1, "kind": "day", "year": ` + n + `, "day": -1}`)
		f.Add(`{"landblock": "FFFF", "x": 0, "y": 0, "kind": "time", "group": 0, "time": ` + n + `}`)
		for _, cell := range []string{"0xA9B40025", "0xA9B40101", "0xA9B4FFFF", "-1"} {
			start := `{"grounded": false, "start": {"cell": "` + cell + `", "pos": [84, 109, `
			f.Add(start + n + `]}, "offset": [0, 2, 0], "dt": 0.05, "inputs": [{"ticks": 9, "move": [0, 3]}]}`)
			f.Add(start + `48.1]}, "offset": [` + n + `, 2, 0], "dt": 2, "inputs": [{"ticks": 2, "move": [` + n + `, 3]}, {"ticks": 2, "jump": [1, 0, ` + n + `]}]}`)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		var walk walkQuery
		if json.Unmarshal([]byte(line), &walk) == nil && walk.check() == nil {
			for _, in := range walk.Inputs {
				if *in.Ticks > 100 && *in.Ticks <= maxTicks {
					t.Skip("a long walk takes long")
				}
			}
		}
		for name, answer := range answerers() {
			if reply, err := answer(w, []byte(line)); err == nil {
				if _, err := json.Marshal(reply); err != nil {
					t.Errorf("%s answers %+v: %v", name, reply, err)
				}
			}
		}
	})
}
