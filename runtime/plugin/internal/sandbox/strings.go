package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) stringFunctions() functions {
	bytewise := func(change func(text []byte)) lua.LGFunction {
		return func(l *lua.LState) int {
			text := []byte(l.CheckString(1))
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
		"find": vm.find, "match": vm.match, "gmatch": vm.gmatch, "gsub": vm.gsub, "format": vm.format,
		"sub": func(l *lua.LState) int {
			return Return(l, vm.String(between(l.CheckString(1), l.CheckInt(2), l.OptInt(3, -1))))
		},
		"byte": func(l *lua.LState) int {
			first := l.OptInt(2, 1)
			text := between(l.CheckString(1), first, l.OptInt(3, first))
			if len(text) > maxValues/2 {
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
				if text[i] = byte(l.CheckInt(i + 1)); int(text[i]) != l.CheckInt(i+1) {
					l.ArgError(i+1, "invalid value")
				}
			}
			return Return(l, vm.String(string(text)))
		},
		"rep": func(l *lua.LState) int {
			text, times := l.CheckString(1), 0
			if asked := l.CheckNumber(2); asked > 0 {
				times = int(min(asked, MaxString+1))
			}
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

// format is C Lua's, with widths of at most two digits. gopher-lua's hands the whole of it to fmt.
func (vm *VM) format(l *lua.LState) int {
	var text strings.Builder
	defer vm.build(&text)()
	rest, argument := l.CheckString(1), 1
	for {
		before, after, found := strings.Cut(rest, "%")
		if vm.write(&text, before); !found {
			return Return(l, vm.String(text.String()))
		}
		if strings.HasPrefix(after, "%") {
			vm.write(&text, "%")
			rest = after[1:]
			continue
		}
		rest = skip(skip(after, "-+ #0", 5), "0123456789", 2)
		if strings.HasPrefix(rest, ".") {
			rest = skip(rest[1:], "0123456789", 2)
		}
		if argument++; rest == "" {
			l.RaiseError("the format ends in the middle of a %% option")
		}
		vm.Spend(10)
		vm.write(&text, formatOne(l, argument, "%"+after[:len(after)-len(rest)], rest[:1]))
		rest = rest[1:]
	}
}

func skip(text, chars string, most int) string {
	for ; most > 0 && text != "" && strings.IndexByte(chars, text[0]) >= 0; most-- {
		text = text[1:]
	}
	return text
}

func formatOne(l *lua.LState, argument int, options, verb string) string {
	switch verb {
	case "d", "i", "u":
		return fmt.Sprintf(options+"d", int64(l.CheckNumber(argument)))
	case "o", "x", "X":
		return fmt.Sprintf(options+verb, uint64(int64(l.CheckNumber(argument))))
	case "e", "E", "f", "g", "G":
		if !strings.Contains(options, ".") {
			options += ".6"
		}
		return fmt.Sprintf(options+verb, float64(l.CheckNumber(argument)))
	case "c":
		return string([]byte{byte(l.CheckNumber(argument))})
	case "s":
		return fmt.Sprintf(options+verb, l.ToStringMeta(l.CheckAny(argument)).String())
	case "q":
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(l.CheckString(argument)) + `"`
	}
	l.RaiseError("invalid option %q to format", options+verb)
	return ""
}
