package plugin_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

const examples = "../../examples/plugins/"

func (s *seat) reconnect() {
	s.rig.Server.Boot(s.client.Player().Name, "of a restart")
	s.rig.Await("the boot", func() bool { return !s.client.Player().Ready })
	s.awaitReady()
}

func logger(t *testing.T, r *clienttest.Rig) {
	s := connecting(t, r, "Wren")
	r.Do(s.LoadFolder(examples))
	s.hear("Appeared: " + practice.Wolf + " (creature 0x")
	r.Run(2 * time.Second)
	if p := s.Panels(); len(p) != 1 || p[0].Title != fmt.Sprint("Objects: ", len(s.client.Objects())) || !strings.HasSuffix(p[0].Lines[0], s.client.Objects()[0].Name) {
		t.Errorf("the panels are %q", p)
	}
	s.reconnect()
	s.hear("Left: " + practice.Wolf)
	s.hear("Appeared: " + practice.Wolf)
	s.enter("/log off", "/log WOLF")
	s.hear("1 found.")
	r.Join("Bram")
	r.Run(time.Second)
	if s.count("Bram") > 0 {
		t.Errorf("the log is off, but has %q", s.chat)
	}
}

func routeWalker(t *testing.T, r *clienttest.Rig) {
	s := connecting(t, r, "Wren")
	r.Do(s.Load(examples + "route.lua"))
	s.enter("/route add", "/route go", "/route")
	s.hear("not in the world")
	s.hear("too short")
	s.hear("/route add [PLACE]")
	s.awaitReady()
	home, far := s.client.Player().Position, position("0xA9B40024 [96 76 48]")
	reaches := func(s *seat) {
		t.Helper()
		r.Await("the far point", func() bool { return client.Distance(s.client.Player().Position, far) < 1.5 })
		r.Await("home", func() bool { return client.Distance(s.client.Player().Position, home) < 1.5 })
	}
	s.enter("/route add "+far.String(), "/route add", "/route list", "/route go")
	s.hear("has 2 points")
	reaches(s)
	s.hear("The route is done.")
	s.enter("/route go", "/route loop")
	reaches(s)
	s.reconnect()
	reaches(s)
	r.Do(s.Close())

	s = sit(t, r, s.client, s.dir)
	r.Do(s.Load(examples + "route.lua"))
	reaches(s)
	if len(s.Markers()) != 2 || len(s.Panels()) != 1 {
		t.Errorf("after a restart there are %v and %v", s.Markers(), s.Panels())
	}
	s.enter("/route clear")
	r.Run(time.Second)
	at := s.client.Player().Position
	r.Run(time.Second)
	if len(s.Markers())+len(s.Panels()) > 0 || at != s.client.Player().Position {
		t.Errorf("after clearing there are %v and %v", s.Markers(), s.Panels())
	}
	s.enter("/route add 0xA9B4001D [91 106 48]", "/route add 0xA9B4001E [84 128 48]", "/route go")
	s.hear("before point 2: blocked")
}

func follower(t *testing.T, r *clienttest.Rig) {
	bot, wren := connecting(t, r, "Bram"), sit(t, r, r.Join("Wren"), t.TempDir())
	r.Do(bot.Load(examples + "follower.lua"))
	bot.awaitReady()
	r.Run(time.Second)
	leadTo := func(place string) float32 {
		r.Await("the walk", must(wren.client.WalkTo(position(place), client.WalkOptions{})).Done)
		r.Run(4 * time.Second)
		return client.Distance(bot.client.Player().Position, wren.client.Player().Position)
	}
	wren.enter("/tell Bram, Follow!")
	wren.hear("I am following you.")
	near := leadTo(road)
	bot.reconnect()
	nearAgain := leadTo("0xA9B40024 [96 76 48]")
	wren.enter("/tell Bram, where", "/tell Bram, stop")
	wren.hear("I am at 0xA9B4")
	wren.hear("I am staying here.")
	if left := leadTo(road); near > 3.5 || nearAgain > 3.5 || left < 30 {
		t.Errorf("the follower was %v, %v and %v m away", near, nearAgain, left)
	}

	r.Do(wren.Load(examples + "follower.lua"))
	wren.chat, bot.chat = nil, nil
	wren.enter("/tell Bram, hello", "/tell Wren, hello")
	r.Run(5 * time.Second)
	if wren.count("tells you") != 2 || bot.count("tells you") != 1 {
		t.Errorf("two followers said %q and %q", wren.chat, bot.chat)
	}
	r.Do(wren.load(`on("chat", function(c) if c.from == "Bram" then sleep(0.5) tell("Bram", "where") end end)`))
	for range 50 {
		wren.enter("/tell Bram, where")
	}
	r.Run(20 * time.Second)
	wren.chat = nil
	r.Run(time.Minute)
	if wren.count("tells you") > 10 || len(bot.warnings) > 0 {
		t.Errorf("a flood and an echo gave %q and %q", wren.chat, bot.warnings)
	}
}

func goExample(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.Add(new(odometer)))
	must(s.client.WalkTo(position("0xA9B40023 [97 50.4 48]"), client.WalkOptions{}))
	r.Run(9 * time.Second)
	r.Do(s.Close())
	s = sit(t, r, s.client, s.dir)
	r.Do(s.Add(new(odometer)))
	r.Run(2 * time.Second)
	if s.Panels()[0].Lines[0] != "20 m" {
		t.Errorf("the odometer shows %q", s.Panels())
	}
}

// manual runs each script of docs/bots/plugins.md, with the lines that it says to type and the answers that it promises.
func manual(t *testing.T, r *clienttest.Rig) {
	text := string(must(os.ReadFile("../../docs/bots/plugins.md")))
	scripts := regexp.MustCompile("(?s)```lua\n(.*?)```\n(?:\n```text\n(.*?)```)?").FindAllStringSubmatch(text, -1)
	if len(scripts) < 4 {
		t.Fatalf("there are %d scripts", len(scripts))
	}
	for i, script := range scripts {
		s := offline(t, r)
		if strings.Contains(script[1], "-- on a server") {
			s = connecting(t, r, "Reader"+string(rune('a'+i)))
		}
		r.Do(s.load(script[1]))
		for line := range strings.Lines(script[2]) {
			if typed, is := strings.CutPrefix(strings.TrimSpace(line), "> "); is {
				s.enter(typed)
			} else {
				s.hear(strings.TrimSpace(line))
			}
		}
		r.Run(2 * time.Second)
		if len(s.warnings) > 0 {
			t.Errorf("%s gives %q", script[1], s.warnings)
		}
		r.Do(s.Close())
	}

	s := offline(t, r)
	r.Do(s.load(`for name in pairs(_G) do print(name) end`))
	r.Run(client.TickLength)
	text += string(must(os.ReadFile("../../docs/reference/api.md")))
	for _, name := range slices.Concat(s.chat, plugin.EventNames()) {
		if !regexp.MustCompile("`" + name + "[`(]").MatchString(text) {
			t.Errorf("the manual lacks %s", name)
		}
	}
}
