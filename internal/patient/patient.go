// Package patient adds to robustio the one call that it lacks.
package patient

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// Open is os.Open, but waits out the moment for which Windows refuses a file that another program is replacing.
func Open(path string) (*os.File, error) {
	for tries := 0; ; tries++ {
		file, err := os.Open(path)
		if !robustio.IsEphemeralError(err) || errors.Is(err, fs.ErrNotExist) || tries == 100 {
			return file, err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
