package settings

import (
	"strings"
	"testing"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

func TestAnAbsurdFileIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"a = " + strings.Repeat("[", 8<<20):      "longer than the limit of 64 KiB",
		"a = " + strings.Repeat("[", maxFile-4):  "line 1",
		"[view]\ndistance = 3\nDistance = 4\n":   "line 3: view.distance is set twice",
		"[view]\nfog = 'sky'\n[VIEW]\nfog = 1\n": "line 4: view.fog is set twice",
	} {
		if _, _, err := Load(fileWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %.200v", text, err)
		}
	}
}

// FuzzFile holds that a file is refused with a line, or else that a value put into it is read back or refused.
func FuzzFile(f *testing.F) {
	for _, text := range []string{
		released, "\xFF\xFEa\x00", "camera.kind = 'chase'", "view = {distance = 3}", "[view]\n\"distance\"\t=\t0x10 # \xE9", "[[keys]]\njump = [[1]]",
		"[keys]\npreset = \"\"\"retail\"\"\"\njump = 'Ctrl + Alt+page up'",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := parse(string(data))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Error(err)
			}
			return
		}
		for _, chords := range d.settings.Keys {
			for _, chord := range chords {
				if again, err := controls.ParseChord(chord.String()); again != chord {
					t.Errorf("%v comes back as %v, %v", chord, again, err)
				}
			}
		}
		for i, field := range new(Default()).Fields() {
			if changed, err := parse(d.with(field.edit())); err == nil && changed.settings.Fields()[i].text() != field.text() {
				t.Errorf("%s is not set in %q", field.path(), changed.text)
			}
		}
	})
}
