package memtest

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// failures is a test that keeps its errors.
type failures struct {
	testing.TB
	messages []string
}

func (f *failures) Errorf(format string, args ...any) {
	f.messages = append(f.messages, fmt.Sprintf(format, args...))
}

var kept []byte

func TestOneAllocationIsFoundAndPlaced(t *testing.T) {
	f := &failures{TB: t}
	NoAllocations(f, func() { kept = make([]byte, 40) })
	if len(f.messages) != 1 || !strings.Contains(f.messages[0], "allocations_test.go:") {
		t.Errorf("got %q", f.messages)
	}
}

func TestTheFirstRunMayAllocate(t *testing.T) {
	kept = nil
	NoAllocations(t, func() { kept = append(kept[:0], "warm"...) })
}

func TestAllocationsOfOtherCodeDoNotCount(t *testing.T) {
	if site, ours := allocationSite(stack{reflect.ValueOf(strings.Repeat).Pointer() + 1}); ours {
		t.Errorf("the standard library is taken for %s", site)
	}
}
