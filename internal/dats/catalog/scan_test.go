package catalog

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
)

func TestScanKeepsOrderAndStopsEarly(t *testing.T) {
	units := make([]int, 100000)
	for i := range units {
		units[i] = i
	}
	var worked atomic.Int64
	stop, next := errors.New("enough"), 0
	err := Scan(t.Context(), units, func(n int) int { return n % 3 * batchWeight }, func(n int) int {
		worked.Add(1)
		return n
	}, func(n int) error {
		if n != next {
			t.Errorf("got %d, want %d", n, next)
		}
		next++
		if next == 1000 {
			return stop
		}
		return nil
	})
	if most := int64(1000 + 4*runtime.GOMAXPROCS(0)); !errors.Is(err, stop) || worked.Load() > most {
		t.Errorf("%v after %d units of work, want at most %d", err, worked.Load(), most)
	}
}

func TestEndOfRetailNeedsEveryRequiredDat(t *testing.T) {
	set := []Info{{Dat: dat.Portal, EndOfRetail: true}, {Dat: dat.Cell, EndOfRetail: true}, {Dat: dat.Local, EndOfRetail: true}}
	if !IsEndOfRetail(set) || IsEndOfRetail(set[:2]) || IsEndOfRetail(append(set, Info{Dat: dat.Highres})) {
		t.Error("wrong verdict")
	}
}
