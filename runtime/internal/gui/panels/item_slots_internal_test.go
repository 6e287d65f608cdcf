package panels

import (
	"testing"

	"github.com/derethkit/derethkit/runtime/client"
)

func TestOnlyAContainerWithRoomShowsAFreeSlot(t *testing.T) {
	for _, c := range []struct{ capacity, items, want int }{{1, 0, 1}, {1, 1, 1}, {24, 25, 25}, {-1, 3, 4}} {
		if got := slotCount(c.capacity, make([]client.Item, c.items)); got != c.want {
			t.Errorf("%d items in a container for %d have %d slots, not %d", c.items, c.capacity, got, c.want)
		}
	}
}
