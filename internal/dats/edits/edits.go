// Package edits applies TOML files of short edits to a set of records. docs/operators/edits.md describes the files.
//
// The same records and files give the same bytes on any CPU, so products that feed a sum go through package exact.
package edits

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/workset"
	"github.com/derethkit/derethkit/internal/platform/suggest"
)

// kind is a kind of edit: the name of its table, and the keys that it may have.
type kind struct {
	name  string
	keys  []string
	apply func(*editor, *table) error
}

var kinds = []kind{
	{"set", []string{"id", "dat", "field", "value"}, (*editor).set},
	{"raise", []string{"at", "radius", "falloff", "by", "to"}, (*editor).raise},
	{"paint", []string{"at", "radius", "terrain", "scenery"}, (*editor).paint},
	{"road", []string{"from", "via", "to", "erase"}, (*editor).road},
	{"place", []string{"model", "building", "at", "heading"}, (*editor).place},
	{"move", []string{"object", "model", "building", "by", "to", "heading", "turn"}, (*editor).move},
	{"remove", []string{"object", "model", "building", "dungeon", "id", "dat"}, (*editor).remove},
	{"copy", []string{"dungeon", "to"}, (*editor).copyDungeon},
	{"iteration", []string{"portal", "cell", "highres", "local"}, (*editor).iteration},
}

// Result is what a file gives besides records.
type Result struct {
	Iterations map[dat.Kind]int32 // those that it asks for
	Warnings   []string           // each starts with the file and the line
}

// Apply makes the edits of one file, from the top down. After an error the records may hold some of them. The name is
// for messages.
func Apply(ctx context.Context, records *workset.Set, name string, input io.Reader) (Result, error) {
	e := &editor{records: records, file: name, line: 1, result: Result{Iterations: map[dat.Kind]int32{}}}
	e.resetDecoded()
	err := e.applyAll(ctx, input)
	if fault, ok := errors.AsType[*fields.Error](err); ok {
		err = fmt.Errorf("%s, line %d: %s", name, fault.Line, fault.Reason)
	} else if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return e.result, err
}

// editor makes the edits of one file. It keeps what it has decoded, and stores the landblocks when it is done.
type editor struct {
	records *workset.Set
	file    string
	line    int // of the current edit
	result  Result

	landblocks   map[space.Landblock]*landblock
	region       *record.Region
	models       map[space.ID]*modelInfo
	environments map[space.ID]*record.Environment
}

func (e *editor) applyAll(ctx context.Context, input io.Reader) error {
	nodes, err := parse(input)
	if err != nil {
		return err
	}
	if len(nodes) == 0 {
		e.warn("the file holds no edit")
	}
	for _, node := range nodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := e.apply(node)
		if _, hasLine := errors.AsType[*fields.Error](err); hasLine {
			return err
		} else if err != nil {
			return lineError(node.Line, "%s: %v", node.Key, err)
		}
	}
	return e.flush()
}

func (e *editor) apply(node *fields.Node) error {
	var names []string
	for _, k := range kinds {
		if k.name != node.Key {
			names = append(names, k.name)
			continue
		}
		t, err := newTable(node, k.keys)
		if err != nil {
			return err
		}
		e.line = node.Line
		return k.apply(e, t)
	}
	return lineError(node.Line, "%.40q is not a kind of edit; %s", node.Key, suggest.Among(node.Key, names))
}

func (e *editor) warn(format string, args ...any) {
	e.result.Warnings = append(e.result.Warnings, fmt.Sprintf("%s, line %d: ", e.file, e.line)+fmt.Sprintf(format, args...))
}

// flush stores the landblocks and forgets all that was decoded, so that records can be read and changed directly.
func (e *editor) flush() error {
	for _, id := range slices.Sorted(maps.Keys(e.landblocks)) {
		if err := e.landblocks[id].store(e.records); err != nil {
			return fmt.Errorf("landblock %v cannot hold the edits: %w", id, err)
		}
	}
	e.resetDecoded()
	return nil
}

func (e *editor) resetDecoded() {
	e.landblocks, e.region = map[space.Landblock]*landblock{}, nil
	e.models, e.environments = map[space.ID]*modelInfo{}, map[space.ID]*record.Environment{}
}

func lineError(line int, format string, args ...any) error {
	return &fields.Error{Line: line, Reason: fmt.Sprintf(format, args...)}
}
