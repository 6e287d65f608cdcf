package userfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// MakePrivate makes a folder that only the user can open, or closes an existing one to others. It refuses a link, and a
// folder of another user.
func MakePrivate(dir string) error {
	err := os.MkdirAll(filepath.Dir(dir), 0o777)
	if err == nil {
		err = makePrivate(dir)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be made private (%w); remove it, or choose another place", dir, withoutPath(err))
	}
	return nil
}

var errNotOwnFolder = errors.New("it is a link, a file or another user's folder")
