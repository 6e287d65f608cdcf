// Package memtest lets tests hold code to a cap on memory.
package memtest

import (
	"runtime"
	"testing"
)

// Within runs a function, and fails the test if more than so many bytes were allocated meanwhile, whether or not they
// were freed again. It counts the whole process, so it does not suit parallel tests.
func Within(t testing.TB, limit int, run func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(limit) {
		t.Errorf("%d bytes were allocated, and the cap is %d", used, limit)
	}
}

// Live is how many bytes of the heap are still in use after a collection.
func Live() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
