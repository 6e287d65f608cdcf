package dat

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestConformanceContainers(t *testing.T) {
	dir := conformance.Dir(t, "dat")
	set := must(OpenSet(dir))
	t.Cleanup(func() { _ = set.Close() })
	var containers map[Kind]struct {
		Header                                        map[string]any
		Records, TreeDepth, TreeNodes, MaxNodeEntries int
		DeletedIDs                                    []space.ID
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "containers.json"))), &containers))
	for _, kind := range Kinds() {
		f, want := set.File(kind), containers[kind]
		h := f.Header()
		words := map[string]uint32{
			"magic": h.Magic, "blockSize": h.BlockSize, "fileSize": h.FileSize, "type": h.DataSet, "subset": h.Subset,
			"firstFree": h.FirstFree, "lastFree": h.LastFree, "freeCount": h.FreeCount, "root": h.Root, "newLRU": h.NewLRU,
			"oldLRU": h.OldLRU, "useLRU": h.UseLRU, "masterMapId": h.MasterMapID, "engineVersion": h.EngineVersion,
			"gameVersion": h.GameVersion, "minorVersion": h.MinorVersion,
		}
		got := map[string]any{"majorVersion": hex.EncodeToString(h.MajorVersion[:])}
		for name, word := range words {
			got[name] = float64(word)
		}
		if !maps.Equal(got, want.Header) {
			t.Errorf("%v has the header %v, want %v", kind, got, want.Header)
		}
		var depth, nodes, fullest int
		var measure func(offset uint32, level int)
		measure = func(offset uint32, level int) {
			var n node
			must(0, f.readNode(&n, offset, level))
			depth, nodes, fullest = max(depth, level), nodes+1, max(fullest, n.count())
			for i := 0; !n.isLeaf() && i <= n.count(); i++ {
				measure(n.child(i), level+1)
			}
		}
		measure(h.Root, 1)
		sound, faults := f.Verify()
		if faults != nil || len(sound) != want.Records || depth != want.TreeDepth || nodes != want.TreeNodes || fullest != want.MaxNodeEntries {
			t.Errorf("%v has %d records in %d nodes of up to %d, %d deep; faults %v", kind, len(sound), nodes, fullest, depth, faults)
		}
		for _, id := range want.DeletedIDs {
			if _, err := f.Find(id); !errors.Is(err, ErrNotFound) {
				t.Errorf("the deleted %v gave %v", id, err)
			}
		}
	}

	type line struct {
		Dat    Kind
		ID     space.ID
		SHA256 string
		Entry  Entry
	}
	for _, want := range conformance.Lines[line](t, "dat", "records.jsonl") {
		f := set.File(want.Dat)
		want.Entry.ID = want.ID
		if got := must(f.Find(want.ID)); got != want.Entry || fmt.Sprintf("%x", sha256.Sum256(must(f.Read(want.ID)))) != want.SHA256 {
			t.Errorf("got %+v, want %+v and its hash", got, want.Entry)
		}
	}
}
