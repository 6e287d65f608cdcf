package userfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/holdtest"
)

func TestABusyFileIsWaitedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "busy.json")
	if err := os.WriteFile(path, []byte("{}"), 0o666); err != nil {
		t.Fatal(err)
	}
	holdtest.Briefly(t, path)
	if text, err := Read(path, 10); err != nil || string(text) != "{}" {
		t.Errorf("got %q, %v", text, err)
	}
}
