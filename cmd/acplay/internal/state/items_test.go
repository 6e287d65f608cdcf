package state

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

// checkpoint is what ACE held after a message, beside what the client makes of the messages.
type checkpoint struct {
	Name   string `json:"checkpoint"`
	Index  int
	Untold []struct {
		Key  string
		GUID uint32
	}
	Truth json.RawMessage
	line  Line
}

func (c checkpoint) isUntold(key string, id uint32) bool {
	for _, u := range c.Untold {
		if u.Key == key && u.GUID == id {
			return true
		}
	}
	return false
}

func openGameplay(t *testing.T) (dir string, w *client.World) {
	t.Helper()
	dir = conformance.Dir(t, "gameplay")
	w, err := client.Open(baked.Dats(t, dir))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return dir, w
}

// eachCheckpoint decodes the truth of every checkpoint of both players into a T.
func eachCheckpoint[T any](t *testing.T, check func(t *testing.T, at checkpoint, truth T)) {
	t.Helper()
	dir, w := openGameplay(t)
	count := 0
	for _, player := range []string{"player-a", "player-b"} {
		data, err := os.ReadFile(filepath.Join(dir, player+".state.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		var checkpoints []checkpoint
		var indexes []int
		for text := range strings.Lines(string(data)) {
			var at checkpoint
			if err := json.Unmarshal([]byte(text), &at); err != nil {
				t.Fatal(err)
			}
			checkpoints, indexes = append(checkpoints, at), append(indexes, at.Index)
		}
		lines, err := Read(t.Context(), w, filepath.Join(dir, player+".pcap"), client.ReplayOptions{}, indexes)
		if err != nil {
			t.Fatal(err)
		}
		for i, at := range checkpoints {
			var truth T
			if err := json.Unmarshal(at.Truth, &truth); err != nil {
				t.Fatal(err)
			}
			at.line = lines[i]
			t.Run(fmt.Sprint(player, ":", at.Index, " ", at.Name), func(t *testing.T) { check(t, at, truth) })
			count++
		}
	}
	if count != 129 {
		t.Errorf("%d checkpoints were compared, not 129", count)
	}
}

type trueItem struct {
	GUID     uint32
	Name     string
	Stack    int    `json:"stack_size"`
	Slots    uint32 `json:"wield_location"`
	Contents []trueItem
}

func (i trueItem) item() item { return item{wire.ObjectID(i.GUID), i.Name, max(1, i.Stack)} }

func truePacked(list []trueItem) (packed []packedItem) {
	for _, i := range list {
		packed = append(packed, packedItem{i.item(), truePacked(i.Contents)})
	}
	return packed
}

func TestItemsEqualTheServersTruth(t *testing.T) {
	type itemTruth struct {
		GUID               uint32
		Coins, Burden      int
		Inventory, Wielded []trueItem
	}
	eachCheckpoint(t, func(t *testing.T, at checkpoint, truth itemTruth) {
		got := at.line
		if got.Coins != truth.Coins {
			t.Errorf("coins: %d, not %d", got.Coins, truth.Coins)
		}
		if got.Burden != truth.Burden {
			t.Errorf("burden: %d, not %d", got.Burden, truth.Burden)
		}
		packed := truePacked(truth.Inventory)
		if at.isUntold("order", truth.GUID) {
			byID := func(a, b packedItem) int { return int(a.ID) - int(b.ID) }
			slices.SortFunc(packed, byID)
			slices.SortFunc(got.Inventory, byID)
		}
		if fmt.Sprint(got.Inventory) != fmt.Sprint(packed) {
			t.Errorf("inventory:\n got %v\nwant %v", got.Inventory, packed)
		}
		var wielded []wieldedItem
		for _, i := range truth.Wielded {
			wielded = append(wielded, wieldedItem{i.item(), i.Slots})
		}
		byID := func(a, b wieldedItem) int { return int(a.ID) - int(b.ID) }
		slices.SortFunc(wielded, byID)
		slices.SortFunc(got.Wielded, byID)
		if !slices.Equal(got.Wielded, wielded) {
			t.Errorf("wielded:\n got %v\nwant %v", got.Wielded, wielded)
		}
	})
}

func TestAMessageThatIsNotThere(t *testing.T) {
	dir, w := openGameplay(t)
	for index, want := range map[int]string{-1: "counted from 0", 152: "has no message 152, since its last is 151"} {
		_, err := Read(t.Context(), w, filepath.Join(dir, "patch.pcap"), client.ReplayOptions{}, []int{0, index})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("message %d gives %v, not %q", index, err, want)
		}
	}
}
