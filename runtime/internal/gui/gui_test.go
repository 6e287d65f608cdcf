package gui

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

func start(t *testing.T, settingsText string) (s *GUI, warnings *[]error) {
	t.Helper()
	c := clienttest.New(t, baked.World(t, worldtest.Village(t))).Offline(client.Options{Time: new(0.5)})
	path, warnings := filepath.Join(t.TempDir(), "acplay.toml"), new([]error)
	err := os.WriteFile(path, []byte(settingsText), 0o666)
	s, errNew := New(c, plugin.NewHost(c, plugin.Options{}), Options{SettingsFile: path, Warn: func(err error) { *warnings = append(*warnings, err) }})
	if err := cmp.Or(err, errNew); err != nil {
		t.Fatal(err)
	}
	return s, warnings
}

// play taps some keys and plays on, and returns what the first frame asked for.
func play(t *testing.T, s *GUI, seconds float64, keys ...controls.Key) (first Requests) {
	t.Helper()
	for _, key := range keys {
		s.Press(key)
		s.Keys.Release(key)
	}
	for frame := range int(seconds*60) + 1 {
		requests, err := s.Frame(1.0 / 60)
		if err = cmp.Or(err, s.Draw(1280, 720, 1)); err != nil {
			t.Fatal(err)
		}
		if frame == 0 {
			first = requests
		}
	}
	return first
}

func row(rows [][2]string, name string) string {
	return rows[slices.IndexFunc(rows, func(r [2]string) bool { return r[0] == name })][1]
}

func TestHelpShowsTheLiveBindings(t *testing.T) {
	s, _ := start(t, "[keys]\npreset = 'retail'\njump = 'j'")
	if rows := panels.HelpRows(&s.Env); row(rows, "Charge a jump, or rise") != "J" || row(rows, "Stop") != "S" || row(rows, "Info") != "Ctrl+F4" {
		t.Errorf("got %v", rows)
	}
}

func TestAnOpenPanelTakesEscapeButNotItsChords(t *testing.T) {
	for _, panel := range []controls.Key{"F1", "F7"} {
		s, _ := start(t, "[keys]\nquit = ['shift+escape']\nscreenshot = 'escape'")
		play(t, s, 0, panel)
		s.Press(controls.Shift)
		play(t, s, 0, controls.Escape)
		if !s.Client.Quitting() {
			t.Errorf("Shift+Escape does not leave after %s", panel)
		}
		s.Keys.Release(controls.Shift)
		if got := play(t, s, 0, controls.Escape); got.Screenshot || s.Panels.Open != "" {
			t.Errorf("after %s, Escape asks for %+v and leaves the panel %q", panel, got, s.Panels.Open)
		}
	}
}

func TestAutorunIntoAWallAsTheInfoTellsIt(t *testing.T) {
	s, _ := start(t, "")
	if got := play(t, s, 0, "F3", "F4", "F2").Copy; !strings.HasSuffix(got, " [96.000000 96.000000 48.005001] 1.000000 0.000000 0.000000 0.000000") || len(s.Lines) < 500 {
		t.Errorf("copied %q, with %d lines of wireframe", got, len(s.Lines))
	}
	rows := s.Panels.Debug.InfoRows(&s.Env)
	if row(rows, "Map") != "42.5N, 33.7E" || row(rows, "Body") != "grounded" || !strings.HasSuffix(row(rows, "Date"), "10 P.Y., Midsong") ||
		!regexp.MustCompile(`^0x0[12]\w+ at \d+\.\d m$`).MatchString(row(rows, "Nearest")) {
		t.Errorf("got %v", rows)
	}
	place, _ := space.ParsePlace("0xA9B4001D [92 113 48] 0.707107 0 0 0.707107") // facing the inn's wall
	if err := s.Client.Do(client.Teleport{Place: place}).Err(); err != nil {
		t.Fatal(err)
	}
	play(t, s, 2, "Q")
	if row(s.Panels.Debug.InfoRows(&s.Env), "Body") != "grounded, colliding" || row(s.Panels.Debug.InfoRows(&s.Env), "Heading") != "270°" {
		t.Errorf("against the wall: %v", s.Panels.Debug.InfoRows(&s.Env))
	}
	play(t, s, 2, "S")
	if row(s.Panels.Debug.InfoRows(&s.Env), "Body") != "grounded" {
		t.Errorf("a step back did not end the autorun: %v", s.Panels.Debug.InfoRows(&s.Env))
	}
}

func TestSensitivityIsKeptForEachMode(t *testing.T) {
	s, _ := start(t, "")
	play(t, s, 0, "F9")
	play(t, s, 0, "V", "V", "V", "F8")
	play(t, s, 0, "F")
	play(t, s, 0, "F9", "F9")
	if got := (mgl64.Vec3{s.Settings.ChaseMouse, s.Settings.OrbitMouse, s.Settings.FlyMouse}); !got.ApproxEqual(mgl64.Vec3{0.18, 1 / 1.2, 1.44}) {
		t.Errorf("got %v", got)
	}
}

func TestThePanelSetsTheWorld(t *testing.T) {
	s, warnings := start(t, "")
	click := func(row int, share float32) {
		at := mgl32.Vec2{1280 - 20 - (1-share)*187.2, float32(56 + ui.RowHeight*row)}
		s.Pointer = ui.Input{Mouse: at, ClickedAt: at, Clicked: true}
		play(t, s, 0.1)
	}
	play(t, s, 0, "F7")
	click(0, 0.1)
	click(16, 0.25)
	click(17, 0.9)
	click(17, 0.9)
	w := s.Client.Weather()
	if !s.Client.Player().Flying || exact.Abs(w.Time-0.25) > 0.01 || w.DayGroup != 1 {
		t.Errorf("flying %v at %v under the sky %q", s.Client.Player().Flying, w.Time, w.Sky)
	}
	before := s.Client.Player().Position
	click(18, 0.5)
	s.Pointer.Typed = "0101\n"
	play(t, s, 0)
	if s.Client.Player().Position != before || len(*warnings) != 1 || !errors.Is((*warnings)[0], cache.ErrAbsent) {
		t.Errorf("a place that is not baked led to %v, with %v", s.Client.Player().Position, *warnings)
	}
}

func TestABrokenFileIsShownAndPlayGoesOn(t *testing.T) {
	s, warnings := start(t, "[camera]\nkind = chase")
	play(t, s, 0)
	if len(*warnings) != 1 || !strings.Contains((*warnings)[0].Error(), "line 2") || s.Keys.Bindings.Describe(controls.Forward) != "W, Up" {
		t.Errorf("got %v", *warnings)
	}
}
