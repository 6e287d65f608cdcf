package firstrun

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func TestDroppedPatchesAreOrderedBakedAndKeptForTheServer(t *testing.T) {
	bin := buildTools(t)
	home, world := isolate(t), worldtest.Village(t)
	t.Setenv("PATH", bin)
	var dats []string
	for iteration := range int32(3) {
		world.Put(t, dat.Cell, record.NewIteration(iteration+1))
		dats = append(dats, world.Save(t))
	}
	first, second := worldtest.Patch(t, dats[0], dats[1]), worldtest.Patch(t, dats[1], dats[2])
	file, page := filepath.Join(home, "servers.json"), filepath.Join(home, "page.acpatch")
	if _, err := servers.Update(file, func(l *servers.List) error { return l.Remember("marsh.example.org", "wren", dats[0]) }); err != nil {
		t.Fatal(err)
	}

	v, d := doubleClick(t, file)
	v.do(os.WriteFile(page, []byte("<html>"), 0o666))
	v.Drop([]string{page})
	v.expect(starting, "is not a patch file")
	v.Drop([]string{second})
	d.Frame()
	d.Fill(windowName, passwordField, "hunter2")
	d.Click(windowName, "Log in")
	v.wait()
	v.expect(starting, "give the earlier patches first")

	v.Drop([]string{first})
	d.Frame()
	d.WantText(windowName, "update.acpatch, update.acpatch")
	d.Click(windowName, "Log in")
	v.wait()
	patched := v.expectCache()
	if got := patched.Iterations["cell"].Current; got != 3 {
		t.Errorf("the cache is at iteration %d", got)
	}
	if own := install.Caches(); len(own) != 1 || own[0].Source.Patches != nil {
		t.Errorf("the player's own caches are %+v", own)
	}

	v, d = doubleClick(t, file)
	d.Type("hunter2")
	d.Press(toolkit.KeyEnter, 0)
	if v.Chosen != patched.Dir() {
		t.Errorf("the next login chose %q", v.Chosen)
	}
}
