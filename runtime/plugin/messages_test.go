package plugin_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// awaitMessage lets real time pass too, since messages go through files.
func (s *seat) awaitMessage(part string) {
	s.t.Helper()
	s.rig.Await(part, func() bool {
		time.Sleep(2 * time.Millisecond)
		return s.count(part) > 0
	})
}

func messages(t *testing.T, r *clienttest.Rig) {
	dir := t.TempDir()
	wren, bram, cora := sit(t, r, r.Join("Wren"), dir), sit(t, r, r.Join("Bram"), dir), sit(t, r, r.Join("Cora"), dir)
	const script = `on_message("go", function(m) print(m.from, "on", m.world, "says", m.value.words[2], distance(m.value.at) < 5) end)
on_message("other", error)()
command("go", "", function(to) print(send_message("other"), send_message("go", {at = player().position, words = {1, "Zoë" .. to}}, {to = to})) end)`
	r.Do(wren.load(script))
	r.Do(bram.load(script))
	var heard []string
	r.Do(cora.add(func(a *plugin.API) {
		must(a.OnMessage("go", func(m plugin.Message) {
			var value struct{ Words []any }
			r.Do(json.Unmarshal(m.Value, &value))
			heard = append(heard, fmt.Sprint(value.Words[1]))
			r.Do(a.SendMessage("go", m.From, map[string]any{"at": "0xA9B40025 [96 96 48]", "words": []string{"", "from Go"}}))
		}))
	}))

	wren.enter("/go bram", "/go")
	bram.awaitMessage("Wren on " + wren.client.WorldName() + " says Zoë true")
	wren.awaitMessage("says from Go true")
	if bram.count("says Zoëbram") != 1 || bram.count("from Go") != 0 {
		t.Errorf("Bram has heard %q", bram.chat)
	}
	if wren.count("says Zoë") != 0 {
		t.Errorf("Wren has heard herself: %q", wren.chat)
	}
	if fmt.Sprint(heard) != "[Zoë]" {
		t.Errorf("Cora has heard %q", heard)
	}
	if len(wren.warnings)+len(bram.warnings) > 0 {
		t.Errorf("a cancelled handler has run: %q %q", wren.warnings, bram.warnings)
	}
}

func messageLimits(t *testing.T, r *clienttest.Rig) {
	for script, want := range map[string]string{
		`send_message("a", ("x"):rep(9000))`:    "test.lua:1: a message's value may have 8 KiB",
		`send_message("a", ("\1"):rep(3000))`:   "test.lua:1: a message's value may have 8 KiB",
		`send_message("a", {print})`:            "test.lua:1: a message cannot hold a function",
		`send_message("")`:                      `test.lua:1: "" cannot be a topic`,
		`while true do send_message("a") end`:   "test.lua:1: too many messages to other clients",
		`while 1 do on_message("a", print) end`: "test.lua:1: too many subscriptions",
	} {
		if err := offline(t, r).load(script); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", script, err)
		}
	}

	s := offline(t, r)
	s.write("derethkit-messages", "a file is in the way")
	r.Do(s.load(`print(send_message("a"))`))
	r.Run(client.TickLength)
	s.hear("cannot be made private")
}
