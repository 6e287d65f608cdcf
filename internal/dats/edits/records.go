package edits

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// The edits in this file work on any record.

func (e *editor) set(t *table) error {
	path, value := t.text("field"), t.need("value")
	key, err := e.findRecord(t)
	if err != nil {
		return err
	}
	r, err := e.records.Decode(key)
	if err != nil {
		return t.errorAt("id", err)
	}
	err = fields.Set(r, path, value)
	if _, inValue := errors.AsType[*fields.Error](err); inValue {
		return err
	} else if err != nil {
		return t.errorAt("field", fmt.Errorf("%v: %w", key.Label(), err))
	}
	if own := r.Head().ID; own != key.ID && strings.EqualFold(path, "id") {
		return t.errorAt("field", errors.New("a record cannot be given another id; pack a copy from 'acdat show --json'"))
	}
	return t.errorAt("value", e.storeWhole(key, r))
}

// storeWhole refuses a record with a field that its own flags would leave out.
func (e *editor) storeWhole(key catalog.Key, r record.Record) error {
	codec := e.records.Codec(key.Type())
	data, err := codec.Encode(r)
	if err != nil {
		return err
	}
	lost, err := workset.LostField(codec, key, r, data)
	if err != nil {
		return err
	}
	if lost != nil {
		return fmt.Errorf("%s would not be stored, and reads back as %s; set the flag or type that calls for it first", lost.Path, lost.New)
	}
	e.records.Put(key, data)
	return nil
}

func (e *editor) removeRecord(t *table) error {
	key, err := e.findRecord(t)
	if err == nil {
		e.records.Remove(key)
	}
	return err
}

// findRecord returns the record that the keys id and dat name, as the edits so far have left it.
func (e *editor) findRecord(t *table) (catalog.Key, error) {
	id, among := t.id("id"), dat.Kinds()
	if t.has("dat") {
		among = []dat.Kind{parseValue(t, "dat", t.Get("dat"), parseDat)}
	}
	if t.err != nil {
		return catalog.Key{}, t.err
	}
	if err := e.flush(); err != nil {
		return catalog.Key{}, err
	}
	among = slices.DeleteFunc(among, func(kind dat.Kind) bool { return !e.records.Has(catalog.Key{Dat: kind, ID: id}) })
	var err error
	switch {
	case id == record.IterationID:
		err = errors.New("this is a dat's iteration; set it under [iteration]")
	case len(among) == 0:
		err = fmt.Errorf("there is no record %v; 'acdat ls' lists the ids", id)
	case len(among) > 1:
		err = fmt.Errorf(`%v is in both the %v and the %v dat; choose one with dat = "%[2]v"`, id, among[0], among[1])
	default:
		return catalog.Key{Dat: among[0], ID: id}, nil
	}
	return catalog.Key{}, t.errorAt("id", err)
}

func parseDat(text string) (kind dat.Kind, err error) {
	err = kind.UnmarshalText([]byte(text))
	return kind, err
}

func (e *editor) iteration(t *table) error {
	for _, item := range t.Items {
		kind, n := parseValue(t, item.Key, &fields.Node{Text: item.Key}, parseDat), int32(t.integer(item.Key, 1, math.MaxInt32))
		if t.err != nil {
			return t.err
		}
		if !e.records.Has(catalog.Key{Dat: kind, ID: record.IterationID}) && e.records.Source().File(kind) == nil {
			return t.errorAt(item.Key, fmt.Errorf("there is no %v dat; leave it out", kind))
		}
		history, err := workset.Get[*record.Iteration](e.records, catalog.Key{Dat: kind, ID: record.IterationID})
		if err == nil && n < history.CurrentIteration {
			return t.errorAt(item.Key, fmt.Errorf("the dat is at iteration %d already, and servers would take %d for an older one; write a higher number",
				history.CurrentIteration, n))
		}
		e.result.Iterations[kind] = n
	}
	return nil
}
