package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) tableFunctions() functions {
	return functions{
		"insert": vm.insert, "remove": vm.remove, "concat": vm.concat, "sort": vm.sort,
		"maxn": vm.maxn, "foreach": vm.foreach, "foreachi": vm.foreachi,
		"getn": func(l *lua.LState) int { return Return(l, lua.LNumber(length(l.CheckTable(1)))) },
	}
}

func (vm *VM) insert(l *lua.LState) int {
	t := l.CheckTable(1)
	end := length(t) + 1
	at := end
	switch l.GetTop() {
	case 2:
	case 3:
		at = checkInt(l, 2)
	default:
		l.RaiseError("wrong number of arguments to 'insert'")
	}
	for i := end; i > at; i-- {
		if array := inside(t).array; at >= 1 && i <= len(array) {
			vm.Spend((i - at) / slotsPerStep)
			vm.Allocate(numberSize)
			copy(array[at:i], array[at-1:])
			break
		}
		vm.Spend(2)
		vm.rawSet(l, t, lua.LNumber(i), item(t, i-1))
	}
	vm.rawSet(l, t, lua.LNumber(at), l.Get(-1))
	return 0
}

func (vm *VM) remove(l *lua.LState) int {
	t := l.CheckTable(1)
	list := inside(t).array[:length(t)]
	at := optInt(l, 2, len(list))
	if at < 1 || at > len(list) {
		return 0
	}
	vm.Spend((len(list) - at) / slotsPerStep)
	removed := list[at-1]
	copy(list[at-1:], list[at:])
	list[len(list)-1] = lua.LNil
	return Return(l, removed)
}

func (vm *VM) concat(l *lua.LState) int {
	t, separator := l.CheckTable(1), OptString(l, 2, "")
	var text strings.Builder
	for i, last := optInt(l, 3, 1), optInt(l, 4, length(t)); i <= last; i++ {
		value := item(t, i)
		if !lua.LVCanConvToString(value) {
			l.RaiseError("invalid value (%v) at index %d in table for 'concat'", value.Type(), i)
		}
		vm.write(&text, vm.text(value))
		if i < last {
			vm.write(&text, separator)
		}
	}
	return Return(l, vm.String(text.String()))
}

func (vm *VM) maxn(l *lua.LState) int {
	t, largest := l.CheckTable(1), lua.LNumber(0)
	for key, _ := vm.following(l, t, lua.LNil); key != lua.LNil; key, _ = vm.following(l, t, key) {
		vm.Spend(1)
		if n, isNumber := key.(lua.LNumber); isNumber && n > largest {
			largest = n
		}
	}
	return Return(l, largest)
}

func (vm *VM) foreach(l *lua.LState) int {
	t, f := l.CheckTable(1), l.CheckFunction(2)
	l.SetTop(3)
	for key, value := vm.following(l, t, lua.LNil); key != lua.LNil; key, value = vm.following(l, t, key) {
		l.Replace(3, key) // a key on a stack is not forgotten
		if result := callOne(l, f, key, value); result != lua.LNil {
			return Return(l, result)
		}
	}
	return 0
}

func (vm *VM) foreachi(l *lua.LState) int {
	t, f := l.CheckTable(1), l.CheckFunction(2)
	for i := range length(t) {
		if result := callOne(l, f, lua.LNumber(i+1), item(t, i+1)); result != lua.LNil {
			return Return(l, result)
		}
	}
	return 0
}

// sorter is a quicksort around the median of three. It makes the same comparisons as C Lua's, so that items that rank
// alike end up in the same order.
type sorter struct {
	vm     *VM
	l      *lua.LState
	table  *lua.LTable
	before *lua.LFunction // nil for <
}

func (vm *VM) sort(l *lua.LState) int {
	s := sorter{vm, l, l.CheckTable(1), l.OptFunction(2, nil)}
	s.sort(1, length(s.table))
	return 0
}

func (s sorter) less(a, b lua.LValue) bool {
	s.vm.Spend(2)
	if s.before != nil {
		return lua.LVAsBool(callOne(s.l, s.before, a, b))
	}
	s.vm.compare(a, b)
	return s.l.LessThan(a, b)
}

func (s sorter) swap(i, j int) {
	a, b := item(s.table, i), item(s.table, j)
	s.vm.rawSet(s.l, s.table, lua.LNumber(i), b)
	s.vm.rawSet(s.l, s.table, lua.LNumber(j), a)
}

// order swaps two items if the second belongs first, and reports whether it did.
func (s sorter) order(i, j int) bool {
	wrong := s.less(item(s.table, j), item(s.table, i))
	if wrong {
		s.swap(i, j)
	}
	return wrong
}

func (s sorter) sort(low, high int) {
	for low < high {
		s.order(low, high)
		if high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if !s.order(low, middle) {
			s.order(middle, high)
		}
		if high-low == 2 {
			return
		}
		// Recursion into the smaller side keeps the stack shallow.
		if split := s.partition(low, middle, high); split-low < high-split {
			s.sort(low, split-1)
			low = split + 1
		} else {
			s.sort(split+1, high)
			high = split - 1
		}
	}
}

// partition returns where the middle item ends up.
func (s sorter) partition(low, middle, high int) int {
	pivot := item(s.table, middle)
	s.swap(middle, high-1)
	for up, down := low+1, high-2; ; up, down = up+1, down-1 {
		for ; s.less(item(s.table, up), pivot); up++ {
			s.checkWithin(up <= high)
		}
		for ; s.less(pivot, item(s.table, down)); down-- {
			s.checkWithin(down >= low)
		}
		if down < up {
			s.swap(high-1, up)
			return up
		}
		s.swap(up, down)
	}
}

func (s sorter) checkWithin(within bool) {
	if !within {
		s.l.RaiseError("invalid order function for sorting")
	}
}
