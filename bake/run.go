// Package bake turns Asheron's Call's dats into the cache that the client plays from, and compares such caches.
//
// A bake is deterministic, redoes only what changed, and replaces the cache in one step while players keep running.
package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/bake/internal/routes"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

// Errors to test for with errors.Is.
var (
	ErrNoCache = cache.ErrNoCache
	ErrDamaged = cache.ErrDamaged
	ErrBusy    = cache.ErrBusy
)

// Progress is told how far a stage of the work has come. It is called from several goroutines.
type Progress func(stage string, done, total int64)

func (p Progress) of(stage string) func(done, total int64) {
	return func(done, total int64) {
		if p != nil {
			p(stage, done, total)
		}
	}
}

// Notes is told, in sentences, what a user should know of beside the result.
type Notes func(text string)

func (n Notes) say(format string, args ...any) {
	if n != nil {
		n(fmt.Sprintf(format, args...))
	}
}

// Options says what to bake, and how.
type Options struct {
	Dats     string      // the folder of the dats
	Patches  []string    // files to lay over the dats, in this order; the dats are not written
	Cache    string      // the folder of the cache: a cache already, empty or absent
	Area     *space.Area // the only landblocks that the cache is to hold; nil for all
	Jobs     int         // goroutines; 0 for one per core
	Full     bool        // use nothing of the cache that is there
	NoRoutes bool        // leave the routes out; a client then walks in straight lines
	Progress Progress    // may be nil
	Notes    Notes       // may be nil

	tableWeight int64          // tests cut a small world into many tables
	release     retail.Release // tests take a small world for the game's own dats
}

// Report says what a bake did. The counts are of values, such as one landblock's scenery or one image.
type Report struct {
	Digest  string `json:"digest"`
	Added   int    `json:"added"`
	Updated int    `json:"updated"`
	Removed int    `json:"removed"`
	Kept    int    `json:"kept"`
	// Baked counts the values that were computed. One that came out as before is also among those kept.
	Baked int `json:"baked"`
	// Warnings covers the whole cache, and not only what this bake redid.
	Warnings []Warning `json:"warnings"`
	// Oddities are the flaws that came with the game's own dats. They are not among the Warnings.
	Oddities []Warning `json:"oddities"`
}

// Run bakes the dats, or brings the cache up to date. On an error the cache is as it was.
func Run(ctx context.Context, options Options) (report *Report, err error) {
	r, err := openDats(options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	if err := r.scanAndBegin(ctx); err != nil {
		return nil, err
	}
	before, wasPatched := r.previousArea(), notedPatches(options.Cache, options.Dats) != nil
	if report, err = r.bake(ctx); err != nil {
		return nil, err
	}
	if before != nil && *before != r.area {
		options.Notes.say("The cache held the landblocks %v, and now holds %v.", *before, r.area)
	}
	if wasPatched && options.Patches == nil {
		options.Notes.say("The cache was baked with patches, and now holds the dats without them.")
	}
	return report, nil
}

// scanAndBegin reads the dats and the cache that is there at the same time, since from a cold disk both only wait. A new
// cache is started after the scan, so that unusable dats start none.
func (r *run) scanAndBegin(ctx context.Context) error {
	begin := func() (err error) {
		r.writer, err = cache.Begin(r.options.Cache, r.options.Full)
		return err
	}
	area := *cmp.Or(r.options.Area, new(space.WholeWorld()))
	if !cache.IsCache(r.options.Cache) {
		if err := r.scan(ctx, area); err != nil {
			return err
		}
		return begin()
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(begin)
	group.Go(func() error { return r.scan(ctx, area) })
	return group.Wait()
}

func openDats(options Options) (*run, error) {
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	if options.release == nil {
		options.release = retail.Final()
	}
	// The files are looked at before they are read, so that a change during the bake is noticed afterwards.
	source := install.Inspect(options.Dats)
	source.Settle()
	set, err := dat.OpenSet(options.Dats)
	if err != nil {
		return nil, err
	}
	if err := set.Require(dat.Portal, dat.Cell); err != nil {
		return nil, errors.Join(err, set.Close())
	}
	return &run{options: options, source: source, set: set}, nil
}

func (r *run) scan(ctx context.Context, area space.Area) (err error) {
	r.area = area
	r.source.Patches, err = applyPatches(ctx, r.set, r.options.Patches, r.options.Notes)
	if err != nil {
		return err
	}
	r.dats, err = stage.Rescan(ctx, r.set, area, r.known, r.options.Jobs, r.options.Progress.of("reading"))
	return err
}

// previousArea returns the landblocks that the cache was baked for, or nil if that is not known.
func (r *run) previousArea() *space.Area {
	noted, _ := install.SourceOf(r.options.Cache)
	return cmp.Or(r.writer.Previous.Area(), noted.Area)
}

func (r *run) bake(ctx context.Context) (*Report, error) {
	r.history = readHistory(r.writer.Previous, r.dats)
	r.plan = makePlan(r.dats, cmp.Or(r.options.tableWeight, tableWeight), r.options.NoRoutes)
	catalog := &cache.Catalog{Area: r.area, NoRoutes: r.options.NoRoutes, Iterations: readIterations(r.set)}
	if published := r.writer.Previous.Whole(); r.nothingToDo(published, catalog) {
		r.noteSource(published)
		return r.report(published, r.writer.Previous.Tables), nil
	}
	ledgers, err := r.makeTables(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.writer.Publish(catalog, &r.dats.Stamps); err != nil {
		return nil, err
	}
	r.noteSource(catalog)
	return r.report(catalog, ledgers), nil
}

// noteSource records which dat files were baked. A failure only makes the next check slower, since an older note
// matches neither the catalog nor the files.
func (r *run) noteSource(catalog *cache.Catalog) {
	r.source.Recipe, r.source.Catalog, r.source.Area = refresh.Recipe, catalog.Checksum, &r.area
	if err := r.source.Save(r.options.Cache, r.isUpdate); err != nil {
		r.options.Notes.say("warning: the cache is current, but that cannot be noted in it (%v), so every command will "+
			"read the dats again; check the folder's permissions and the disk", err)
	}
}

func (r *run) close() error {
	if r.writer == nil {
		return r.set.Close()
	}
	return errors.Join(r.writer.Close(), r.set.Close())
}

// readIterations leaves out a dat whose Iteration is missing or damaged: only a server asks for it.
func readIterations(set *dat.Set) map[string]cache.Iteration {
	iterations := map[string]cache.Iteration{}
	for _, file := range set.Files() {
		if r, err := record.Get[*record.Iteration](file, record.IterationID); err == nil {
			iteration := cache.Iteration{Current: r.CurrentIteration}
			for _, run := range r.Runs {
				iteration.Runs = append(iteration.Runs, [2]int32{run.First, run.Count})
			}
			iterations[file.Kind().String()] = iteration
		}
	}
	return iterations
}

// run is one bake in progress.
type run struct {
	options  Options
	isUpdate bool // the user asked for something else, so this does not count as the latest bake
	source   install.Source
	set      *dat.Set
	area     space.Area
	known    *cache.Stamps // of the same files, if they need not be read again
	dats     *stage.Dats
	writer   *cache.Writer
	plan     *plan
	history  *history
	baked    atomic.Int64
}

func (r *run) nothingToDo(published, wanted *cache.Catalog) bool {
	if published == nil || len(r.history.changes) > 0 || published.Area != wanted.Area || published.NoRoutes != wanted.NoRoutes ||
		!reflect.DeepEqual(published.Iterations, wanted.Iterations) || len(r.plan.tables) != len(r.writer.Previous.Tables) {
		return false
	}
	if !r.writer.Previous.Stamps.SameUnread(&r.dats.Stamps) {
		return false
	}
	return !slices.ContainsFunc(r.plan.tables, func(keys []cache.Key) bool {
		_, reusable := r.history.reusableTable(keys)
		return !reusable
	})
}

func (r *run) makeTables(ctx context.Context) ([][]cache.Line, error) {
	if err := r.writer.Start(len(r.plan.tables)); err != nil {
		return nil, err
	}
	ledgers := make([][]cache.Line, len(r.plan.tables))
	progress := r.options.Progress.of("baking")
	var next, done atomic.Int64
	var total int64
	for _, weight := range r.plan.weights {
		total += weight
	}
	shapes := routes.NewLibrary(r.dats)
	group, ctx := errgroup.WithContext(ctx)
	for range min(r.options.Jobs, len(ledgers)) {
		group.Go(func() error {
			builder, err := r.writer.NewBuilder()
			if err != nil {
				return err
			}
			defer builder.Close()
			w := worker{run: r, builder: builder, bakers: newBakers(r.dats.Region, shapes), task: stage.Task{Dats: r.dats}}
			for i := int(next.Add(1) - 1); i < len(ledgers); i = int(next.Add(1) - 1) {
				if ledgers[i], err = w.makeTable(ctx, i); err != nil {
					return err
				}
				progress(done.Add(r.plan.weights[i]), total)
			}
			r.baked.Add(w.made)
			return nil
		})
	}
	return ledgers, group.Wait()
}

// worker is one goroutine of a run.
type worker struct {
	*run
	builder *cache.Builder
	bakers  []baker
	task    stage.Task
	made    int64 // values; a shared count would have the cores wait for each other
}

func (w *worker) makeTable(ctx context.Context, index int) ([]cache.Line, error) {
	keys := w.plan.tables[index]
	if old, reusable := w.history.reusableTable(keys); reusable {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return w.writer.Previous.Tables[old], w.writer.Share(index, old)
	}
	w.builder.Expect(len(keys))
	for _, key := range keys {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := w.makeValue(key); err != nil {
			return nil, err
		}
	}
	return w.builder.Finish(index)
}

func (w *worker) makeValue(key cache.Key) error {
	if old, current := w.history.current(key); current {
		return w.builder.Keep(*old.Line)
	}
	w.task.Start(key)
	value := w.bakers[key.Kind].bake(&w.task)
	line := w.task.Finish()
	line.Recipe = w.bakers[key.Kind].recipe
	w.builder.Add(line, value)
	if value != nil {
		w.made++
	}
	return w.task.Err
}

func (r *run) report(catalog *cache.Catalog, ledgers [][]cache.Line) *Report {
	report := &Report{Digest: catalog.Digest, Baked: int(r.baked.Load())}
	report.Warnings, report.Oddities = splitOddities(gatherWarnings(ledgers, r.dats), r.set, r.options.release)
	for before, after := range cache.Pairs(r.writer.Previous.Tables, ledgers) {
		switch {
		case !before.Baked() && after.Baked():
			report.Added++
		case before.Baked() && !after.Baked():
			report.Removed++
		case before.Digest != after.Digest:
			report.Updated++
		case after.Baked():
			report.Kept++
		}
	}
	return report
}
