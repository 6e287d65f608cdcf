package sandbox

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

type functions = map[string]lua.LGFunction

// openLibrary makes the globals. None is gopher-lua's own, so nothing gets in by being forgotten.
func (vm *VM) openLibrary() {
	library := func(all functions) *lua.LTable {
		t := vm.root.CreateTable(0, 0)
		for _, name := range slices.Sorted(maps.Keys(all)) {
			t.RawSetString(name, vm.metered(all[name]))
		}
		return t
	}
	globals, texts, maths := library(vm.baseFunctions()), library(vm.stringFunctions()), library(vm.mathFunctions())
	maths.RawSetString("pi", lua.LNumber(math.Pi))
	maths.RawSetString("huge", lua.LNumber(math.Inf(1)))
	vm.root.G.Global, vm.root.Env = globals, globals
	vm.SetGlobal("_G", globals)
	vm.SetGlobal("_VERSION", lua.LString(lua.LuaVersion))
	vm.SetGlobal("string", texts)
	vm.SetGlobal("math", maths)
	vm.SetGlobal("table", library(vm.tableFunctions()))

	methods := vm.root.CreateTable(0, 2)
	methods.RawSetString("__index", texts)
	methods.RawSetString("__metatable", lua.LFalse)
	vm.root.SetMetatable(lua.LString(""), methods)
	vm.Hold(methods)
}

// Function makes a function for the script, which is charged for the length of its arguments. The values that f refers
// to must be named, to count as memory.
func (vm *VM) Function(f lua.LGFunction, refersTo ...lua.LValue) *lua.LFunction {
	if vm.Running() {
		vm.Allocate(functionSize + len(refersTo)*upvalueSize)
	}
	return vm.metered(func(l *lua.LState) int {
		for i := range l.GetTop() {
			vm.read(l.Get(i + 1))
		}
		return f(l)
	}, refersTo...)
}

// metered charges for handing over the arguments and the results.
func (vm *VM) metered(f lua.LGFunction, refersTo ...lua.LValue) *lua.LFunction {
	return vm.root.NewClosure(func(l *lua.LState) int {
		vm.Spend(2 + l.GetTop())
		results := f(l)
		vm.Spend(results)
		return results
	}, refersTo...)
}

// Return hands over a function's results.
func Return(l *lua.LState, results ...lua.LValue) int {
	for _, value := range results {
		l.Push(value)
	}
	return len(results)
}

func (vm *VM) baseFunctions() functions {
	next, nextItem := vm.metered(vm.next), vm.metered(nextItem)
	return functions{
		"assert": assert, "error": vm.raise, "select": selectValues, "unpack": unpack, "setmetatable": setMetatable,
		"next": vm.next, "tonumber": vm.tonumber, "tostring": vm.tostring,
		"type":         func(l *lua.LState) int { return Return(l, lua.LString(l.CheckAny(1).Type().String())) },
		"getmetatable": func(l *lua.LState) int { return Return(l, l.GetMetatable(l.CheckAny(1))) },
		"pairs":        func(l *lua.LState) int { return Return(l, next, l.CheckTable(1), lua.LNil) },
		"ipairs":       func(l *lua.LState) int { return Return(l, nextItem, l.CheckTable(1), lua.LNumber(0)) },
		"pcall": func(l *lua.LState) int {
			l.CheckAny(1)
			return vm.catch(l, arguments(l, 1), nil)
		},
		"xpcall": func(l *lua.LState) int { return vm.catch(l, []lua.LValue{l.Get(1)}, l.CheckAny(2)) },
		"rawequal": func(l *lua.LState) int {
			vm.compare(l.CheckAny(1), l.CheckAny(2))
			return Return(l, lua.LBool(l.Get(1) == l.Get(2)))
		},
		"rawget": func(l *lua.LState) int {
			vm.read(l.CheckAny(2))
			return Return(l, rawGet(l.CheckTable(1), l.Get(2)))
		},
		"rawset": func(l *lua.LState) int {
			vm.read(l.CheckAny(2))
			vm.rawSet(l, l.CheckTable(1), l.Get(2), l.CheckAny(3))
			return Return(l, l.Get(1))
		},
	}
}

func assert(l *lua.LState) int {
	if lua.LVIsFalse(l.CheckAny(1)) {
		l.Error(lua.LString(position(l, 1)+OptString(l, 2, "assertion failed!")), 0)
	}
	return l.GetTop()
}

// raise is Lua's error.
func (vm *VM) raise(l *lua.LState) int {
	thrown, level := l.Get(1), optInt(l, 2, 1)
	if lua.LVCanConvToString(thrown) && level > 0 {
		thrown = vm.String(position(l, level) + Text(thrown))
	}
	l.Error(thrown, 0)
	return 0
}

// position returns "FILE:LINE: " for a caller of the running Go function, or "" if that caller is not Lua.
func position(l *lua.LState, level int) string {
	f := *l.Context().(*thread).frame
	for f != nil && level > 0 {
		level -= 1 + f.TailCall
		f = f.Parent
	}
	if f == nil || level < 0 || f.Fn.IsG {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", f.Fn.Proto.SourceName, spot{f.Fn.Proto, f.Pc - 1}.line())
}

// catch is pcall, and with a handler xpcall.
func (vm *VM) catch(l *lua.LState, call []lua.LValue, handler lua.LValue) int {
	const tracebackSteps = 500 // gopher-lua writes one for every error
	results, thrown := vm.protect(call)
	if thrown == nil {
		return Return(l, lua.LTrue) + Return(l, results...)
	}
	vm.Spend(tracebackSteps)
	if message, isText := thrown.(lua.LString); isText {
		vm.allocateString(len(message))
	}
	if handler == nil {
		return Return(l, lua.LFalse, thrown)
	}
	results, thrown = vm.protect([]lua.LValue{handler, thrown})
	if thrown != nil {
		vm.Spend(tracebackSteps)
		return Return(l, lua.LFalse, lua.LString("error in error handling"))
	}
	return Return(l, lua.LFalse, append(results, lua.LNil)[0])
}

func selectValues(l *lua.LState) int {
	count := l.GetTop() - 1
	if text, isText := l.Get(1).(lua.LString); isText && strings.HasPrefix(string(text), "#") {
		return Return(l, lua.LNumber(count))
	}
	first := checkInt(l, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		l.ArgError(1, "index out of range")
	}
	return max(0, count-first+1)
}

func unpack(l *lua.LState) int {
	t := l.CheckTable(1)
	first, last := optInt(l, 2, 1), optInt(l, 3, length(t))
	if last < first {
		return 0
	}
	if int64(last)-int64(first) >= maxResults {
		l.RaiseError("too many results to unpack")
	}
	for i := first; i <= last; i++ {
		l.Push(item(t, i))
	}
	return last - first + 1
}

func setMetatable(l *lua.LState) int {
	t, metatable := l.CheckTable(1), l.CheckAny(2)
	l.CheckTypes(2, lua.LTNil, lua.LTTable)
	if metamethod(l, t, "__metatable") != nil {
		l.RaiseError("cannot change a protected metatable")
	}
	t.Metatable = metatable
	return Return(l, t)
}

func (vm *VM) next(l *lua.LState) int {
	key, value := vm.following(l, l.CheckTable(1), l.Get(2))
	if key == lua.LNil {
		return Return(l, lua.LNil)
	}
	return Return(l, key, value)
}

// nextItem is the iterator of ipairs.
func nextItem(l *lua.LState) int {
	i := checkInt(l, 2) + 1
	if value := item(l.CheckTable(1), i); value != lua.LNil {
		return Return(l, lua.LNumber(i), value)
	}
	return 0
}

func (vm *VM) tonumber(l *lua.LState) int {
	var n float64
	var ok bool
	switch base := optInt(l, 2, 10); {
	case base == 10:
		n, ok = vm.toNumber(l.CheckAny(1))
	case base < 2 || base > 36:
		l.ArgError(2, "base out of range")
	default:
		text := CheckString(l, 1)
		vm.Spend(len(text) / 4)
		n, ok = parseInBase(text, base)
	}
	if !ok {
		return Return(l, lua.LNil)
	}
	return Return(l, lua.LNumber(n))
}

func (vm *VM) tostring(l *lua.LState) int {
	const longestNumber = 24
	vm.Spend(conversionSteps)
	vm.allocateString(longestNumber)
	return Return(l, ToString(l, l.CheckAny(1)))
}
