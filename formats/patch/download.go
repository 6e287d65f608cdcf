package patch

import (
	"errors"
	"fmt"
	"iter"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// The limits on what a server sends, beside MaxRecords. Sizes are after inflating.
const (
	MaxServerRecordBytes = 64 << 20
	MaxServerBytes       = 512 << 20
)

// ErrLimit means that a server has sent or announced more than is taken.
var ErrLimit = errors.New("over the limit")

// iterationID is the record that lists a dat's iterations. What a server says of it is ignored, since To stands for it.
const iterationID space.ID = 0xFFFF0001

// Download puts a patch together from a server's messages.
type Download struct {
	// KeepUnlisted keeps the records that were not announced, such as the info record that comes with a landblock.
	KeepUnlisted bool

	states    map[Dat]*Section // without their records
	records   map[recordKey]Record
	awaited   map[recordKey]bool
	announced int
	bytes     int64
}

type recordKey struct {
	dat Dat
	id  space.ID
}

// NewDownload starts with the iterations that the client reported, and those that the server says it lacks.
func NewDownload(reported []wire.DatIterations, missing []wire.DatRevision) (*Download, error) {
	d := newDownload()
	for _, had := range reported {
		if dat, known := DatOf(had.File); known {
			state := State{Iteration: max(had.Total, 0)}
			d.states[dat] = &Section{Dat: dat, From: state, To: state}
		}
	}
	for _, revision := range missing {
		if err := d.announce(revision); err != nil {
			return nil, err
		}
	}
	d.announced = len(d.awaited)
	return d, nil
}

func newDownload() *Download {
	return &Download{states: map[Dat]*Section{}, records: map[recordKey]Record{}, awaited: map[recordKey]bool{}}
}

// Remainder starts a download of the patch's Purged records.
func (p *Patch) Remainder() *Download {
	d := newDownload()
	for _, s := range p.Sections {
		d.states[s.Dat] = &Section{Dat: s.Dat, From: s.To, To: s.To}
		for _, r := range s.Records {
			if r.Change == Purged {
				d.records[recordKey{s.Dat, r.ID}] = r
			}
		}
	}
	return d
}

func (d *Download) announce(revision wire.DatRevision) error {
	dat, known := DatOf(revision.File)
	if !known {
		return fmt.Errorf("it patches the unknown dat (%d, %d)", revision.File.Type, revision.File.ID)
	}
	if d.states[dat] == nil {
		d.states[dat] = &Section{Dat: dat}
	}
	state := d.states[dat]
	if revision.Iteration <= state.From.Iteration {
		return fmt.Errorf("it offers iteration %d of the %v dat, which is at %d already", revision.Iteration, dat, state.From.Iteration)
	}
	state.To.Iteration = max(state.To.Iteration, revision.Iteration)

	purge := Removed
	if dat == Cell { // the only dat whose records can be asked for
		purge = Purged
	}
	if err := d.list(dat, revision.Purge, purge, revision.Iteration); err != nil {
		return err
	}
	return d.list(dat, revision.Download, Sent, revision.Iteration)
}

// list notes a change to some records, unless a later iteration has one.
func (d *Download) list(dat Dat, ids []space.ID, change Change, iteration int32) error {
	for _, id := range ids {
		key := recordKey{dat, id}
		if id == iterationID || d.records[key].Iteration > iteration {
			continue
		}
		if err := d.put(key, Record{ID: id, Change: change, Iteration: iteration}); err != nil {
			return err
		}
		if change == Sent {
			d.awaited[key] = true
		} else {
			delete(d.awaited, key)
		}
	}
	return nil
}

func (d *Download) put(key recordKey, r Record) error {
	d.bytes += int64(len(r.Data) - len(d.records[key].Data))
	d.records[key] = r
	switch {
	case len(d.records) > MaxRecords:
		return fmt.Errorf("it is %w of %d records", ErrLimit, MaxRecords)
	case d.bytes > MaxServerBytes:
		return fmt.Errorf("it is %w of %d MiB", ErrLimit, MaxServerBytes>>20)
	}
	return nil
}

// Add takes a record, and reports whether that was one that the download lacked. After an error it is of no more use.
func (d *Download) Add(m *wire.DDDData) (lacked bool, err error) {
	dat, known := DatOf(m.File)
	key := recordKey{dat, m.ID}
	r, listed := d.records[key]
	lacked = known && (d.awaited[key] || r.Change == Purged)
	extra := d.KeepUnlisted && known && !listed && d.states[dat] != nil && m.ID != iterationID
	if !lacked && !extra {
		return false, nil
	}
	if extra {
		r = Record{ID: m.ID, Iteration: min(max(m.Iteration, 0), d.states[dat].To.Iteration)}
	}
	r.Change = Sent
	r.Data, err = unpack(m)
	if err != nil {
		return false, fmt.Errorf("its %v record %v %w", dat, m.ID, err)
	}
	delete(d.awaited, key)
	return lacked, d.put(key, r)
}

// Progress returns how many of the records that come unasked have come, and how many there are.
func (d *Download) Progress() (done, total int) { return d.announced - len(d.awaited), d.announced }

// IsComplete reports whether all the records that come unasked have come.
func (d *Download) IsComplete() bool { return len(d.awaited) == 0 }

// Purged yields the records of the cell dat that are yet to be asked for, in no order.
func (d *Download) Purged() iter.Seq[space.ID] {
	return func(yield func(space.ID) bool) {
		for _, r := range d.records {
			if r.Change == Purged && !yield(r.ID) {
				return
			}
		}
	}
}

// Patch returns what a complete download has brought.
func (d *Download) Patch() *Patch {
	p := new(Patch)
	for _, state := range d.states {
		p.Sections = append(p.Sections, *state)
	}
	sortSections(p.Sections)
	for key, r := range d.records {
		s := p.Section(key.dat)
		s.Records = append(s.Records, r)
	}
	for _, s := range p.Sections {
		sortRecords(s.Records)
	}
	return p
}
