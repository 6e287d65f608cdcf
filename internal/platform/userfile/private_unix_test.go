//go:build unix

package userfile

import (
	"os"
	"testing"
)

func checkPrivate(t *testing.T, dir string) {
	t.Helper()
	info, err := os.Stat(dir)
	if err != nil {
		t.Fatal(err)
	}
	if info.Mode().Perm() != 0o700 {
		t.Errorf("%s has the mode %v", dir, info.Mode())
	}
}
