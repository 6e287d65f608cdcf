package prefetch

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func TestPrefetchingTakesAnythingAndChangesNothing(t *testing.T) {
	numbers := []int{1, 2, 3}
	memtest.NoAllocations(t, func() {
		var onStack [100]int
		Value(&onStack)
		Value((*int)(nil))
		Value(new(struct{}))
		FirstFields(&onStack)
		FirstFields((*int)(nil))
		Slice(numbers)
		Slice([]int(nil))
		Beyond(numbers[:1], 1000)
	})
	if !slices.Equal(numbers, []int{1, 2, 3}) {
		t.Errorf("the numbers have become %v", numbers)
	}
}
