package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "acplay.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// These are the names of the first release, which must go on working.
const released = `[camera]
kind = "first_person"
heading = "velocity"
align_to_slope = false
collide = false
eye_stiffness = 1
look_stiffness = 0.05
filter_window = 0
adjustment_speed = 80
[mouse]
chase = 0.3
fly = 2
orbit = 3
[view]
distance = 40
[overlay]
info = true
frame_graph = true
compass = true
scale = 1.5
[keys]
preset = "retail"
jump = ["j", "ctrl+space"]
quit = []
`

func TestFilesAsNotepadSavesThem(t *testing.T) {
	want := Default() // for what the file is too old to have
	want.Camera, want.Tuning = camera.FirstPerson, camera.Tuning{Source: camera.Velocity, EyeStiffness: 1, LookStiffness: 0.05, AdjustSpeed: 80}
	want.ChaseMouse, want.FlyMouse, want.OrbitMouse, want.Distance = 0.3, 2, 3, 40
	want.Info, want.FrameGraph, want.Compass, want.TextScale, want.Preset = true, true, true, 1.5, controls.Retail
	want.Keys = controls.Bindings{controls.Jump: {{Key: "J"}, {Key: "Space", Ctrl: true}}, controls.Quit: nil}
	crlf := strings.ReplaceAll(released, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	shouted := strings.NewReplacer("TRUE", "true", "FALSE", "false").Replace(strings.ToUpper(released))
	for _, text := range []string{released, "\uFEFF" + crlf, utf16, "# caf\xE9\r\n" + crlf, shouted} {
		if _, got, err := Load(fileWith(t, text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.30q: got %+v, %v", text, got, err)
		}
	}
}

func TestAMistakeIsNamedWithItsLineAndNeverOverwritten(t *testing.T) {
	for text, want := range map[string]string{
		"[camera]\r\n\r\neye_stiffness = 0,5\r\n":   "line 3",
		"[camera]\neye_stiffness = 7\n":             "line 2: eye_stiffness must be a number from 0.05 to 1",
		"[camera]\ncollide = true\nkind = 'drone'":  `line 3: kind must be "chase" or`,
		"[view]\n# far\ndistanse = 3\n":             "line 3: \"view.distanse\" is not a setting; choose from view.distance",
		"[view]\ndistance = nan\n":                  "line 2",
		"[view]\ndistance = 1\ndistance = 2\n\n#\n": "line 3",
		"[keys]\njump = '\xE9'\n":                   "line 2: this is not UTF-8",
		"\ndistance = 3\n":                          "line 2",
		"[keys]\nleap = 'J'\n":                      `line 2: "leap" is not an action`,
		"[keys]\njump = 'Spaec'\n":                  `line 2: "Spaec" is not a key`,
		"[keys]\njump = 'j'\nfly = 'J'\n":           "line 3: J is already the key of jump",
	} {
		path := fileWith(t, text)
		f, s, err := Load(path)
		if err == nil || !strings.Contains(err.Error(), path+", "+want) || !reflect.DeepEqual(s, Default()) {
			t.Errorf("%q: got %v", text, err)
		}
		s.Compass = true
		if f.Save(s) == nil || textOf(t, path) != text {
			t.Errorf("%q was overwritten", text)
		}
	}
}

func TestSavingKeepsCommentsAndEditsMadeMeanwhile(t *testing.T) {
	path := fileWith(t, "")
	f, s, _ := Load(path)
	if err := os.WriteFile(path, []byte("# caf\xE9\r\n[Camera] # here\r\nKind='chase' # keep\r\n[mouse]\r\nfly = 4"), 0o666); err != nil {
		t.Fatal(err)
	}
	s.Camera, s.Tuning.Collide, s.Compass = camera.Orbit, false, true
	const want = "# caf\xE9\r\n[Camera] # here\r\ncollide = false\r\nKind=\"orbit\" # keep\r\n[mouse]\r\nfly = 4\r\n\r\n[overlay]\r\ncompass = true\r\n"
	if err := f.Save(s); err != nil || textOf(t, path) != want {
		t.Errorf("got %q, %v", textOf(t, path), err)
	}
}

func TestANewFileHoldsTheDefaultsAndWorkingExamples(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "acplay.toml")
	f, s, err := Load(path)
	if err := cmp.Or(err, f.Save(s)); err != nil {
		t.Fatal(err)
	}
	uncommented := regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAllString(textOf(t, path), "$1")
	_, s, err = Load(fileWith(t, uncommented))
	if keys := s.Keys; err != nil || len(keys) != len(controls.Actions()) || keys.Describe(controls.Back) != "S, X, Down" {
		t.Errorf("got %v, %v", keys, err)
	}
	s.Keys = nil
	if !reflect.DeepEqual(s, Default()) {
		t.Errorf("got %+v", s)
	}
}
