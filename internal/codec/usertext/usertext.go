// Package usertext decodes the text that users type or save. All such decoding is here, and it never guesses an
// encoding.
package usertext

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is for text that is neither UTF-8 nor UTF-16 with a byte order mark.
var ErrEncoding = errors.New("this is not UTF-8, which is the encoding to save it in")

// NewReader gives UTF-8 for input that has a byte order mark, and any other input as it is.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, &prompt{Transformer: unicode.BOMOverride(transform.Nop)})
}

// Check returns ErrEncoding if what NewReader gave is not text.
func Check(text []byte) error {
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return ErrEncoding
	}
	return nil
}

// prompt passes on a short first line at once. The decoder would wait for three bytes, and so for the next line typed.
type prompt struct {
	transform.Transformer
	started bool
}

func (p *prompt) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	shortLine := !p.started && len(src) < 3 && bytes.HasSuffix(src, []byte("\n"))
	written, read, err = p.Transformer.Transform(dst, src, atEOF || shortLine)
	p.started = p.started || read > 0
	return written, read, err
}
