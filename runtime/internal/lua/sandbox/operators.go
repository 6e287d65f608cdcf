package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// isReplaced reports whether thread.execute runs an instruction in gopher-lua's place. These are the ones that convert
// between numbers and text, which gopher-lua does by Go's rules, and those that depend on where a table keeps its keys.
func isReplaced(op int) bool {
	switch op {
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW, lua.OP_UNM, lua.OP_CONCAT,
		lua.OP_LEN, lua.OP_GETTABLE, lua.OP_SETTABLE, lua.OP_SETTABLEKS, lua.OP_NEWTABLE, lua.OP_SETLIST:
		return true
	}
	return false
}

// execute runs an instruction that is replaced, and prepares or charges for one that is not.
func (t *thread) execute(f *frame, i instruction) {
	vm, l := t.vm, t.state
	switch op := i.op(); op {
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		t.store(f, i.a(), vm.arithmetic(l, op, t.operand(f, i.b()), t.operand(f, i.c())))
	case lua.OP_UNM:
		t.store(f, i.a(), vm.arithmetic(l, op, t.operand(f, i.b()), t.operand(f, i.b())))
	case lua.OP_CONCAT:
		t.store(f, i.a(), t.concatenate(f, i.b(), i.c()))
	case lua.OP_LEN:
		t.store(f, i.a(), lengthOf(l, t.operand(f, i.b())))
	case lua.OP_GETTABLE:
		t.store(f, i.a(), vm.index(l, t.operand(f, i.b()), t.operand(f, i.c())))
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		vm.assign(l, t.operand(f, i.a()), t.operand(f, i.b()), t.operand(f, i.c()))
	case lua.OP_NEWTABLE:
		t.store(f, i.a(), vm.newTable(i.arraySize()))
	case lua.OP_SETLIST: // the rewriter leaves a constructor at most one
		items := t.stack.array[f.LocalBase+i.a()+1 : t.stack.top]
		if i.b() != 0 {
			items = items[:i.b()]
		}
		vm.setItems(t.operand(f, i.a()).(*lua.LTable), 0, items)

	case lua.OP_FORPREP:
		for n, what := range [...]string{"initial value", "limit", "step"} {
			number, ok := vm.toNumber(t.operand(f, i.a()+n))
			if !ok {
				l.RaiseError("'for' %s must be a number", what)
			}
			t.store(f, i.a()+n, lua.LNumber(number))
		}
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		vm.compare(t.operand(f, i.b()), t.operand(f, i.c()))
	case lua.OP_GETTABLEKS, lua.OP_SELF:
		vm.read(t.operand(f, i.c()))
	case lua.OP_CLOSURE:
		vm.Allocate(functionSize + int(f.Fn.Proto.FunctionPrototypes[i.bx()].NumUpvalues)*upvalueSize)
	case lua.OP_VARARG:
		vm.Spend(f.NArgs)
	}
}

func (t *thread) operand(f *frame, index int) lua.LValue {
	if index&constantBit != 0 {
		return f.Fn.Proto.Constants[index&^constantBit]
	}
	return t.stack.array[f.LocalBase+index]
}

func (t *thread) store(f *frame, register int, value lua.LValue) {
	for t.stack.top <= f.LocalBase+register {
		t.state.Push(lua.LNil)
	}
	t.stack.array[f.LocalBase+register] = value
}

// metamethod returns nil if there is none.
func metamethod(l *lua.LState, value lua.LValue, event string) lua.LValue {
	if handler := l.GetMetaField(value, event); handler != lua.LNil {
		return handler
	}
	return nil
}

// callOne calls a function for its first result.
func callOne(l *lua.LState, function lua.LValue, values ...lua.LValue) lua.LValue {
	l.Push(function)
	l.Call(Return(l, values...), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}

// callOperator calls the metamethod of the first operand that has one, and returns nil if neither has.
func callOperator(l *lua.LState, event string, a, b lua.LValue) lua.LValue {
	for _, operand := range [...]lua.LValue{a, b} {
		if handler := metamethod(l, operand, event); handler != nil {
			return callOne(l, handler, a, b)
		}
	}
	return nil
}

var arithmeticEvents = map[int]string{
	lua.OP_ADD: "__add", lua.OP_SUB: "__sub", lua.OP_MUL: "__mul", lua.OP_DIV: "__div", lua.OP_MOD: "__mod", lua.OP_POW: "__pow", lua.OP_UNM: "__unm",
}

func (vm *VM) arithmetic(l *lua.LState, op int, a, b lua.LValue) lua.LValue {
	x, isNumberA := vm.toNumber(a)
	y, isNumberB := vm.toNumber(b)
	if isNumberA && isNumberB {
		return lua.LNumber(vm.calculate(op, x, y))
	}
	result := callOperator(l, arithmeticEvents[op], a, b)
	if result == nil {
		if isNumberA {
			a = b
		}
		l.RaiseError("attempt to perform arithmetic on a %v value", a.Type())
	}
	return result
}

func (vm *VM) calculate(op int, x, y float64) float64 {
	switch op {
	case lua.OP_ADD:
		return x + y
	case lua.OP_SUB:
		return x - y
	case lua.OP_MUL:
		return x * y
	case lua.OP_DIV:
		return x / y
	case lua.OP_MOD:
		return x - float64(math.Floor(x/y)*y) // the conversion keeps Go from fusing two roundings into one
	case lua.OP_POW:
		return vm.pow(x, y)
	}
	return -x
}

// concatenate joins registers from the right, each run of strings and numbers at once.
func (t *thread) concatenate(f *frame, first, last int) lua.LValue {
	for last > first {
		from := last + 1
		for from > first && lua.LVCanConvToString(t.operand(f, from-1)) {
			from--
		}
		if from < last {
			t.store(f, from, t.vm.join(t.stack.array[f.LocalBase+from:f.LocalBase+last+1]))
			last = from
			continue
		}
		a, b := t.operand(f, last-1), t.operand(f, last)
		result := callOperator(t.state, "__concat", a, b)
		if result == nil {
			if lua.LVCanConvToString(a) {
				a = b
			}
			t.state.RaiseError("attempt to concatenate a %v value", a.Type())
		}
		last--
		t.store(f, last, result)
	}
	return t.operand(f, first)
}

func (vm *VM) join(values []lua.LValue) lua.LValue {
	parts, length := make([]string, 0, 8), 0
	for _, value := range values {
		part := vm.text(value)
		parts = append(parts, part)
		length += len(part)
	}
	vm.allocateString(length)
	return lua.LString(strings.Join(parts, ""))
}

func lengthOf(l *lua.LState, value lua.LValue) lua.LValue {
	switch v := value.(type) {
	case lua.LString:
		return lua.LNumber(len(v))
	case *lua.LTable: // Lua 5.1 has no __len for tables
		return lua.LNumber(length(v))
	}
	l.RaiseError("attempt to get length of a %v value", value.Type())
	return nil
}

// maxMetatableChain is how many tables __index or __newindex may lead through.
const maxMetatableChain = 100

// index is object[key].
func (vm *VM) index(l *lua.LState, object, key lua.LValue) lua.LValue {
	for range maxMetatableChain {
		vm.read(key)
		t, isTable := object.(*lua.LTable)
		if isTable {
			if value := rawGet(t, key); value != lua.LNil {
				return value
			}
		}
		switch handler := metamethod(l, object, "__index"); {
		case handler == nil && isTable:
			return lua.LNil
		case handler == nil:
			raiseNotIndexable(l, object, key)
		case handler.Type() == lua.LTFunction:
			return callOne(l, handler, object, key)
		default:
			vm.Spend(1)
			object = handler
		}
	}
	l.RaiseError("loop in gettable")
	return nil
}

// assign is object[key] = value.
func (vm *VM) assign(l *lua.LState, object, key, value lua.LValue) {
	for range maxMetatableChain {
		vm.read(key)
		t, isTable := object.(*lua.LTable)
		if !isTable {
			raiseNotIndexable(l, object, key)
		}
		checkKey(l, key)
		switch handler := metamethod(l, t, "__newindex"); {
		case handler == nil || rawGet(t, key) != lua.LNil:
			vm.rawSet(l, t, key, value)
			return
		case handler.Type() == lua.LTFunction:
			callOne(l, handler, t, key, value)
			return
		default:
			vm.Spend(1)
			object = handler
		}
	}
	l.RaiseError("loop in settable")
}

func raiseNotIndexable(l *lua.LState, object, key lua.LValue) {
	l.RaiseError("attempt to index a %v value with key '%.40s'", object.Type(), Text(key))
}
