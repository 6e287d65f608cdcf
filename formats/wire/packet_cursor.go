package wire

import (
	"encoding/binary"
	"math"
)

// packetCursor reads or writes the parts of a packet without allocating. A failure sticks.
type packetCursor struct {
	data    []byte // what is left to read, or what has been written
	writing bool
	failed  bool
}

func (c *packetCursor) take(size int) []byte {
	if c.failed || size < 0 || size > len(c.data) {
		c.failed = true
		return nil
	}
	taken := c.data[:size:size]
	c.data = c.data[size:]
	return taken
}

// view writes all of *v, or points it at the next size bytes.
func (c *packetCursor) view(v *[]byte, size int) {
	if c.writing {
		c.data = append(c.data, *v...)
	} else {
		*v = c.take(size)
	}
}

func (c *packetCursor) fixed(v []byte) {
	if c.writing {
		c.data = append(c.data, v...)
	} else {
		copy(v, c.take(len(v)))
	}
}

func (c *packetCursor) u16(v *uint16) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint16(c.data, *v)
	} else if b := c.take(2); b != nil {
		*v = binary.LittleEndian.Uint16(b)
	}
}

func (c *packetCursor) u32(v *uint32) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint32(c.data, *v)
	} else if b := c.take(4); b != nil {
		*v = binary.LittleEndian.Uint32(b)
	}
}

func (c *packetCursor) u64(v *uint64) {
	if c.writing {
		c.data = binary.LittleEndian.AppendUint64(c.data, *v)
	} else if b := c.take(8); b != nil {
		*v = binary.LittleEndian.Uint64(b)
	}
}

func (c *packetCursor) f32(v *float32) {
	bits := math.Float32bits(*v)
	c.u32(&bits)
	if !c.writing {
		*v = math.Float32frombits(bits)
	}
}

func (c *packetCursor) f64(v *float64) {
	bits := math.Float64bits(*v)
	c.u64(&bits)
	if !c.writing {
		*v = math.Float64frombits(bits)
	}
}

func (c *packetCursor) sequences(list *[]uint32) {
	count := uint32(len(*list))
	c.u32(&count)
	for i := uint32(0); i < count && !c.failed; i++ {
		if !c.writing {
			*list = append(*list, 0)
		}
		c.u32(&(*list)[i])
	}
}

// text is a 16-bit length and that many bytes, padded together to a multiple of four.
func (c *packetCursor) text(v *string) {
	size, raw := uint16(len(*v)), []byte(*v)
	c.failed = c.failed || len(raw) > math.MaxUint16
	c.u16(&size)
	c.view(&raw, int(size))
	var padding [3]byte
	c.fixed(padding[:-(2+int(size))&3])
	if !c.writing {
		*v = string(raw)
	}
}
