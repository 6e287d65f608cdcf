// Package flat stores plain Go values as flat little-endian bytes, laid out by their type.
//
// Fields follow one another in order. A string or a slice is a 32-bit count and then its items. A slice whose items
// hold no pointer and no padding starts on a multiple of their alignment and is decoded in place, without a copy.
// Bytes are copied as they lie in memory, so the package refuses to work on a big-endian machine.
package flat

import (
	"encoding/binary"
	"errors"
	"reflect"
	"unsafe"
)

// ErrShort means that the bytes end before the value does.
var ErrShort = errors.New("the value is cut short")

// ErrNotFinite means that a number is NaN or infinite.
var ErrNotFinite = errors.New("a number is not finite")

// Layout is the compiled form of one type. It is safe for concurrent use.
type Layout struct {
	of     reflect.Type
	fields [][]step // by top-level field
}

// step copies a run of bytes, or codes the string or slice at an offset.
type step struct {
	offset, size uintptr
	list         reflect.Type // nil for a run of bytes
	item         []step       // nil if the items are copied whole
	align        int
	floats       []float // within the run, or within each item that is copied whole
}

// float is where a floating-point number lies.
type float struct{ offset, size uintptr }

// For compiles the layout of a struct of numbers, strings, arrays, slices and other such structs.
func For(t reflect.Type) *Layout {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		panic("flat: big-endian machines are not supported")
	}
	l := &Layout{of: t}
	for field := range t.Fields() {
		l.fields = append(l.fields, compile(nil, field.Type, field.Offset))
	}
	return l
}

func compile(steps []step, t reflect.Type, offset uintptr) []step {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			steps = compile(steps, field.Type, offset+field.Offset)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			steps = compile(steps, t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.String:
		steps = append(steps, step{offset: offset, size: 1, list: t, align: 1})
	case reflect.Slice:
		s := step{offset: offset, size: t.Elem().Size(), list: t, item: compile(nil, t.Elem(), 0), align: 1}
		if len(s.item) == 1 && s.item[0].list == nil && s.item[0].size == s.size {
			s.item, s.align, s.floats = nil, alignment(s.size), s.item[0].floats
		}
		steps = append(steps, s)
	case reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float32, reflect.Float64:
		if last := len(steps) - 1; last >= 0 && steps[last].list == nil && steps[last].offset+steps[last].size == offset {
			steps[last].size += t.Size()
		} else {
			steps = append(steps, step{offset: offset, size: t.Size()})
		}
		run := &steps[len(steps)-1]
		if t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64 {
			run.floats = append(run.floats, float{offset - run.offset, t.Size()})
		}
	default:
		panic("flat: cannot store a " + t.String())
	}
	return steps
}

// alignment is the largest of 1, 2, 4 and 8 that divides an item's size, which suits the item on every CPU.
func alignment(size uintptr) int { return int(min(size&-size, 8)) }

func (l *Layout) base(pointer any) unsafe.Pointer {
	v := reflect.ValueOf(pointer)
	if v.Type().Elem() != l.of {
		panic("flat: the layout of " + l.of.String() + " was given a " + v.Type().String())
	}
	return v.UnsafePointer()
}

// Encode returns the bytes of the value that pointer points to, reusing the buffer.
func (l *Layout) Encode(buffer []byte, pointer any) []byte {
	out, base := buffer[:0], l.base(pointer)
	for _, steps := range l.fields {
		out = encode(out, steps, base)
	}
	return out
}

func encode(out []byte, steps []step, base unsafe.Pointer) []byte {
	for i := range steps {
		s := &steps[i]
		at := unsafe.Add(base, s.offset)
		if s.list == nil {
			out = append(out, unsafe.Slice((*byte)(at), s.size)...)
			continue
		}
		header := *(*string)(at) // a slice starts as a string does: a pointer, then a length
		first := unsafe.Pointer(unsafe.StringData(header))
		out = binary.LittleEndian.AppendUint32(out, uint32(len(header)))
		switch {
		case header == "":
		case s.item == nil:
			out = append(out, make([]byte, -len(out)&(s.align-1))...)
			out = append(out, unsafe.Slice((*byte)(first), uintptr(len(header))*s.size)...)
		default:
			for n := range uintptr(len(header)) {
				out = encode(out, s.item, unsafe.Add(first, n*s.size))
			}
		}
	}
	return out
}

// Decode fills a zero value, which then shares memory with data. The data may stop after any top-level field, which
// leaves the later ones zero: that is how a struct gains fields without outdating what is stored. Every number must be
// finite.
func (l *Layout) Decode(data []byte, pointer any) error {
	if uintptr(unsafe.Pointer(unsafe.SliceData(data)))%8 != 0 {
		data = append(make([]byte, 0, max(len(data), 16)), data...)
	}
	d, base := decoder{data: data}, l.base(pointer)
	for _, steps := range l.fields {
		if d.at == len(data) && d.at > 0 {
			break
		}
		if !d.decode(steps, base) {
			return ErrShort
		}
	}
	if d.notFinite {
		return ErrNotFinite
	}
	return nil
}

type decoder struct {
	data []byte
	at   int

	notFinite bool
}

func (d *decoder) take(n uint64) ([]byte, bool) {
	if d.at > len(d.data) || n > uint64(len(d.data)-d.at) {
		return nil, false
	}
	d.at += int(n)
	return d.data[d.at-int(n) : d.at], true
}

func (d *decoder) decode(steps []step, base unsafe.Pointer) bool {
	for i := range steps {
		s := &steps[i]
		at := unsafe.Add(base, s.offset)
		if s.list != nil {
			if !d.decodeList(s, at) {
				return false
			}
			continue
		}
		b, ok := d.take(uint64(s.size))
		if !ok {
			return false
		}
		d.checkFloats(b, s)
		copy(unsafe.Slice((*byte)(at), s.size), b)
	}
	return true
}

func (d *decoder) decodeList(s *step, at unsafe.Pointer) bool {
	word, ok := d.take(4)
	if !ok {
		return false
	}
	count := uint64(binary.LittleEndian.Uint32(word))
	if count == 0 {
		return true
	}
	if s.item == nil {
		d.at += -d.at & (s.align - 1)
		b, ok := d.take(count * uint64(s.size))
		d.checkFloats(b, s)
		if ok && s.list.Kind() == reflect.String {
			*(*string)(at) = string(b)
		} else if ok {
			*(*[]byte)(at) = b[:count:count] // the same header serves for any type of item
		}
		return ok
	}
	if count*leastSize(s.item) > uint64(len(d.data)-d.at) {
		return false
	}
	list := reflect.MakeSlice(s.list, int(count), int(count))
	reflect.NewAt(s.list, at).Elem().Set(list)
	for n := range uintptr(count) {
		if !d.decode(s.item, unsafe.Add(list.UnsafePointer(), n*s.size)) {
			return false
		}
	}
	return true
}

func leastSize(steps []step) (size uint64) {
	for _, s := range steps {
		if s.list == nil {
			size += uint64(s.size)
		} else {
			size += 4
		}
	}
	return size
}
