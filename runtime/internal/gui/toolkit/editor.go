package toolkit

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const historyLength = 100

// History is the lines submitted from a field, which the up and down keys bring back.
type History struct {
	Lines []string // oldest first
}

func (h *History) add(line string) {
	if strings.TrimSpace(line) == "" || len(h.Lines) > 0 && h.Lines[len(h.Lines)-1] == line {
		return
	}
	h.Lines = append(h.Lines[max(len(h.Lines)+1-historyLength, 0):], line)
}

// editor is the state of the field that has the keyboard. Positions are byte offsets.
type editor struct {
	fresh, selectAll bool // the field has just got the focus, and how
	text             string
	caret, anchor    int
	scroll           float32 // pixels
	touched          time.Duration
	back             int    // how far into the history
	draft            string // the line from before that
	number           int    // the value that a Number's text stands for
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) setText(text string) { e.text, e.caret, e.anchor = text, len(text), len(text) }

func (e *editor) moveCaret(to int, extend bool) {
	e.caret = to
	if !extend {
		e.anchor = to
	}
}

// insert replaces the selection with as much of a text as the field allows.
func (e *editor) insert(text string, o Field) {
	from, to := e.selection()
	room := o.maxLength() - utf8.RuneCountInString(e.text[:from]) - utf8.RuneCountInString(e.text[to:])
	var kept strings.Builder
	for _, r := range strings.ReplaceAll(strings.TrimRight(text, "\r\n"), "\r\n", "\n") {
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if room <= 0 {
			break
		}
		if !unicode.IsControl(r) && (o.Allow == nil || o.Allow(r)) {
			kept.WriteRune(r)
			room--
		}
	}
	if kept.Len() > 0 {
		e.replaceSelection(kept.String())
	}
}

func (e *editor) replaceSelection(with string) {
	from, to := e.selection()
	e.text = e.text[:from] + with + e.text[to:]
	e.moveCaret(from+len(with), false)
}

// step returns the position one character or word from the caret. A secret is a single word.
func (e *editor) step(forward, word, secret bool) int {
	switch {
	case word && secret && forward:
		return len(e.text)
	case word && secret:
		return 0
	case word && forward:
		rest := strings.TrimLeftFunc(e.text[e.caret:], inWord)
		return len(e.text) - len(strings.TrimLeftFunc(rest, betweenWords))
	case word:
		return len(strings.TrimRightFunc(strings.TrimRightFunc(e.text[:e.caret], betweenWords), inWord))
	case forward:
		_, size := utf8.DecodeRuneInString(e.text[e.caret:])
		return e.caret + size
	}
	_, size := utf8.DecodeLastRuneInString(e.text[:e.caret])
	return e.caret - size
}

func inWord(r rune) bool       { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\'' }
func betweenWords(r rune) bool { return !inWord(r) }

func wordAround(text string, at int) (from, to int) {
	return len(strings.TrimRightFunc(text[:at], inWord)), len(text) - len(strings.TrimLeftFunc(text[at:], inWord))
}

// key applies an editing key, and reports whether it was one.
func (e *editor) key(event Event, o Field) bool {
	extend, word := event.Mods&Shift != 0, event.Mods&(Ctrl|Alt) != 0
	from, to := e.selection()
	switch event.Key {
	case KeyLeft, KeyRight:
		forward := event.Key == KeyRight
		switch {
		case from == to || extend || word:
			e.moveCaret(e.step(forward, word, o.Secret), extend)
		case forward:
			e.moveCaret(to, false)
		default:
			e.moveCaret(from, false)
		}
	case KeyHome:
		e.moveCaret(0, extend)
	case KeyEnd:
		e.moveCaret(len(e.text), extend)
	case KeyBackspace, KeyDelete:
		if from == to {
			e.caret = e.step(event.Key == KeyDelete, word, o.Secret)
		}
		e.replaceSelection("")
	case KeyUpArrow:
		return e.recall(o.History, e.back+1)
	case KeyDownArrow:
		return e.recall(o.History, e.back-1)
	default:
		return false
	}
	return true
}

func (e *editor) recall(h *History, back int) bool {
	if h == nil || back < 0 || back > len(h.Lines) {
		return false
	}
	if e.back == 0 {
		e.draft = e.text
	}
	e.back = back
	if back == 0 {
		e.setText(e.draft)
	} else {
		e.setText(h.Lines[len(h.Lines)-back])
	}
	return true
}
