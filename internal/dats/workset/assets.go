package workset

import (
	"bytes"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// AssetKey returns where an id that a record names is found: in the highres dat if only that has it, else in the portal
// dat.
func (s *Set) AssetKey(id space.ID) catalog.Key {
	portal, highres := catalog.Key{Dat: dat.Portal, ID: id}, catalog.Key{Dat: dat.Highres, ID: id}
	if !s.Has(portal) && s.Has(highres) {
		return highres
	}
	return portal
}

// The ids that Add hands out, counted from the first of a type. Every type's range holds them, and so does an EnvCell's
// 16 bits for a Surface.
const (
	firstAdded = 0xA000
	addedCount = 0x5000
)

// Reserve keeps [Set.Add] from an id that a record will be given later.
func (s *Set) Reserve(id space.ID) { s.reserved[id] = true }

// Add puts a new record into the portal dat under a free id, which it returns and sets in the record. The id comes from
// a hash of the content, so it stays the same when other records are added, and equal records share one.
func (s *Set) Add(r record.Record) (space.ID, error) {
	t := record.TypeFor(r)
	r.Head().ID = 0
	content, err := s.Codec(t).Encode(r)
	if err != nil {
		return 0, err
	}
	hash := xxh3.Hash(content) % addedCount
	for i := range uint64(addedCount) {
		id := t.FirstID() + firstAdded + space.ID((hash+i)%addedCount)
		if s.reserved[id] {
			continue
		}
		r.Head().ID = id
		data, err := s.Codec(t).Encode(r)
		if err != nil {
			return 0, err
		}
		key := s.AssetKey(id)
		if !s.Has(key) && !s.removed[key] {
			s.Put(key, data)
			return id, nil
		}
		if present, err := s.Read(key); err == nil && key.Dat == dat.Portal && bytes.Equal(present, data) {
			return id, nil
		}
	}
	first := t.FirstID() + firstAdded
	return 0, fmt.Errorf("no id for a %v is free from %v to %v; remove some with --remove", t, first, first+addedCount-1)
}
