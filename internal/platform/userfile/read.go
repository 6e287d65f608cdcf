// Package userfile reads the small files that people edit, and writes every output so that no file of theirs is lost.
package userfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/derethkit/derethkit/internal/codec/usertext"
	"github.com/derethkit/derethkit/internal/platform/busy"
)

// Read returns a file of up to limit bytes. One with a byte order mark is turned into UTF-8; any other is as it is.
func Read(path string, limit int) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() { // opening a pipe would hang
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	file, err := busy.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	text, err := io.ReadAll(io.LimitReader(usertext.NewReader(file), int64(limit)+1))
	if len(text) > limit {
		return nil, fmt.Errorf("%s is longer than the limit of %d KiB", path, limit>>10)
	}
	return text, err
}

// ReadUTF8 is Read, but names the first line that is in another encoding.
func ReadUTF8(path string, limit int) ([]byte, error) {
	text, err := Read(path, limit)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if err := usertext.Check(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return text, nil
}
