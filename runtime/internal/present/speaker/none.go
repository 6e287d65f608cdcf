//go:build !cgo && !windows && !darwin

package speaker

import (
	"errors"
	"io"
)

// Speaker plays nothing in this build, which has no window to ask for one.
type Speaker struct{}

// Open never reads the mix.
func Open(io.Reader) *Speaker { return new(Speaker) }

// Err says why nothing can be heard.
func (*Speaker) Err() error {
	return errors.New("this program was built without cgo, and plays no sound")
}

// Close does nothing.
func (*Speaker) Close() {}
