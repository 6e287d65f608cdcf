// Package library gives the demo world's records their ids and writes them to the dats.
package library

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// Iteration is the iteration of every demo dat.
const Iteration = 1

// Library is four dats being written. After an error it writes nothing more, and [Library.Err] returns that error,
// so those who add records need not check. It is not safe for concurrent use.
type Library struct {
	// Seed is the world's seed.
	Seed uint64

	ctx           context.Context
	writers       map[dat.Kind]*dat.Writer
	counts        map[record.Type]int
	last          map[record.Type]space.ID // the highest id that Reserve has given out
	lastHigh      map[record.Type]space.ID // the same within WithHighIDs
	inHighIDs     bool
	pinned        []space.ID // in order
	images        map[ImageGroup]int
	portalSurface space.ID
	progress      func(stage string, done, total int64)
	err           error
}

// ImageGroup is the images of one format in one dat.
type ImageGroup struct {
	Dat    dat.Kind
	Format record.PixelFormat
}

// New returns a library that writes to the given dats and reports to progress, which may be nil.
func New(ctx context.Context, seed uint64, writers map[dat.Kind]*dat.Writer, progress func(stage string, done, total int64)) *Library {
	l := &Library{Seed: seed, ctx: ctx, writers: writers, progress: progress}
	l.counts, l.last, l.images = map[record.Type]int{}, map[record.Type]space.ID{}, map[ImageGroup]int{}
	l.lastHigh = map[record.Type]space.ID{}
	for _, kind := range dat.Kinds() {
		l.Put(kind, record.NewIteration(Iteration))
	}
	l.portalSurface = l.Add(&record.Surface{Type: record.SurfaceSolid | record.SurfaceTranslucent, Translucency: 1})
	l.Reserve(record.TypeSetup, 1)
	return l
}

// PlayerSetup is the id that is kept for the player's body.
const PlayerSetup space.ID = 0x02000001

// The Setups that only a server places. They lie beyond both the ids that Reserve gives out and the game's own.
const (
	DoorSetup space.ID = 0x02008001 + iota
	PortalSetup
	LifestoneSetup
	WolfSetup
)

// WhirligigSetup is the static that has a default motion table and no default animation.
const WhirligigSetup space.ID = 0x02008100

// Err returns the first failure, or the context's error.
func (l *Library) Err() error {
	if l.err != nil {
		return l.err
	}
	return l.ctx.Err()
}

// Report says how far a stage has come.
func (l *Library) Report(stage string, done, total int) {
	if l.progress != nil {
		l.progress(stage, int64(done), int64(total))
	}
}

// Rand returns the random sequence for a subject.
func (l *Library) Rand(subject string) *rng.Rand { return rng.New(l.Seed, subject, 0) }

// PortalSurface returns the untextured, fully translucent Surface that portal polygons have.
func (l *Library) PortalSurface() space.ID { return l.portalSurface }

// Count returns how many ids of a type have been given out.
func (l *Library) Count(t record.Type) int { return l.counts[t] }

// Images returns how many images [Library.Image] has written to a group.
func (l *Library) Images(shelf ImageGroup) int { return l.images[shelf] }

// Reserve gives out consecutive ids and returns the first. A type's ids start at 1 within its range. A run that
// would include an id that is pinned already starts after it.
func (l *Library) Reserve(t record.Type, count int) space.ID {
	first := space.ID(1)
	for first < 0xFF000000 && record.TypeOf(dat.Portal, first) != t {
		first += 0x01000000
	}
	last := l.last
	if l.inHighIDs {
		first, last = first+highIDs, l.lastHigh
	}
	first = max(first, last[t]+1)
	for _, id := range l.pinned {
		if id >= first && id < first+space.ID(count) {
			first = id + 1
		}
	}
	last[t] = first + space.ID(count) - 1
	l.counts[t] += count
	return first
}

// highIDs is how far into its type's range WithHighIDs starts: beyond the pinned ids and the largest world's.
const highIDs = 0x9000

// WithHighIDs runs a function whose records are numbered apart, so that adding to them moves no other record's id.
func (l *Library) WithHighIDs(add func()) {
	before := l.inHighIDs
	l.inHighIDs = true
	add()
	l.inHighIDs = before
}

// Add gives a record the next id of its type, writes it to the portal dat and returns the id.
func (l *Library) Add(r record.Record) space.ID { return l.addAs(l.Reserve(record.TypeFor(r), 1), r) }

// Pin is Add for a record whose id is fixed.
func (l *Library) Pin(id space.ID, r record.Record) {
	l.counts[record.TypeFor(r)]++
	l.pinned = append(l.pinned, id)
	slices.Sort(l.pinned)
	l.addAs(id, r)
}

func (l *Library) addAs(id space.ID, r record.Record) space.ID {
	r.Head().ID = id
	l.Put(dat.Portal, r)
	return r.Head().ID
}

// Put writes records that have their ids.
func (l *Library) Put(kind dat.Kind, records ...record.Record) { l.write(kind, encode(records)) }

type batch struct {
	ids  []space.ID
	data [][]byte
	err  error
}

func encode(records []record.Record) (b batch) {
	for _, r := range records {
		data, err := record.Codec{}.Encode(r)
		b.ids, b.data, b.err = append(b.ids, r.Head().ID), append(b.data, data), cmp.Or(b.err, err)
	}
	return b
}

func (l *Library) write(kind dat.Kind, b batch) {
	l.err = l.Err()
	if l.err == nil {
		l.err = b.err
	}
	for i := 0; i < len(b.ids) && l.err == nil; i++ {
		l.err = l.writers[kind].Add(dat.Entry{ID: b.ids[i], Version: 2, Iteration: Iteration}, b.data[i])
	}
}

// PutAll runs numbered jobs on every core and writes their records in the jobs' order. Only a few jobs' records are
// in memory at once. Jobs must not use the library.
func (l *Library) PutAll(stage string, kind dat.Kind, jobs int, job func(number int) []record.Record) {
	var pending []chan batch
	for next := 0; len(pending) > 0 || next < jobs && l.Err() == nil; {
		for ; next < jobs && len(pending) < 4*runtime.GOMAXPROCS(0) && l.Err() == nil; next++ {
			result := make(chan batch, 1)
			go func(number int) { result <- encode(job(number)) }(next)
			pending = append(pending, result)
		}
		if len(pending) > 0 {
			l.write(kind, <-pending[0])
			pending = pending[1:]
			l.Report(stage, next-len(pending), jobs)
		}
	}
}
