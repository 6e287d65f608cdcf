package gui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func wantNoText(t *testing.T, p *guitest.Person, window, text string) {
	t.Helper()
	if got := p.Text(window); strings.Contains(got, text) {
		t.Errorf("window %q shows %q:\n%s", window, text, got)
	}
}

func TestTheWorldTheRadarAndTheStripShareOneSelection(t *testing.T) {
	p := guitest.Online(t)
	p.Travel("wolf")
	p.Play(time.Second)
	wolf := p.Rig.Find(p.Client, practice.Wolf)
	for _, blip := range panels.Blips(&p.GUI.Env) {
		if blip.ID == wolf.ID {
			p.ClickAt(p.Centre("Radar", "Disc").Add(blip.Offset), toolkit.LeftButton)
		}
	}
	p.Await("the wolf's health", func() bool { return p.Client.Selection().HasHealth })
	p.WantText("Selection", practice.Wolf)
	p.WantText("Selection", "100%")
	p.Wait(time.Second)
	p.WantText(toolkit.TooltipWindow, practice.Wolf)

	for _, window := range []string{"Vitals", "Chat", "Toolbar", "Selection"} {
		p.Click(window, "")
		if p.Client.Selection().Object != wolf.ID {
			t.Fatalf("a click on %s reached the world", window)
		}
	}
	p.ClickAt(toolkit.Point{300, 150}, toolkit.LeftButton)
	if p.Has("Selection", "") {
		t.Error("a click on the sky leaves the selection")
	}

	p.MoveTo(p.PointOn(wolf.ID))
	p.Down(toolkit.RightButton)
	p.GUI.Look(8, 0)
	p.Up(toolkit.RightButton)
	if p.Client.Selection().Object != 0 {
		t.Error("turning the view with the right button counts as a click")
	}
	p.ClickAt(p.PointOn(wolf.ID), toolkit.RightButton)
	if p.Client.Selection().Object != wolf.ID {
		t.Error("a right click does not select")
	}

	p.Click("Radar", "Coordinates")
	p.RightClick("Radar", "Coordinates")
	p.Click(toolkit.MenuWindow, "Copy the coordinates")
	if want := p.Client.Player().Position.MapCoordinates(); p.Clipboard != want {
		t.Errorf("copied %q, not %q", p.Clipboard, want)
	}
}

func TestTheFoeInMeleeIsNotBehindThePlayer(t *testing.T) {
	p := guitest.Online(t)
	p.Travel("wolf")
	wolf := p.Rig.Find(p.Client, practice.Wolf)
	p.Click("Toolbar", "Combat")
	p.Await("the stance", func() bool { return p.Client.Combat().Mode == client.ModeMelee })
	p.GUI.Do(client.Attack{Object: wolf.ID, Height: wire.AttackMedium})
	p.Await("the first blow", func() bool { return strings.Contains(p.Text("Chat"), practice.Wolf) })
	p.Play(3 * time.Second / 2)
	p.SavePicture("melee")
	foe, _ := p.GUI.BoxOf(wolf.ID)
	self, _ := p.GUI.BoxOf(p.Client.Player().ID)
	if gap := foe.Centre()[0] - self.Centre()[0]; max(gap, -gap) < self.W/3 {
		t.Errorf("the foe is at %v and the player at %v", foe, self)
	}
	p.Await("the corpse", func() bool { return len(p.Client.FindObjects(client.ObjectSearch{Kind: client.KindCorpse})) > 0 })
	p.Play(time.Second)
	if !p.GUI.View.Aside {
		t.Error("the view swings back, and the player hides the corpse")
	}
	p.Hold("S")
	p.Play(2 * time.Second)
	if off := p.GUI.View.Heading() - p.Client.Player().Position.Heading(); max(off, -off) > 3 && max(off, -off) < 357 {
		t.Errorf("the view stays %.0f° aside while the player moves", off)
	}
}

func TestNamesKeepClearOfEachOtherAndOfThePlayer(t *testing.T) {
	p := guitest.Online(t)
	const place = "0xA9B40025 [%v %v 48] 1 0 0 0"
	p.Travel(fmt.Sprintf(place, 100, 97))
	crowd := []string{"Bram", "Corwin", "Dagny"}
	for i, name := range crowd {
		p.Rig.Travel(p.Rig.Join(name), fmt.Sprintf(place, 100, 100+2*i))
	}
	p.Play(time.Second)
	p.SavePicture("names")
	for _, name := range crowd {
		p.WantText("", name)
	}
	self, _ := p.GUI.BoxOf(p.Client.Player().ID)
	taken := []toolkit.Rect{self.Inset(self.W/4+1, 1)}
	for _, text := range p.GUI.Inspect().Texts {
		if text.Window != "" {
			continue
		}
		for _, other := range taken {
			if !text.Rect.Intersect(other).Empty() {
				t.Errorf("%s at %v lies on %v", text.Text, text.Rect, other)
			}
		}
		taken = append(taken, text.Rect)
	}
}

func TestTheChat(t *testing.T) {
	path := settingsFile(t, "[chat]\nlog = true")
	rig := guitest.Demo(t)
	p := guitest.New(t, rig, rig.Join("Wren"), gui.Options{SettingsFile: path})
	bram := rig.Join("Bram")
	rig.Do(bram.Say("/tell Wren, meet me at 42.1N, 33.6E"))
	p.Await("the tell", func() bool { return strings.Contains(p.Text("Chat"), "meet me") })

	p.Click("Chat", "Bram")
	p.Type("on my way")
	p.WantText("Chat", "/tell Bram, on my way")
	p.Tap("Enter")
	p.Await("the answer's echo", func() bool { return strings.Contains(p.Text("Chat"), `Bram, "on my way"`) })
	p.Tap("Enter")
	p.Type("/r ")
	p.WantText("Chat", "/tell Bram, ")
	p.Fill("Chat", "Say", "@passwd swordfish mackerel")
	p.Tap("Enter")
	p.Say("oops, I typed @passwd herring")
	p.Await("the speech", func() bool { return strings.Contains(p.Text("Chat"), `You say, "oops`) })
	p.Tap("Enter")
	p.Tap("Up")
	p.Tap("Up")
	p.WantText("Chat", "\n@passwd [hidden]")
	wantNoText(t, p, "Chat", "swordfish")
	p.Tap("Escape")

	p.Click("Chat", "Combat")
	wantNoText(t, p, "Chat", "meet me")
	p.Choose("Chat", "Show", "Tells")
	p.Click(toolkit.MenuWindow, "Timestamps")
	if text := p.Text("Chat"); !regexp.MustCompile(`\d\d:\d\d Bram tells you`).MatchString(text) {
		t.Errorf("with tells and timestamps, the tab shows %q", text)
	}
	p.SavePicture("chat")
	p.Tap("Escape")
	p.Find("Chat", "42.1N, 33.6E")

	logs, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "logs", "* Wren.txt"))
	var logged string
	for _, name := range logs { // two, at midnight
		data, err := os.ReadFile(name)
		rig.Do(err)
		logged += string(data)
	}
	if !strings.Contains(logged, ` Bram tells you, "meet me`) {
		t.Errorf("the log lacks the tell: %q", logged)
	}
	if regexp.MustCompile("swordfish|mackerel|herring").MatchString(logged) {
		t.Errorf("the log has a password: %q", logged)
	}
}

func TestTypingDoesNotMoveThePlayerNorEndARun(t *testing.T) {
	p := start(t, "")
	p.Tap("Q")
	p.Play(time.Second / 5)
	p.Frame(toolkit.Event{Kind: toolkit.KeyDown, Key: "Slash"}, toolkit.Event{Kind: toolkit.TextInput, Text: "/"},
		toolkit.Event{Kind: toolkit.KeyDown, Key: "S"}, toolkit.Event{Kind: toolkit.TextInput, Text: "s"})
	p.WantText("Chat", "\n/s")
	p.Click("Chat", "Messages")
	p.Play(time.Second / 5)
	if p.Client.Order() == nil {
		t.Error("the run has ended")
	}
	p.Tap("Enter")
	p.Tap("Alt+Enter")
	if !p.GUI.Settings.FullScreen {
		t.Error("the key for the full screen does nothing in a field")
	}
	p.WantText("Chat", "\n/s")
}

func TestARefusalShowsOnceAndPasses(t *testing.T) {
	p := start(t, "")
	p.Wait(time.Minute)
	p.Say("/dance")
	p.Say("/dance")
	if notices := p.Notices(); strings.Count(notices, "/dance needs a server") != 1 {
		t.Errorf("the notices are %q", notices)
	}
	p.Wait(time.Minute)
	if notices := p.Notices(); notices != "" {
		t.Errorf("a minute later the notices are %q", notices)
	}
}

func TestQuittingAsksFirst(t *testing.T) {
	p := start(t, "")
	p.MoveTo(toolkit.Point{600, 300})
	p.MoveTo(toolkit.Point{610, 300})
	p.Choose("Toolbar", "More", "Quit")
	p.Frame(toolkit.Event{Kind: toolkit.KeyDown, Key: toolkit.KeyEnter, Repeat: true})
	p.Tap("Escape")
	if p.Client.Quitting() {
		t.Fatal("Escape agreed, or an Enter that was held from before")
	}
	p.Choose("Toolbar", "More", "Quit")
	p.Click("Quit", "Quit")
	if !p.Client.Quitting() {
		t.Error("the button did not agree")
	}
}

func TestKeysAndWindowsAreRemembered(t *testing.T) {
	options := gui.Options{SettingsFile: settingsFile(t, "# mine\n")}
	p := guitest.Offline(t, options)
	p.Tap("F7")
	for _, tab := range []string{"Graphics", "Sound", "Camera", "Interface", "World", "Keys"} {
		p.Click("Options", tab)
		p.SavePicture("options" + tab)
	}
	p.Click("Options", "Autorun, Q")
	p.Tap("W")
	p.WantText(toolkit.ForegroundWindow, "W is no longer the key of “Forward”")
	p.Click("Options", "Autorun, new key")
	p.ClickAt(toolkit.Point{20, 20}, toolkit.MiddleButton)
	p.RightClick("Options", "Back, X")
	p.Click(toolkit.MenuWindow, "Remove")
	p.Play(0)
	if p.Client.Order() != nil {
		t.Error("a key that was being bound also acted")
	}
	title := p.Centre("Options", "").Add(toolkit.Point{0, 8})
	p.DragBetween(title, title.Add(toolkit.Point{-200, 40}))
	moved := p.Find("Options", "").Rect

	p = guitest.Offline(t, options)
	for action, want := range map[controls.Action]string{controls.Autorun: "W, MouseMiddle", controls.Forward: "Up", controls.Back: "S, Down"} {
		if got := p.GUI.Keys.Bindings.Describe(action); got != want {
			t.Errorf("at the next start %s is %q, not %q", action, got, want)
		}
	}
	p.Tap("F7")
	if got := p.Find("Options", "").Rect; got != moved || got.Centre() == p.GUI.Screen().Centre() {
		t.Errorf("the window was left at %v, and opens at %v", moved, got)
	}
	p.Click("Options", "Keys")
	p.Click("Options", "Reset")
	p.Tap("Enter")
	if text, err := os.ReadFile(options.SettingsFile); err != nil || strings.Contains(string(text), "=") || !strings.Contains(string(text), "# mine") {
		t.Errorf("after a reset the file is %q, %v", text, err)
	}
	if len(p.Warnings) > 0 {
		t.Error(p.Warnings)
	}
}

func TestAPluginsWindow(t *testing.T) {
	p := start(t, "")
	script := filepath.Join(t.TempDir(), "hunt.lua")
	p.Rig.Do(os.WriteFile(script, []byte(`
local s = { on = false, range = 10, name = "", prey = 1, spot = 0, page = 1 }
local function set(key) return function(value) s[key] = value end end
every(0.1, function()
  window("main", {
    { kind = "tabs", options = { "Hunt", "Loot" }, value = s.page, on = set("page") },
    "Choose what to hunt, and how far to go for it.",
    { kind = "checkbox", label = "Hunting", value = s.on, on = set("on") },
    { kind = "slider", label = "Range", min = 0, max = 40, step = 5, value = s.range, on = set("range") },
    { kind = "field", label = "Name", value = s.name, on = set("name") },
    { kind = "choice", label = "Prey", options = { "Wolves", "Foxes" }, value = s.prey, on = set("prey") },
    { kind = "heading", label = "Places" },
    { kind = "list", options = { "The ford", "The old mill" }, value = s.spot, on = set("spot") },
    { kind = "progress", label = "3 of 10", value = 0.3 },
    { kind = "separator" },
    { kind = "row", widgets = {
      { kind = "button", label = "Report", on = function() print(s.on, s.range, s.name, s.prey, s.spot, s.page) end },
      { kind = "button", label = "Fail", on = function() error("on purpose") end },
    } },
  }, { title = "Hunter" })
end)
panel("Status", { "Idle" })`), 0o666))
	p.Rig.Do(p.GUI.Plugins.Load(script))
	p.Play(time.Second / 5)
	const window = "hunt: main"
	p.WantText("Panel hunt", "Idle")
	p.Click(window, "Loot")
	p.Click(window, "Hunting")
	p.Click(window, "Range")
	p.Choose(window, "Prey", "Foxes")
	p.Click(window, "The old mill")
	p.Fill(window, "Name", "Gr")
	p.Play(time.Second / 5) // in which the plugin describes the field as empty
	p.Type("ey")
	p.Click(window, "Report")
	p.WantText("Chat", "true 20 Grey 2 2 2")
	p.SavePicture("plugin")

	p.Click(window, "Close")
	p.Play(time.Second / 5)
	if p.Has(window, "") {
		t.Error("the plugin's timer opens the window again")
	}
	p.Choose("Toolbar", "More", "Plugins")
	p.Click(toolkit.MenuWindow, "Hunter")
	p.Tap("Escape")
	p.Tap("Escape")
	p.Click(window, "Fail")
	p.WantText("Chat", "on purpose")
	if p.Has(window, "") {
		t.Error("a plugin that was stopped keeps its window")
	}
}

func TestAPluginsPanelStaysWhereItWasPutWhenItsTitleChanges(t *testing.T) {
	p := start(t, "")
	script := filepath.Join(t.TempDir(), "count.lua")
	p.Rig.Do(os.WriteFile(script, []byte(`panel("Kills: 1") command("kill", "", function() panel("Kills: 2") end)`), 0o666))
	p.Rig.Do(p.GUI.Plugins.Load(script))
	p.Play(time.Second / 5)
	const window = "Panel count"
	first := p.Centre(window, "Text")
	p.DragBetween(first, first.Add(toolkit.Point{-200, 150}))
	p.Rig.Do(p.GUI.Plugins.Enter("/kill"))
	p.Play(time.Second / 5)
	p.WantText(window, "Kills: 2")
	if moved := p.Centre(window, "Text").Sub(first); moved.Sub(toolkit.Point{-200, 150}).Len() > 5 {
		t.Errorf("the panel is %v from its first place", moved)
	}
}

// BenchmarkAFrameOnline is the interface's share of a frame, with the windows that are always there.
func BenchmarkAFrameOnline(b *testing.B) {
	p := guitest.Online(b)
	for i := range 100 {
		p.Client.Print(fmt.Sprint("A line of the chat that has the number ", i))
	}
	p.Tap("Tab")
	p.Play(time.Second)
	for b.Loop() {
		p.Frame()
	}
	b.ReportMetric(float64(len(p.Output.DrawList.Batches)), "draws")
}

func TestTheWindowsThatAreAlwaysThereDoNotOverlap(t *testing.T) {
	p := guitest.Online(t)
	p.Tap("Tab")
	p.Tap("Backtick")
	p.Say("Hello, is anybody at 42.1N, 33.6E?")
	p.Play(2 * time.Second)
	for _, screen := range []struct {
		width, height int
		scale         float32
	}{{1280, 720, 0.75}, {1280, 720, 1}, {1280, 720, 2}, {2560, 1440, 2}} {
		p.Input.Width, p.Input.Height, p.Input.Scale = screen.width, screen.height, screen.scale
		windows := []string{"Vitals", "Selection", "Radar", "Chat", "Toolbar"}
		for i, a := range windows {
			for _, b := range windows[:i] {
				if !p.Find(a, "").Rect.Intersect(p.Find(b, "").Rect).Empty() {
					t.Errorf("on %v, %s and %s overlap", screen, a, b)
				}
			}
		}
		p.SavePicture(fmt.Sprint("hud", screen.width, "x", screen.scale))
		for _, keys := range [][]string{{"F1"}, {"F7"}, {"F4", "F5", "F6"}} {
			for _, key := range keys {
				p.Tap(key)
			}
			p.SavePicture(fmt.Sprint(keys[0], "-", screen.width, "x", screen.scale))
			for _, key := range keys {
				p.Tap(key)
			}
		}
	}
}

func TestAReplayIsPausedAndSoughtFromTheToolbar(t *testing.T) {
	rig, path := guitest.Demo(t), filepath.Join(t.TempDir(), "play.pcap")
	recorded := rig.Offline(client.Options{Online: true})
	rig.Do(recorded.Record(path))
	rig.Do(recorded.Connect(t.Context(), clienttest.Login("Wren")))
	rig.Run(5 * time.Second)
	rig.Server.Send("Wren", &wire.TransientString{Text: "A passing notice"})
	rig.Run(15 * time.Second)
	rig.Do(recorded.Close())
	rig.Clients = nil

	c := rig.Offline(client.Options{Online: true})
	_, err := c.Replay(path, client.ReplayOptions{})
	rig.Do(err)
	p := guitest.New(t, rig, c, gui.Options{})
	p.Click("Toolbar", "Pause")
	p.Click("Toolbar", "Time")
	p.Play(time.Second)
	p.SavePicture("replay")
	p.WantText("Toolbar", "paused")
	if strings.Contains(p.Notices(), "A passing notice") {
		t.Error("a notice shows from the time that was skipped")
	}
	if now, _ := c.Playback(); (now.Position - now.Length/2).Abs() > time.Second {
		t.Errorf("a click on the middle of %v leads to %v", now.Length, now.Position)
	}
}

func TestWindowsOpenClearOfTheOthers(t *testing.T) {
	p := guitest.Online(t)
	p.GUI.Do(client.Select{Object: p.Client.Player().ID})
	windows := map[string]string{"I": "Inventory", "L": "Spellbook", "P": "Character", "J": "Social", "F10": "Map"}
	for _, screen := range []struct {
		width, height int
		together      []string
	}{
		{1024, 640, []string{"I"}}, {1024, 640, []string{"P"}}, {1024, 640, []string{"J"}},
		{1280, 720, []string{"I", "L"}}, {1280, 720, []string{"I", "P"}}, {1280, 720, []string{"J"}}, {1280, 720, []string{"F10"}},
		{1920, 1080, []string{"I", "L", "P", "J"}},
	} {
		p.Input.Width, p.Input.Height = screen.width, screen.height
		p.Play(client.TickLength)
		shown := []string{"Radar", "Chat", "Toolbar", "Vitals", "Selection"}
		for _, key := range screen.together {
			p.Tap(key)
			opened := p.Find(windows[key], "").Rect
			for _, other := range shown {
				if !opened.Intersect(p.Find(other, "").Rect).Empty() {
					t.Errorf("%v: %s at %v covers %s", screen, windows[key], opened, other)
				}
			}
			shown = append(shown, windows[key])
		}
		for _, key := range screen.together {
			p.Tap(key)
		}
	}

	p.Input.Width, p.Input.Height = 1024, 640
	p.Tap("I")
	want := p.Find("Inventory", "").Rect
	title := toolkit.Point{want.X + 40, want.Y + 12}
	p.DragBetween(title, title.Add(toolkit.Point{-300, 20}))
	p.Tap("I")
	p.Tap("I")
	want.X, want.Y = want.X-300, want.Y+20
	if got := p.Find("Inventory", "").Rect; got != want {
		t.Errorf("a window that was moved to %v opens at %v", want, got)
	}
}

func TestTheChatStaysClearOnASmallScreen(t *testing.T) {
	wantClear := func(p *guitest.Person, window string) {
		t.Helper()
		if opened, chat := p.Find(window, "").Rect, p.Find("Chat", "").Rect; !opened.Intersect(chat).Empty() {
			t.Errorf("%s at %v covers the chat at %v", window, opened, chat)
		}
	}
	online := atMarket(t)
	online.Input.Width, online.Input.Height = 1024, 640
	online.use(practice.Vendor)
	wantClear(online.Person, "Shop")
	online.Click("Shop", "Close")
	online.Tap("I")
	online.settle()
	online.Tap("F10")
	wantClear(online.Person, "Map")

	offline := guitest.Offline(t, gui.Options{})
	offline.Input.Width, offline.Input.Height = 1024, 640
	offline.Tap("F10") // while the chat is hidden
	offline.Tap("Enter")
	wantClear(offline, "Map")
}

func TestTheInventoryKeepsOffThePlayerWhenTheToolbarIsTall(t *testing.T) {
	p := guitest.Online(t)
	p.Input.Width, p.Input.Height = 1280, 720
	p.Say("@kit mage")
	p.Play(time.Second / 2)
	p.Await("magic mode", p.Client.Do(client.SetMode{Mode: client.ModeMagic}).Done)
	p.Tap("I")
	inventory := p.Find("Inventory", "").Rect
	if inventory.Contains(toolkit.Point{640, 360}) {
		t.Errorf("the inventory at %v covers the middle of the screen", inventory)
	}
	if toolbar := p.Find("Toolbar", "").Rect; !inventory.Intersect(toolbar).Empty() {
		t.Errorf("the inventory at %v covers the toolbar at %v", inventory, toolbar)
	}
}
