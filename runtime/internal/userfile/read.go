// Package userfile reads and replaces the small files that people edit and that several clients share.
package userfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/derethkit/derethkit/internal/busy"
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
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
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
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("%s:%d: this is not UTF-8, which is the encoding to save it in", path, number)
		}
	}
	return text, nil
}
