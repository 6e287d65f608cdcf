// Package sandbox runs Lua 5.1 that cannot reach the system, run for long or take much memory.
//
// It is built on gopher-lua, which has no limits of its own and often computes something else than Lua 5.1 does. So:
//
//   - The syntax tree is rewritten to avoid what the compiler gets wrong (rewrite.go, link.go).
//   - gopher-lua asks a thread's context before each instruction whether to go on. That is where instructions are
//     counted (meter.go), and where those on tables, arithmetic and concatenation are carried out (operators.go).
//   - The library is this package's own (library.go).
//
// A function for scripts must therefore convert with this package's CheckString, CheckNumber, Text and ToString, and
// make tables with Record and List. It may read a table with ForEach and RawGetString, and a list with RawGetInt.
//
// Each call into Lua is a task with a goroutine of its own, of which only one runs at a time, while the caller of Run is
// blocked. So a task can wait anywhere, even inside pcall, which gopher-lua's coroutines cannot.
package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The limits of one VM.
const (
	MaxSteps  = 2_000_000 // from a task's start or waking to its end or next wait
	MaxMemory = 128 << 20
	MaxString = 4 << 20
	MaxSource = 4 << 20
	MaxTasks  = 2000

	maxThreads = 2 * MaxTasks   // one for each task and each pcall under way
	maxNested  = 200            // threads of one task, which share a goroutine's stack
	maxFrames  = 200            // of one thread
	maxResults = 8000           // of unpack and string.byte
	maxValues  = 4 * maxResults // on one thread's stack
	taskSteps  = 200
)

// VM is one script's globals and tasks. It must be closed.
type VM struct {
	root     *lua.LState // never runs anything
	source   string      // the script's own file
	programs []*Program  // held so that other VMs find them
	account  func(steps int) error
	failure  error // once it is set, nothing runs any more

	threads, idle []*thread
	held          map[*Held]bool
	queue         []func()
	tasks         map[*task]bool
	current       *task
	paused        chan struct{} // the current task has ended or waits
	meter
	memory
}

type task struct {
	wake      chan struct{}
	threads   int
	state     *lua.LState // of its innermost call
	interrupt func()      // ends its wait; nil unless it waits
	cancelled bool
}

// Held is a value that Go keeps for the script, and that counts as its memory until it is released.
type Held struct{ value lua.LValue }

// Value returns what is held.
func (h *Held) Value() lua.LValue { return h.value }

// New makes a VM with the harmless part of Lua's library. account hears of the steps that tasks take, and may end the VM.
func New(source string, account func(steps int) error) *VM {
	vm := &VM{source: source, account: account, held: map[*Held]bool{}, tasks: map[*task]bool{}, paused: make(chan struct{})}
	vm.memoryLimit = MaxMemory
	vm.building = map[*strings.Builder]bool{}
	vm.root = lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 8, RegistrySize: 128})
	vm.openLibrary()
	vm.root.Options = lua.Options{CallStackSize: maxFrames, RegistrySize: 128, RegistryGrowStep: 512, RegistryMaxSize: maxValues}
	return vm
}

// SetGlobal gives the script a value.
func (vm *VM) SetGlobal(name string, value lua.LValue) { vm.root.G.Global.RawSetString(name, value) }

// Hold keeps a value.
func (vm *VM) Hold(value lua.LValue) *Held {
	h := &Held{value}
	vm.held[h] = true
	return h
}

// Release lets go of a value. Calls of it that have not begun are dropped.
func (vm *VM) Release(h *Held) {
	h.value = nil
	delete(vm.held, h)
}

// Call is a task to start.
type Call struct {
	Function *Held
	Argument func() lua.LValue // nil for none; it is called as the task starts
	Once     bool              // releases the function
	Ended    func()            // may be nil
}

// Queue has the Run that is under way, or else the next one, start a task.
// cancel ends the task where it waits, or at its next wait, in a way that it cannot catch. One that has not begun never
// does. Like Queue, it takes a Run.
func (vm *VM) Queue(c Call) (cancel func()) {
	t := &task{wake: make(chan struct{})}
	vm.queue = append(vm.queue, func() { vm.start(t, c) })
	return func() {
		t.cancelled = true
		if t.interrupt != nil {
			t.interrupt()
		}
	}
}

// Running reports whether it is called from a task.
func (vm *VM) Running() bool { return vm.current != nil }

// Run returns when every task has ended or waits, or one has failed. The error begins with the file and the line.
func (vm *VM) Run() error {
	if vm.Running() {
		return nil
	}
	for i := 0; i < len(vm.queue) && vm.failure == nil; i++ {
		next := vm.queue[i]
		vm.queue[i] = nil
		next()
	}
	vm.queue = vm.queue[:0]
	return vm.failure
}

func (vm *VM) start(t *task, c Call) {
	if c.Function.value == nil || t.cancelled {
		return
	}
	vm.tasks[t] = true
	vm.turn(t, func() { go vm.runTask(t, c) })
}

func (vm *VM) turn(t *task, begin func()) {
	vm.current, vm.steps = t, taskSteps
	begin()
	<-vm.paused
	vm.current = nil
	if vm.failure == nil {
		vm.fail(vm.account(vm.steps))
	}
}

func (vm *VM) runTask(t *task, c Call) {
	defer func() {
		if reason := recover(); reason != nil {
			vm.fail(fmt.Errorf("%v", reason))
		}
		delete(vm.tasks, t)
		vm.paused <- struct{}{}
	}()
	call := []lua.LValue{c.Function.value}
	if c.Argument != nil {
		call = append(call, c.Argument())
	}
	if c.Once {
		vm.Release(c.Function)
	}
	_, thrown := vm.protect(call)
	switch {
	case thrown == cancellation:
	case thrown != nil:
		vm.fail(errors.New(describe(thrown)))
	case c.Ended != nil:
		c.Ended()
	}
}

func describe(thrown lua.LValue) string {
	const longest = 1000
	if !lua.LVCanConvToString(thrown) {
		return "an error was raised with a " + thrown.Type().String() + " and no message"
	}
	text := Text(thrown)
	return text[:min(len(text), longest)]
}

// cancellation is the error that unwinds a cancelled task. No script gets to see it.
var cancellation lua.LValue = new(lua.LUserData)

// Wait pauses the current task. arrange sees to it that wake is called once, and then Run. What it returns undoes that,
// and is called if the task is cancelled first.
func (vm *VM) Wait(arrange func(wake func()) (abandon func())) {
	if len(vm.tasks) > MaxTasks {
		vm.Abort(fmt.Errorf("too many functions are waiting: the limit is %d", MaxTasks))
	}
	t, at := vm.current, vm.at
	wake := func() {
		t.interrupt = nil
		vm.queue = append(vm.queue, func() { vm.turn(t, func() { t.wake <- struct{}{} }) })
	}
	abandon := arrange(wake)
	t.interrupt = func() {
		abandon()
		wake()
	}
	if t.cancelled {
		t.interrupt()
	}
	vm.paused <- struct{}{}
	<-t.wake
	vm.at = at
	if vm.failure != nil {
		panic(vm.failure)
	}
	if t.cancelled {
		t.state.Error(cancellation, 0)
	}
}

// Abort ends the VM from within a task, in a way that the script cannot catch.
func (vm *VM) Abort(reason error) {
	vm.fail(reason)
	panic(vm.failure)
}

func (vm *VM) fail(reason error) {
	switch {
	case reason == nil || vm.failure != nil:
	case vm.namesSource(reason.Error()):
		vm.failure = reason
	case vm.at.function == nil:
		vm.failure = fmt.Errorf("%s:1: %w", vm.source, reason)
	default:
		vm.failure = fmt.Errorf("%s:%d: %w", vm.at.function.SourceName, vm.at.line(), reason)
	}
}

// namesSource reports whether a message begins with one of the VM's files.
func (vm *VM) namesSource(message string) bool {
	names := func(source string) bool { return strings.HasPrefix(message, source+":") }
	return names(vm.source) || slices.ContainsFunc(vm.programs, func(p *Program) bool { return names(p.main.SourceName) })
}

// Close ends the tasks that wait. It must not be called from one.
func (vm *VM) Close() {
	vm.fail(errors.New("the script is closed"))
	for t := range vm.tasks {
		t.wake <- struct{}{}
		<-vm.paused
	}
}

// protect calls a function with its arguments, and returns its results or what it threw. Each such call gets a thread,
// because an error in gopher-lua detaches the closures of a whole thread from their variables.
func (vm *VM) protect(call []lua.LValue) (results []lua.LValue, thrown lua.LValue) {
	t, caller := vm.takeThread(), vm.current.state
	vm.current.state = t.state
	vm.current.threads++
	for _, value := range call {
		t.state.Push(value)
	}
	err := t.state.PCall(len(call)-1, lua.MultRet, nil)
	if caught, is := errors.AsType[*lua.ApiError](err); is && caught.Type == lua.ApiErrorPanic {
		vm.Abort(errors.New(caught.Object.String()))
	} else if is {
		thrown = caught.Object
	}
	results = arguments(t.state, 1)
	vm.current.threads--
	vm.Spend(len(t.stack.array) / (4 * slotsPerStep))
	clear(t.stack.array)
	t.state.SetTop(0)
	vm.idle = append(vm.idle, t)
	vm.current.state = caller
	if thrown == cancellation && caller != nil {
		caller.Error(cancellation, 0)
	}
	return results, thrown
}

func arguments(l *lua.LState, from int) (values []lua.LValue) {
	for i := from; i <= l.GetTop(); i++ {
		values = append(values, l.Get(i))
	}
	return values
}

func (vm *VM) takeThread() *thread {
	if vm.current.threads > maxNested {
		vm.Abort(fmt.Errorf("too many calls of pcall are nested: the limit is %d", maxNested))
	}
	if last := len(vm.idle) - 1; last >= 0 {
		t := vm.idle[last]
		vm.idle = vm.idle[:last]
		return t
	}
	if len(vm.threads) >= maxThreads {
		vm.Abort(fmt.Errorf("too many calls of pcall are under way: the limit is %d", maxThreads))
	}
	vm.Allocate(threadSize)
	t := newThread(vm)
	vm.threads = append(vm.threads, t)
	return t
}
