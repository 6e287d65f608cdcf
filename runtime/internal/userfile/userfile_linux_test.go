package userfile

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestReplaceKeepsALinkAndThePermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := cmp.Or(os.WriteFile(target, []byte("old"), 0o640), os.Symlink(target, link), Replace(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	files, _ := os.ReadDir(dir)
	if info, err := os.Stat(target); err != nil || string(text) != "new" || info.Mode() != 0o640 || len(files) != 2 {
		t.Errorf("got %q among %v, with %v: %v", text, files, info, err)
	}
}

func TestAPipeIsRefusedAndNotWaitedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path, 10); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("got %v", err)
	}
}
