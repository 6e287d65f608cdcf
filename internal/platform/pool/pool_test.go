package pool

import (
	"runtime"
	"testing"
	"time"
)

func TestPoolKeepsOnlyWhatIsInUse(t *testing.T) {
	var p Weak[int, [64]byte]
	get := func(key int) *[64]byte {
		value, _ := p.Get(key, func() (*[64]byte, error) { return new([64]byte), nil })
		return value
	}
	size := func() int {
		p.mu.Lock()
		defer p.mu.Unlock()
		return len(p.live)
	}
	kept := get(0)
	for key := range 1000 {
		get(key)
	}
	for tries := 0; size() > 1 && tries < 1000; tries++ {
		runtime.GC()
		time.Sleep(time.Millisecond) // cleanups run on a goroutine of their own
	}
	if size() != 1 || get(0) != kept {
		t.Errorf("%d values are kept, or the one in use was loaded again", size())
	}
}
