package dat

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/mapped"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func TestACompressedRecordTakesNoMoreThanItClaimsAndCanHold(t *testing.T) {
	const size = 4 << 20
	var data memory
	w := NewWriter(&data, NewHeader(Portal))
	must(0, errors.Join(w.Add(Entry{ID: 2, Flags: FlagCompressed}, make([]byte, size)), w.Close()))
	f := must(FromBytes("test.dat", data))
	claim := data[must(f.Find(2)).Offset+linkSize:]
	for _, c := range []struct{ claim, memory int }{{size, size}, {100, 0}, {MaxRecordSize, 0}, {MaxRecordSize + 1, 0}} {
		binary.LittleEndian.PutUint32(claim, uint32(c.claim))
		memtest.Within(t, 2*c.memory+256<<10, func() { // twice, since the race detector makes slices.Grow copy
			if got, err := f.Read(2); c.claim == size && len(got) != size || c.claim != size && !errors.Is(err, ErrCorrupt) {
				t.Errorf("a claim of %d gave %d bytes and %v", c.claim, len(got), err)
			}
		})
	}
}

func TestACompressedRecordWithAWrongChecksumIsCorrupt(t *testing.T) {
	data := build(Portal, FlagCompressed, 100)
	f := must(FromBytes("test.dat", data))
	e := must(f.Find(2))
	data[e.Offset+linkSize+e.Size-1] ^= 1
	if _, err := f.Read(2); !errors.Is(err, ErrCorrupt) {
		t.Errorf("got %v", err)
	}
}

func TestReadingAChainThatLoopsIsAnError(t *testing.T) {
	for _, back := range []uint32{0, 1, 5} {
		data := build(Cell, 0, 20000)
		f := must(FromBytes("test.dat", data))
		first := must(f.Find(2)).Offset
		binary.LittleEndian.PutUint32(data[first+5*256:], first+(5-back)*256)
		if _, err := f.Read(2); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), "loops") {
			t.Errorf("a link %d blocks back gave %v", back, err)
		}
	}
}

func TestFindingInADirectoryThatLoopsIsAnError(t *testing.T) {
	data := build(Portal, 0, make([]int, 100)...)
	f := must(FromBytes("test.dat", data))
	binary.LittleEndian.PutUint32(data[f.header.Root+linkSize:], f.header.Root)
	if _, err := f.Find(2); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), "cycle") {
		t.Errorf("got %v", err)
	}
}

func TestNodesThatOverlapCannotOutnumberTheFile(t *testing.T) {
	const root, leaves = 0x200, 0x1000
	header := NewHeader(Portal)
	header.BlockSize, header.Root = 4096, root
	data := make([]byte, leaves+2*nodeSize)
	must(binary.Encode(data, binary.LittleEndian, header))
	n := (*node)(data[root+linkSize:])
	n.setWords(countOffset, maxEntries)
	for i := range maxEntries {
		n.setEntry(i, Entry{ID: space.ID(i + 1)})
		n.setWords(4*i, leaves+4*uint32(i), leaves+4*uint32(i+1))
	}
	if _, err := must(FromBytes("test.dat", data)).Entries(); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), "more nodes") {
		t.Errorf("got %v", err)
	}
}

func TestADatThatChangesWhileItIsMapped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut or replaced")
	}
	const size = 200_000
	path := filepath.Join(t.TempDir(), "test.dat")
	open := func() (*File, Entry) {
		must(0, os.WriteFile(path, build(Portal, 0, size), 0o666))
		f := must(Open(path))
		t.Cleanup(func() { _ = f.Close() })
		return f, must(f.Find(2))
	}

	f, _ := open()
	must(0, errors.Join(os.WriteFile(path+".new", build(Portal, 0, 7), 0o666), os.Rename(path+".new", path)))
	if got, err := f.Read(2); !bytes.Equal(got, content(2, size)) {
		t.Errorf("once renamed over, it gives %d bytes and %v", len(got), err)
	}

	for name, change := range map[string]func() error{
		"emptied":      func() error { return os.Truncate(path, 0) },
		"halved":       func() error { return os.Truncate(path, size/2) },
		"written over": func() error { return os.WriteFile(path, build(Portal, 0, 7), 0o666) },
	} {
		f, entry := open()
		must(0, change())
		_, errRead := f.Read(2)
		_, errAppend := f.Append(nil, entry)
		_, errList := f.Entries()
		_, faults := f.Verify()
		for _, err := range []error{errRead, errAppend, errList, errors.Join(faults...)} {
			if !errors.Is(err, mapped.ErrVanished) && !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), path) {
				t.Errorf("once %s, it gives %v", name, err)
			}
		}
	}
}
