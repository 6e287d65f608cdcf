//go:build unix

package userfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func makePrivate(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
		return errNotOwnFolder
	}
	return os.Chmod(dir, 0o700)
}
