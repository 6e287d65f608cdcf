package cache

import "runtime"

// StartFrom makes the generation that is published in a folder the previous one, in a bake that began from nothing. That
// may be another cache, which is only read, and whose unchanged tables are then shared. The tables are not read whole
// to check them, so a damaged block is carried over, and fails its checksum when it is used.
func (w *Writer) StartFrom(dir string) {
	w.Previous = salvage(dir, func(*table) error { return nil })
	w.Previous.whole = w.Previous.whole && dir == w.dir
}

// CloseWhenUnused has the garbage collector close the cache, for one whose last user is not known.
func (c *Cache) CloseWhenUnused() {
	runtime.AddCleanup(c, func(tables []*table) { _ = unmap(tables) }, c.tables) // nothing was written
}
