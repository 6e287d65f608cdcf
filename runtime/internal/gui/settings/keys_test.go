package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func TestKeysAreSavedInPlaceAndReadBack(t *testing.T) {
	j, k := controls.Chord{Key: "J"}, controls.Chord{Key: "K", Ctrl: true}
	for name, c := range map[string]struct {
		text, meanwhile string
		keys            controls.Bindings
		want            string
	}{
		"a new section":           {"", "", controls.Bindings{controls.Jump: {j, k}}, "\n\n[keys]\njump = [\"J\", \"Ctrl+K\"]\n"},
		"a list of several lines": {"[keys]\njump = [\n 'l', # not ]\n] # mine\n", "", controls.Bindings{controls.Jump: {j}}, "[keys]\njump = [\"J\"] # mine\n"},
		"two that swap": {
			"[keys]\njump = 'j'\nfly = 'ctrl+k'\n", "", controls.Bindings{controls.Jump: {k}, controls.Fly: {j}}, "[keys]\njump = [\"Ctrl+K\"]\nfly = [\"J\"]\n",
		},
		"back to the preset": {"[keys]\r\njump = 'j'\r\nfly = [] # never\r\n", "", nil, "[keys]\r\n # never\r\n"},
		"a key that another client has given away": {
			"[keys]\n", "[keys]\nfly = ['j', 'l']\n", controls.Bindings{controls.Jump: {j}}, "[keys]\njump = [\"J\"]\nfly = [\"L\"]\n",
		},
	} {
		path := fileWith(t, c.text)
		f, s, err := Load(path)
		if err == nil && c.meanwhile != "" {
			err = os.WriteFile(path, []byte(c.meanwhile), 0o666)
		}
		if err != nil {
			t.Fatal(name, err)
		}
		s.Keys = c.keys
		if err := f.Save(s); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if got := textOf(t, path); got != c.want {
			t.Errorf("%s: the file is %q, not %q", name, got, c.want)
		}
	}
}

func TestALayoutComesBackAndABrokenOneIsNamed(t *testing.T) {
	settingsFile := filepath.Join(t.TempDir(), "acplay.toml")
	path := strings.Replace(settingsFile, ".toml", ".layout.json", 1)
	f, layout, err := LoadLayout(settingsFile)
	if err != nil {
		t.Fatal(err)
	}
	layout.Windows = map[string]toolkit.Placement{"Chat": {Anchor: toolkit.Left, X: 3, W: 300, H: 200}}
	layout.SetChatFilter("All", "tell", false)
	if err := f.Save(layout); err != nil {
		t.Fatal(err)
	}
	if _, again, err := LoadLayout(settingsFile); err != nil || !reflect.DeepEqual(again, layout) {
		t.Errorf("it comes back as %+v, %v", again, err)
	}

	const broken = `{"windows": {"Chat": {"x": 1e99`
	if err := os.WriteFile(path, []byte(broken), 0o666); err != nil {
		t.Fatal(err)
	}
	f, layout, err = LoadLayout(settingsFile)
	if err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a broken file gives %v", err)
	}
	if err := f.Save(layout); err != nil || textOf(t, path) != broken {
		t.Errorf("with no change the file became %q, %v", textOf(t, path), err)
	}
}
