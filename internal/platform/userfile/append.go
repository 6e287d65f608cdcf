package userfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Append adds to a log, which only its owner may read if it is new. The file is not kept open, so several programs can
// add to it, and the user can move it away.
func Append(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
