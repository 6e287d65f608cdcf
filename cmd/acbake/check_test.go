package main

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestCheck(t *testing.T) {
	before, after := edited(t, func(w worldtest.World) {
		worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFE, func(r *record.LandBlockInfo) { r.Buildings[3].Frame.Origin[2] -= 12 })
	})
	run(t, "check", "--cache", before, "--strict").Want(t, 0, "0 errors, 0 warnings.")
	run(t, "check", "--cache", after, "--against", before).Want(t, 1, "error: 0xA9B4001E: building ", "12.0 m deep [buried]\n  @teleloc 0xA9B4")
	run(t, "check", "--cache", after, "--against", after).Want(t, 0, "the older cache has them too.\n0 errors, 1 warning.")
	run(t, "check", "--cache", after, "--strict").Want(t, 1, "0 errors, 1 warning.")

	flat := t.TempDir()
	run(t, "build", "--dats", worldtest.Village(t).Save(t), "--cache", flat, "--no-routes", "--area", "A9B4").OK(t)
	run(t, "check", "--cache", before, "--against", flat).Want(t, 0, "cut off were not looked for", "--no-routes")

	dir := t.TempDir()
	const insert = "INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z) VALUES "
	for name, text := range map[string]string{
		"a.sql": insert + "(0x7A9B4001, 7, 0xA9B40025, 96, 96, 40); /* Mole\x1b[31m */",
		"b.SQL": insert + "(0x7A9B4002, 8, 0xA9B40025, 96, 96, 48);",
		"c.txt": "no rows",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	a, b, c := filepath.Join(dir, "a.sql"), filepath.Join(dir, "b.SQL"), filepath.Join(dir, "c.txt")
	lines := conformance.DecodeLines[map[string]string](t, run(t, "check", "--cache", before, "--spawns", b, a, "--json").OK(t))
	want := []map[string]string{{
		"severity": "warning", "rule": "spawn", "id": "0x7A9B4001",
		"teleloc": "@teleloc 0xA9B40025 [96.000000 96.000000 40.000000] 1.000000 0.000000 0.000000 0.000000",
		"message": "Mole\x1b[31m (weenie 7) is 8.0 m underground (" + a + ", line 1)",
	}}
	if !reflect.DeepEqual(lines, want) {
		t.Errorf("got %q", lines)
	}
	run(t, "check", "--cache", before, "--spawns", dir).Want(t, 0, `Mole\x1b[31m`, "1 warning.")
	run(t, "check", "--cache", before, "--spawns", c).Want(t, 2, "no landblock_instance row")
	run(t, "check", "--cache", before, "--against", a).Want(t, 2, "is a file")
	run(t, "check", "--cache", before, after).Want(t, 2, "--against")

	t.Run("old spawns", func(t *testing.T) {
		check := func(flags ...string) []string {
			return append([]string{"check", "--cache", before, "--against", before, "--spawns", dir}, flags...)
		}
		run(t, check()...).Want(t, 0, "0 errors, 1 warning.", "give --old-spawns")
		run(t, check("--old-spawns", dir)...).Want(t, 0, "0 errors, 1 warning.")
		run(t, check("--old-spawns", b)...).Want(t, 1, "error: 0x7A9B4001", "1 error, 0 warnings.")
		run(t, check("--old-spawns", t.TempDir())...).Want(t, 1, "1 error, 0 warnings.")
		broken := filepath.Join(t.TempDir(), "broken.sql")
		mole, errRead := os.ReadFile(a)
		errWrite := os.WriteFile(broken, append(mole, "\nINSERT INTO landblock_instance VALUES (1, 'cut short"...), 0o600)
		if err := errors.Join(errRead, errWrite); err != nil {
			t.Fatal(err)
		}
		run(t, check("--old-spawns", dir, "--old-spawns", broken)...).Want(t, 0, "count as new: "+broken+", line", "0 errors, 1 warning.")
		run(t, check("--old-spawns", broken)...).Want(t, 1, "error: 0x7A9B4001", "1 error, 0 warnings.")
		run(t, "diff", before, before, "--format", "markdown", "--spawns", dir, "--old-spawns", broken).Want(t, 0, "| error | `spawn` |")
		run(t, "check", "--cache", before, "--against", before, "--spawns", broken, "--old-spawns", dir).Want(t, 2, "never closed")
		run(t, check("--old-spawns", filepath.Join(dir, "missing"))...).Want(t, 2, "missing")
		run(t, check("--old-spawns", b, a)...).Want(t, 2, "repeat the flag")
		run(t, "check", "--cache", before, "--spawns", a, "--old-spawns", b).Want(t, 2, "give --against")
		run(t, "check", "--cache", before, "--against", before, "--old-spawns", b).Want(t, 2, "give --spawns")
		run(t, "diff", before, before, "--format", "markdown", "--spawns", dir, "--old-spawns", b).Want(t, 0, "| error | `spawn` | 0x7A9B4001")
	})
}
