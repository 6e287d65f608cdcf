package dat

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Override is a record that takes the place of a dat's own, is added to it, or hides it.
type Override struct {
	Entry   // its Flags, Offset and Size are ignored
	Data    []byte
	Removed bool
}

func (o Override) entry() Entry {
	e := o.Entry
	e.Flags, e.Offset, e.Size = 0, 0, uint32(len(o.Data))
	return e
}

// IsOverlaid reports whether the entry is that of an Override. No block of a file has the offset 0.
func (e Entry) IsOverlaid() bool { return e.Offset == 0 }

// Overlay makes a dat read as if it had other records, without writing to it. A dat that the set lacks starts empty.
// The header and [File.Verify] stay those of the file. Nothing else may use the set meanwhile.
func (s *Set) Overlay(kind Kind, records []Override) {
	if s.files[kind] == nil {
		s.files[kind] = &File{path: filepath.Join(s.dir, kind.FileName()), header: NewHeader(kind), kind: kind}
	}
	f := s.files[kind]
	if f.overlay == nil {
		f.overlay = make(map[space.ID]Override, len(records))
	}
	for _, o := range records {
		f.overlay[o.ID] = o
	}
}

// HasOverlay reports whether the dat may read otherwise than its file.
func (f *File) HasOverlay() bool { return f.overlay != nil }

// overlaid applies the overlay to the file's own entries from first to last.
func (f *File) overlaid(own []Entry, first, last space.ID) []Entry {
	var overrides []Override
	for id, o := range f.overlay {
		if id >= first && id <= last {
			overrides = append(overrides, o)
		}
	}
	if overrides == nil {
		return own
	}
	slices.SortFunc(overrides, func(a, b Override) int { return cmp.Compare(a.ID, b.ID) })
	entries := make([]Entry, 0, len(own)+len(overrides))
	for _, o := range overrides {
		before, found := slices.BinarySearchFunc(own, o.ID, func(e Entry, id space.ID) int { return cmp.Compare(e.ID, id) })
		entries, own = append(entries, own[:before]...), own[before:]
		if found {
			own = own[1:]
		}
		if !o.Removed {
			entries = append(entries, o.entry())
		}
	}
	return append(entries, own...)
}
