package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// search matches the patterns of the Lua 5.1 manual, section 5.4.1, and charges for each try. gopher-lua's own matcher
// cannot be interrupted, and backtracking can take for ever.
type search struct {
	vm            *VM
	l             *lua.LState
	text, pattern string
	anchored      bool
	start, end    int
	captures      []span
}

type span struct{ start, end int }

// What a span has for its end, and an offset for no match.
const unfinished, positional, noMatch = -1, -2, -1

const maxCaptures, maxBranches = 32, 200

// follow returns where a pattern ends if it matches at an offset.
func (s *search) follow(at int, pattern string, depth int) int {
	if depth > maxBranches {
		s.l.RaiseError("pattern too complex")
	}
	for at != noMatch {
		s.vm.Spend(1)
		switch {
		case pattern == "", pattern == "$" && at == len(s.text):
			return at
		case pattern == "$":
			return noMatch
		case pattern[0] == '(':
			return s.open(at, pattern[1:], depth)
		case pattern[0] == ')':
			return s.close(at, pattern[1:], depth)
		case len(pattern) > 1 && pattern[0] == '%' && (pattern[1] == 'b' || pattern[1] == 'f' || isDigit(pattern[1])):
			at, pattern = s.special(at, pattern[1], pattern[2:])
			continue
		}
		class, rest := s.cutClass(pattern)
		if rest != "" && strings.IndexByte("?*+-", rest[0]) >= 0 {
			return s.repeat(at, class, rest[0], rest[1:], depth)
		} else if !s.has(at, class) {
			break
		}
		at, pattern = at+1, rest
	}
	return noMatch
}

func (s *search) open(at int, rest string, depth int) int {
	if len(s.captures) == maxCaptures {
		s.l.RaiseError("too many captures")
	}
	opened := span{at, unfinished}
	if strings.HasPrefix(rest, ")") {
		opened.end, rest = positional, rest[1:]
	}
	s.captures = append(s.captures, opened)
	end := s.follow(at, rest, depth+1)
	if end == noMatch {
		s.captures = s.captures[:len(s.captures)-1]
	}
	return end
}

func (s *search) close(at int, rest string, depth int) int {
	i := len(s.captures) - 1
	for i >= 0 && s.captures[i].end != unfinished {
		i--
	}
	if i < 0 {
		s.l.RaiseError("invalid pattern capture")
	}
	s.captures[i].end = at
	end := s.follow(at, rest, depth+1)
	if end == noMatch {
		s.captures[i].end = unfinished
	}
	return end
}

func (s *search) repeat(at int, class string, how byte, rest string, depth int) int {
	if how == '-' {
		for ; ; at++ {
			if end := s.follow(at, rest, depth+1); end != noMatch || !s.has(at, class) {
				return end
			}
		}
	}
	least, count := 0, 0
	if how == '+' {
		least = 1
	}
	for (how != '?' || count == 0) && s.has(at+count, class) {
		count++
	}
	for ; count >= least; count-- {
		if end := s.follow(at+count, rest, depth+1); end != noMatch {
			return end
		}
	}
	return noMatch
}

// special matches %b, %f or a capture again.
func (s *search) special(at int, kind byte, pattern string) (end int, rest string) {
	switch kind {
	case 'b':
		if len(pattern) < 2 {
			s.l.RaiseError("unbalanced pattern")
		}
		return s.balanced(at, pattern[0], pattern[1]), pattern[2:]
	case 'f':
		if !strings.HasPrefix(pattern, "[") {
			s.l.RaiseError("missing '[' after '%%f' in pattern")
		}
		set, rest := s.cutClass(pattern)
		if inSet(s.byteAt(at-1), set) || !inSet(s.byteAt(at), set) {
			at = noMatch
		}
		return at, rest
	}
	i := int(kind) - '1'
	if i < 0 || i >= len(s.captures) || s.captures[i].end == unfinished {
		s.l.RaiseError("invalid capture index")
	}
	if s.captures[i].end == positional {
		return noMatch, pattern
	}
	again := s.text[s.captures[i].start:s.captures[i].end]
	s.vm.Spend(len(again) / bytesPerStep)
	if !strings.HasPrefix(s.text[at:], again) {
		return noMatch, pattern
	}
	return at + len(again), pattern
}

func (s *search) balanced(at int, opener, closer byte) int {
	if at == len(s.text) || s.text[at] != opener {
		return noMatch
	}
	for open := 1; at+1 < len(s.text); {
		s.vm.Spend(1)
		at++
		switch s.text[at] {
		case closer:
			open--
			if open == 0 {
				return at + 1
			}
		case opener:
			open++
		}
	}
	return noMatch
}

func (s *search) byteAt(at int) byte {
	if at < 0 || at >= len(s.text) {
		return 0
	}
	return s.text[at]
}

// cutClass takes what matches one character from the front of a pattern.
func (s *search) cutClass(pattern string) (class, rest string) {
	end := 1
	switch pattern[0] {
	case '%':
		end = 2
	case '[':
		if strings.HasPrefix(pattern, "[^") {
			end++
		}
		for first := end; end < len(pattern) && (end == first || pattern[end] != ']'); end++ {
			if pattern[end] == '%' {
				end++
			}
		}
		end++
		s.vm.Spend(end / slotsPerStep)
	}
	if end > len(pattern) {
		s.l.RaiseError("malformed pattern (it ends after '%%' or lacks a ']')")
	}
	return pattern[:end], pattern[end:]
}

func (s *search) has(at int, class string) bool {
	s.vm.Spend(1 + len(class)/slotsPerStep)
	if at >= len(s.text) {
		return false
	}
	c := s.text[at]
	switch class[0] {
	case '.':
		return true
	case '%':
		return inClass(c, class[1])
	case '[':
		return inSet(c, class)
	default:
		return c == class[0]
	}
}

func inSet(c byte, set string) bool {
	items, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	found := false
	for !found && items != "" {
		switch {
		case len(items) > 1 && items[0] == '%':
			found, items = inClass(c, items[1]), items[2:]
		case len(items) > 2 && items[1] == '-':
			found, items = items[0] <= c && c <= items[2], items[3:]
		default:
			found, items = items[0] == c, items[1:]
		}
	}
	return found != negated
}

const lowerCaseBit = 0x20

func isDigit(c byte) bool { return c-'0' < 10 }

func inClass(c, class byte) (is bool) {
	letter := (c|lowerCaseBit)-'a' < 26
	switch class | lowerCaseBit {
	case 'a':
		is = letter
	case 'c':
		is = c < ' ' || c == 0x7f
	case 'd':
		is = isDigit(c)
	case 'l':
		is = c-'a' < 26
	case 'p':
		is = c > ' ' && c < 0x7f && !letter && !isDigit(c)
	case 's':
		is = c == ' ' || c-'\t' < 5
	case 'u':
		is = c-'A' < 26
	case 'w':
		is = letter || isDigit(c)
	case 'x':
		is = isDigit(c) || (c|lowerCaseBit)-'a' < 6
	case 'z':
		is = c == 0
	default:
		return c == class
	}
	return is == (class&lowerCaseBit != 0)
}
