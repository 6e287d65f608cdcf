package worldtest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/dats/datpatch"
)

// Patch saves what turns one folder of dats into another, and returns the file.
func Patch(t testing.TB, before, after string) string {
	t.Helper()
	from, errFrom := dat.OpenSet(before)
	to, errTo := dat.OpenSet(after)
	if err := errors.Join(errFrom, errTo); err != nil {
		t.Fatal(err)
	}
	p, _, err := datpatch.Make(t.Context(), from, to)
	if err := errors.Join(err, from.Close(), to.Close()); err != nil {
		t.Fatal(err)
	}
	content, err := p.Encode()
	path := filepath.Join(t.TempDir(), "update.acpatch")
	if err := errors.Join(err, os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}
