package userfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestMakePrivate(t *testing.T) {
	fresh, open := filepath.Join(t.TempDir(), "new", "private"), filepath.Join(t.TempDir(), "open")
	if err := errors.Join(MakePrivate(open), os.Chmod(open, 0o777)); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{fresh, open} {
		if err := MakePrivate(dir); err != nil {
			t.Fatal(err)
		}
		checkPrivate(t, dir)
	}

	file, link := filepath.Join(fresh, "file"), filepath.Join(fresh, "link")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := MakePrivate(file); !errors.Is(err, errNotOwnFolder) {
		t.Errorf("a file gives %v", err)
	}
	_ = os.Symlink(open, link) // Windows may refuse it, and wine makes none in silence
	if _, err := os.Lstat(link); err != nil {
		return
	}
	if err := MakePrivate(link); !errors.Is(err, errNotOwnFolder) {
		t.Errorf("a link gives %v", err)
	}
}
