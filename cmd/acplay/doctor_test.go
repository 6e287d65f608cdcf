//go:build cgo && linux

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/view"
)

func TestTheDoctorFindsWhatIsWrong(t *testing.T) {
	dats, settings := worldtest.Village(t).Save(t), filepath.Join(t.TempDir(), "acplay.toml")
	dir := baked.Dats(t, dats)
	expect := func(env []string, code int, want map[string]string) {
		t.Helper()
		cmd := program(t, env, "doctor", "--json", "--cache", dir, "--dats", dats, "--settings", settings)
		out, _ := cmd.Output()
		for line := range strings.Lines(string(out)) {
			var c view.Check
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			if status, detail, _ := strings.Cut(want[c.Check], " "); c.Status == status && strings.Contains(c.Detail, detail) {
				delete(want, c.Check)
			}
		}
		if len(want) > 0 || cmd.ProcessState.ExitCode() != code {
			t.Errorf("%v is not in this, with exit code %d:\n%s", want, cmd.ProcessState.ExitCode(), out)
		}
	}
	expect(nil, 0, map[string]string{"graphics": "ok OpenGL 4", "dats": "ok client_portal.dat of", "cache": "ok portal 1", "icons": "ok effect tiles 14 of 14", "settings": "ok not there yet"})
	expect([]string{"HOME=" + filepath.Dir(settings)}, 0, map[string]string{"settings": "ok ~/acplay.toml"})
	tables, _ := filepath.Glob(filepath.Join(dir, "*", "*.sst"))
	if os.Truncate(tables[0], 100) != nil || os.WriteFile(settings, []byte("[view]\ndistance = far"), 0o666) != nil {
		t.Fatal("the damage cannot be done")
	}
	expect([]string{"DISPLAY="}, 1, map[string]string{"graphics": "problem no display", "cache": "problem damaged", "settings": "warning line 2"})
}
