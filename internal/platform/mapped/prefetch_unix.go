//go:build unix

package mapped

import (
	"os"

	"golang.org/x/sys/unix"
)

// Prefetch has the system read the bytes from start up to end, and no others. On touching a page that it has not read,
// Linux reads up to megabytes around it.
func (b Bytes) Prefetch(start, end int) {
	const longest = 128 << 10 // Linux cuts a request to the disk's read-ahead, which is at least this by default
	end = min(end, len(b))
	for at := max(start, 0) &^ (os.Getpagesize() - 1); at < end; at += longest {
		_ = unix.Madvise(b[at:min(at+longest, end)], unix.MADV_WILLNEED) // it is only advice
	}
}
