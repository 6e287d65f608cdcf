package settings

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/holdtest"
)

func TestAFileThatAnotherClientHasOpenIsWaitedFor(t *testing.T) {
	path := fileWith(t, "")
	holdtest.Briefly(t, path)
	file, s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
	s.Volume = 0.25
	if err := file.Save(s); err != nil || !strings.Contains(textOf(t, path), "0.25") {
		t.Errorf("got %v and %q", err, textOf(t, path))
	}
}
