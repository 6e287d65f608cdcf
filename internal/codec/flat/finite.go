package flat

import (
	"encoding/binary"
	"math"
)

// A number whose exponent has all its bits set is NaN or infinite.
const exponent32, exponent64 = 0xFF << 23, 0x7FF << 52

// MakeFinite goes over what Encode returned, turns NaN into 0 and each infinity into the largest number of its sign,
// and reports whether there were any.
func (l *Layout) MakeFinite(encoded []byte) bool {
	m := sanitizer{rest: encoded, size: len(encoded)}
	for _, steps := range l.fields {
		m.walk(steps)
	}
	return m.changed
}

type sanitizer struct {
	rest    []byte
	size    int
	changed bool
}

func (m *sanitizer) walk(steps []step) {
	for i := range steps {
		s, count := &steps[i], uintptr(1)
		if s.list != nil {
			count, m.rest = uintptr(binary.LittleEndian.Uint32(m.rest)), m.rest[4:]
			if count == 0 {
				continue
			}
			m.rest = m.rest[(len(m.rest)-m.size)&(s.align-1):]
		}
		if s.item != nil {
			for range count {
				m.walk(s.item)
			}
			continue
		}
		for at := uintptr(0); at < count*s.size && s.floats != nil; at += s.size {
			m.sanitize(m.rest[at:], s.floats)
		}
		m.rest = m.rest[count*s.size:]
	}
}

func (m *sanitizer) sanitize(item []byte, floats []float) {
	for _, f := range floats {
		b := item[f.offset:]
		if f.size == 4 {
			if bits := binary.LittleEndian.Uint32(b); bits&exponent32 == exponent32 {
				v := nearestFinite(float64(math.Float32frombits(bits)), math.MaxFloat32)
				binary.LittleEndian.PutUint32(b, math.Float32bits(float32(v)))
				m.changed = true
			}
		} else if bits := binary.LittleEndian.Uint64(b); bits&exponent64 == exponent64 {
			binary.LittleEndian.PutUint64(b, math.Float64bits(nearestFinite(math.Float64frombits(bits), math.MaxFloat64)))
			m.changed = true
		}
	}
}

// checkFloats takes a step's run of bytes, or all the items of its list.
func (d *decoder) checkFloats(items []byte, s *step) {
	size := int(s.size)
	for _, f := range s.floats {
		if f.size == 8 {
			for at := int(f.offset); at < len(items); at += size {
				d.notFinite = d.notFinite || binary.LittleEndian.Uint64(items[at:])&exponent64 == exponent64
			}
			continue
		}
		for at := int(f.offset); at < len(items); at += size {
			if binary.LittleEndian.Uint32(items[at:at+4])&exponent32 == exponent32 {
				d.notFinite = true
			}
		}
	}
}

func nearestFinite(v, largest float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return math.Copysign(largest, v)
}
