package sandbox

import (
	"fmt"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Estimates of what Go takes for Lua's values, in bytes.
const (
	slotSize     = 16
	numberSize   = 24 // they come in pages that one survivor keeps alive
	stringSize   = 24
	tableSize    = 96
	mapsSize     = 400 // a table's two maps, beyond what its keys take
	keySize      = 110
	functionSize = 128
	upvalueSize  = 56 + numberSize
	threadSize   = 80*maxFrames + 4<<10
)

// memory is counted by walking the script's values, once enough has been allocated to have crossed the limit.
type memory struct {
	memoryLimit        int
	counted, allocated int
	building           map[*strings.Builder]bool
}

// build counts a string that is being built while Lua is called, which may recurse or wait.
func (vm *VM) build(text *strings.Builder) (finish func()) {
	vm.building[text] = true
	return func() { delete(vm.building, text) }
}

// Allocate charges the current task for memory that it is about to take.
func (vm *VM) Allocate(bytes int) {
	slack := vm.memoryLimit / 4 // so that a script near the limit is not counted at every turn
	vm.Spend(bytes / (2 * bytesPerStep))
	vm.allocated += bytes
	if vm.allocated <= max(vm.memoryLimit-vm.counted, slack) {
		return
	}
	vm.counted, vm.allocated = vm.count(), bytes
	if vm.counted+bytes > vm.memoryLimit {
		vm.Abort(fmt.Errorf("too much memory: the limit is %d MiB", vm.memoryLimit>>20))
	}
}

func (vm *VM) allocateString(length int) {
	vm.checkLength(length)
	vm.Allocate(stringSize + length)
}

func (vm *VM) checkLength(length int) {
	if length > MaxString {
		vm.Abort(fmt.Errorf("a string is too long: the limit is %d MiB", MaxString>>20))
	}
}

// String makes a string. It is a copy, since a part of a long one would keep all of that alive.
func (vm *VM) String(text string) lua.LValue {
	vm.allocateString(len(text))
	return lua.LString(strings.Clone(text))
}

// Field is an entry of a Record.
type Field struct {
	Name  string
	Value lua.LValue
}

// Record makes a table of named values.
func (vm *VM) Record(fields ...Field) *lua.LTable {
	vm.Allocate(tableSize + mapsSize + len(fields)*(keySize+numberSize))
	t := vm.root.CreateTable(0, len(fields))
	for _, f := range fields {
		t.RawSetString(f.Name, f.Value)
	}
	return t
}

// List makes a table of numbered values.
func (vm *VM) List(values []lua.LValue) *lua.LTable {
	vm.Allocate(tableSize + len(values)*(slotSize+numberSize))
	t := vm.root.CreateTable(0, 0)
	inside(t).array = values
	return t
}

// heapWalk is one walk over all that a script can reach.
type heapWalk struct {
	bytes   int
	seen    map[unsafe.Pointer]bool
	pending []lua.LValue
}

// count is not charged for: it comes at a moment that no script can foresee, and the allocations before it have paid.
func (vm *VM) count() int {
	defer func(steps int) { vm.steps = steps }(vm.steps)
	c := heapWalk{seen: map[unsafe.Pointer]bool{}}
	stacked := vm.stacked()
	c.add(vm.root.G.Global)
	for text := range vm.building {
		c.bytes += text.Cap()
	}
	for h := range vm.held {
		c.add(h.value)
	}
	for _, t := range vm.threads {
		c.bytes += threadSize + len(t.stack.array)*slotSize
		for _, value := range t.stack.array {
			c.add(value)
		}
	}
	for len(c.pending) > 0 {
		last := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		switch value := last.(type) {
		case *lua.LTable:
			if in := inside(value); len(in.keys) > 2*(len(in.dict)+len(in.strdict)) {
				vm.forgetKeys(value, stacked)
			}
			c.addTable(inside(value))
		case *lua.LFunction:
			c.bytes += functionSize + len(value.Upvalues)*upvalueSize
			for _, variable := range value.Upvalues {
				if variable != nil {
					c.add(variable.Value())
				}
			}
		}
	}
	return c.bytes
}

func (c *heapWalk) isNew(address unsafe.Pointer) bool {
	seen := c.seen[address]
	c.seen[address] = true
	return !seen
}

func (c *heapWalk) add(value lua.LValue) {
	const worthSharing = 64
	switch v := value.(type) {
	case lua.LNumber:
		c.bytes += numberSize
	case lua.LString:
		c.bytes += stringSize
		if len(v) < worthSharing || c.isNew(unsafe.Pointer(unsafe.StringData(string(v)))) {
			c.bytes += len(v)
		}
	case *lua.LTable:
		if c.isNew(unsafe.Pointer(v)) {
			c.pending = append(c.pending, v)
		}
	case *lua.LFunction:
		if c.isNew(unsafe.Pointer(v)) {
			c.pending = append(c.pending, v)
		}
	}
}

func (c *heapWalk) addTable(t *table) {
	c.bytes += tableSize + cap(t.array)*slotSize + len(t.keys)*keySize
	if t.keys != nil {
		c.bytes += mapsSize
	}
	c.add(t.Metatable)
	for _, list := range [][]lua.LValue{t.array, t.keys} {
		for _, value := range list {
			c.add(value)
		}
	}
	for key, value := range t.dict {
		c.add(key)
		c.add(value)
	}
	for key, value := range t.strdict {
		c.add(lua.LString(key)) // it may be another copy than the one among the keys
		c.add(value)
	}
}
