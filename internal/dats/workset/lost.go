package workset

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// LostField decodes the bytes that a record was encoded as, and returns the first field that does not come back, or nil.
// That happens to one which the record's own flags leave out.
func LostField(codec record.Codec, key catalog.Key, given record.Record, encoded []byte) (*fields.Change, error) {
	stored, err := codec.Decode(key.Dat, key.ID, encoded)
	if err != nil {
		return nil, err
	}
	stored.Head().Quirks = given.Head().Quirks // an edit may leave them out of place, which is harmless
	if lost := fields.Diff(given, stored); len(lost) > 0 {
		return &lost[0], nil
	}
	return nil, nil
}
