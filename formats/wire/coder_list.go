package wire

import (
	"encoding/binary"
	"math"
)

// Table is a hash table as it travels: its entries in the sender's order.
type Table[K comparable, V any] struct {
	Buckets uint16 // the size of the sender's table, which only the retail client has a use for
	Entries []Entry[K, V]
}

// Entry is one entry of a [Table].
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

// Get returns the value of a key, and whether the table has it.
func (t Table[K, V]) Get(key K) (value V, ok bool) {
	for _, e := range t.Entries {
		if e.Key == key {
			return e.Value, true
		}
	}
	return value, false
}

// Set adds an entry, or replaces the value of the one with that key.
func (t *Table[K, V]) Set(key K, value V) {
	for i := range t.Entries {
		if t.Entries[i].Key == key {
			t.Entries[i].Value = value
			return
		}
	}
	t.Entries = append(t.Entries, Entry[K, V]{key, value})
}

// fit checks a length against the field that has to hold it.
func (c *coder) fit(n, limit int) int {
	if n > limit {
		c.fail("a length of %d is over the limit of %d", n, limit)
	}
	return n
}

// items codes count items. A slice grows only as its items are read, so a false count allocates nothing.
func items[T any](c *coder, v *[]T, count uint32, code func(*coder, *T)) {
	if c.writing {
		for i := range *v {
			code(c, &(*v)[i])
		}
		return
	}
	if int64(count) > int64(c.left()) {
		c.fail("it counts %d items with %d bytes left", count, c.left())
	}
	for i := uint32(0); i < count && c.err == nil; i++ {
		var zero T
		*v = append(*v, zero)
		code(c, &(*v)[i])
	}
}

// list codes a 32-bit count and that many items.
func list[T any](c *coder, v *[]T, code func(*coder, *T)) {
	count := uint32(len(*v))
	u32(c, &count)
	items(c, v, count, code)
}

func table[K ~uint32, V any](c *coder, t *Table[K, V], code func(*coder, *V)) {
	keyedTable(c, t, u32, code)
}

func keyedTable[K comparable, V any](c *coder, t *Table[K, V], key func(*coder, *K), code func(*coder, *V)) {
	count := uint16(c.fit(len(t.Entries), math.MaxUint16))
	each(c, u16, &count, &t.Buckets)
	items(c, &t.Entries, uint32(count), func(c *coder, e *Entry[K, V]) {
		key(c, &e.Key)
		code(c, &e.Value)
	})
}

// presence is a word of flags that says which fields follow. In writing, a field that has a value adds its flag.
type presence[F ~uint32] struct {
	c    *coder
	bits F
	at   int
}

func flagWord[F ~uint32](c *coder, flags *F) *presence[F] {
	at := c.offset()
	u32(c, flags)
	return &presence[F]{c, *flags, at}
}

func (p *presence[F]) has(flag F, hasValue bool) bool {
	if p.c.writing && hasValue {
		p.bits |= flag
		binary.LittleEndian.PutUint32(p.c.data[p.at:], uint32(p.bits))
	}
	return p.bits&flag != 0
}

func optional[F ~uint32, T comparable](p *presence[F], flag F, v *T, code func(*coder, *T)) {
	var zero T
	if p.has(flag, *v != zero) {
		code(p.c, v)
	}
}

// optionalFactor codes a speed or scale, which is 1 when absent.
func optionalFactor[F ~uint32](p *presence[F], flag F, v *float32) {
	if p.has(flag, *v != 0 && *v != 1) {
		f32(p.c, v)
	} else {
		set(p.c, v, 1)
	}
}

func optionalList[F ~uint32, T any](p *presence[F], flag F, v *[]T, code func(*coder, *T)) {
	if p.has(flag, len(*v) > 0) {
		list(p.c, v, code)
	}
}

func optionalTable[F, K ~uint32, V any](p *presence[F], flag F, t *Table[K, V], code func(*coder, *V)) {
	if p.has(flag, len(t.Entries) > 0) {
		table(p.c, t, code)
	}
}
