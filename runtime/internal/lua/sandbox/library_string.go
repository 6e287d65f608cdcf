package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) stringFunctions() functions {
	bytewise := func(change func(text []byte)) lua.LGFunction {
		return func(l *lua.LState) int {
			text := []byte(CheckString(l, 1))
			vm.Spend(len(text) / bytesPerStep)
			change(text)
			return Return(l, vm.String(string(text)))
		}
	}
	recase := func(from, to byte) lua.LGFunction {
		return bytewise(func(text []byte) {
			for i, c := range text {
				if c-from < 26 {
					text[i] = c - from + to
				}
			}
		})
	}
	return functions{
		"lower": recase('A', 'a'), "upper": recase('a', 'A'), "reverse": bytewise(slices.Reverse[[]byte]),
		"find": vm.find, "match": vm.match, "gmatch": vm.gmatch, "gfind": vm.gmatch, "gsub": vm.gsub, "format": vm.format,
		"len": func(l *lua.LState) int { return Return(l, lua.LNumber(len(CheckString(l, 1)))) },
		"sub": func(l *lua.LState) int {
			return Return(l, vm.String(between(CheckString(l, 1), checkInt(l, 2), optInt(l, 3, -1))))
		},
		"byte": func(l *lua.LState) int {
			text := CheckString(l, 1)
			first := offset(text, optInt(l, 2, 1))
			text = between(text, first, optInt(l, 3, first))
			if len(text) > maxResults {
				l.RaiseError("string slice too long")
			}
			for i := range len(text) {
				l.Push(lua.LNumber(text[i]))
			}
			return len(text)
		},
		"char": func(l *lua.LState) int {
			text := make([]byte, l.GetTop())
			for i := range text {
				code := checkInt(l, i+1)
				if code < 0 || code > 255 {
					l.ArgError(i+1, "invalid value")
				}
				text[i] = byte(code)
			}
			return Return(l, vm.String(string(text)))
		},
		"rep": func(l *lua.LState) int {
			text, times := CheckString(l, 1), max(0, checkInt(l, 2))
			vm.allocateString(int(min(int64(len(text))*int64(times), MaxString+1)))
			return Return(l, lua.LString(strings.Repeat(text, times)))
		},
	}
}

// offset turns a position, which counts from 1 or back from -1, into the number of bytes up to and including it.
func offset(text string, position int) int {
	if position < 0 {
		position += len(text) + 1
	}
	return max(position, 0)
}

func between(text string, first, last int) string {
	end := min(offset(text, last), len(text))
	return text[min(max(offset(text, first)-1, 0), end):end]
}

// write adds to a string that is being built.
func (vm *VM) write(to *strings.Builder, text string) {
	vm.checkLength(to.Len() + len(text))
	vm.Spend(1)
	vm.Allocate(len(text))
	to.WriteString(text)
}
