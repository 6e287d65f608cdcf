package sandbox

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every positive whole key in a table's array, however far apart they are. The functions here do as C
// Lua does: the array has the keys from 1 on while they are dense, and the hash part has the others. The key that
// follows the array is never in the hash part, so a list without gaps is all in the array.

func arrayIndex(key lua.LValue) (int, bool) {
	n, isNumber := key.(lua.LNumber)
	if !isNumber || !(n >= 1 && n <= math.MaxInt32) {
		return 0, false
	}
	return int(n), n == lua.LNumber(int(n))
}

func (vm *VM) newTable(arraySize int) *lua.LTable {
	vm.Allocate(tableSize)
	t := &lua.LTable{Metatable: lua.LNil}
	vm.growArray(t, arraySize)
	return t
}

func rawGet(t *lua.LTable, key lua.LValue) lua.LValue {
	if index, ok := arrayIndex(key); ok && index <= len(inside(t).array) {
		return inside(t).array[index-1]
	}
	return t.RawGetH(key)
}

func item(t *lua.LTable, index int) lua.LValue {
	if array := inside(t).array; index >= 1 && index <= len(array) {
		return array[index-1]
	}
	return t.RawGetH(lua.LNumber(index))
}

// length is #t. Of a list with gaps it may be any index before a nil, and is found by halving as in C Lua.
func length(t *lua.LTable) int {
	array := inside(t).array
	present, absent := 0, len(array)
	if absent == 0 || array[absent-1] != lua.LNil {
		return absent
	}
	for absent-present > 1 {
		if middle := (present + absent) / 2; array[middle-1] == lua.LNil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

func checkKey(l *lua.LState, key lua.LValue) {
	if key == lua.LNil {
		l.RaiseError("table index is nil")
	}
	if n, isNumber := key.(lua.LNumber); isNumber && math.IsNaN(float64(n)) {
		l.RaiseError("table index is NaN")
	}
}

func (vm *VM) rawSet(l *lua.LState, t *lua.LTable, key, value lua.LValue) {
	checkKey(l, key)
	in := inside(t)
	index, isIndex := arrayIndex(key)
	if isIndex && index == len(in.array)+1 && value != lua.LNil {
		vm.resizeArray(t)
	}
	if !isIndex || index > len(in.array) {
		vm.setInHash(t, key, value)
		return
	}
	if in.array[index-1] == lua.LNil {
		vm.Allocate(numberSize)
	}
	in.array[index-1] = value
}

// setItems stores values after the first few of the array.
func (vm *VM) setItems(t *lua.LTable, after int, values []lua.LValue) {
	vm.Allocate(len(values) * numberSize)
	vm.growArray(t, after+len(values))
	copy(inside(t).array[after:], values)
}

// resizeArray is called for the key that follows the array. It doubles the array, unless most of that is empty, as it
// is in a queue whose first items are gone.
func (vm *VM) resizeArray(t *lua.LTable) {
	array, used := inside(t).array, 0
	vm.Spend(len(array) / slotsPerStep)
	for _, value := range array {
		if value != lua.LNil {
			used++
		}
	}
	if used >= len(array)/2 {
		vm.growArray(t, 1<<bits.Len(uint(len(array))))
		return
	}
	gap := slices.Index(array, lua.LNil)
	for i := gap; i < len(array); i++ {
		if array[i] != lua.LNil {
			vm.setInHash(t, lua.LNumber(i+1), array[i])
		}
	}
	inside(t).array = slices.Clone(array[:gap])
}

// growArray gives the array at least a size, and moves in the keys of the hash part that it reaches.
func (vm *VM) growArray(t *lua.LTable, size int) {
	in := inside(t)
	if size <= len(in.array) {
		return
	}
	vm.Allocate((size - len(in.array)) * slotSize)
	in.array = append(make([]lua.LValue, 0, size), in.array...)
	if in.dict == nil {
		for len(in.array) < size {
			in.array = append(in.array, lua.LNil)
		}
		return
	}
	for {
		var key lua.LValue = lua.LNumber(len(in.array) + 1)
		value := t.RawGetH(key)
		if len(in.array) >= size && value == lua.LNil {
			return
		}
		vm.Spend(1)
		in.array = append(in.array, value)
		if position, known := in.k2i[key]; known {
			in.keys[position] = lua.LNil
			delete(in.k2i, key)
			delete(in.dict, key)
		}
	}
}

func (vm *VM) setInHash(t *lua.LTable, key, value lua.LValue) {
	const fewKeys = 64
	in := inside(t)
	if t.RawGetH(key) != lua.LNil {
		t.RawSetH(key, value)
		return
	}
	if value == lua.LNil {
		return
	}
	if in.keys == nil {
		vm.Allocate(mapsSize)
	}
	vm.Allocate(keySize + numberSize)
	if live := len(in.dict) + len(in.strdict); len(in.keys) > 2*live+fewKeys+len(vm.threads) {
		vm.forgetKeys(t, vm.stacked())
	}
	if isName := key.Type() == lua.LTString; isName && in.strdict == nil {
		in.strdict = map[string]lua.LValue{} // gopher-lua would make room for 32
	} else if !isName && in.dict == nil {
		in.dict = map[lua.LValue]lua.LValue{} // and here for as many as there are names
	}
	t.RawSetH(key, value)
}

// stacked returns the values on the threads' stacks.
func (vm *VM) stacked() map[lua.LValue]bool {
	values := map[lua.LValue]bool{}
	for _, t := range vm.threads {
		vm.steps += t.stack.top
		for _, value := range t.stack.array[:t.stack.top] {
			values[value] = true
		}
	}
	return values
}

// forgetKeys drops the keys that have been set to nil. gopher-lua keeps them for ever, which would in time stop a script
// that only remembers what is in sight. A key on a stack stays, since a loop may go on from it.
func (vm *VM) forgetKeys(t *lua.LTable, stacked map[lua.LValue]bool) {
	in := inside(t)
	vm.steps += len(in.keys)
	in.keys = slices.Clone(slices.DeleteFunc(in.keys, func(key lua.LValue) bool {
		return key == lua.LNil || t.RawGetH(key) == lua.LNil && !stacked[key]
	}))
	in.k2i = make(map[lua.LValue]int, len(in.keys))
	for i, key := range in.keys {
		in.k2i[key] = i
	}
	in.dict, in.strdict = maps.Collect(maps.All(in.dict)), maps.Collect(maps.All(in.strdict)) // maps never shrink
}

// following returns the entry after a key: first those of the array, then the others in the order of their making. At
// the end the key is nil.
func (vm *VM) following(l *lua.LState, t *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	vm.read(key)
	in, from := inside(t), 0
	index, isIndex := arrayIndex(key)
	switch position, inHash := in.k2i[key]; {
	case inHash:
		from = len(in.array) + position + 1
	case isIndex:
		from = min(index, len(in.array))
	case key != lua.LNil:
		l.RaiseError("invalid key to 'next'")
	}
	for i := from; i < len(in.array); i++ {
		if in.array[i] != lua.LNil {
			return lua.LNumber(i + 1), in.array[i]
		}
		if i%slotsPerStep == 0 {
			vm.Spend(1)
		}
	}
	for _, key := range in.keys[max(0, from-len(in.array)):] {
		vm.read(key)
		vm.Spend(1)
		if value := t.RawGetH(key); value != lua.LNil {
			return key, value
		}
	}
	return lua.LNil, lua.LNil
}
