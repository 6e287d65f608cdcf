package record

// Entry is one line of a table.
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

// Entries is a table in its stored order.
type Entries[K comparable, V any] []Entry[K, V]

// Get returns the first value under a key, or nil.
func (t Entries[K, V]) Get(key K) *V {
	for i := range t {
		if t[i].Key == key {
			return &t[i].Value
		}
	}
	return nil
}

// Table is a hash table as the game stores it.
type Table[K comparable, V any] struct {
	// Buckets is the number of buckets, or in tables that give it one byte, an index into the game's list of sizes.
	Buckets uint16
	Entries Entries[K, V]
}

// entries codes a table whose length has been coded already.
func entries[K comparable, V any](c *coder, t *Entries[K, V], n int, key func(*coder, *K), value func(*coder, *V)) {
	items(c, (*[]Entry[K, V])(t), n, func(c *coder, e *Entry[K, V]) {
		key(c, &e.Key)
		value(c, &e.Value)
	})
}

// dictionary codes a 32-bit count and entries with 32-bit keys.
func dictionary[K ~uint32 | ~int32, V any](c *coder, t *Entries[K, V], value func(*coder, *V)) {
	entries(c, t, c.count(4, len(*t)), word32, value)
}

// packedTable codes a 16-bit count, a 16-bit bucket count and the entries.
func packedTable[K comparable, V any](c *coder, t *Table[K, V], key func(*coder, *K), value func(*coder, *V)) {
	n := c.count(2, len(t.Entries))
	u16(c, &t.Buckets)
	entries(c, &t.Entries, n, key, value)
}

// hashTable codes a bucket byte, a compressed count and entries with 32-bit keys.
func hashTable[K ~uint32 | ~int32, V any](c *coder, t *Table[K, V], value func(*coder, *V)) {
	buckets := c.count(1, int(t.Buckets))
	if !c.writing {
		t.Buckets = uint16(buckets)
	}
	entries(c, &t.Entries, c.compressed(len(t.Entries)), word32, value)
}
