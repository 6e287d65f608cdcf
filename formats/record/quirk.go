package record

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Quirk is a place where a record is spelled unusually without meaning anything else: padding that is not zero, a
// true that is not 1, a number in a longer form than it needs. Keeping them makes encoding give the same bytes.
// They are safe to drop, and harmless when an edit leaves them out of place.
type Quirk struct {
	Site  int // counts the places in the record that could have one
	Kind  QuirkKind
	Value uint32
}

// QuirkKind says what is unusual, and so what a Quirk's Value means.
type QuirkKind string

// The kinds of quirk.
const (
	QuirkPadding QuirkKind = "padding" // Value is the padding, low byte first
	QuirkTrue    QuirkKind = "true"    // Value is the number that stands for true
	QuirkWidth   QuirkKind = "width"   // Value is the bytes that a count or an id takes
)

// site passes a place that may have a quirk and, when writing, returns that quirk's value or 0.
func (c *coder) site(kind QuirkKind) uint32 {
	c.sites++
	if !c.writing || c.quirks == nil {
		return 0
	}
	i, found := slices.BinarySearchFunc(c.quirks, c.sites, func(q Quirk, site int) int { return cmp.Compare(q.Site, site) })
	if !found || c.quirks[i].Kind != kind {
		return 0
	}
	return c.quirks[i].Value
}

func (c *coder) noteQuirk(unusual bool, kind QuirkKind, value int) {
	if unusual && !c.writing {
		c.quirks = append(c.quirks, Quirk{c.sites, kind, uint32(value)})
	}
}

// align pads to a multiple of four bytes from the start of the record.
func (c *coder) align() {
	size := -c.offset() & 3
	padding := c.count(size, int(c.site(QuirkPadding))&(1<<(8*size)-1))
	c.noteQuirk(padding != 0, QuirkPadding, padding)
}

func (c *coder) boolean(size int, v *bool) {
	n := int(c.site(QuirkTrue)) & (1<<(8*size) - 1)
	if *v {
		n = max(n, 1)
	} else {
		n = 0
	}
	n = c.count(size, n)
	if !c.writing {
		*v = n != 0
		c.noteQuirk(n > 1, QuirkTrue, n)
	}
}

func (c *coder) bool8(values ...*bool) {
	for _, v := range values {
		c.boolean(1, v)
	}
}

func (c *coder) bool32(v *bool) { c.boolean(4, v) }

func compressedWidth(n int) int {
	switch {
	case n < 0x80:
		return 1
	case n < 0x4000:
		return 2
	}
	return 4
}

// compressed codes a count of one, two or four bytes, whose first byte says which.
func (c *coder) compressed(n int) int {
	wanted := int(c.site(QuirkWidth))
	if c.writing {
		switch max(wanted, compressedWidth(n)) {
		case 1:
			c.data = append(c.data, byte(n))
		case 2:
			c.data = append(c.data, 0x80|byte(n>>8), byte(n))
		default:
			c.data = append(c.data, 0xC0|byte(n>>24), byte(n>>16), byte(n), byte(n>>8))
		}
		return n
	}
	first, width := int(c.word(1)[0]), 1
	n = first
	if first >= 0x80 {
		n, width = first&0x3F<<8|int(c.word(1)[0]), 2
	}
	if first >= 0xC0 {
		n, width = n<<16|int(binary.LittleEndian.Uint16(c.word(2))), 4
	}
	c.noteQuirk(width != compressedWidth(n), QuirkWidth, width)
	return n
}

// packedID codes an id as its distance from the first of its type, in two bytes or four.
func (c *coder) packedID(id *space.ID, of Type) {
	base, long := of.info().first, c.site(QuirkWidth) == 4
	if c.writing {
		distance := int(*id - base)
		switch {
		case *id < base || distance >= 1<<30:
			c.fail(ErrCorrupt, "%v is not the id of a %v", *id, of)
		case long || distance >= 0x8000:
			c.count(2, 0x8000|distance>>16)
			c.count(2, distance&0xFFFF)
		default:
			c.count(2, distance)
		}
		return
	}
	distance := c.count(2, 0)
	if distance >= 0xC000 {
		c.fail(ErrCorrupt, "a packed id starts with 0x%04X", distance)
	} else if distance >= 0x8000 {
		distance = distance&0x3FFF<<16 | c.count(2, 0)
		c.noteQuirk(distance < 0x8000, QuirkWidth, 4)
	}
	*id = base + space.ID(distance)
}
