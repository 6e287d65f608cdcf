package sandbox

import (
	"context"
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// About as much work as one instruction.
const bytesPerStep, slotsPerStep = 32, 16

type meter struct {
	steps, nextCheck int
	began            time.Time
	at               spot // the latest instruction
}

type spot struct {
	function *lua.FunctionProto
	pc       int
}

func (s spot) line() int {
	if s.function == nil {
		return 1
	}
	return s.function.DbgSourcePositions[s.pc]
}

// Spend charges the current task for work.
func (vm *VM) Spend(steps int) {
	if vm.steps += steps; vm.steps >= vm.nextCheck {
		vm.checkBudget()
	}
}

func (vm *VM) checkBudget() {
	const between = 1000
	const advice = "a loop that goes on must call sleep"
	if vm.steps > MaxSteps {
		vm.Abort(fmt.Errorf("it ran too long without waiting: the limit is %d steps, so %s", MaxSteps, advice))
	} else if time.Since(vm.began) > maxTime {
		vm.Abort(fmt.Errorf("it ran too long without waiting: the limit is %v, so %s", maxTime, advice))
	}
	vm.nextCheck = vm.steps + between
}

// thread is a Lua stack, and its own context.
type thread struct {
	context.Context
	vm    *VM
	state *lua.LState
	frame **frame
	stack *registry
}

func newThread(vm *VM) *thread {
	t := &thread{Context: context.Background(), vm: vm}
	t.state, _ = vm.root.NewThread()
	t.state.SetContext(t)
	t.frame, t.stack = insideState(t.state)
	return t
}

// Done is called before each instruction, and charges for it.
func (t *thread) Done() <-chan struct{} {
	vm, f := t.vm, *t.frame
	vm.at = spot{f.Fn.Proto, f.Pc - 1}
	vm.Spend(1)
	switch i := instruction(f.Fn.Proto.Code[f.Pc-1]); i.op() {
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		vm.read(t.operand(f, i.b()))
		vm.read(t.operand(f, i.c()))
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		vm.read(t.operand(f, i.c()))
	case lua.OP_UNM:
		vm.read(t.operand(f, i.b()))
	case lua.OP_LEN:
		if list, is := t.operand(f, i.b()).(*lua.LTable); is {
			vm.length(list)
		}
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		vm.foreseeAssignment(t.operand(f, i.a()), t.operand(f, i.b()))
	case lua.OP_NEWTABLE:
		vm.Allocate(tableSize + i.b()*slotSize)
	case lua.OP_SETLIST:
		count := i.b()
		if count == 0 {
			count = max(0, t.stack.top-f.LocalBase-i.a())
		}
		vm.Allocate(listSize + count*(2*slotSize+numberSize))
	case lua.OP_CLOSURE:
		vm.Allocate(functionSize + int(f.Fn.Proto.FunctionPrototypes[i.bx()].NumUpvalues)*upvalueSize)
	case lua.OP_CONCAT:
		length := 0
		for register := i.b(); register <= i.c(); register++ {
			length += textLength(t.operand(f, register))
		}
		vm.allocateString(length)
	case lua.OP_VARARG:
		vm.Spend(f.NArgs)
	}
	return nil
}

func (t *thread) operand(f *frame, index int) lua.LValue {
	if index&constantBit != 0 {
		return f.Fn.Proto.Constants[index&^constantBit]
	} else if index += f.LocalBase; index < len(t.stack.array) {
		return t.stack.array[index]
	}
	return nil
}

func textLength(value lua.LValue) int {
	const longestNumber = 24
	if text, is := value.(lua.LString); is {
		return len(text)
	}
	return longestNumber
}

// read charges for comparing, hashing or parsing a value.
func (vm *VM) read(value lua.LValue) {
	if text, is := value.(lua.LString); is && len(text) >= bytesPerStep {
		vm.Spend(len(text) / bytesPerStep)
	}
}

// length is #t, which searches backwards past the slots that have been emptied.
func (vm *VM) length(t *lua.LTable) int {
	length := t.Len()
	vm.Spend((len(inside(t).array) - length) / slotsPerStep)
	return length
}

// foreseeAssignment charges each table that an assignment may land in.
func (vm *VM) foreseeAssignment(target, key lua.LValue) {
	for range lua.MaxTableGetLoop {
		t, is := target.(*lua.LTable)
		if !is || !vm.foreseeKey(t, key) {
			return
		}
		meta, has := t.Metatable.(*lua.LTable)
		if !has {
			return
		}
		target = meta.RawGetString("__newindex")
	}
}

// foreseeKey charges for a key that is about to be set, and reports whether it is new.
func (vm *VM) foreseeKey(t *lua.LTable, key lua.LValue) bool {
	if vm.read(key); key == nil || t.RawGet(key) != lua.LNil {
		return false
	}
	in := inside(t)
	if index, listed := listIndex(key); listed {
		gap := max(0, index-len(in.array))
		if gap*slotSize > MaxMemory/2 {
			vm.Abort(fmt.Errorf("too much memory: the key %d makes a list of that length, so use tostring(key)", index))
		}
		if in.array == nil {
			vm.Allocate(listSize)
		}
		vm.Allocate(2*gap*slotSize + numberSize)
		return true
	}
	if in.keys == nil {
		vm.Allocate(mapsSize)
	}
	if _, named := key.(lua.LString); named && in.strdict == nil {
		in.strdict = map[string]lua.LValue{} // gopher-lua would make room for 32
	}
	if in.dict == nil && key.Type() != lua.LTString {
		in.dict = map[lua.LValue]lua.LValue{} // and here for as many as there are names
	}
	vm.Allocate(keySize + numberSize)
	return true
}

func listIndex(key lua.LValue) (int, bool) {
	n, is := key.(lua.LNumber)
	return int(n), is && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && n == lua.LNumber(int(n))
}
