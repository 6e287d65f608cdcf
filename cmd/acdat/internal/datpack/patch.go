// Package datpack writes a copy of an install with records put in or taken out.
package datpack

import (
	"fmt"
	"io"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// Options adjust a Patch.
type Options struct {
	Dat         *dat.Kind // for raw files and removals, where the id alone does not say
	Iterations  Iterations
	Inflate     bool      // store compressed records plainly
	Undecodable bool      // accept raw files that do not decode
	Overwrite   bool      // replace the dats that the output folder holds
	Stdin       io.Reader // the input named "-"
	Warn        func(message string)
	Progress    func(stage string, done, total int64)
}

// Patch collects changes to an install.
type Patch struct {
	source  *catalog.Install
	options Options
	records *workset.Set         // the source with the changes so far
	removes map[catalog.Key]bool // what the user asked to take out
	given   map[catalog.Key]origin
	// unpatched is by dat, and nil for one that no patch file names.
	unpatched [dat.Local + 1]*unpatched
	// deferred holds the inputs whose layout depends on the MasterProperty, which a later input may replace.
	deferred []func(record.Codec) error
	images   pendingImages

	editedIterations map[dat.Kind]int32 // as the last edit of each gave it
}

// origin is where a record was given, and a hash of what was given.
type origin struct {
	location
	hash xxh3.Uint128
}

// location is a line of an input, or all of it if line is 0.
type location struct {
	file string
	line int
}

func (p location) String() string {
	if p.line == 0 {
		return p.file
	}
	return fmt.Sprintf("%s, line %d", p.file, p.line)
}

// New starts an empty patch.
func New(source *catalog.Install, options Options) *Patch {
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	if options.Progress == nil {
		options.Progress = func(string, int64, int64) {}
	}
	return &Patch{
		source: source, options: options,
		records: workset.New(source), removes: map[catalog.Key]bool{}, given: map[catalog.Key]origin{},
		editedIterations: map[dat.Kind]int32{},
	}
}

// Remove asks that [Patch.Add] take a record out. The error wraps dat.ErrNotFound if the source has none.
func (p *Patch) Remove(id space.ID) error {
	if id == record.IterationID {
		return fmt.Errorf("%v is the Iteration, which every dat needs; set it with --iteration", id)
	}
	items, err := p.source.Lookup(id, p.filter())
	if err != nil {
		return err
	}
	if len(items) > 1 {
		return fmt.Errorf("%v is in both the %v and the %v dat; choose one with --dat", id, items[0].File.Kind(), items[1].File.Kind())
	}
	p.removes[items[0].Key()] = true
	return nil
}

func (p *Patch) filter() (f catalog.Filter) {
	if p.options.Dat != nil {
		f.Dats = []dat.Kind{*p.options.Dat}
	}
	return f
}

// withCodec runs a step now, or once all input is read if it depends on the MasterProperty.
func (p *Patch) withCodec(t record.Type, step func(record.Codec) error) error {
	if catalog.NeedsMasterProperty(t) {
		p.deferred = append(p.deferred, step)
		return nil
	}
	return step(record.Codec{})
}

// finishRecords ends the stage of whole records.
func (p *Patch) finishRecords() error {
	for _, step := range p.deferred {
		if err := step(p.records.Codec(record.TypeLayoutDesc)); err != nil {
			return err
		}
	}
	for key := range p.removes {
		p.records.Remove(key)
	}
	return nil
}

// put stores a whole record, which no other input may give with other content.
func (p *Patch) put(at location, key catalog.Key, data []byte) error {
	if p.removes[key] {
		return fmt.Errorf("%v: %v is both given and removed; do one or the other", at, key.Label())
	}
	hash := xxh3.Hash128(data)
	if earlier, twice := p.given[key]; twice && earlier.hash != hash {
		return fmt.Errorf("%v: %v was already given, with other content, in %v; keep one", at, key.Label(), earlier.location)
	}
	p.given[key] = origin{at, hash}
	p.records.Put(key, data)
	return nil
}
