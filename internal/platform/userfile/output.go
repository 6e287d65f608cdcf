package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrLeftAlone is for a file that only Overwrite would replace.
var ErrLeftAlone = errors.New("it is left alone; replace it with --overwrite, or write elsewhere")

// Output says which files a command may replace. It never replaces a dat, an input or a read-only file.
type Output struct {
	// Earlier, if set, tells by a file's first bytes that the command wrote it. Such a file is replaced unasked.
	Earlier func(start []byte) bool
	// Unedited, if set, tells by the whole of such a file that nobody has changed it or added to it since.
	Unedited func(content []byte) bool
	// Overwrite allows replacing any other file.
	Overwrite bool
	// Inputs are the files and caches that the command reads, and its other outputs.
	Inputs []string
}

// Save writes a whole file or nothing, and makes the folders that lead to it. One that has this content is not touched.
func (o Output) Save(path string, content []byte) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && holds(path, content) {
		return nil
	}
	if err := o.Check(path); err != nil {
		return err
	}
	switch {
	case err == nil && isStdout(info):
		_, err = os.Stdout.Write(content)
	case err == nil && !info.Mode().IsRegular(): // a pipe or a device, which a rename would remove
		err = os.WriteFile(path, content, 0o666)
	default:
		err = replace(path, content, false) // an export makes too many new files to wait for each
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written (%w); make room, or choose another --out", path, withoutPath(err))
	}
	return nil
}

// Check returns the reason why a path must not be written to, if there is one.
func (o Output) Check(path string) error {
	if strings.EqualFold(filepath.Ext(path), ".dat") {
		return fmt.Errorf("%s is named like a dat, and dats are never written over; choose another name", path)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && slices.ContainsFunc(o.Inputs, func(input string) bool { return sameName(input, path) }):
		return inUse(path)
	case err != nil:
		return nil // it is yet to be made, and making it says what is wrong
	case info.IsDir():
		return fmt.Errorf("%s is a folder; give the name of a file", path)
	case !info.Mode().IsRegular() || isStdout(info):
		return nil
	case isDat(path):
		return fmt.Errorf("%s is a dat, and dats are never written over; choose another name", path)
	}
	earlier := o.Earlier != nil && o.Earlier(readStart(path, 4096))
	for _, input := range o.Inputs {
		if sameFile(input, path) || !earlier && isWithin(input, path) {
			return inUse(path)
		}
	}
	switch {
	case o.Earlier == nil && !o.Overwrite:
		return fmt.Errorf("%s is there with other content, so %w", path, ErrLeftAlone)
	case !earlier && !o.Overwrite && info.Size() > 0:
		return fmt.Errorf("%s is not as this command writes it, so %w", path, ErrLeftAlone)
	case earlier && !o.Overwrite && o.Unedited != nil && !o.Unedited(readStart(path, int(info.Size()))):
		return fmt.Errorf("%s may have been edited since it was written, so %w", path, ErrLeftAlone)
	case info.Mode().Perm()&0o222 == 0:
		return fmt.Errorf("%s is read-only; allow writing to it, or choose another name", path)
	}
	return nil
}

func inUse(path string) error {
	return fmt.Errorf("%s is used by this command, and is never written over; choose another name", path)
}

// isDat looks for the signature itself, since the runtime must not link the dat reader, and a damaged dat counts too.
func isDat(path string) bool {
	const signature, header, oldHeader = "BT\x00\x00", 0x140, 0x12C
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	start := make([]byte, header+len(signature))
	_, _ = io.ReadFull(file, start) // what a short file lacks stays zero
	return bytes.HasPrefix(start[header:], []byte(signature)) || bytes.HasPrefix(start[oldHeader:], []byte(signature))
}

// isStdout reports whether a file is the one that stdout goes to, as /dev/stdout is.
func isStdout(info os.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(stdout, info)
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// sameName reports whether two paths lead to one file, which need not exist yet.
func sameName(a, b string) bool {
	first, errFirst := filepath.Abs(a)
	second, errSecond := filepath.Abs(b)
	return errFirst == nil && errSecond == nil && followLinks(first) == followLinks(second)
}

// isWithin reports whether a file lies in a folder, at any depth.
func isWithin(folder, path string) bool {
	path, _ = filepath.Abs(path) // without a current folder, nothing lies in it
	for path = followLinks(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if sameFile(folder, filepath.Dir(path)) {
			return true
		}
	}
	return false
}

func holds(path string, content []byte) bool {
	return bytes.Equal(readStart(path, len(content)+1), content)
}

// readStart returns as many of a file's first bytes as can be read.
func readStart(path string, size int) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written
	start := make([]byte, size)
	n, _ := io.ReadFull(file, start)
	return start[:n]
}
