package sandbox

import (
	"math"
	"math/rand/v2"
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

type functions = map[string]lua.LGFunction

// openLibrary replaces the globals with a chosen few, so that nothing gets in by being forgotten.
func (vm *VM) openLibrary() {
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenString, lua.OpenMath} {
		open(vm.root)
	}
	vm.root.SetTop(0)
	stock := vm.root.G.Global
	keep := func(from lua.LValue, names string, own functions) *lua.LTable {
		t := vm.root.CreateTable(0, 0)
		for name := range strings.FieldsSeq(names) {
			t.RawSetString(name, vm.metered(from.(*lua.LTable).RawGetString(name).(*lua.LFunction).GFunction))
		}
		for name, f := range own {
			t.RawSetString(name, vm.metered(f))
		}
		return t
	}
	globals := keep(stock, "assert error getmetatable rawequal rawget select tonumber type", vm.baseFunctions())
	texts := keep(stock.RawGetString("string"), "len", vm.stringFunctions())
	maths := keep(stock.RawGetString("math"),
		"abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp ldexp log log10 max min modf pow rad sin sinh sqrt tan tanh", randomFunctions())
	maths.RawSetString("pi", lua.LNumber(math.Pi))
	maths.RawSetString("huge", lua.LNumber(math.Inf(1)))
	vm.root.G.Global, vm.root.Env = globals, globals
	vm.SetGlobal("_G", globals)
	vm.SetGlobal("_VERSION", lua.LString(lua.LuaVersion))
	vm.SetGlobal("string", texts)
	vm.SetGlobal("math", maths)
	vm.SetGlobal("table", keep(nil, "", vm.tableFunctions()))

	methods := vm.root.CreateTable(0, 2)
	methods.RawSetString("__index", texts)
	methods.RawSetString("__metatable", lua.LFalse)
	vm.root.SetMetatable(lua.LString(""), methods)
	vm.Hold(methods)
}

// Function makes a function for the script. The values that f refers to must be named, to count as memory.
func (vm *VM) Function(f lua.LGFunction, refersTo ...lua.LValue) *lua.LFunction {
	if vm.Running() {
		vm.Allocate(functionSize + len(refersTo)*upvalueSize)
	}
	return vm.metered(f, refersTo...)
}

// metered charges for reading the arguments and handing over the results.
func (vm *VM) metered(f lua.LGFunction, refersTo ...lua.LValue) *lua.LFunction {
	return vm.root.NewClosure(func(l *lua.LState) int {
		for i := range l.GetTop() {
			vm.read(l.Get(i + 1))
		}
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
	next := vm.metered(vm.next)
	following := vm.metered(func(l *lua.LState) int {
		i := l.CheckInt(2) + 1
		if value := l.CheckTable(1).RawGetInt(i); value != lua.LNil {
			return Return(l, lua.LNumber(i), value)
		}
		return 0
	})
	return functions{
		"next":   vm.next,
		"pairs":  func(l *lua.LState) int { return Return(l, next, l.CheckTable(1), lua.LNil) },
		"ipairs": func(l *lua.LState) int { return Return(l, following, l.CheckTable(1), lua.LNumber(0)) },
		"pcall": func(l *lua.LState) int {
			l.CheckAny(1)
			return vm.catch(l, arguments(l, 1), nil)
		},
		"xpcall": func(l *lua.LState) int { return vm.catch(l, []lua.LValue{l.CheckFunction(1)}, l.CheckFunction(2)) },
		"rawset": func(l *lua.LState) int {
			vm.foreseeKey(l.CheckTable(1), l.CheckAny(2))
			l.RawSet(l.CheckTable(1), l.Get(2), l.CheckAny(3))
			return Return(l, l.Get(1))
		},
		"setmetatable": func(l *lua.LState) int {
			l.CheckTypes(2, lua.LTNil, lua.LTTable)
			t := l.CheckTable(1)
			if l.GetMetaField(t, "__metatable") != lua.LNil {
				l.RaiseError("cannot change a protected metatable")
			}
			t.Metatable = l.Get(2)
			return Return(l, t)
		},
		"tostring": func(l *lua.LState) int { return Return(l, vm.String(l.ToStringMeta(l.CheckAny(1)).String())) },
		"unpack": func(l *lua.LState) int {
			t := l.CheckTable(1)
			first, last := l.OptInt(2, 1), l.OptInt(3, vm.length(t))
			if last < first {
				return 0
			} else if float64(last)-float64(first) >= maxValues/2 {
				l.RaiseError("too many values to unpack")
			}
			for i := range last - first + 1 {
				l.Push(t.RawGet(lua.LNumber(first + i)))
			}
			return last - first + 1
		},
	}
}

func (vm *VM) catch(l *lua.LState, call []lua.LValue, handler *lua.LFunction) int {
	const tracebackSteps = 500 // gopher-lua writes one for every error
	results, thrown := vm.protect(call)
	if thrown == nil {
		return Return(l, lua.LTrue) + Return(l, results...)
	}
	vm.Spend(tracebackSteps)
	vm.allocateString(textLength(thrown))
	if handler != nil {
		l.Push(handler)
		l.Push(thrown)
		l.Call(1, 1)
		thrown = l.Get(-1)
	}
	return Return(l, lua.LFalse, thrown)
}

// next charges for the emptied slots that it passes.
func (vm *VM) next(l *lua.LState) int {
	t, key := l.CheckTable(1), l.Get(2)
	in, from := inside(t), 0
	if index, listed := listIndex(key); listed {
		from = min(index, len(in.array))
	} else if index, known := in.k2i[key]; known {
		from = len(in.array) + index + 1
	} else if key != lua.LNil {
		l.ArgError(2, "the table has no such key")
	}
	for i := from; i < len(in.array); i++ {
		if vm.Spend(1); in.array[i] != lua.LNil {
			return Return(l, lua.LNumber(i+1), in.array[i])
		}
	}
	for _, key := range in.keys[max(0, from-len(in.array)):] {
		vm.read(key)
		if vm.Spend(1); t.RawGetH(key) != lua.LNil {
			return Return(l, key, t.RawGetH(key))
		}
	}
	return Return(l, lua.LNil)
}

func (vm *VM) tableFunctions() functions {
	length := func(l *lua.LState) int { return Return(l, lua.LNumber(vm.length(l.CheckTable(1)))) }
	return functions{"getn": length, "maxn": length, "insert": vm.insert, "remove": vm.remove, "concat": vm.concat, "sort": vm.sort}
}

func (vm *VM) insert(l *lua.LState) int {
	t, value := l.CheckTable(1), l.CheckAny(2)
	end := vm.length(t) + 1
	at := end
	if l.GetTop() > 2 {
		at, value = l.CheckInt(2), l.Get(3)
	}
	if at < 1 || at > end {
		l.ArgError(2, "position out of bounds")
	}
	vm.foreseeKey(t, lua.LNumber(end))
	vm.Spend((end - at) / slotsPerStep)
	t.RawSetInt(end, value)
	list := inside(t).array[:end]
	copy(list[at:], list[at-1:])
	list[at-1] = value
	return 0
}

func (vm *VM) remove(l *lua.LState) int {
	t := l.CheckTable(1)
	end := vm.length(t)
	at := l.OptInt(2, end)
	if at < 1 || at > end {
		return 0
	}
	vm.Spend((end - at) / slotsPerStep)
	list := inside(t).array[:end]
	removed := list[at-1]
	copy(list[at-1:], list[at:])
	list[end-1], inside(t).array = lua.LNil, list[:end-1]
	return Return(l, removed)
}

func (vm *VM) concat(l *lua.LState) int {
	t, separator := l.CheckTable(1), l.OptString(2, "")
	var text strings.Builder
	for i, last := l.OptInt(3, 1), l.OptInt(4, vm.length(t)); i <= last; i++ {
		value := t.RawGetInt(i)
		if !lua.LVCanConvToString(value) {
			l.RaiseError("invalid value (%v) at index %d in table for concat", value.Type(), i)
		}
		if vm.write(&text, value.String()); i < last {
			vm.write(&text, separator)
		}
	}
	return Return(l, vm.String(text.String()))
}

// write adds to a string that is being built.
func (vm *VM) write(to *strings.Builder, text string) {
	vm.checkLength(to.Len() + len(text))
	vm.Spend(1)
	vm.Allocate(len(text))
	to.WriteString(text)
}

func (vm *VM) sort(l *lua.LState) int {
	t, less := l.CheckTable(1), l.OptFunction(2, nil)
	list := inside(t).array[:vm.length(t)]
	l.Push(vm.List(list)) // so that it is counted even if the comparison makes the table outgrow it
	sort.Slice(list, func(i, j int) bool {
		if vm.Spend(2); less == nil {
			vm.read(list[i])
			return l.LessThan(list[i], list[j])
		}
		l.Call(Return(l, less, list[i], list[j])-1, 1)
		before := lua.LVAsBool(l.Get(-1))
		l.Pop(1)
		return before
	})
	return 0
}

// randomFunctions have a generator of their own, where gopher-lua's would seed the whole process's.
func randomFunctions() functions {
	source := rand.NewPCG(rand.Uint64(), rand.Uint64())
	dice := rand.New(source)
	return functions{
		"randomseed": func(l *lua.LState) int {
			source.Seed(math.Float64bits(float64(l.CheckNumber(1))), 0)
			return 0
		},
		"random": func(l *lua.LState) int {
			if l.GetTop() == 0 {
				return Return(l, lua.LNumber(dice.Float64()))
			}
			low, high := 1.0, math.Trunc(float64(l.CheckNumber(1)))
			if l.GetTop() > 1 {
				low, high = high, math.Trunc(float64(l.CheckNumber(2)))
			}
			if !(low <= high) {
				l.ArgError(l.GetTop(), "interval is empty")
			}
			return Return(l, lua.LNumber(low+math.Floor(dice.Float64()*(high-low+1))))
		},
	}
}
