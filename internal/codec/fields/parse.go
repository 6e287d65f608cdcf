package fields

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/derethkit/derethkit/internal/codec/usertext"
)

const (
	// maxNesting leaves room for the deepest record, whose trees take up to four levels of JSON for each of theirs.
	maxNesting = 5000
	// maxValues and maxBytes bound what one yielded value holds. The largest record takes 342 MiB in base64.
	maxValues = 1 << 23
	maxBytes  = 512 << 20
)

// extent measures one yielded value.
type extent struct{ values, bytes int }

// NodeKind is the type of a JSON value.
type NodeKind string

// The kinds, worded for messages.
const (
	Null   NodeKind = "null"
	Bool   NodeKind = "true or false"
	Number NodeKind = "a number"
	String NodeKind = "a string"
	Array  NodeKind = "an array"
	Object NodeKind = "an object"
)

// Node is a JSON value as it was written. Unlike encoding/json's values, it keeps lines and lone surrogates.
type Node struct {
	Kind  NodeKind
	Line  int
	Key   string // within an object
	Text  string
	Items []Node
}

// Get returns an object's member, or nil.
func (n *Node) Get(key string) *Node {
	if i := slices.IndexFunc(n.Items, func(item Node) bool { return item.Key == key }); i >= 0 {
		return &n.Items[i]
	}
	return nil
}

// Error is a fault in JSON input.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// Parse yields the values of a stream one at a time, and the items of each array at its top level in place of that
// array. The stream is text as usertext reads it. An error ends the sequence.
func Parse(r io.Reader) iter.Seq2[*Node, error] { return parseWithin(r, extent{maxValues, maxBytes}) }

func parseWithin(r io.Reader, limit extent) iter.Seq2[*Node, error] {
	return func(yield func(*Node, error) bool) {
		p := parser{in: bufio.NewReaderSize(usertext.NewReader(r), 64<<10), line: 1, limit: limit}
		more := true
		one := func() bool {
			p.used = extent{}
			n := p.value(0)
			more = p.err == nil && yield(&n, nil)
			return more
		}
		for p.advance(); more && p.skipSpace() != endOfInput; {
			if p.next == '[' {
				p.sequence(']', one)
			} else {
				one()
			}
		}
		if p.err != nil {
			yield(nil, p.err)
		}
	}
}

const endOfInput = -1

// parser looks one character ahead. After the first error the input seems to have ended.
type parser struct {
	in     *bufio.Reader
	next   rune
	line   int
	buffer []byte
	err    error

	used, limit extent
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = &Error{p.line, fmt.Sprintf(format, args...)}
	}
	p.next = endOfInput
}

func (p *parser) unexpected(wanted string) {
	if p.next == endOfInput {
		p.fail("the JSON ends where %s should come; check that the file is complete", wanted)
	}
	p.fail("this is not valid JSON: it has %q where %s should come", p.next, wanted)
}

func (p *parser) advance() {
	if p.next == endOfInput {
		return
	}
	previous := p.next
	r, size, err := p.in.ReadRune()
	if previous == '\n' && err == nil || previous == '\r' && r != '\n' {
		p.line++
	}
	p.used.bytes += size
	p.next = r
	switch {
	case p.used.bytes > p.limit.bytes:
		p.fail("one record has more than the limit of %d bytes of JSON; make it smaller", p.limit.bytes)
	case errors.Is(err, io.EOF):
		p.next = endOfInput
	case err != nil:
		p.next, p.err = endOfInput, err
	case r == utf8.RuneError && size == 1, r == 0:
		p.fail("%v", usertext.ErrEncoding)
	}
}

// skipSpace also skips byte order marks, which joined files have in their middle.
func (p *parser) skipSpace() rune {
	for p.next == ' ' || p.next == '\n' || p.next == '\r' || p.next == '\t' || p.next == 0xFEFF {
		p.advance()
	}
	return p.next
}

func (p *parser) accept(r rune) bool {
	if p.skipSpace() != r {
		return false
	}
	p.advance()
	return true
}

// sequence reads from an opening bracket to the closing one.
func (p *parser) sequence(closing rune, item func() bool) {
	p.advance()
	if p.accept(closing) {
		return
	}
	for item() && !p.accept(closing) {
		if !p.accept(',') {
			p.unexpected(fmt.Sprintf("a comma or %q", closing))
			return
		}
	}
}

func (p *parser) value(depth int) Node {
	if depth > maxNesting {
		p.fail("the JSON nests more than %d levels deep", maxNesting)
	}
	p.used.values++
	if p.used.values > p.limit.values {
		p.fail("one record has more than the limit of %d JSON values; make it smaller", p.limit.values)
	}
	first := p.skipSpace()
	n := Node{Line: p.line}
	switch first {
	case '"':
		n.Kind, n.Text = String, p.text()
	case '[':
		n.Kind = Array
		p.sequence(']', func() bool {
			n.Items = append(n.Items, p.value(depth+1))
			return p.err == nil
		})
	case '{':
		n.Kind = Object
		p.sequence('}', func() bool {
			if p.skipSpace() != '"' {
				p.unexpected("a key in double quotes")
			}
			key := p.text()
			if !p.accept(':') {
				p.unexpected("a colon")
			}
			n.Items = append(n.Items, p.value(depth+1))
			n.Items[len(n.Items)-1].Key = key
			return p.err == nil
		})
	default:
		n.Kind, n.Text = p.word()
	}
	return n
}

func (p *parser) word() (NodeKind, string) {
	p.buffer = p.buffer[:0]
	for ; p.next == '-' || p.next == '+' || p.next == '.' || unicode.IsLetter(p.next) || unicode.IsDigit(p.next); p.advance() {
		p.buffer = utf8.AppendRune(p.buffer, p.next)
	}
	word := string(p.buffer)
	switch {
	case word == "":
		p.unexpected("a value")
	case word == "null":
		return Null, word
	case word == "true" || word == "false":
		return Bool, word
	case word == "NaN" || word == "Infinity" || word == "-Infinity": // as Python writes them
	case !json.Valid(p.buffer):
		p.fail("%.40s is not valid JSON; put text and hex numbers in double quotes", word)
	}
	return Number, word
}

func (p *parser) text() string {
	p.buffer = p.buffer[:0]
	for p.advance(); p.next != '"'; p.advance() {
		switch {
		case p.next < ' ':
			p.unexpected("the rest of a string")
			return ""
		case p.next == '\\':
			p.escape()
		default:
			p.buffer = utf8.AppendRune(p.buffer, p.next)
		}
	}
	p.advance()
	return string(p.buffer)
}

func (p *parser) escape() {
	p.advance()
	if i := strings.IndexRune(`"\/bfnrt`, p.next); i >= 0 {
		p.buffer = append(p.buffer, "\"\\/\b\f\n\r\t"[i])
		return
	}
	var digits []rune
	for isUnit := p.next == 'u'; isUnit && len(digits) < 4; digits = append(digits, p.next) {
		p.advance()
	}
	unit, err := strconv.ParseUint(string(digits), 16, 16)
	r, end := rune(unit), len(p.buffer)
	switch {
	case err != nil:
		p.fail(`a string has a backslash that starts no escape; write a backslash as \\`)
	case !utf16.IsSurrogate(r):
		p.buffer = utf8.AppendRune(p.buffer, r)
	case r >= 0xDC00 && end >= 3 && p.buffer[end-3] == 0xED && p.buffer[end-2]&0xF0 == 0xA0:
		high := 0xD000 | rune(p.buffer[end-2]&0x3F)<<6 | rune(p.buffer[end-1]&0x3F)
		p.buffer = utf8.AppendRune(p.buffer[:end-3], utf16.DecodeRune(high, r))
	default:
		p.buffer = append(p.buffer, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
}
