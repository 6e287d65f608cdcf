// Package catalog selects, reads and describes the records of an install. The rest of acdat builds on it.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// Install is a set of dats with the codec that fits it.
type Install struct {
	*dat.Set
	// Codec reads the MasterProperty at its first call.
	Codec func() record.Codec
}

// Open opens the dats in a folder, or in the folder of one dat.
func Open(path string) (*Install, error) {
	set, err := dat.OpenSet(path)
	if err != nil {
		return nil, err
	}
	return &Install{set, sync.OnceValue(func() record.Codec { return record.CodecFor(set) })}, nil
}

// Key names a record within an install.
type Key struct {
	Dat dat.Kind
	ID  space.ID
}

// Type returns the type that the id has in its dat.
func (k Key) Type() record.Type { return record.TypeOf(k.Dat, k.ID) }

// Compare orders keys by dat, then by id.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Dat, other.Dat), cmp.Compare(k.ID, other.ID))
}

// Label returns the key with its type.
func (k Key) Label() Label { return Label{k, k.Type()} }

// Label is how every line of output names a record.
type Label struct {
	Key
	Type record.Type
}

func (l Label) String() string { return fmt.Sprintf("%v %v %v", l.Dat, l.ID, l.Type) }

// Item is a record's place in a dat.
type Item struct {
	File *dat.File
	dat.Entry
}

// Key returns the item's dat and id.
func (i Item) Key() Key { return Key{i.File.Kind(), i.ID} }

// ItemsOf pairs entries with their file.
func ItemsOf(items []Item, file *dat.File, entries []dat.Entry) []Item {
	items = slices.Grow(items, len(entries))
	for _, e := range entries {
		items = append(items, Item{file, e})
	}
	return items
}

// Size returns a record's size after inflating.
func (i Item) Size() (uint32, error) {
	if !i.Compressed() {
		return i.Entry.Size, nil
	}
	data, err := i.File.Append(nil, i.Entry)
	return uint32(len(data)), err
}

// Lookup finds an id in every dat that has it and that the filter allows. The error wraps dat.ErrNotFound if none does.
func (in *Install) Lookup(id space.ID, filter Filter) ([]Item, error) {
	var items []Item
	var searched []string
	for _, file := range in.Files() {
		if !filter.allowsDat(file.Kind()) {
			continue
		}
		searched = append(searched, filepath.Base(file.Path()))
		entry, err := file.Find(id)
		if err != nil && !errors.Is(err, dat.ErrNotFound) {
			return nil, err
		}
		if err == nil && filter.allows(Key{file.Kind(), id}) {
			items = append(items, Item{file, entry})
		}
	}
	if items == nil {
		reason := fmt.Sprintf("there is no such record in %s; 'acdat ls' lists the ids",
			cmp.Or(strings.Join(searched, ", "), "the chosen dats"))
		return nil, &dat.Error{Path: in.Dir(), ID: id, Err: dat.ErrNotFound, Reason: reason}
	}
	return items, nil
}

// Decode decodes an item's bytes. Its error names the file and the next step.
func (in *Install) Decode(item Item, data []byte) (record.Record, error) {
	var codec record.Codec
	if NeedsMasterProperty(item.Key().Type()) {
		codec = in.Codec()
	}
	r, err := codec.Decode(item.File.Kind(), item.ID, data)
	if e, ok := errors.AsType[*record.Error](err); ok {
		reason := fmt.Sprintf("this %v cannot be decoded: %s (at byte %d); 'acdat cat' gives its bytes", e.Type, e.Reason, e.Offset)
		return nil, &dat.Error{Path: item.File.Path(), ID: item.ID, Err: e, Reason: reason}
	}
	return r, err
}

// NeedsMasterProperty reports whether a type's layout depends on the install's MasterProperty.
func NeedsMasterProperty(t record.Type) bool {
	return t == record.TypeLayoutDesc || t == record.TypeDBProperties
}

// Read reads and decodes an item.
func (in *Install) Read(item Item) (record.Record, error) {
	data, err := item.File.Append(nil, item.Entry)
	if err != nil {
		return nil, err
	}
	return in.Decode(item, data)
}

// Iteration returns a dat's iteration.
func Iteration(file *dat.File) (int32, error) {
	r, err := record.Get[*record.Iteration](file, record.IterationID)
	if err != nil {
		return 0, err
	}
	return r.CurrentIteration, nil
}

// Reason returns what an error says, without the file and the id.
func Reason(err error) string {
	if e, ok := errors.AsType[*dat.Error](err); ok {
		return e.Reason
	}
	return err.Error()
}
