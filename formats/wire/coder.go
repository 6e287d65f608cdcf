package wire

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// coder walks a layout in either direction: each function reads into its argument or writes from it. The first error
// sticks, and from then on every read gives zero. Writing never changes the value.
type coder struct {
	data    []byte // the input, or the output so far
	at      int    // of the next byte to read
	writing bool
	err     *MessageError
	zeros   [8]byte
}

func (c *coder) offset() int {
	if c.writing {
		return len(c.data)
	}
	return c.at
}

func (c *coder) left() int { return len(c.data) - c.at }

func (c *coder) fail(format string, args ...any) {
	if c.err == nil {
		c.err = &MessageError{Offset: c.offset(), Reason: fmt.Sprintf(format, args...)}
		c.at = len(c.data)
	}
}

// take returns the next n bytes, or nil if there are too few.
func (c *coder) take(n int) []byte {
	if n < 0 || n > c.left() {
		c.fail("it ends in the middle of a field")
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

func (c *coder) pad(n int) {
	if c.writing {
		c.data = append(c.data, c.zeros[:n]...)
	} else {
		c.take(n)
	}
}

func (c *coder) align() { c.pad(-c.offset() & 3) }

// rest codes all the bytes that remain.
func (c *coder) rest(v *[]byte) {
	if c.writing {
		c.data = append(c.data, *v...)
	} else if c.left() > 0 {
		*v = slices.Clone(c.take(c.left()))
	}
}

// more reports whether a last field that may be left out is there.
func (c *coder) more(wanted bool) bool {
	if c.writing {
		return wanted
	}
	return c.left() > 0
}

// set stores what was read.
func set[T any](c *coder, v *T, value T) {
	if !c.writing {
		*v = value
	}
}

func u8[T ~uint8](c *coder, v *T) {
	if c.writing {
		c.data = append(c.data, uint8(*v))
	} else {
		*v = T(c.word(1)[0])
	}
}

func u16[T ~uint16](c *coder, v *T) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint16(c.data, uint16(*v))
	} else {
		*v = T(binary.LittleEndian.Uint16(c.word(2)))
	}
}

func u32[T ~uint32 | ~int32](c *coder, v *T) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint32(c.data, uint32(*v))
	} else {
		*v = T(binary.LittleEndian.Uint32(c.word(4)))
	}
}

func u64[T ~uint64 | ~int64](c *coder, v *T) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint64(c.data, uint64(*v))
	} else {
		*v = T(binary.LittleEndian.Uint64(c.word(8)))
	}
}

func f32(c *coder, v *float32) {
	bits := math.Float32bits(*v)
	u32(c, &bits)
	set(c, v, math.Float32frombits(bits))
}

func f64(c *coder, v *float64) {
	bits := math.Float64bits(*v)
	u64(c, &bits)
	set(c, v, math.Float64frombits(bits))
}

func bitIf(on bool, bit uint32) uint32 {
	if on {
		return bit
	}
	return 0
}

func bool32(c *coder, v *bool) {
	word := bitIf(*v, 1)
	u32(c, &word)
	set(c, v, word != 0)
}

func bool8(c *coder, v *bool) {
	word := uint8(bitIf(*v, 1))
	u8(c, &word)
	set(c, v, word != 0)
}

func bool16(c *coder, v *bool) {
	word := uint16(bitIf(*v, 1))
	u16(c, &word)
	set(c, v, word != 0)
}

// each codes several fields of one type.
func each[T any](c *coder, code func(*coder, *T), fields ...*T) {
	for _, field := range fields {
		code(c, field)
	}
}

// constant codes a word that only ever has one value, and is not checked.
func constant(c *coder, value uint32) { u32(c, &value) }

func vec3(c *coder, v *mgl32.Vec3) { each(c, f32, &v[0], &v[1], &v[2]) }

func position(c *coder, v *space.Position) {
	u32(c, &v.Cell)
	vec3(c, &v.Origin)
	f32(c, &v.Orientation.W)
	vec3(c, &v.Orientation.V)
}

// packed codes 15 bits in one 16-bit word, or 31 in two with the high half first.
func packed(c *coder, v *uint32) {
	const long = 0x8000
	if *v > math.MaxInt32 {
		c.fail("0x%08X is too large to pack", *v)
	}
	high, low := uint16(*v), uint16(*v)
	if *v >= long {
		high = uint16(*v>>16) | long
	}
	u16(c, &high)
	if high&long == 0 {
		set(c, v, uint32(high))
		return
	}
	u16(c, &low)
	set(c, v, uint32(high&^long)<<16|uint32(low))
}

// packedID codes an id without the prefix that its type implies. Zero stays zero.
func packedID(c *coder, v *space.ID, prefix space.ID) {
	number := uint32(*v)
	if *v >= prefix {
		number -= uint32(prefix)
	}
	packed(c, &number)
	if number != 0 {
		set(c, v, prefix+space.ID(number))
	}
}

func paletteID(c *coder, v *space.ID) { packedID(c, v, 0x04000000) }
func textureID(c *coder, v *space.ID) { packedID(c, v, 0x05000000) }
func iconID(c *coder, v *space.ID)    { packedID(c, v, 0x06000000) }
func modelID(c *coder, v *space.ID)   { packedID(c, v, 0x01000000) }
