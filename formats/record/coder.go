package record

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// MaxDepth is how deeply trees within a record may nest. Retail's deepest BSP has 63 levels.
const MaxDepth = 1024

// A compressed record of a few kilobytes can hold millions of items, each larger in memory than in the file.
const (
	maxItems       = 1 << 17  // of one list
	maxDecodedSize = 64 << 20 // bytes of one record's lists, trees and texts; pixels and samples do not count
)

// coder walks a layout in either direction: each method reads into its argument or writes from it. The first error
// sticks, and from then on every read gives zero. Writing never changes the value.
type coder struct {
	data     []byte // the input, or the output so far
	at       int    // of the next byte to read
	writing  bool
	err      *Error
	depth    int
	spent    uint64 // of maxDecodedSize
	sites    int    // the places passed so far that may have a quirk
	quirks   []Quirk
	property map[uint32]PropertyType
	zeros    [8]byte
}

func (c *coder) offset() int {
	if c.writing {
		return len(c.data)
	}
	return c.at
}

func (c *coder) left() int { return len(c.data) - c.at }

func (c *coder) fail(kind error, format string, args ...any) {
	if c.err == nil {
		c.err = &Error{Offset: c.offset(), Err: kind, Reason: fmt.Sprintf(format, args...)}
		c.at = len(c.data)
	}
}

// spend counts n items of a size against the limit on memory, before they are read.
func (c *coder) spend(n int, size uintptr) {
	c.spent += uint64(n) * uint64(size)
	if c.spent > maxDecodedSize && !c.writing {
		c.fail(ErrUnsupported, "it would take more than the limit of %d MiB once decoded", maxDecodedSize>>20)
	}
}

func (c *coder) limitItems(n int) {
	if n > maxItems {
		c.fail(ErrUnsupported, "it has a list of %d items, and the limit is %d", n, maxItems)
	}
}

// take returns the next n bytes, or nil if there are too few.
func (c *coder) take(n int) []byte {
	if n < 0 || n > c.left() {
		c.fail(ErrCorrupt, "it ends after %d bytes, in the middle of a field", len(c.data))
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// word is take for a number.
func (c *coder) word(size int) []byte {
	if b := c.take(size); b != nil {
		return b
	}
	return c.zeros[:]
}

func u8[T ~uint8 | ~int8](c *coder, v *T) {
	if c.writing {
		c.data = append(c.data, uint8(*v))
	} else {
		*v = T(c.word(1)[0])
	}
}

func u16[T ~uint16 | ~int16](c *coder, v *T) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint16(c.data, uint16(*v))
	} else {
		*v = T(binary.LittleEndian.Uint16(c.word(2)))
	}
}

// u16s codes a fixed number of words, several times faster than one by one.
func u16s[T ~uint16](c *coder, values []T) {
	if c.writing || c.left() < 2*len(values) {
		for i := range values {
			u16(c, &values[i])
		}
		return
	}
	data := c.take(2 * len(values))
	for i := range values {
		values[i] = T(binary.LittleEndian.Uint16(data[2*i:]))
	}
}

func u32[T ~uint32 | ~int32](c *coder, values ...*T) {
	for _, v := range values {
		word32(c, v)
	}
}

func word32[T ~uint32 | ~int32](c *coder, v *T) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint32(c.data, uint32(*v))
	} else {
		*v = T(binary.LittleEndian.Uint32(c.word(4)))
	}
}

func u64(c *coder, v *uint64) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint64(c.data, *v)
	} else {
		*v = binary.LittleEndian.Uint64(c.word(8))
	}
}

func (c *coder) f32(values ...*float32) {
	for _, v := range values {
		if c.writing {
			c.data = binary.LittleEndian.AppendUint32(c.data, math.Float32bits(*v))
		} else {
			*v = math.Float32frombits(binary.LittleEndian.Uint32(c.word(4)))
		}
	}
}

func (c *coder) f64(values ...*float64) {
	for _, v := range values {
		if c.writing {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
		} else {
			*v = math.Float64frombits(binary.LittleEndian.Uint64(c.word(8)))
		}
	}
}

func (c *coder) vec2(v *mgl32.Vec2) { c.f32(&v[0], &v[1]) }
func (c *coder) vec3(v *mgl32.Vec3) { c.f32(&v[0], &v[1], &v[2]) }

func (c *coder) frame(f *space.Frame) {
	c.vec3(&f.Origin)
	c.f32(&f.Orientation.W)
	c.vec3(&f.Orientation.V)
}

func (c *coder) position(p *space.Position) {
	u32(c, &p.Cell)
	c.frame(&p.Frame)
}

// fill codes an array of a fixed length.
func (c *coder) fill(b []byte) {
	if c.writing {
		c.data = append(c.data, b...)
	} else {
		copy(b, c.take(len(b)))
	}
}

func (c *coder) bytes(b *[]byte, n int) {
	if c.writing {
		c.expectLength(len(*b), n)
		c.data = append(c.data, *b...)
	} else if n != 0 {
		*b = slices.Clone(c.take(n))
	}
}

// rest codes whatever remains of the record.
func (c *coder) rest(b *[]byte) {
	if c.writing {
		c.bytes(b, len(*b))
	} else {
		c.bytes(b, c.left())
	}
}

// count codes a length that is stored in 1, 2 or 4 bytes. It takes the length to write, and returns the length.
func (c *coder) count(size, n int) int {
	var b [8]byte
	if c.writing {
		if n < 0 || uint64(n)>>(8*size) != 0 {
			c.fail(ErrCorrupt, "a count of %d does not fit its %d bits", n, 8*size)
		}
		binary.LittleEndian.PutUint64(b[:], uint64(n))
	}
	c.fill(b[:size])
	return int(binary.LittleEndian.Uint64(b[:]))
}

// repeat codes a second copy of a word, which must agree with the first.
func repeat[T ~uint32](c *coder, first T, what string) {
	second := first
	word32(c, &second)
	if second != first {
		c.fail(ErrCorrupt, "its %s is stored twice, as 0x%X and as 0x%X", what, uint32(first), uint32(second))
	}
}

func (c *coder) expectLength(have, want int) {
	if have != want {
		c.fail(ErrCorrupt, "a list has %d items, where the rest of the record calls for %d", have, want)
	}
}

// nested runs one level of a recursive layout.
func (c *coder) nested(level func()) {
	c.depth++
	if c.depth > MaxDepth {
		c.fail(ErrUnsupported, "it nests more than %d levels deep", MaxDepth)
	}
	if c.err == nil {
		level()
	}
	c.depth--
}

// trustedBytes is the most that is allocated on the word of a count alone. Longer lists grow as they are read.
const trustedBytes = 32 << 10

// items codes a list whose length has been coded already.
func items[T any](c *coder, s *[]T, n int, item func(*coder, *T)) {
	if c.writing {
		c.expectLength(len(*s), n)
		for i := 0; i < len(*s) && c.err == nil; i++ {
			item(c, &(*s)[i])
		}
		return
	}
	if n < 0 || n > c.left() {
		c.fail(ErrCorrupt, "it counts %d items with %d bytes left", n, c.left())
	}
	var zero T
	c.limitItems(n)
	c.spend(n, unsafe.Sizeof(zero))
	if n == 0 || c.err != nil {
		return
	}
	*s = make([]T, 0, min(n, trustedBytes/int(unsafe.Sizeof(zero))+1))
	for i := 0; i < n && c.err == nil; i++ {
		*s = append(*s, zero)
		item(c, &(*s)[i])
	}
}

// shorts is items for 16-bit numbers, of which retail's cells hold 57 million.
func (c *coder) shorts(s *[]uint16, n int) {
	if c.writing || n == 0 {
		items(c, s, n, u16)
		return
	}
	c.spend(n, 2)
	b := c.take(2 * n)
	numbers := make([]uint16, len(b)/2)
	for i := range numbers {
		numbers[i] = binary.LittleEndian.Uint16(b[2*i:])
	}
	*s = numbers
}

// list codes a 32-bit count and then the items.
func list[T any](c *coder, s *[]T, item func(*coder, *T)) { items(c, s, c.count(4, len(*s)), item) }

// shortList codes a compressed count and then the items.
func shortList[T any](c *coder, s *[]T, item func(*coder, *T)) {
	items(c, s, c.compressed(len(*s)), item)
}

// layout is a pointer to a T that describes how a T is stored.
type layout[T any] interface {
	*T
	code(*coder)
}

// each adapts a type's own layout for use as a list's item.
func each[T any, P layout[T]](c *coder, v *T) { P(v).code(c) }

// part codes a field that must be there, given what came before it. The name is for the error.
func part[T any](c *coder, field **T, name string, item func(*coder, *T)) {
	if !c.writing {
		*field = new(T)
		c.spend(1, unsafe.Sizeof(**field))
	}
	if *field == nil {
		c.fail(ErrCorrupt, "its type or flags call for %s, which is missing", name)
		return
	}
	item(c, *field)
}
