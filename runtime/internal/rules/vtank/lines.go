// Package vtank reads the files of Virindi Tank, a plugin of the retail client: its routes (.nav), and the loot profiles
// (.utl) of its companion VTClassic, whose rules it also applies.
package vtank

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// lineReader reads a file that has one value on each line. After the first error it gives zero values.
type lineReader struct {
	file   string
	rest   string
	number int  // of the line that was read last
	padded bool // a number has had spaces after it, which Virindi Tank never writes
	err    error
}

func (r *lineReader) fail(format string, values ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, r.number, fmt.Sprintf(format, values...))
	}
}

func (r *lineReader) atEnd() bool { return strings.TrimSpace(r.rest) == "" }

// text returns the next line as it is. what names the value for an error.
func (r *lineReader) text(what string) string {
	if r.err != nil {
		return ""
	}
	r.number++
	if r.rest == "" {
		r.fail("the file ends where %s belongs; copy it again, whole", what)
		return ""
	}
	end := strings.IndexAny(r.rest, "\r\n")
	if end < 0 {
		end = len(r.rest)
	}
	line := r.rest[:end]
	r.rest = strings.TrimPrefix(strings.TrimPrefix(r.rest[end:], "\r"), "\n")
	return line
}

func (r *lineReader) word(what string) string { return strings.TrimSpace(r.text(what)) }

func (r *lineReader) integer(what string) int { return r.parseInteger(r.text(what), what) }

// parseInteger gives a signed number of 32 bits, also for one that is written unsigned.
func (r *lineReader) parseInteger(text, what string) int {
	r.padded = r.padded || endsInSpace(text)
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || n < math.MinInt32 || n > math.MaxUint32 {
		r.fail("%.40q is not %s, which is a whole number", text, what)
		return 0
	}
	return int(int32(n))
}

func endsInSpace(text string) bool { return text != strings.TrimRight(text, " \t") }

func (r *lineReader) count(what string) int {
	n := r.integer(what)
	if n < 0 {
		r.fail("%d cannot be %s", n, what)
		return 0
	}
	return n
}

// real takes a decimal comma, as VTClassic does. Neither program groups thousands.
func (r *lineReader) real(what string) float64 {
	const largest = 1e15
	text := r.word(what)
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(math.Abs(n) <= largest) {
		r.fail("%.40q is not %s, which is a number", text, what)
		return 0
	}
	return n
}

func (r *lineReader) flag(what string) bool {
	text := r.word(what)
	if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
		r.fail("%.40q is not %s, which is True or False", text, what)
	}
	return strings.EqualFold(text, "true")
}
