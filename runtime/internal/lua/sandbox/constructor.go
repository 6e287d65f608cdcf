package sandbox

import (
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	itemsPerFlush = 50 // Lua stores the items of a constructor in groups of this size, and a field with a key at once
	fieldsPerCall = 16 // each takes up to two registers
)

// constructor leaves two kinds to the compiler: those with only keys, and short lists. In the others gopher-lua adds,
// overwrites and loses items, so they become a chain of calls, f(fields)(fields)(fields), whose last returns the table.
func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	var shape tableShape
	for _, field := range e.Fields {
		field.Key, field.Value = r.expression(field.Key), r.expression(field.Value)
		shape.keyed = append(shape.keyed, field.Key != nil)
		if field.Key == nil {
			shape.items++
		}
	}
	if shape.items == 0 || shape.items == len(e.Fields) && shape.items < itemsPerFlush {
		return e
	}
	if last := e.Fields[len(e.Fields)-1]; last.Key == nil && hasManyValues(last.Value) {
		shape.open = true
		shape.items--
	}

	chain := r.load(e.Line(), intrinsic(shape.start))
	for fields := range slices.Chunk(e.Fields, fieldsPerCall) {
		var values []ast.Expr
		for _, field := range fields {
			if field.Key != nil {
				values = append(values, field.Key)
			}
			values = append(values, field.Value)
		}
		chain = call(e.Line(), chain, values...)
	}
	return chain
}

func hasManyValues(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// tableShape is what is known of a constructor before it runs.
type tableShape struct {
	keyed []bool // for each field
	items int    // without a key, and not counting an open one
	open  bool   // the last field is a call or ..., and gives all its values
}

// tableBuilder is a constructor under way.
type tableBuilder struct {
	tableShape
	vm     *VM
	table  *lua.LTable
	stored int // items
}

func (s tableShape) start(vm *VM, l *lua.LState) int {
	b := &tableBuilder{tableShape: s, vm: vm, table: vm.newTable(constructorSize(s.items))}
	return b.add(l)
}

// constructorSize rounds up to four significant bits, as Lua does. It decides the length of a list with nils in it.
func constructorSize(items int) int {
	unit := 1 << max(bits.Len(uint(items))-4, 0)
	return (items + unit - 1) / unit * unit
}

// add takes the fields of one call, and returns the function for the next one or the table.
func (b *tableBuilder) add(l *lua.LState) int {
	fields := b.keyed[:min(len(b.keyed), fieldsPerCall)]
	b.keyed = b.keyed[len(fields):]
	done := len(b.keyed) == 0
	if done && b.open {
		fields = fields[:len(fields)-1]
	}
	next := 1
	for _, keyed := range fields {
		if keyed {
			b.setField(l, l.Get(next), l.Get(next+1))
			next += 2
		} else {
			b.addItems(l.Get(next))
			next++
		}
	}
	if !done {
		return Return(l, b.vm.Function(b.add, b.table))
	}
	if b.open {
		b.addItems(arguments(l, next)...)
	}
	return Return(l, b.table)
}

func (b *tableBuilder) setField(l *lua.LState, key, value lua.LValue) {
	flushed := b.stored - b.stored%itemsPerFlush
	if index, ok := arrayIndex(key); ok && index > flushed && index <= b.stored {
		return // Lua stores that item later, so it wins
	}
	b.vm.rawSet(l, b.table, key, value)
}

func (b *tableBuilder) addItems(values ...lua.LValue) {
	b.vm.setItems(b.table, b.stored, values)
	b.stored += len(values)
}
