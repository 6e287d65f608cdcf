package sandbox

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// About as much work as one instruction.
const bytesPerStep, slotsPerStep = 32, 16

// reservePerByte is how many steps a script may take beyond MaxSteps, once, for each byte of its file. They are for
// building and indexing the data in it.
const reservePerByte = 20

// meter counts work and never reads a clock, so a slow or suspended machine stops no script.
type meter struct {
	steps   int  // of the current task since it last waited
	reserve int  // what is left
	at      spot // the latest instruction
}

type spot struct {
	function *lua.FunctionProto
	pc       int
}

func (s spot) line() int { return s.function.DbgSourcePositions[s.pc] }

// Spend charges the current task for work.
func (vm *VM) Spend(steps int) {
	vm.steps += steps
	if vm.steps > MaxSteps {
		vm.useReserve()
	}
}

func (vm *VM) useReserve() {
	vm.reserve -= vm.steps - MaxSteps
	vm.steps = MaxSteps
	if vm.reserve < 0 {
		vm.Abort(fmt.Errorf("it ran too long without waiting: the limit is %d steps, so a loop that goes on must call sleep", MaxSteps))
	}
}

// read charges for hashing or scanning a value.
func (vm *VM) read(value lua.LValue) {
	if text, is := value.(lua.LString); is && len(text) >= bytesPerStep {
		vm.Spend(len(text) / bytesPerStep)
	}
}

// compare charges for comparing two values, which ends with the shorter one.
func (vm *VM) compare(a, b lua.LValue) {
	x, _ := a.(lua.LString)
	y, _ := b.(lua.LString)
	vm.Spend(min(len(x), len(y)) / bytesPerStep)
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

func vmOf(l *lua.LState) *VM { return l.Context().(*thread).vm }

// Done is called before each instruction.
func (t *thread) Done() <-chan struct{} {
	f := *t.frame
	code, pc := f.Fn.Proto.Code, f.Pc-1
	t.vm.at = spot{f.Fn.Proto, pc}
	t.vm.Spend(1)
	t.execute(f, instruction(code[len(code)/2+pc])) // see link
	return nil
}
