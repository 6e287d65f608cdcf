package plugin_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

func badGo(t *testing.T, r *clienttest.Rig) {
	var nothing map[int]int
	for want, misbehave := range map[string]func(a *plugin.API, i int){
		"panic: assignment":      func(_ *plugin.API, i int) { nothing[i]++ },
		"too many lines of chat": func(a *plugin.API, _ int) { _ = a.Say("hi") },
		"too many timers":        func(a *plugin.API, _ int) { a.After(time.Hour, nil) },
		"too many subscriptions": func(a *plugin.API, _ int) { a.Subscribe(func(client.Event) {}) },
		"settings are too large": func(a *plugin.API, i int) { _ = a.SetSetting(strconv.Itoa(i), make([]byte, 9000)) },
	} {
		s, stopCalls := offline(t, r), 0
		var api *plugin.API
		r.Do(s.add(func(a *plugin.API) {
			api = a
			a.OnStop(func() { stopCalls++ })
			a.OnStop(func() { panic("again") })
			a.After(0, func() {
				for i := 0; ; i++ {
					misbehave(a, i)
				}
			})
		}))
		r.Run(3 * client.TickLength)
		if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "stop_test.go:") || s.count(want) != 1 || stopCalls != 1 || !errors.Is(api.Jump(1), plugin.ErrStopped) {
			t.Errorf("for %q there were %d calls of OnStop and the warnings %q", want, stopCalls, s.warnings)
		}
	}
}

// badLua has what the host guards against. The sandbox's tests have the language's own ways.
func badLua(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	for i, c := range []struct{ line, want string }{
		{`local x = nil + 1`, "attempt to perform arithmetic on a nil value"},
		{`sleep(0.1) error({})`, "raised with a table"},
		{`while true do pcall(function() while true do end end) end`, "ran too long"},
		{`while true do for i = 1, 1500000 do end sleep() end`, "too many steps"},
		{`local function again() spawn(again) end again()`, "too many steps"},
		{`while true do pcall(say, "hi") end`, "too many lines of chat"},
		{`every(0, function() say("hi") end)`, "too many lines of chat"},
		{`while true do print() end`, "too many printed lines"},
		{`while true do jump() end`, "too many uses"},
		{`while true do move() end`, "too many orders"},
		{`while true do after(9, print) end`, "too many timers"},
		{`while true do on("chat", type) end`, "too many subscriptions"},
		{`while true do on("chat", type)() end`, "ran too long"},
		{`while true do on_stop(print) end`, "too many functions to call"},
		{`while true do sweep(player(), 0, 9) end`, "ran too long"},
		{`for i = 1, 2100 do spawn(function() sleep(9) end) end`, "too many functions are waiting"},
		{`for i = 1, 999 do marker(i, "A9B4") end`, "too many markers"},
		{`for i = 1, 999 do command("c" .. i, "", print) end`, "too many commands"},
		{`for i = 1, 999 do local s = ("x"):rep(4e6) after(9, function() return s end) sleep() end`, "too much memory"},
		{`for i = 1, 999 do set_setting(i, ("x"):rep(9999)) end`, "settings are too large"},
		{`local t = {} for i = 1, 30 do t = {t, t} end set_setting("t", t)`, "settings are too large"},
		{`local t = {} t.t = t set_setting("t", t)`, "cannot contain itself"},
		{`set_setting("t", {1, a = 2})`, "list without gaps"},
		{`set_setting("t", 0/0)`, "cannot be kept"},
		{`pcall(require_api, 3)`, "needs version 3 of the plugin API, and this derethkit has version 2"},
		{`on("chta", print)`, "there are state, "},
		{`walk_to("A9B4", {timout = 1})`, `no option "timout"`},
		{`walk_to({cell = "0xA9B40025", x = 1/0, y = 1})`, "a position needs"},
		{`sleep(0/0)`, "0 or more seconds"},
		{`jump(2)`, "from 0 to 1"},
		{`sweep(player(), 1e30, 0)`, "at most 192 m"},
		{`command("tell", "", print)`, "game's own"},
		{`command("quit", "", print)`, "game's own"},
		{`command("seek", "", print)`, "game's own"},
	} {
		name := fmt.Sprintf("bad%d.lua", i)
		s.warnings = nil
		if err := s.Load(s.write(name, "panel('up') marker('m', player()) command('bad', '', print)\n"+c.line)); err != nil {
			s.warnings = append(s.warnings, err.Error())
		}
		r.Await(c.line, func() bool { return len(s.warnings) > 0 })
		got := strings.Join(s.warnings, "\n")
		if !strings.Contains(got, name+":2: ") || !strings.Contains(got, c.want) || !strings.HasSuffix(got, "save it to reload") {
			t.Errorf("%s gives %s", c.line, got)
		}
		if failed := s.Failed(); len(failed) != i+1 || failed[i]+".lua" != name {
			t.Errorf("after %s, those that have failed are %q", c.line, failed)
		}
		if len(s.Panels())+len(s.Markers()) > 0 || s.Enter("/bad") == nil {
			t.Errorf("%s has left something behind", c.line)
		}
	}
}

func lettingGo(t *testing.T, r *clienttest.Rig) {
	for _, order := range []string{`move{forward = 1}`, `walk_to("A9B4")`, `turn_to(180)`} {
		s := offline(t, r)
		r.Do(s.load(`after(0.3, function() error("enough") end) ` + order))
		r.Run(1500 * time.Millisecond)
		before := s.client.Player().Position
		r.Run(time.Second)
		if before == position(road) || s.client.Player().Position != before || before.Heading() > 170 && before.Heading() < 190 {
			t.Errorf("after %s the player went from %v to %v", order, before, s.client.Player().Position)
		}
	}

	s := offline(t, r)
	var errand *client.Request
	r.Do(s.load(`after(0.3, function() error("enough") end) move{forward = 1}`))
	r.Do(s.add(func(a *plugin.API) { errand = must(a.WalkTo(position("A9B4"), client.WalkOptions{})) }))
	r.Run(time.Second)
	if errand.Done() {
		t.Error("one plugin's end has ended another's walk")
	}

	s = sit(t, r, r.Join("Wren"), t.TempDir())
	r.Travel(s.client, "wolf")
	r.Do(s.load(fmt.Sprintf(`assert(attack("%v"))`, r.Find(s.client, practice.Wolf).ID)))
	s.hear("You hit")
	r.Do(s.Close())
	r.Run(time.Second)
	if s.client.Player().Attacking {
		t.Error("the attack has outlived its plugin")
	}
}

func largePlugins(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	var data strings.Builder
	count := 0
	for ; data.Len() < 1<<20; count++ {
		fmt.Fprintf(&data, "{id=%d,name=\"n%d\",at={%d.5,2}},\n", 3000000+7*count, count, count)
	}
	r.Do(s.load("local items = {" + data.String() + `}
local byID = {}
for _, item in ipairs(items) do byID[item.id] = item end
print(#items, byID[3140000].name, 0.1 + 0.2)`))
	s.hear(fmt.Sprint(count, " n20000 0.3"))

	// A handler for each of 500 objects, in each way of waiting.
	s = connecting(t, r, "Wren")
	r.Do(s.load(`
local woken = 0
for i = 1, 500 do
  spawn(function() pcall(sleep, 1) woken = woken + 1 end)
  spawn(function() sleep(i / 100) woken = woken + 1 end)
  spawn(function() wait_ready() woken = woken + 1 end)
end
every(1, function() print(woken, "woken") end)`))
	s.hear("1500 woken")
	if failed := s.Failed(); len(failed) > 0 {
		t.Error("these have failed:", failed)
	}
}
