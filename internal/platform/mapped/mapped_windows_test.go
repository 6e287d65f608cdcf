package mapped

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/holdtest"
)

func TestABusyFileIsWaitedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "busy.sst")
	if err := os.WriteFile(path, []byte("table"), 0o666); err != nil {
		t.Fatal(err)
	}
	holdtest.Briefly(t, path)
	data, err := Open(path)
	if err != nil || string(data) != "table" {
		t.Errorf("got %q, %v", data, err)
	}
	if err := data.Close(); err != nil {
		t.Error(err)
	}
}
