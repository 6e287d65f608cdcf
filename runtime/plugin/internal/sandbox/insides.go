package sandbox

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// These mirror what gopher-lua v1.1.2 keeps private and the limits need to see. A test compares the layouts.

type table struct {
	Metatable lua.LValue
	array     []lua.LValue // every whole key from 1 to lua.MaxArrayIndex, however far apart
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue // all that were ever in the two maps
	k2i       map[lua.LValue]int
}

type frame struct {
	Idx                 int
	Fn                  *lua.LFunction
	Parent              *frame
	Pc, Base, LocalBase int
	ReturnBase, NArgs   int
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

const constantBit, operandC = 1 << 8, 0x1ff << 9

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & 0x3ffff }
