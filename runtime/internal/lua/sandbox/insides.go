package sandbox

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// These mirror what gopher-lua v1.1.2 keeps private and this package needs to see. A test compares the layouts.

type table struct {
	Metatable lua.LValue
	array     []lua.LValue // see table.go
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue // of the two maps in the order of their making, with those that have been removed
	k2i       map[lua.LValue]int
}

type frame struct {
	Idx                 int
	Fn                  *lua.LFunction
	Parent              *frame
	Pc, Base, LocalBase int
	ReturnBase, NArgs   int
	NRet, TailCall      int
}

type registry struct {
	array []lua.LValue
	top   int
}

func inside(t *lua.LTable) *table { return (*table)(unsafe.Pointer(t)) }

func insideState(l *lua.LState) (current **frame, stack *registry) {
	state := reflect.ValueOf(l).Elem()
	return (**frame)(state.FieldByName("currentFrame").Addr().UnsafePointer()), (*registry)(state.FieldByName("reg").UnsafePointer())
}

// instruction has the layout of gopher-lua's opcode.go.
type instruction uint32

const (
	constantBit = 1 << 8
	maxBx       = 1<<18 - 1
	maxJump     = maxBx / 2
)

func encode(op, a, bx int) uint32 { return uint32(op)<<26 | uint32(a)<<18 | uint32(bx) }

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & maxBx }

// arraySize is the operand of OP_NEWTABLE, a small floating-point number with three bits of fraction.
func (i instruction) arraySize() int {
	exponent, fraction := i.b()>>3, i.b()&7
	if exponent == 0 {
		return fraction
	}
	return (8 + fraction) << (exponent - 1)
}
