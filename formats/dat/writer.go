package dat

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

const (
	// freeBlocks is the room left for editors and for the game's patcher.
	freeBlocks = 16
	freeFlag   = 0x80000000
	// Other readers keep offsets in signed words.
	maxFileSize = math.MaxInt32
)

// Writer writes a new dat, record by record, in any order. It keeps only the directory in memory.
// After an error it does nothing more, and Close returns that error.
type Writer struct {
	target  io.WriterAt
	out     *bufio.Writer
	header  Header
	next    uint32 // offset of the next block
	block   []byte
	entries []Entry
	err     error
}

// NewWriter starts a dat in an empty file. Take the header from [NewHeader] or [File.Header]; its sizes and offsets
// are filled in.
func NewWriter(target io.WriterAt, header Header) *Writer {
	w := &Writer{target: target, header: header}
	if !header.blockSizeIsSane() {
		w.err = fmt.Errorf("a block size of %d is impossible; start from NewHeader", header.BlockSize)
		return w
	}
	w.next = (headerEnd + header.BlockSize - 1) / header.BlockSize * header.BlockSize
	w.out = bufio.NewWriterSize(io.NewOffsetWriter(target, int64(w.next)), 1<<20)
	w.block = make([]byte, header.BlockSize)
	return w
}

// Add writes a record, compressed if the entry's flags say so. The entry's Offset and Size are ignored.
func (w *Writer) Add(e Entry, data []byte) error {
	if e.Compressed() && len(data) <= MaxRecordSize {
		packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(data))))
		stream := zlib.NewWriter(packed)
		_, _ = stream.Write(data) // a bytes.Buffer takes everything
		_ = stream.Close()
		data = packed.Bytes()
	}
	return w.AddStored(e, data)
}

// AddStored is Add for bytes that are already in their stored form, as [File.AppendStored] gives them.
func (w *Writer) AddStored(e Entry, stored []byte) error {
	if w.err == nil && len(stored) > MaxRecordSize {
		w.err = fmt.Errorf("record %v has %d bytes, and the limit is %d", e.ID, len(stored), MaxRecordSize)
	}
	e.Offset, e.Size = w.writeChain(stored), uint32(len(stored))
	w.entries = append(w.entries, e)
	return w.err
}

// Close writes the directory and the header. It does not close the underlying file.
func (w *Writer) Close() error {
	slices.SortFunc(w.entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	for i := 1; i < len(w.entries) && w.err == nil; i++ {
		if w.entries[i].ID == w.entries[i-1].ID {
			w.err = fmt.Errorf("record %v was added twice", w.entries[i].ID)
		}
	}
	h := &w.header
	h.Root = w.writeTree()

	// The free list is both linked, as the game keeps it, and contiguous, as DatReaderWriter assumes.
	h.FirstFree, h.FreeCount = w.next, freeBlocks
	for range freeBlocks - 1 {
		w.writeBlock(freeFlag|(w.next+h.BlockSize), nil)
	}
	h.LastFree = w.next
	w.writeBlock(freeFlag, nil)
	h.FileSize = w.next
	if w.err != nil {
		return w.err
	}
	if err := w.out.Flush(); err != nil {
		return err
	}
	w.err = errors.New("the dat is already closed")
	return binary.Write(io.NewOffsetWriter(w.target, 0), binary.LittleEndian, h)
}

// writeTree builds the B-tree from the leaves up and returns its root. Each level spreads its entries evenly over
// as few nodes as will hold them, and hands the entries between those nodes to the level above.
func (w *Writer) writeTree() uint32 {
	entries, children := w.entries, []uint32(nil)
	for {
		var separators []Entry
		var offsets []uint32
		for left := len(entries)/(maxEntries+1) + 1; left > 0; left-- {
			count := (len(entries) - (left - 1)) / left
			var n node
			n.setWords(countOffset, uint32(count))
			for i, e := range entries[:count] {
				n.setEntry(i, e)
			}
			if children != nil {
				n.setWords(0, children[:count+1]...)
				children = children[count+1:]
			}
			offsets = append(offsets, w.writeChain(n[:]))
			if left > 1 {
				separators = append(separators, entries[count])
				entries = entries[count+1:]
			}
		}
		if len(offsets) == 1 {
			return offsets[0]
		}
		entries, children = separators, offsets
	}
}

// writeChain uses exactly as many blocks as the data needs, since ACE reads on until a link is zero.
func (w *Writer) writeChain(data []byte) uint32 {
	first, payload := w.next, len(w.block)-linkSize
	for ; len(data) > payload && w.err == nil; data = data[payload:] {
		w.writeBlock(w.next+w.header.BlockSize, data[:payload])
	}
	w.writeBlock(0, data)
	return first
}

func (w *Writer) writeBlock(link uint32, payload []byte) {
	if w.err == nil && w.next > maxFileSize-w.header.BlockSize {
		w.err = errors.New("the dat would pass 2 GiB, which the format cannot address; leave some records out")
	}
	if w.err != nil {
		return
	}
	binary.LittleEndian.PutUint32(w.block, link)
	clear(w.block[linkSize+copy(w.block[linkSize:], payload):])
	_, w.err = w.out.Write(w.block)
	w.next += w.header.BlockSize
}
