package gui_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func settingsFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "acplay.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func start(t *testing.T, settingsText string) *guitest.Person {
	t.Helper()
	return guitest.Offline(t, gui.Options{SettingsFile: settingsFile(t, settingsText)})
}

func TestHelpShowsTheLiveBindings(t *testing.T) {
	p := start(t, "[keys]\npreset = 'retail'\njump = 'j'")
	p.Tap("F1")
	p.WantText("Help", "Charge a jump, or rise\nJ\n")
	p.WantText("Help", "Stop\nS\n")
	p.SavePicture("help")
}

func TestAnOpenWindowTakesEscapeButNotItsChords(t *testing.T) {
	for key, window := range map[string]string{"F1": "Help", "F7": "Options"} {
		p := start(t, "[keys]\nquit = ['shift+escape']\nscreenshot = 'escape'")
		p.Tap(key)
		p.Tap("Shift+Escape")
		if !p.Client.Quitting() {
			t.Errorf("Shift+Escape does not leave after %s", key)
		}
		p.Find(window, "")
		p.Tap("Escape")
		if p.Has(window, "") {
			t.Errorf("Escape leaves %s open", window)
		}
		if p.Requests.Screenshot {
			t.Errorf("the Escape that closed %s also did its own action", window)
		}
	}
}

func TestAutorunIntoAWallAsTheInfoTellsIt(t *testing.T) {
	p := start(t, "")
	for _, key := range []string{"F3", "F4", "F2"} {
		p.Tap(key)
	}
	p.Play(0)
	if !strings.HasSuffix(p.Clipboard, " [96.000000 96.000000 48.005001] 1.000000 0.000000 0.000000 0.000000") {
		t.Errorf("copied %q", p.Clipboard)
	}
	if len(p.GUI.Lines) < 500 {
		t.Errorf("%d lines of wireframe", len(p.GUI.Lines))
	}
	for _, want := range []string{"Map\n42.5N, 33.7E", "Body\ngrounded", "10 P.Y., Midsong"} {
		p.WantText("Info", want)
	}
	if info := p.Text("Info"); !regexp.MustCompile(`Nearest\n0x0[12]\w+ at \d+\.\d m\n`).MatchString(info) {
		t.Errorf("the nearest object is not in %q", info)
	}
	place, _ := space.ParsePlace("0xA9B4001D [92 113 48] 0.707107 0 0 0.707107") // facing the inn's wall
	p.Rig.Do(p.Client.Do(client.Teleport{Place: place}).Err())
	p.Tap("Q")
	p.Play(2 * time.Second)
	p.WantText("Info", "grounded, colliding")
	p.WantText("Info", "270°")
	p.Tap("S")
	p.Play(2 * time.Second)
	if info := p.Text("Info"); !strings.HasSuffix(info, "grounded") {
		t.Errorf("a step back did not end the autorun: %s", info)
	}
}

func TestSensitivityIsKeptForEachMode(t *testing.T) {
	p := start(t, "")
	for _, key := range strings.Fields("F9 V V V F8 F F9 F9") {
		p.Tap(key)
		p.Play(0)
	}
	s := p.GUI.Settings
	if got := (mgl64.Vec3{s.ChaseMouse, s.OrbitMouse, s.FlyMouse}); !got.ApproxEqual(mgl64.Vec3{0.18, 1 / 1.2, 1.44}) {
		t.Errorf("got %v", got)
	}
}

func TestTheOptionsSetTheWorld(t *testing.T) {
	p := start(t, "")
	p.Tap("F7")
	p.Click("Options", "World")
	p.Click("Options", "Fly")
	if !p.Client.Player().Flying {
		t.Error("the player does not fly")
	}
	slider := p.Find("Options", "Time of day").Rect.Inset(7, 0)
	p.ClickAt(toolkit.Point{slider.X + slider.W/4, slider.Centre()[1]}, toolkit.LeftButton)
	p.Choose("Options", "Weather", "1 "+p.Client.World().DayGroups()[1])
	p.Play(0)
	if w := p.Client.Weather(); exact.Abs(w.Time-0.25) > 0.01 || w.DayGroup != 1 {
		t.Errorf("the time is %v, under the sky %q", w.Time, w.Sky)
	}
	before := p.Client.Player().Position
	p.Fill("Options", "Go to", "0101")
	p.Tap("KeypadEnter")
	p.Play(0)
	if p.Client.Player().Position != before {
		t.Errorf("a place that is not baked led to %v", p.Client.Player().Position)
	}
	p.WantText(toolkit.ForegroundWindow, "0101")
}

func TestABrokenFileIsShownAndPlayGoesOn(t *testing.T) {
	p := start(t, "[camera]\nkind = chase")
	p.Play(0)
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Error(), "line 2") {
		t.Errorf("the warnings are %v", p.Warnings)
	}
	if keys := p.GUI.Keys.Bindings.Describe(controls.Forward); keys != "W, Up" {
		t.Errorf("forward is %q", keys)
	}
}

func TestAMovementInTheFrameOfThePressTurnsTheView(t *testing.T) {
	p := start(t, "")
	p.Frame(toolkit.Event{Kind: toolkit.ButtonDown, Button: toolkit.RightButton, At: toolkit.Point{300, 300}},
		toolkit.Event{Kind: toolkit.PointerMove, At: toolkit.Point{400, 300}})
	p.Play(time.Second)
	if heading := p.GUI.View.Heading(); heading < 5 || heading > 90 {
		t.Errorf("the view has turned to %v", heading)
	}
}
