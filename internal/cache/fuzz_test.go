package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/internal/codec/flat"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

// populate gives every list two items and every number a value.
func populate(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			populate(field)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		populate(v.Index(0))
	case reflect.String:
		v.SetString("text")
	case reflect.Array, reflect.Bool:
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// FuzzValue reaches behind the checksums, to the bytes of every kind, of the ledger and of the stamps.
func FuzzValue(f *testing.F) {
	types := []reflect.Type{reflect.TypeFor[ledger](), reflect.TypeFor[Stamps]()}
	for _, k := range Kinds() {
		types = append(types, kindTable[k].of)
	}
	var layouts []*flat.Layout
	for i, of := range types {
		value := reflect.New(of)
		populate(value.Elem())
		layouts = append(layouts, flat.For(of))
		f.Add(uint8(i), layouts[i].Encode(nil, value.Interface()))
	}
	f.Fuzz(func(t *testing.T, index uint8, data []byte) {
		i := int(index) % len(types)
		first, second, layout := reflect.New(types[i]).Interface(), reflect.New(types[i]).Interface(), layouts[i]
		var err error
		memtest.Within(t, 1<<20+64*len(data), func() { err = layout.Decode(data, first) })
		if err != nil {
			return
		}
		_ = Check(BlockKey(KindCells, 0xA9B4), first) // it must not panic
		encoded := layout.Encode(nil, first)
		layout.MakeFinite(encoded)
		if err := layout.Decode(slices.Clone(encoded), second); err != nil || !bytes.Equal(layout.Encode(nil, second), encoded) {
			t.Fatalf("%+v came back as %+v (%v)", first, second, err)
		}
	})
}

// sealed gives a zstd frame the checksum that makes it a stored value.
func sealed(at address, frame []byte) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, checksum(at, frame)), frame...)
}

func FuzzUnpack(f *testing.F) {
	at := address{rank: BlockKey(KindScenery, 0xA9B4).rank()}
	p, errPacker := newPacker()
	decoder, err := newUnpacker()
	if err := errors.Join(errPacker, err); err != nil {
		f.Fatal(err)
	}
	defer decoder.Close()
	for spawns := range 3 {
		raw := newLayouts().kinds[KindScenery].Encode(nil, &Scenery{slices.Repeat([]Spawn{{ID: 7, Scale: 2}}, 9*spawns)})
		f.Add(slices.Clone(p.pack(at, raw)[checksumSize:]))
		f.Add(appendSnappy([]byte{snappyMark}, raw))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		raw, err := unpack(decoder, at, sealed(at, frame))
		if err != nil {
			return
		}
		if again, err := unpack(decoder, at, p.pack(at, raw)); err != nil || !bytes.Equal(again, raw) {
			t.Fatalf("%x came back as %x (%v)", raw, again, err)
		}
	})
}

func TestEveryCompressionIsRead(t *testing.T) {
	decoder, err := newUnpacker()
	if err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	at := address{rank: BlockKey(KindTerrain, 0xA9B4).rank()}
	for name, frame := range map[string]string{
		"zstd":   "\x28\xB5\x2F\xFD\x20\x06\x31\x00\x00ababab",
		"Snappy": "S\x06\x04ab\x01\x02",
		"plain":  "Pababab",
	} {
		if raw, err := unpack(decoder, at, sealed(at, []byte(frame))); string(raw) != "ababab" {
			t.Errorf("%s gave %q (%v)", name, raw, err)
		}
	}
}

func TestCompressedSceneryIsReadByColumns(t *testing.T) {
	decoder, err := newUnpacker()
	if err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	at := address{rank: BlockKey(KindScenery, 0xA9B4).rank()}
	want := newLayouts().kinds[KindScenery].Encode(nil, &Scenery{[]Spawn{{ID: 1, Scale: 2}, {ID: 3, Scale: 4}}})
	head, spawns := want[:8], want[8:]
	first, second := spawns[:len(spawns)/2], spawns[len(spawns)/2:]
	columns := slices.Clone(head)
	for i := 0; i < len(first); i += 4 {
		columns = slices.Concat(columns, first[i:i+4], second[i:i+4])
	}
	got, err := unpack(decoder, at, sealed(at, appendSnappy([]byte{snappyMark}, columns)))
	if !bytes.Equal(got, want) {
		t.Errorf("got %x (%v), want %x", got, err, want)
	}
}

// The longest runs come nearest to the most that a stored byte may stand for.
func TestRunsOfAnyLengthComeBack(t *testing.T) {
	p, errPacker := newPacker()
	decoder, err := newUnpacker()
	if err := errors.Join(errPacker, err); err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	for _, kind := range []Kind{KindObjects, KindCells} {
		for _, size := range []int{0, 1, 64, 4096, 1 << 16, 5 << 20} {
			at, raw := address{rank: BlockKey(kind, 0xA9B4).rank()}, make([]byte, size)
			if again, err := unpack(decoder, at, p.pack(at, raw)); err != nil || !bytes.Equal(again, raw) {
				t.Errorf("%d zeros of %v came back as %d bytes (%v)", size, kind, len(again), err)
			}
		}
	}
}

func TestAFrameTakesNoMoreThanItCanHold(t *testing.T) {
	decoder, err := newUnpacker()
	if err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	const sized, unsized, repeated = "\x28\xB5\x2F\xFD\xA0", "\x28\xB5\x2F\xFD\x00\x50", "\x02\x00\x10x" // the last is 128 KiB
	claim := func(size uint32) string { return sized + string(binary.LittleEndian.AppendUint32(nil, size)) }
	blocks := string(bytes.Repeat([]byte(repeated), 5000))
	for name, frame := range map[string]string{
		"beyond the limit":      claim(MaxValueSize+1) + blocks,
		"beyond its blocks":     claim(MaxValueSize) + repeated,
		"beyond its claim":      claim(1<<20) + blocks,
		"with no size declared": unsized + blocks,
		"of Snappy":             "S" + string(binary.AppendUvarint(nil, MaxValueSize)) + "\x00x",
		"after an empty frame":  claim(0) + "\x01\x00\x00" + unsized + blocks,
	} {
		stored := sealed(address{}, []byte(frame))
		memtest.Within(t, 8<<20, func() {
			if _, err := unpack(decoder, address{}, stored); err == nil {
				t.Errorf("a frame %s was read", name)
			}
		})
	}
}

// FuzzCatalog gives a catalog the checksum that it needs, and puts it before real tables.
func FuzzCatalog(f *testing.F) {
	dir, keys := f.TempDir(), []Key{BlockKey(KindTerrain, 0xA9B4), {0x01000001, KindModel}}
	w, err := Begin(dir, true)
	if err != nil {
		f.Fatal(err)
	}
	b, err := w.NewBuilder()
	if err := errors.Join(err, w.Start(len(keys))); err != nil {
		f.Fatal(err)
	}
	for i, key := range keys {
		b.Add(Line{Key: key}, key.Kind.New())
		if _, err := b.Finish(i); err != nil {
			f.Fatal(err)
		}
	}
	b.Close()
	if err := errors.Join(w.Publish(new(Catalog), new(Stamps)), w.Close()); err != nil {
		f.Fatal(err)
	}
	path := filepath.Join(dir, catalogName)
	intact, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	_, body, _ := bytes.Cut(intact, []byte("\n"))
	f.Add(body)
	for _, edit := range [][2]string{{`"last": `, `"last": 9`}, {`"size": `, `"size": -`}, {`"index_size": `, `"index_size": 1`}, {`"tables": [`, `"tables": [{},`}} {
		f.Add(bytes.Replace(body, []byte(edit[0]), []byte(edit[1]), 1))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		check := func(err error) {
			if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrAbsent) {
				t.Fatalf("the error does not call for a rebake: %v", err)
			}
		}
		if err := os.WriteFile(path, append([]byte(catalogHead(Format, body)), body...), 0o666); err != nil {
			t.Fatal(err)
		}
		check(Verify(t.Context(), dir, func(_, _ int64) {}))
		check(salvage(dir, (*table).intact).close())
		c, err := Open(dir)
		check(err)
		if err != nil {
			return
		}
		defer func() { check(c.Close()) }()
		for _, key := range append(keys, Key{0xFFFFFFFF, KindSurface}) {
			_, err := c.Value(key)
			check(err)
		}
		_, err = c.Outdoors(0xA9B4)
		check(err)
	})
}

func TestACatalogMustListItsTablesInOrder(t *testing.T) {
	for _, lasts := range [][]uint64{{}, {5}, {5, 5, stampsRank}, {6, 5, stampsRank}, {stampsRank, 1 << 60}} {
		dir, c := t.TempDir(), new(Catalog)
		for _, last := range lasts {
			c.Tables = append(c.Tables, TableInfo{Last: last})
		}
		data, err := c.encode()
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, catalogName), data, 0o666)); err != nil {
			t.Fatal(err)
		}
		if _, err := readCatalog(dir); !errors.Is(err, ErrDamaged) {
			t.Errorf("%v gave %v", lasts, err)
		}
	}
}
