package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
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

func TestAKeyIsLoadedOnceAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Weak[string, [4]int]
		var loads atomic.Int32
		var callers sync.WaitGroup
		values, finish := make([]*[4]int, 3), make(chan struct{})
		for i := range values {
			callers.Go(func() {
				values[i], _ = p.Get("slow", func() (*[4]int, error) {
					loads.Add(1)
					<-finish
					return new([4]int), nil
				})
			})
		}
		synctest.Wait()
		if quick, _ := p.Get("quick", func() (*[4]int, error) { return new([4]int), nil }); quick == nil {
			t.Error("another key gave nothing")
		}
		close(finish)
		callers.Wait()
		if loads.Load() != 1 {
			t.Errorf("it was loaded %d times", loads.Load())
		}
		if values[0] != values[1] || values[1] != values[2] {
			t.Errorf("the callers got %p, %p and %p", values[0], values[1], values[2])
		}
	})
}
