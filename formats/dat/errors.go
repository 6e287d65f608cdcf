package dat

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
)

// The ways in which reading fails. Test for them with errors.Is.
var (
	ErrNotFound    = errors.New("not found")
	ErrCorrupt     = errors.New("corrupt")
	ErrUnsupported = errors.New("unsupported")
)

// Error is a failure in one file, and in one of its records if ID is not zero.
type Error struct {
	Path   string
	ID     space.ID
	Err    error  // ErrNotFound, ErrCorrupt, ErrUnsupported or what the system reported
	Reason string // what is wrong, without the file or the id
}

func (e *Error) Error() string {
	if e.ID != 0 {
		return fmt.Sprintf("%s, record %v: %s", e.Path, e.ID, e.Reason)
	}
	return e.Path + ": " + e.Reason
}

func (e *Error) Unwrap() error { return e.Err }

const restoreAdvice = "; restore the file from your install or a backup"

func (f *File) corrupt(id space.ID, format string, args ...any) *Error {
	return &Error{f.path, id, ErrCorrupt, fmt.Sprintf(format, args...) + restoreAdvice}
}
