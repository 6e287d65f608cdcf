package dat

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// Kind is one of the four dats of an install.
type Kind uint8

// The dats. Portal and Cell are required; the others are optional.
const (
	Portal Kind = iota
	Cell
	Highres
	Local
)

// Kinds lists the dats in order.
func Kinds() []Kind { return []Kind{Portal, Cell, Highres, Local} }

type kindFacts struct {
	name, fileName               string
	dataSet, subset, block, pack uint32
	finalIteration               int
}

const highresSubset = 0x69466948

func (k Kind) facts() kindFacts {
	switch k {
	case Portal:
		return kindFacts{"portal", "client_portal.dat", 1, 0, 1024, 110, 2072}
	case Cell:
		return kindFacts{"cell", "client_cell_1.dat", 2, 1, 256, 22, 982}
	case Highres:
		return kindFacts{"highres", "client_highres.dat", 1, highresSubset, 1024, 110, 497}
	case Local:
		return kindFacts{"local", "client_local_English.dat", 3, 1, 1024, 110, 994}
	}
	return kindFacts{name: fmt.Sprintf("dat %d", uint8(k))}
}

func (k Kind) String() string { return k.facts().name }

// FileName returns the name that the game gives this dat.
func (k Kind) FileName() string { return k.facts().fileName }

// FinalIteration returns this dat's iteration at the end of retail.
func (k Kind) FinalIteration() int { return k.facts().finalIteration }

// MarshalText writes portal, cell, highres or local.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a dat's short name or file name in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	name := strings.ToLower(string(text))
	for _, kind := range Kinds() {
		if name == kind.String() || strings.EqualFold(name, kind.FileName()) || kind == Local && name == "language" {
			*k = kind
			return nil
		}
	}
	return fmt.Errorf("%q is not a dat: choose portal, cell, highres or local", text)
}

const (
	headerOffset    = 0x140
	headerEnd       = 0x190
	oldHeaderOffset = 0x12C // before Throne of Destiny
	magic           = 0x5442
	minBlockSize    = 64
	maxBlockSize    = 1 << 20
)

// Header is the start of a dat, field for field. Offsets count bytes from the start of the file.
type Header struct {
	Preamble      [headerOffset]byte // a version string and the client's transaction journal
	Magic         uint32
	BlockSize     uint32
	FileSize      uint32
	DataSet       uint32
	Subset        uint32
	FirstFree     uint32
	LastFree      uint32
	FreeCount     uint32
	Root          uint32
	NewLRU        uint32
	OldLRU        uint32
	UseLRU        uint32
	MasterMapID   uint32
	EngineVersion uint32
	GameVersion   uint32
	MajorVersion  [16]byte
	MinorVersion  uint32
}

// NewHeader returns the header of an empty dat, with retail's block size and version numbers.
func NewHeader(kind Kind) Header {
	facts := kind.facts()
	h := Header{
		Magic: magic, BlockSize: facts.block, DataSet: facts.dataSet, Subset: facts.subset,
		EngineVersion: facts.pack, MinorVersion: 6657,
	}
	copy(h.Preamble[0x100:], "\x00PL\x00") // a journal with no transaction pending
	return h
}

// Kind says which dat the header belongs to, if any.
func (h *Header) Kind() (Kind, bool) {
	if h.DataSet == 1 && h.Subset == highresSubset {
		return Highres, true
	}
	for _, kind := range Kinds() {
		if kind.facts().dataSet == h.DataSet {
			return kind, true
		}
	}
	return 0, false
}

func (h *Header) blockSizeIsSane() bool {
	return h.BlockSize >= minBlockSize && h.BlockSize <= maxBlockSize
}

func (f *File) readHeader() error {
	h := &f.header
	if len(f.data) == 0 {
		return f.corrupt(0, "the file is empty")
	}
	if _, err := binary.Decode(f.data, binary.LittleEndian, h); err != nil {
		return f.corrupt(0, "the file is truncated: %d bytes cannot hold a dat's header", len(f.data))
	}
	kind, known := h.Kind()
	switch {
	case h.Magic != magic && binary.LittleEndian.Uint32(f.data[oldHeaderOffset:]) == magic:
		return &Error{f.path, 0, ErrUnsupported,
			"this dat is older than Throne of Destiny (2005) and has another format; use the end-of-retail dats"}
	case h.Magic != magic:
		return f.corrupt(0, "this is not an Asheron's Call dat: its header lacks the signature")
	case !h.blockSizeIsSane():
		return f.corrupt(0, "its header gives an impossible block size of %d", h.BlockSize)
	case uint64(h.FileSize) > uint64(len(f.data)):
		return f.corrupt(0, "the file is truncated: it has %d of its %d bytes", len(f.data), h.FileSize)
	case !known:
		return &Error{f.path, 0, ErrUnsupported,
			fmt.Sprintf("its data set %d is not portal, cell or language data; use Asheron's Call's dats", h.DataSet)}
	}
	f.kind = kind
	return nil
}
