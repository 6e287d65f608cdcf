// Package datpack writes a copy of an install with records put in or taken out.
package datpack

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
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

// Patch collects changes to an install. It keeps in memory only the records that differ from the source's.
type Patch struct {
	source  *catalog.Install
	options Options
	puts    map[catalog.Key][]byte
	removes map[catalog.Key]bool
	given   map[catalog.Key]origin
	// waiting holds the inputs whose layout depends on the MasterProperty, which a later input may replace.
	waiting []func(record.Codec) error
}

// origin is where a record was given, and a hash of what was given.
type origin struct {
	place
	hash xxh3.Uint128
}

// place is a line of an input, or all of it if line is 0.
type place struct {
	file string
	line int
}

func (p place) String() string {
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
		puts: map[catalog.Key][]byte{}, removes: map[catalog.Key]bool{}, given: map[catalog.Key]origin{},
	}
}

// Remove takes a record out. The error wraps dat.ErrNotFound if the source has none.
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
		p.waiting = append(p.waiting, step)
		return nil
	}
	return step(record.Codec{})
}

func (p *Patch) finishInput() error {
	codec := p.source.Codec()
	if data, replaced := p.puts[catalog.Key{Dat: dat.Portal, ID: record.MasterPropertyID}]; replaced {
		r, _ := codec.Decode(dat.Portal, record.MasterPropertyID, data) // was checked when it was given
		if master, ok := r.(*record.MasterProperty); ok {
			codec = record.NewCodec(master)
		}
	}
	for ; len(p.waiting) > 0; p.waiting = p.waiting[1:] {
		if err := p.waiting[0](codec); err != nil {
			return err
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(p.removes), catalog.Key.Compare) {
		if given, clash := p.given[key]; clash {
			return fmt.Errorf("%v: %v is both given and removed; do one or the other", given.place, key.Label())
		}
	}
	return nil
}

func (p *Patch) put(at place, key catalog.Key, data []byte) error {
	hash := xxh3.Hash128(data)
	if earlier, twice := p.given[key]; twice && earlier.hash != hash {
		return fmt.Errorf("%v: %v was already given, with other content, in %v; keep one", at, key.Label(), earlier.place)
	}
	p.given[key] = (origin{at, hash})
	if !p.sourceHas(key, data) {
		p.puts[key] = data
	}
	return nil
}

func (p *Patch) sourceHas(key catalog.Key, data []byte) bool {
	file := p.source.File(key.Dat)
	if file == nil {
		return false
	}
	stored, err := file.Read(key.ID)
	return err == nil && bytes.Equal(stored, data)
}
