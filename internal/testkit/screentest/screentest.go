// Package screentest makes tests that show windows take turns. Packages are tested side by side on one display, where a
// new window takes the focus, and with it the keys that were meant for another.
package screentest

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// claims counts the windows of this process, which share one turn.
var claims struct {
	sync.Mutex
	count int
	lock  *flock.Flock
}

// Claim waits until no other process's test has the display, and keeps it until the test ends. Without one it skips.
func Claim(t testing.TB) {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Skip("no display; 'make test' runs this under Xvfb")
	}
	claims.Lock()
	defer claims.Unlock()
	if claims.count == 0 {
		claims.lock = displayLock()
		if err := claims.lock.Lock(); err != nil {
			t.Fatal(err)
		}
	}
	claims.count++
	t.Cleanup(func() {
		claims.Lock()
		defer claims.Unlock()
		claims.count--
		if claims.count == 0 {
			_ = claims.lock.Unlock() // at the latest, the process's end does it
		}
	})
}

func displayLock() *flock.Flock {
	name := fmt.Sprintf("derethkit-display-%d-%s.lock", os.Getuid(), url.QueryEscape(os.Getenv("DISPLAY")))
	return flock.New(filepath.Join(os.TempDir(), name))
}
