package dat

import (
	"encoding/binary"
	"math"
	"sort"

	"github.com/derethkit/derethkit/formats/space"
)

const (
	maxEntries    = 61
	entrySize     = 24
	countOffset   = 4 * (maxEntries + 1)
	entriesOffset = countOffset + 4
	nodeSize      = entriesOffset + maxEntries*entrySize
	maxTreeDepth  = 32
	// unusedSlot is the fill of uninitialised memory, which one writer leaves in a leaf's first child slot.
	unusedSlot = 0xCDCDCDCD
)

// Entry is a record's line in the directory.
type Entry struct {
	Flags     uint16
	Version   uint16
	ID        space.ID
	Offset    uint32 // of the first block
	Size      uint32 // as stored, so before inflating
	Date      uint32 // Unix time; editors often leave it alone
	Iteration int32
}

// FlagCompressed marks an entry that is stored as its size and a zlib stream. ACE cannot read these.
const FlagCompressed = 1

// Compressed reports whether the record is stored compressed.
func (e Entry) Compressed() bool { return e.Flags&FlagCompressed != 0 }

// node is a directory node as stored: child offsets, a count, then entries in id order.
type node [nodeSize]byte

func (n *node) word(offset int) uint32 { return binary.LittleEndian.Uint32(n[offset:]) }
func (n *node) count() int             { return int(n.word(countOffset)) }
func (n *node) child(i int) uint32     { return n.word(4 * i) }
func (n *node) isLeaf() bool           { return n.child(0) == 0 || n.child(0) == unusedSlot }
func (n *node) id(i int) space.ID      { return space.ID(n.word(entriesOffset + i*entrySize + 4)) }

func (n *node) entry(i int) Entry {
	at := entriesOffset + i*entrySize
	return Entry{
		Flags: uint16(n.word(at)), Version: uint16(n.word(at) >> 16), ID: n.id(i),
		Offset: n.word(at + 8), Size: n.word(at + 12), Date: n.word(at + 16), Iteration: int32(n.word(at + 20)),
	}
}

func (n *node) setWords(offset int, words ...uint32) {
	for i, w := range words {
		binary.LittleEndian.PutUint32(n[offset+4*i:], w)
	}
}

func (n *node) setEntry(i int, e Entry) {
	n.setWords(entriesOffset+i*entrySize,
		uint32(e.Flags)|uint32(e.Version)<<16, uint32(e.ID), e.Offset, e.Size, e.Date, uint32(e.Iteration))
}

// search returns the index of the first entry whose id is not below the given one.
func (n *node) search(id space.ID) int {
	return sort.Search(n.count(), func(i int) bool { return n.id(i) >= id })
}

func (f *File) readNode(n *node, offset uint32, depth int) error {
	if depth > maxTreeDepth {
		return f.corrupt(0, "its directory has a cycle at offset 0x%X", offset)
	}
	if err := f.guard(0, func() error { return f.readChain(n[:], offset, 0) }); err != nil {
		return err
	}
	if count := n.word(countOffset); count > maxEntries {
		return f.corrupt(0, "its directory node at offset 0x%X claims %d entries", offset, count)
	}
	return nil
}

// Find looks one id up, reading only the directory nodes on its way.
func (f *File) Find(id space.ID) (Entry, error) {
	if o, overridden := f.overlay[id]; overridden {
		if o.Removed {
			return Entry{}, f.notFound(id)
		}
		return o.entry(), nil
	}
	var n node
	for offset, depth := f.header.Root, 0; offset != 0 || depth > 0; depth++ {
		if err := f.readNode(&n, offset, depth); err != nil {
			return Entry{}, err
		}
		i := n.search(id)
		if i < n.count() && n.id(i) == id {
			return n.entry(i), nil
		}
		if n.isLeaf() {
			break
		}
		offset = n.child(i)
	}
	return Entry{}, f.notFound(id)
}

func (f *File) notFound(id space.ID) *Error {
	return &Error{f.path, id, ErrNotFound, "there is no such record"}
}

// Entries lists the whole directory in id order.
func (f *File) Entries() ([]Entry, error) { return f.Range(0, math.MaxUint32) }

// Range lists the entries from first to last, both included, in id order.
func (f *File) Range(first, last space.ID) ([]Entry, error) {
	w := treeWalk{file: f, first: first, last: last, onError: func(err error) error { return err }}
	err := w.run()
	return f.overlaid(w.entries, first, last), err
}

// treeWalk visits the directory in order.
type treeWalk struct {
	file        *File
	first, last space.ID
	onError     func(error) error // returns nil to carry on past the damage
	entries     []Entry
	nodes       map[uint32]bool
}

func (w *treeWalk) run() error {
	w.nodes = map[uint32]bool{}
	if w.file.header.Root == 0 {
		return nil
	}
	return w.visit(w.file.header.Root, 0)
}

func (w *treeWalk) visit(offset uint32, depth int) error {
	if w.nodes[offset] {
		return w.onError(w.file.corrupt(0, "its directory has a cycle: the node at offset 0x%X is reached twice", offset))
	}
	if len(w.nodes) > len(w.file.data)/nodeSize { // nodes that overlap could list far more than the file holds
		return w.onError(w.file.corrupt(0, "its directory has more nodes than the file has room for"))
	}
	var n node
	if err := w.file.readNode(&n, offset, depth); err != nil {
		return w.onError(err)
	}
	w.nodes[offset] = true
	for i := n.search(w.first); ; i++ {
		if !n.isLeaf() {
			if err := w.visit(n.child(i), depth+1); err != nil {
				return err
			}
		}
		if i == n.count() || n.id(i) > w.last {
			return nil
		}
		if k := len(w.entries); k > 0 && w.entries[k-1].ID >= n.id(i) {
			err := w.file.corrupt(n.id(i), "the directory is out of order: it lists this after %v", w.entries[k-1].ID)
			if err := w.onError(err); err != nil {
				return err
			}
		}
		w.entries = append(w.entries, n.entry(i))
	}
}
