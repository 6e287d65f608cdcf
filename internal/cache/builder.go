package cache

import (
	"encoding/binary"
	"fmt"
	"slices"

	badgertable "github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
	"github.com/dgraph-io/ristretto/v2/z"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/internal/codec/flat"
)

// Builder makes tables one after another, on one goroutine. Lines must come in key order, and all the keys of one
// id must go in one table.
type Builder struct {
	writer    *Writer
	packer    *packer
	memory    *z.AllocatorPool
	table     *badgertable.Builder
	lines     []Line
	raw, file []byte
}

// NewBuilder returns a builder for the writer's generation.
func (w *Writer) NewBuilder() (*Builder, error) {
	p, err := newPacker()
	if err != nil {
		return nil, err
	}
	return &Builder{writer: w, packer: p, memory: z.NewAllocatorPool(1)}, nil
}

// Close frees the builder and drops an unfinished table.
func (b *Builder) Close() {
	if b.table != nil {
		b.table.Close()
	}
	b.memory.Release()
}

func (b *Builder) put(at address, stored []byte) {
	if b.table == nil {
		options := tableOptions()
		options.AllocPool = b.memory
		b.table = badgertable.NewTableBuilder(options)
	}
	b.table.Add(at.bytes(), y.ValueStruct{Value: stored}, 0)
}

// Expect makes room for a table of so many lines.
func (b *Builder) Expect(lines int) { b.lines = slices.Grow(b.lines, lines) }

// Add stores a value, which may be nil, and completes its line with its digest and sizes. No stored number is NaN or
// infinite.
func (b *Builder) Add(line Line, value Value) {
	if value != nil {
		kind := line.Key.Kind
		layout := b.writer.layouts.kinds[kind]
		b.raw = layout.Encode(b.raw, value)
		// The stages check each number of a landblock themselves, and leave out what has a bad one.
		if !kind.ByLandblock() && !kind.Derived() && layout.MakeFinite(b.raw) {
			const reason = "has numbers that are not finite; NaN was taken as 0, and infinity as the largest number"
			line.Problems = append(line.Problems, Problem{Record: Source{line.Key.ID, AssetContent}, Reason: reason})
		}
		if len(b.raw) <= MaxValueSize {
			at := address{rank: line.Key.rank()}
			stored := b.packer.pack(at, b.raw)
			b.put(at, stored)
			line.Digest, line.Size, line.Stored = digestOf(b.raw), uint32(len(b.raw)), uint32(len(stored))
		} else {
			reason := fmt.Sprintf("bakes to %d bytes of %v, and the limit is %d", len(b.raw), line.Key.Kind, MaxValueSize)
			line.Problems = append(line.Problems, Problem{Record: line.Reads[0], Reason: reason})
		}
	}
	b.lines = append(b.lines, line)
}

// Keep carries a line of the previous generation over with its value.
func (b *Builder) Keep(line Line) error {
	b.lines = append(b.lines, line)
	if !line.Baked() {
		return nil
	}
	at := address{rank: line.Key.rank()}
	return b.writer.Previous.cache.scan(at, at, func(_ address, stored []byte) error {
		b.put(at, stored)
		return nil
	})
}

// Finish writes what was added as the table with the given index, and returns its lines.
func (b *Builder) Finish(index int) ([]Line, error) {
	lines := b.lines
	b.lines, b.writer.ledgers[index] = nil, lines
	return lines, b.finish(index, lines[len(lines)-1].Key.rank(), b.writer.layouts.ledger, &ledger{lines})
}

func (b *Builder) finish(index int, last uint64, layout *flat.Layout, bookkeeping Value) error {
	b.raw = layout.Encode(b.raw, bookkeeping)
	b.put(address{last, roleLedger}, b.packer.pack(address{last, roleLedger}, b.raw))
	b.put(address{last, roleEnd}, nil)
	built := b.table.Done()
	b.file = slices.Grow(b.file[:0], built.Size)[:built.Size]
	built.Copy(b.file)
	b.table.Close()
	b.table = nil

	// A table ends with its index and then a checksum, each followed by its length.
	tail := 0
	for range 2 {
		tail += 4 + int(binary.BigEndian.Uint32(b.file[len(b.file)-tail-4:]))
	}
	b.writer.tables[index] = TableInfo{
		Last: last, Size: int64(len(b.file)), Hash: xxh3.Hash(b.file),
		IndexSize: int64(tail), IndexHash: xxh3.Hash(b.file[len(b.file)-tail:]),
	}
	return b.writer.writeFile(tableName(index), b.file)
}
