package dat

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
)

// memory is a file that grows as it is written.
type memory []byte

func (m *memory) WriteAt(b []byte, offset int64) (int, error) {
	*m = append(*m, make([]byte, max(0, int(offset)+len(b)-len(*m)))...)
	return copy((*m)[offset:], b), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func content(id space.ID, size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(int(id) + i + i>>8)
	}
	return data
}

// build writes a dat whose nth record has the id 2n+2 and the nth size, last first.
func build(kind Kind, flags uint16, sizes ...int) []byte {
	var m memory
	w := NewWriter(&m, NewHeader(kind))
	for i, size := range slices.Backward(sizes) {
		id := space.ID(2*i + 2)
		must(0, w.Add(Entry{ID: id, Flags: flags, Version: 3, Date: 4, Iteration: 5}, content(id, size)))
	}
	must(0, w.Close())
	return m
}

func checkHolds(t *testing.T, data []byte, sizes []int) {
	t.Helper()
	f := must(FromBytes("test.dat", data))
	sound, faults := f.Verify()
	if len(sound) != len(sizes) || faults != nil || !slices.Equal(sound, must(f.Entries())) {
		t.Fatalf("%d of %d records are sound: %v", len(sound), len(sizes), faults)
	}
	for i, e := range sound {
		got, err := f.Read(e.ID)
		if err != nil || !bytes.Equal(got, content(space.ID(2*i+2), sizes[i])) || e.Version != 3 || e.Date != 4 || e.Iteration != 5 {
			t.Fatalf("record %d of %d, %+v, came back changed (%v)", i, len(sizes), e, err)
		}
		if _, err := f.Find(e.ID + 1); !errors.Is(err, ErrNotFound) {
			t.Fatalf("finding %v: %v", e.ID+1, err)
		}
	}
}

func TestSizesAtBlockBoundaries(t *testing.T) {
	sizes := []int{0, 1, 251, 252, 253, 504, 505, 1019, 1020, 1021, 2040, 2041, 70000}
	for _, kind := range Kinds() {
		checkHolds(t, build(kind, 0, sizes...), sizes)
		checkHolds(t, build(kind, FlagCompressed, sizes...), sizes)
	}
}

func TestTreesAtEachDepthBoundary(t *testing.T) {
	for _, n := range []int{0, 1, 61, 62, 63, 123, 124, 62*62 - 1, 62 * 62, 62*62 + 1} {
		checkHolds(t, build(Cell, 0, make([]int, n)...), make([]int, n))
	}
}

func TestRangeAgreesWithTheWholeDirectory(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	f := must(FromBytes("test.dat", build(Cell, 0, make([]int, 4000)...)))
	all := must(f.Entries())
	for range 200 {
		first, last := space.ID(random.IntN(8100)), space.ID(random.IntN(8100))
		want := slices.DeleteFunc(slices.Clone(all), func(e Entry) bool { return e.ID < first || e.ID > last })
		if got := must(f.Range(first, last)); !slices.Equal(got, want) {
			t.Fatalf("%v to %v has %d entries, want %d", first, last, len(got), len(want))
		}
	}
}

func TestWriterLaysBytesOutAsDescribed(t *testing.T) {
	data := build(Cell, 0, 253)
	for offset, want := range map[int]string{
		0x140:       "42540000" + "00010000" + "001b0000" + "02000000" + "01000000", // magic, block, size, type, subset
		0x160:       "00040000",                                                     // root
		0x200:       "00030000" + "020304",                                          // link, then payload
		0x300:       "00000000" + "fe00",
		0x404 + 248: "01000000" + "00060000" + "00000300" + "02000000" + "00020000" + "fd000000", // count, link, entry
	} {
		if got := hex.EncodeToString(data[offset:][:len(want)/2]); got != want {
			t.Errorf("at %#x: got %s, want %s", offset, got, want)
		}
	}
}

func TestWriterRefusesAnIDTwice(t *testing.T) {
	w := NewWriter(new(memory), NewHeader(Portal))
	if err := errors.Join(w.Add(Entry{ID: 7}, nil), w.Add(Entry{ID: 7}, nil), w.Close()); err == nil || !strings.Contains(err.Error(), "twice") {
		t.Errorf("got %v", err)
	}
}

func TestVerifyNamesEachKindOfDamage(t *testing.T) {
	intact := build(Portal, 0, append([]int{5000, 5000}, make([]int, 100)...)...)
	f := must(FromBytes("test.dat", intact))
	root, a, b := f.header.Root, must(f.Find(2)), must(f.Find(4))
	entry := binary.LittleEndian.Uint32(intact[root+linkSize:]) + linkSize + entriesOffset // the first leaf's first
	for want, edit := range map[string][2]uint32{
		"chain of blocks has a cycle": {a.Offset + 1024, a.Offset},
		"overlaps record 0x00000002":  {b.Offset, a.Offset + 1024},
		"overlaps the directory":      {a.Offset, root},
		"out of range":                {a.Offset, 0x7FFFFC00},
		"not the start of a block":    {a.Offset, a.Offset + 8},
		"ends too early":              {a.Offset, 0},
		"directory has a cycle":       {root + linkSize, root},
		"claims 62 entries":           {root + linkSize + countOffset, 62},
		"out of order":                {entry + 4, 99},
		"more than the file holds":    {entry + 12, 0xFFFFFFFF},
	} {
		data := slices.Clone(intact)
		binary.LittleEndian.PutUint32(data[edit[0]:], edit[1])
		_, faults := must(FromBytes("test.dat", data)).Verify()
		if err := errors.Join(faults...); !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		exercise(t, data)
	}
}

func TestCompressedSizeMustBeTrue(t *testing.T) {
	for _, claim := range []uint32{99, 101, 0xFFFFFFFF} {
		data := build(Portal, FlagCompressed, 100)
		f := must(FromBytes("test.dat", data))
		binary.LittleEndian.PutUint32(data[must(f.Find(2)).Offset+linkSize:], claim)
		if _, err := f.Read(2); !errors.Is(err, ErrCorrupt) {
			t.Errorf("a claim of %d gave %v", claim, err)
		}
	}
}

// exercise reads all of a file that may be damaged. Every failure must be an *Error, and sound records must read.
func exercise(t *testing.T, data []byte) {
	t.Helper()
	check := func(err error) {
		if _, ok := errors.AsType[*Error](err); err != nil && !ok {
			t.Fatalf("a bare error: %v", err)
		}
	}
	f, err := FromBytes("test.dat", data)
	check(err)
	if err != nil {
		return
	}
	_, err = f.Entries()
	check(err)
	sound, _ := f.Verify()
	_, err = f.Read(2)
	check(err)
	for _, e := range sound {
		_, err := f.Read(e.ID)
		check(err)
		if stored, err := f.AppendStored(nil, e); err != nil || len(stored) != int(e.Size) {
			t.Fatalf("%+v is called sound but gives %v", e, err)
		}
	}
}

func TestRandomDamageIsAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	intact := build(Cell, 0, slices.Repeat([]int{300}, 70)...)
	for range 1500 {
		data := slices.Clone(intact)
		for range 20 {
			binary.LittleEndian.PutUint32(data[random.IntN(len(data)/4)*4:], random.Uint32N(300)<<(8*random.IntN(3)))
		}
		exercise(t, data)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(build(Cell, 0, 10, 300))
	f.Add(build(Cell, FlagCompressed, 600))
	f.Add(build(Cell, 0, make([]int, maxEntries+2)...))
	f.Fuzz(exercise)
}
