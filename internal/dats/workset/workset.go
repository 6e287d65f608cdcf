// Package workset is an install as it is being changed: the source dats, with the records that were put in or taken out
// so far. Each kind of input to 'acdat pack' reads and changes one.
package workset

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// Set keeps in memory only what differs from the source, which it never writes.
type Set struct {
	source   *catalog.Install
	puts     map[catalog.Key][]byte
	removed  map[catalog.Key]bool
	reserved map[space.ID]bool
}

// New starts a set with no changes.
func New(source *catalog.Install) *Set {
	return &Set{source: source, puts: map[catalog.Key][]byte{}, removed: map[catalog.Key]bool{}, reserved: map[space.ID]bool{}}
}

// Source returns the dats without the changes.
func (s *Set) Source() *catalog.Install { return s.source }

// Read returns a record's bytes, which the caller must not change. The error wraps dat.ErrNotFound if there is none.
func (s *Set) Read(key catalog.Key) ([]byte, error) {
	if data, ok := s.puts[key]; ok {
		return data, nil
	}
	file := s.source.File(key.Dat)
	if file == nil || s.removed[key] {
		return nil, &dat.Error{Path: key.Dat.FileName(), ID: key.ID, Err: dat.ErrNotFound, Reason: "there is no such record"}
	}
	return file.Read(key.ID)
}

// Has reports whether there is such a record.
func (s *Set) Has(key catalog.Key) bool {
	if _, ok := s.puts[key]; ok {
		return true
	}
	return !s.removed[key] && s.inSource(key)
}

func (s *Set) inSource(key catalog.Key) bool {
	file := s.source.File(key.Dat)
	if file == nil {
		return false
	}
	_, err := file.Find(key.ID)
	return !errors.Is(err, dat.ErrNotFound) // a damaged directory is reported when the record is read
}

// IDs lists a dat's records from first to last, both included, in order.
func (s *Set) IDs(kind dat.Kind, first, last space.ID) ([]space.ID, error) {
	var ids []space.ID
	if file := s.source.File(kind); file != nil {
		entries, err := file.Range(first, last)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if !s.removed[catalog.Key{Dat: kind, ID: e.ID}] {
				ids = append(ids, e.ID)
			}
		}
	}
	for key := range s.puts {
		if key.Dat == kind && key.ID >= first && key.ID <= last {
			ids = append(ids, key.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// Put adds or replaces a record, and keeps data. Putting the source's own bytes is no change.
func (s *Set) Put(key catalog.Key, data []byte) {
	delete(s.removed, key)
	if s.SourceHas(key, data) {
		delete(s.puts, key)
		return
	}
	s.puts[key] = data
}

// Remove takes a record out, if there is one.
func (s *Set) Remove(key catalog.Key) {
	delete(s.puts, key)
	if s.inSource(key) {
		s.removed[key] = true
	}
}

// SourceHas reports whether the source has the record with just these bytes.
func (s *Set) SourceHas(key catalog.Key, data []byte) bool {
	file := s.source.File(key.Dat)
	if file == nil {
		return false
	}
	stored, err := file.Read(key.ID)
	return err == nil && bytes.Equal(stored, data)
}

// Changes returns a dat's added and changed records, and the ids of its removed ones in order.
func (s *Set) Changes(kind dat.Kind) (puts map[space.ID][]byte, removed []space.ID) {
	puts = map[space.ID][]byte{}
	for key, data := range s.puts {
		if key.Dat == kind {
			puts[key.ID] = data
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(s.removed), catalog.Key.Compare) {
		if key.Dat == kind {
			removed = append(removed, key.ID)
		}
	}
	return puts, removed
}

// Codec returns the codec for a type, going by the set's own MasterProperty.
func (s *Set) Codec(t record.Type) record.Codec {
	if !catalog.NeedsMasterProperty(t) {
		return record.Codec{}
	}
	key := catalog.Key{Dat: dat.Portal, ID: record.MasterPropertyID}
	if _, replaced := s.puts[key]; replaced {
		if master, err := Get[*record.MasterProperty](s, key); err == nil {
			return record.NewCodec(master)
		}
	}
	return s.source.Codec()
}

// Decode reads a record. The caller may change the result.
func (s *Set) Decode(key catalog.Key) (record.Record, error) {
	data, err := s.Read(key)
	if err != nil {
		return nil, err
	}
	return s.Codec(key.Type()).Decode(key.Dat, key.ID, data)
}

// Get is [Set.Decode] for a record of a known type.
func Get[R record.Record](s *Set, key catalog.Key) (R, error) {
	r, err := s.Decode(key)
	typed, ok := r.(R)
	if err == nil && !ok {
		err = fmt.Errorf("%v is a %v, not a %v", key.ID, record.TypeFor(r), record.TypeFor(typed))
	}
	return typed, err
}
