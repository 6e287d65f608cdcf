//go:build linux

package screentest

import (
	"os"
	"path/filepath"
	"testing"
)

func TestASearchThatFailsIsTriedAgain(t *testing.T) {
	const failsOnce = `#!/bin/sh
[ -e "$0.failed" ] || { : > "$0.failed"; exit 1; }
echo 42
`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "xdotool"), []byte(failsOnce), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	if id := FindWindow(t, 1, "acplay"); id != "42" {
		t.Errorf("the window's id is %q", id)
	}
}
