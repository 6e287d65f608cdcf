package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) newSearch(l *lua.LState) *search {
	s := &search{vm: vm, l: l, text: CheckString(l, 1)}
	s.pattern, s.anchored = strings.CutPrefix(CheckString(l, 2), "^")
	return s
}

// from finds the first match that starts at or after an offset.
func (s *search) from(at int) bool {
	for s.start = at; s.start <= len(s.text); s.start++ {
		s.captures = s.captures[:0]
		s.end = s.follow(s.start, s.pattern, 0)
		if s.end >= 0 || s.anchored {
			return s.end >= 0
		}
	}
	return false
}

func (s *search) firstOffset() int {
	return min(max(offset(s.text, optInt(s.l, 3, 1))-1, 0), len(s.text))
}

// capture returns one, counted from 0. A pattern with none captures the whole match.
func (s *search) capture(i int) lua.LValue {
	switch {
	case i == 0 && len(s.captures) == 0:
		return s.vm.String(s.text[s.start:s.end])
	case i >= len(s.captures):
		s.l.RaiseError("invalid capture index")
	case s.captures[i].end == unfinished:
		s.l.RaiseError("unfinished capture")
	case s.captures[i].end == positional:
		return lua.LNumber(s.captures[i].start + 1)
	}
	return s.vm.String(s.text[s.captures[i].start:s.captures[i].end])
}

func (s *search) pushCaptures(atLeast int) int {
	count := max(len(s.captures), atLeast)
	for i := range count {
		s.l.Push(s.capture(i))
	}
	return count
}

func (vm *VM) find(l *lua.LState) int {
	const specials = "^$*+?.([%-"
	s := vm.newSearch(l)
	from, wanted := s.firstOffset(), CheckString(l, 2)
	vm.Spend(len(wanted) / bytesPerStep)
	if lua.LVAsBool(l.Get(4)) || !strings.ContainsAny(wanted, specials) {
		skipped, _, found := strings.Cut(s.text[from:], wanted)
		vm.Spend(len(skipped) / bytesPerStep)
		if found {
			start := from + len(skipped)
			return Return(l, lua.LNumber(start+1), lua.LNumber(start+len(wanted)))
		}
	} else if s.from(from) {
		return Return(l, lua.LNumber(s.start+1), lua.LNumber(s.end)) + s.pushCaptures(0)
	}
	return Return(l, lua.LNil)
}

func (vm *VM) match(l *lua.LState) int {
	if s := vm.newSearch(l); s.from(s.firstOffset()) {
		return s.pushCaptures(1)
	}
	return Return(l, lua.LNil)
}

func (vm *VM) gmatch(l *lua.LState) int {
	text, pattern, at := CheckString(l, 1), CheckString(l, 2), 0
	vm.Allocate(functionSize + 2*upvalueSize)
	return Return(l, vm.metered(func(l *lua.LState) int {
		s := search{vm: vm, l: l, text: text, pattern: pattern}
		if !s.from(at) {
			return 0
		}
		at = max(s.end, s.start+1)
		return s.pushCaptures(1)
	}, lua.LString(text), lua.LString(pattern)))
}

func (vm *VM) gsub(l *lua.LState) int {
	s := vm.newSearch(l)
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	most := optInt(l, 4, len(s.text)+1)
	if s.anchored {
		most = min(most, 1)
	}
	var out strings.Builder
	defer vm.build(&out)()
	copied, count := 0, 0
	for at := 0; count < most && s.from(at); at, count = max(s.end, s.start+1), count+1 {
		vm.write(&out, s.text[copied:s.start])
		s.replace(&out, l.Get(3))
		copied = s.end
	}
	vm.write(&out, s.text[copied:])
	return Return(l, vm.String(out.String()), lua.LNumber(count))
}

func (s *search) replace(out *strings.Builder, with lua.LValue) {
	var value lua.LValue
	switch with.(type) {
	case *lua.LTable:
		value = s.vm.index(s.l, with, s.capture(0))
	case *lua.LFunction:
		s.l.Push(with)
		s.l.Call(s.pushCaptures(1), 1)
		value = s.l.Get(-1)
		s.l.Pop(1)
	default:
		s.expand(out, s.vm.text(with))
		return
	}
	switch {
	case lua.LVIsFalse(value):
		s.vm.write(out, s.text[s.start:s.end])
	case lua.LVCanConvToString(value):
		s.vm.write(out, s.vm.text(value))
	default:
		s.l.RaiseError("invalid replacement value (a %v)", value.Type())
	}
}

func (s *search) expand(out *strings.Builder, template string) {
	for {
		before, after, _ := strings.Cut(template, "%")
		s.vm.write(out, before)
		switch {
		case after == "":
			return
		case after[0] == '0':
			s.vm.write(out, s.text[s.start:s.end])
		case isDigit(after[0]):
			s.vm.write(out, s.vm.text(s.capture(int(after[0]-'1'))))
		default:
			s.vm.write(out, after[:1])
		}
		template = after[1:]
	}
}
