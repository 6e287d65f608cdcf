package query

import (
	"encoding/json"
	"testing"

	"github.com/derethkit/derethkit/internal/worldtest"
	"github.com/derethkit/derethkit/internal/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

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
		if json.Unmarshal([]byte(line), &walk) == nil && walk.complete() {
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
