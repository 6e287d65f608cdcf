// Package busy opens files that another program may be holding for a moment, as happens on Windows: a virus scanner,
// a client that replaces the file, or a bake that deletes another of its hard links.
package busy

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	timeout = 2 * time.Second
	pause   = 20 * time.Millisecond
)

// Open is os.Open, but waits a little for a file that is held. It does not wait for one that is missing.
func Open(path string) (*os.File, error) {
	for waited := time.Duration(0); ; waited += pause {
		file, err := os.Open(path)
		if !robustio.IsEphemeralError(err) || errors.Is(err, fs.ErrNotExist) || waited >= timeout {
			return file, err
		}
		time.Sleep(pause)
	}
}
