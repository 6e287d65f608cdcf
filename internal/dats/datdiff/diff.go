// Package datdiff compares two installs by record and by field.
package datdiff

import (
	"bytes"
	"cmp"
	"context"
	"reflect"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// Kind says what happened to a record.
type Kind string

// The kinds of change.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Changed Kind = "changed"
)

// Change is one record that differs.
type Change struct {
	catalog.Label
	Change Kind
	Fields []fields.Change
}

// pair is the two sides of one key. A side that lacks the record is nil.
type pair struct{ before, after *catalog.Item }

func (p pair) weight() int { return cmp.Or(p.after, p.before).Weight() }

// Run reports the selected records whose bytes differ, by dat and then by id. Where a record lies in its file, its
// date and whether it is compressed make no difference.
func Run(ctx context.Context, before, after *catalog.Install, filter catalog.Filter, emit func(Change) error) error {
	oldItems, err := before.Select(filter)
	if err != nil {
		return err
	}
	newItems, err := after.Select(filter)
	if err != nil {
		return err
	}
	type outcome struct {
		change *Change
		err    error
	}
	return catalog.Scan(ctx, pairUp(oldItems, newItems), pair.weight, func(p pair) outcome {
		change, err := compare(before, after, p)
		return outcome{change, err}
	}, func(o outcome) error {
		if o.change == nil {
			return o.err
		}
		return emit(*o.change)
	})
}

func pairUp(before, after []catalog.Item) []pair {
	pairs := make([]pair, 0, max(len(before), len(after)))
	for len(before) > 0 || len(after) > 0 {
		order := cmp.Compare(len(after), len(before)) // decides once a side has run out
		if len(before) > 0 && len(after) > 0 {
			order = before[0].Key().Compare(after[0].Key())
		}
		var p pair
		if order <= 0 {
			p.before, before = &before[0], before[1:]
		}
		if order >= 0 {
			p.after, after = &after[0], after[1:]
		}
		pairs = append(pairs, p)
	}
	return pairs
}

func compare(before, after *catalog.Install, p pair) (*Change, error) {
	if p.before == nil {
		return &Change{Label: p.after.Key().Label(), Change: Added}, nil
	}
	if p.after == nil {
		return &Change{Label: p.before.Key().Label(), Change: Removed}, nil
	}
	oldData, oldErr := p.before.File.Append(nil, p.before.Entry)
	newData, newErr := p.after.File.Append(nil, p.after.Entry)
	if err := cmp.Or(oldErr, newErr); err != nil || bytes.Equal(oldData, newData) {
		return nil, err
	}
	oldRecord, oldErr := before.Decode(*p.before, oldData)
	newRecord, newErr := after.Decode(*p.after, newData)
	if oldErr != nil || newErr != nil || reflect.TypeOf(oldRecord) != reflect.TypeOf(newRecord) {
		oldRecord, newRecord = &record.Unknown{Bytes: oldData}, &record.Unknown{Bytes: newData}
	}
	return &Change{p.after.Key().Label(), Changed, fields.Diff(oldRecord, newRecord)}, nil
}
