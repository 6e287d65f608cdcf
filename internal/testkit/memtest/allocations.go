package memtest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

const module = "github.com/derethkit/derethkit/"

type stack = [32]uintptr

// NoAllocations runs a function twice, and fails the test if the project's code allocates during the second run, on any
// goroutine. The failure says where. It does not suit parallel tests.
//
// testing.AllocsPerRun would also count what the garbage collector and Badger allocate in the background, which fails
// a single run now and then.
func NoAllocations(t testing.TB, run func()) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	rate := runtime.MemProfileRate
	defer func() { runtime.MemProfileRate = rate }()

	runtime.MemProfileRate = 0
	before := profile()
	run() // after the collection, which empties every sync.Pool
	runtime.MemProfileRate = 1
	run()
	runtime.MemProfileRate = 0

	for calls, count := range profile() {
		if count == before[calls] {
			continue
		}
		if site, ours := allocationSite(calls); ours {
			t.Errorf("%s allocated %d times", site, count-before[calls])
		}
	}
}

// profile counts the sampled allocations so far, by their call stacks.
func profile() map[stack]int64 {
	runtime.GC() // the profile is only brought up to date by a collection
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, n)
		n, complete = runtime.MemProfile(records, true)
	}
	counts := map[stack]int64{}
	for _, r := range records[:n] {
		counts[r.Stack0] += r.AllocObjects
	}
	return counts
}

// allocationSite is the innermost of the project's own lines in a call stack, if it has any.
func allocationSite(calls stack) (site string, ours bool) {
	record := runtime.MemProfileRecord{Stack0: calls}
	frames := runtime.CallersFrames(record.Stack())
	for {
		frame, more := frames.Next()
		switch {
		case frame.Function == "runtime.buildTypeAssertCache", frame.Function == "runtime.buildInterfaceSwitchCache":
			return "", false // the runtime fills these once, at a random call
		case strings.HasSuffix(frame.Function, "memtest.profile"):
			return "", false // the first allocation after a change of rate is always sampled
		case strings.HasPrefix(frame.Function, module):
			return fmt.Sprintf("%s:%d", frame.File, frame.Line), true
		case !more:
			return "", false
		}
	}
}
