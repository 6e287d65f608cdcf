//go:build unix

package install

import "golang.org/x/sys/unix"

// identify returns a file's change time and inode.
func identify(path string) (changed int64, inode uint64) {
	var status unix.Stat_t
	if err := unix.Stat(path, &status); err != nil {
		return 0, 0
	}
	return status.Ctim.Nano(), status.Ino
}
