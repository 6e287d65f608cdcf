package plugin_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// summarised is the events that summary knows, and that sameEvents brings about.
const summarised = "state chat vitals teleport landblock_loaded landblock_unloaded walk_ended done selection combat kill death tick " +
	"object_appeared object_changed object_moved object_left"

// summary is what the script of sameEvents makes of an event.
func summary(event client.Event) string {
	switch e := event.(type) {
	case client.StateChanged:
		return string(e.State)
	case client.Chat:
		return fmt.Sprint(e.Kind, "|", e.From, "|", e.Said, "|", e.Line)
	case client.Vitals:
		return fmt.Sprint(e.Health.Current, e.Stamina.Max, e.Mana.Max)
	case client.Teleported:
		return e.Position.Cell.String()
	case client.LandblockLoaded:
		return e.Landblock.String()
	case client.LandblockUnloaded:
		return e.Landblock.String()
	case client.WalkEnded:
		return fmt.Sprint(e.To.Cell, " ", e.Outcome)
	case client.RequestEnded:
		return e.Action + " " + string(e.Outcome)
	case client.Selection:
		return fmt.Sprint(e.Name, " ", e.HasHealth)
	case client.Combat:
		return fmt.Sprint(e.Mode, " ", e.Attacking, " ", e.Power)
	case client.Killed:
		return e.Name + e.Line
	case client.Died:
		return e.Position.Cell.String()
	case client.Tick:
		return ""
	}
	o := reflect.ValueOf(event).Field(0).Interface().(client.Object)
	return fmt.Sprintf("%v %s %s %d %v %v %v %v %v", o.ID, o.Name, o.Kind, o.Class, o.Position.Cell, o.Position.Origin[0], o.Attackable, o.Dead, o.Open)
}

// sameEvents subscribes late, in both languages, and compares with each other and with the client.
func sameEvents(t *testing.T, r *clienttest.Rig) {
	s := sit(t, r, r.Join("Wren"), t.TempDir())
	r.Run(time.Second)
	direct, native, scripted := map[string][]string{}, map[string][]string{}, map[string][]string{}
	into := func(log map[string][]string) func(client.Event) {
		return func(e client.Event) {
			if slices.Contains(strings.Fields(summarised), e.EventName()) {
				log[e.EventName()] = append(log[e.EventName()], summary(e))
			}
		}
	}
	cancel := s.client.Subscribe(into(direct))
	r.Do(s.add(func(a *plugin.API) { a.Subscribe(into(native)) }))
	r.Do(s.load(`local log = {}
local function summary(e)
  if e.state then return e.state end
  if e.action then return e.action .. " " .. e.outcome end
  if e.mode then return ("%s %s %s"):format(e.mode, e.attacking, e.power) end
  if e.event == "selection" then return e.name .. " " .. tostring(e.has_health) end
  if e.event == "kill" then return e.name .. e.line end
  if e.line then return table.concat({e.kind, e.from, e.said, e.line}, "|") end
  if e.health then return e.health.current .. " " .. e.stamina.max .. " " .. e.mana.max end
  if e.outcome then return e.to.cell .. " " .. e.outcome end
  if e.id then return ("%s %s %s %d %s %s %s %s %s"):format(e.id, e.name, e.kind, e.class, e.position.cell, e.position.x, e.attackable, e.dead, e.open) end
  return e.landblock or e.position and e.position.cell or ""
end
for name in ("` + summarised + `"):gmatch("%S+") do
  log[name] = {}
  on(name, function(e) table.insert(log[e.event], summary(e)) end)
end
on_stop(function() set_setting("log", log) end)`))
	r.Do(s.client.Use(r.Find(s.client, practice.Door).ID))
	r.Run(8 * time.Second)
	must(s.client.WalkTo(position(road), client.WalkOptions{Timeout: time.Second}))
	r.Run(2 * time.Second)
	s.enter("hello")
	r.Travel(s.client, "wolf")
	r.Await("the kill", s.client.Do(client.Say{Line: "/attack " + practice.Wolf}).Done)
	r.Await("dying", s.client.Do(client.Die{}).Done)
	r.Await("coming back to life", func() bool { return s.client.Player().Ready })
	r.Travel(s.client, "dungeon")
	r.Run(26 * time.Second)
	cancel()
	r.Do(s.Close())

	later := sit(t, r, s.client, s.dir)
	r.Do(later.Add(reader{"log", &scripted}))
	if diff := cmp.Diff(direct, native) + cmp.Diff(direct, scripted); diff != "" || len(direct) != len(strings.Fields(summarised)) {
		t.Errorf("of %v: %s", slices.Collect(maps.Keys(direct)), diff)
	}
}

// reader reads a setting of test.lua.
type reader struct {
	key  string
	into any
}

func (reader) Name() string                { return "test" }
func (r reader) Start(a *plugin.API) error { return a.Setting(r.key, r.into) }

// luaActions covers Go's too, since Lua's functions call API. Each method of that has its line here or in another test.
func luaActions(t *testing.T, r *clienttest.Rig) {
	inLua := map[string]string{
		"After": "after", "Attack": "attack", "Command": "command", "Every": "every", "Jump": "jump", "Move": "move", "Object": "object",
		"Objects": "objects", "OnStop": "on_stop", "Player": "player", "Print": "print", "RemoveMarker": "remove_marker", "Say": "say",
		"SetCombat": "set_combat", "SetMarker": "marker", "SetPanel": "panel", "SetSetting": "set_setting", "Setting": "setting",
		"State": "state", "Subscribe": "on", "Time": "time", "TurnTo": "turn_to", "Use": "use", "WalkTo": "walk_to", "World": "sweep",
		"SetWindow": "window", "RemoveWindow": "window", "Do": "select_object", "Client": "selection",
		"OnMessage": "on_message", "SendMessage": "send_message",
	}
	var all strings.Builder
	for method := range reflect.TypeFor[*plugin.API]().Methods() {
		fmt.Fprintf(&all, "assert(_G[%q], 'Lua lacks %s') ", inLua[method.Name], method.Name)
	}
	bram := sit(t, r, r.Join("Bram"), t.TempDir())
	s := connecting(t, r, "Wren")
	r.Do(s.load(all.String() + `
local function find(name) for _, o in ipairs(objects()) do if o.name == name or o.kind == name then return o end end end
local function wait_for(test) repeat sleep(0.1) until test() end
assert(state() == "connecting" and not jump() and not say("early") and not walk_to("A9B4") and not use(1))
wait_ready()
assert(state() == "playing" and player().name == "Wren" and player().vitals.health.max > 0)
assert(say("hello") and tell("Bram", "watch this"))
assert(turn_to(180) == "arrived" and math.abs(player().position.heading - 180) < 3)
local start = player()
assert(move{forward = 1, walk = true}) sleep(1) move()
assert(distance(start) > 2 and distance(start) < 4, distance(start))
assert(jump(0.3)) wait_for(function() return not player().grounded end) wait_for(function() return player().grounded end)
assert(walk_to("` + road + `", {timeout = 0.5}) == "timed_out")
spawn(function() sleep(0.2) move() end)
assert(select(2, pcall(walk_to, "` + road + `")) == "interrupted")
assert(walk_to(start, {within = 1}) == "arrived" and distance(start) < 1.5)
local door = find("door")
assert(not attack(door) and use(door)) wait_for(function() return object(door.id).open end)
say("@tele wolf") wait_for(function() return not player().ready end) wait_ready()
assert(attack(find("` + practice.Wolf + `"), {height = "low", power = 1}))
wait_for(function() return find("corpse") end)
assert(set_combat(false))
say("@tele 0xA9B4001D [91 106 48]") wait_for(function() return not player().ready end) wait_ready()
assert(walk_to({cell = "0xA9B4001D", x = 80, y = 106}, {walk = true, straight = true}) == "blocked")
print("all", "done", API_VERSION)`))
	s.hear("all done 2")
	bram.hear(`Wren says, "hello"`)
	bram.hear(`Wren tells you, "watch this"`)
}

func luaQuestions(t *testing.T, r *clienttest.Rig) {
	ground := must(r.World.Ground(0xA9B4, 97, 30))
	r.Do(offline(t, r).load(fmt.Sprintf(`
local z, on_road = height(player())
assert(z == %v and on_road == %v and place{cell = "A9B40001", x = 97, y = 30}.z == z)
assert(locate("0xA9B40001 [84 109 49]").cell == "0xA9B40101")
assert(not height("0102") and not locate("0102") and not sweep("0102", 1, 1) and not place("nowhere") and not place("0xA9B40101"))
local at, hit = sweep("0xA9B4001D [91 106 48]", -11, 0)
assert(hit and at.x > 85, at.x)
at, hit = sweep("0xA9B40025 [97 100 60]", 0, 2, 0)
assert(not hit and math.abs(at.y - 102) < 0.01, at.y)
assert(math.abs(place(loc{cell = "0xA9B40025", x = 1, y = 2, z = 3, heading = 250}).heading - 250) < 0.01)
assert(distance("A9B4", "A9B4") == 0 and distance("0xA9B40001 [1 1 1]", "0xAAB40001 [1 1 1]") == 192)
assert(object("0x80000001") == nil and #objects() == 0 and player().id == nil and unix_time() > 1e9)`, ground.Z, ground.OnRoad)))
}

func luaRoutes(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.load(`local goal = "0xA9B40025 [96 96 48]"
spawn(function() find_route(goal) error("it was not cancelled") end)()
local cancel = spawn(function() find_route(goal) error("it was not cancelled") end)
spawn(cancel)
local asked = time()
local route = assert(find_route(goal))
assert(time() > asked, "the game waited")
assert(route.length > 60 and distance(route.waypoints[#route.waypoints], goal) < 1, route.length)
local none, why = find_route("0102")
assert(none == nil and why ~= "")
local ok, mistake = pcall(find_route, goal, nil, {within = -1})
assert(not ok and mistake:find("is not a distance"), mistake)
for _ = 1, 30 do spawn(function() find_route(goal) end) end
on_stop(function() print("stopped with", #assert(find_route(goal)).waypoints > 0) end)
print("planned")`))
	s.hear("planned")

	s.write("test.lua", `assert(find_route("0xA9B40025 [96 96 48]")) print("planned again")`)
	s.notice()
	r.Run(3 * client.TickLength)
	if s.count("stopped with true") != 1 {
		t.Errorf("on_stop got no route: %q", s.chat)
	}
	if s.count("planned again") != 1 {
		t.Errorf("the queries of a stopped plugin hold up its successor's: %q", s.chat)
	}
}

func timers(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.load(`local quick, slow, ticks = 0, 0, 0
every(0.25, function() quick = quick + 1 end)
every(0.25, function() slow = slow + 1 sleep(0.9) end)
local cancel cancel = on("tick", function() ticks = ticks + 1 if ticks == 5 then cancel() end end)
after(1, error)()
after(1e300, error)
local function again() after(0, again) end again()
after(2.1, function() print(quick, slow, ticks, ("%.1f"):format(time())) end)`))
	s.hear("8 2 5 2.1")
}

func commands(t *testing.T, r *clienttest.Rig) {
	s, refusal := offline(t, r), errors.New("no")
	r.Do(s.load(`command("Greet", "NAME", function(name) print("hello " .. name) end)`))
	r.Do(s.add(func(a *plugin.API) {
		r.Do(a.Command("/fail", "fails", func(string) error { return refusal }))
		for _, name := range []string{"greet", "tell", "plugins", "", "two words"} {
			if a.Command(name, "", nil) == nil {
				t.Errorf("/%s was taken", name)
			}
		}
	}))
	if !errors.Is(s.Enter("/fail"), refusal) || !errors.Is(s.Enter("/unknown"), client.ErrNotNow) || s.add(nil) == nil {
		t.Error("a failing command, an unknown one or a second plugin of the same name went through")
	}
	s.enter(" /GREET   Wren ", "greet", "/plugins")
	for _, line := range []string{"hello Wren", `You say, "greet"`, "test: running", "/greet NAME", "native: running", "/fail fails"} {
		s.hear(line)
	}
}

func overlay(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.load(`local lines = {"a\27[2Jb\n\255", ("é"):rep(500), 3}
for i = 4, 100 do lines[i] = "" end
panel("Title\r", lines)
marker("a", "A9B4") marker("b", "A9B4") marker("b", "` + road + `", {label = "x\ty", color = "#0102FF"}) remove_marker("a")`))
	want := plugin.Panel{Title: "Title ", Lines: make([]string, 24), Plugin: "test"}
	want.Lines[0], want.Lines[1], want.Lines[2], want.Lines[23] = "a [2Jb \uFFFD", strings.Repeat("é", 120), "3", "and 77 more lines"
	if diff := cmp.Diff([]plugin.Panel{want}, s.Panels()) + cmp.Diff([]plugin.Marker{{position(road), "x y", [3]uint8{1, 2, 255}}}, s.Markers()); diff != "" {
		t.Error(diff)
	}
	r.Do(s.add(func(a *plugin.API) {
		nowhere := position(road)
		nowhere.Origin[2] = float32(math.NaN())
		if a.SetMarker("", plugin.Marker{Position: nowhere}) == nil || a.SetMarker("", plugin.Marker{}) == nil {
			t.Error("a marker was put nowhere")
		}
	}))
}

func idleTicks(t *testing.T, r *clienttest.Rig) {
	s := offline(t, r)
	r.Do(s.LoadFolder(t.TempDir()))
	r.Do(s.load(`panel("Idle") marker("a", player()) on("chat", print) every(3600, print)`))
	r.Run(time.Second)
	if n := testing.AllocsPerRun(1000, func() {
		_ = s.client.Step(client.TickLength)
		_, _ = s.Panels(), s.Markers()
	}); n > 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}
