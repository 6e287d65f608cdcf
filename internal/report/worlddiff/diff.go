package worlddiff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/report/manifest"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
)

// Options says what to compare.
type Options struct {
	Old, New     string            // each a cache's folder or a manifest
	Only, Ignore []string          // names of kinds
	Tolerance    float32           // metres
	Spawns       worldcheck.Spawns // for the check in the Markdown and HTML reports
}

// The ways in which a value differs.
const (
	Added   = "added"
	Removed = "removed"
	Changed = "changed"
)

// Entry is one difference.
type Entry struct {
	Key     cache.Key // with no Kind for a record that no changed value stands for
	Change  string
	Summary string
	Causes  []cache.Record
	NewCode bool            // the two values were baked by different code
	Place   *space.Position // nil if it has none
}

// Diff is the differences between two bakes, which stay open until it is closed.
type Diff struct {
	Entries   []Entry  // landblocks, then assets, then other records
	Notes     []string // what is no difference, or could not be compared
	old, new  *side
	tolerance float32
	spawns    worldcheck.Spawns
	// touched holds the landblocks in which a difference shows, each with whether its own values differ.
	touched map[space.Landblock]bool
}

// Close closes both bakes.
func (d *Diff) Close() error { return errors.Join(d.old.close(), d.new.close()) }

// Compare compares two bakes.
func Compare(ctx context.Context, o Options) (*Diff, error) {
	wanted, err := selectKinds(o.Only, o.Ignore)
	if err != nil {
		return nil, err
	}
	if !(o.Tolerance >= 0) {
		return nil, fmt.Errorf("a tolerance of %v makes no sense; give metres, such as 0.05", o.Tolerance)
	}
	d := &Diff{tolerance: o.Tolerance, spawns: o.Spawns, touched: map[space.Landblock]bool{}}
	if err = d.open(o.Old, o.New); err == nil {
		err = d.compare(ctx, wanted)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Diff) open(old, now string) (err error) {
	if d.old, err = openSide(old); err != nil {
		return err
	}
	if d.new, err = openSide(now); err != nil {
		return err
	}
	if d.twoCaches() {
		d.new.cache.ShareLedger(d.old.cache)
	}
	if err := d.old.readCache(d.new); err != nil {
		return err
	}
	return d.new.readCache(d.old)
}

func selectKinds(only, ignore []string) (map[cache.Kind]bool, error) {
	wanted := map[cache.Kind]bool{kindRecord: len(only) == 0}
	for _, kind := range cache.Kinds() {
		wanted[kind] = len(only) == 0 && !kind.Derived()
	}
	for i, name := range slices.Concat(only, ignore) {
		kind, err := parseKind(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		wanted[kind] = i < len(only)
		if wanted[kind] && kind.Derived() {
			return nil, fmt.Errorf("%v is not compared, since it only sums up other kinds; ask for terrain, land or image", kind)
		}
	}
	return wanted, nil
}

func (d *Diff) compare(ctx context.Context, wanted map[cache.Kind]bool) error {
	changes := cache.Changes{}
	if d.twoCaches() {
		changes = cache.Compare(d.old.stamps, d.new.stamps, slices.Concat(d.old.ledger, d.new.ledger)...)
	}
	skipRoutes := d.old.hasRoutes() != d.new.hasRoutes()
	pairs := d.differing(d.old.ledger, d.new.ledger)
	if skipRoutes {
		pairs = slices.DeleteFunc(pairs, func(pair [2]*cache.Line) bool { return pair[0].Key.Kind == cache.KindRoutes })
	}
	pairs, err := d.splitTiles(pairs)
	if err != nil {
		return err
	}
	var records []Entry
	if wanted[kindRecord] {
		if records, err = d.otherRecords(pairs, changes); err != nil {
			return err
		}
		d.Notes = slices.Concat(d.iterationNotes(), d.old.coverageNotes(), d.new.coverageNotes())
	}
	if skipRoutes && wanted[cache.KindRoutes] {
		d.Notes = append(d.Notes, "Only one side has routes, so they are not compared.")
	}
	pairs = slices.DeleteFunc(pairs, func(pair [2]*cache.Line) bool { return !wanted[pair[0].Key.Kind] })
	found := make([][]Entry, len(pairs))
	var next atomic.Int64
	group, groupCtx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() (err error) {
			for i := int(next.Add(1) - 1); i < len(pairs) && err == nil; i = int(next.Add(1) - 1) {
				found[i], err = d.describe(pairs[i][0], pairs[i][1], changes)
				if err == nil {
					err = groupCtx.Err()
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	d.Entries = slices.Concat(found...)
	if err := d.locateAll(ctx); err != nil {
		return err
	}
	d.Entries = append(d.Entries, records...)
	return nil
}

// digestsDiffer compares as much of two digests as both sides have.
func (d *Diff) digestsDiffer(before, after cache.Digest) bool {
	size := manifest.DigestSize
	if d.twoCaches() {
		size = len(cache.Digest{})
	}
	return !bytes.Equal(before[:size], after[:size])
}

// differing returns the two lines of each value that differs.
func (d *Diff) differing(old, now [][]cache.Line) (pairs [][2]*cache.Line) {
	for before, after := range cache.Pairs(old, now) {
		if !before.Key.Kind.Derived() && d.digestsDiffer(before.Digest, after.Digest) {
			pairs = append(pairs, [2]*cache.Line{before, after})
		}
	}
	return pairs
}

// finding is what a comparison of two values has to say.
type finding struct {
	summary string
	place   *space.Position
	spots   []spot // of a landblock: every place where something differs
}

// spot is a place where something differs, with the verb that says how.
type spot struct {
	space.Position
	verb string
}

// causesOf returns the changed records that a value was made from.
func (d *Diff) causesOf(before, after *cache.Line, changes cache.Changes) ([]cache.Record, error) {
	causes := changes.Causes(before, after)
	if before.Key.Kind != cache.KindRoutes || len(causes) == 0 {
		return causes, nil
	}
	a, errOld := d.old.value(before)
	b, errNew := d.new.value(after)
	return d.routeCauses(before.Key.Landblock(), causes, changes, a, b), cmp.Or(errOld, errNew)
}

func (d *Diff) describe(before, after *cache.Line, changes cache.Changes) ([]Entry, error) {
	causes, err := d.causesOf(before, after, changes)
	if err != nil {
		return nil, err
	}
	e := Entry{Key: before.Key, Change: Changed, Causes: causes}
	e.NewCode = before.Recipe != after.Recipe && before.Recipe != 0 && after.Recipe != 0
	switch {
	case !before.Baked():
		e.Change = Added
	case !after.Baked():
		e.Change = Removed
	}
	findings := []finding{{summary: e.Change}}
	if e.Key.Kind == cache.KindCollision {
		findings[0].summary = "collision " + e.Change
	}
	// What stands on a landblock reads better as "3 objects added" than as a bare "added".
	countable := e.Key.Kind.ByLandblock() && e.Key.Kind != cache.KindTerrain && e.Key.Kind != cache.KindRoutes
	if e.Change != Changed && !countable || !d.twoCaches() && e.Change == Changed {
		e.Summary = findings[0].summary
		return []Entry{e}, nil // nothing more can be said, so nothing is read
	}
	a, errOld := d.old.value(before)
	b, errNew := d.new.value(after)
	if err := cmp.Or(errOld, errNew); err != nil {
		return nil, err
	}
	if e.Change != Changed && cmp.Or(a, b) != nil {
		a, b = cmp.Or(a, e.Key.Kind.New()), cmp.Or(b, e.Key.Kind.New())
	}
	if a != nil && b != nil {
		findings = compareValues(e.Key, a, b, d.tolerance)
	}
	var entries []Entry
	for _, f := range findings {
		e.Summary, e.Place = f.summary, f.place
		entries = append(entries, e)
	}
	return entries, nil
}

// compareValues returns nothing if all that differs lies within the tolerance.
func compareValues(key cache.Key, a, b cache.Value, tolerance float32) []finding {
	var f finding
	switch a := a.(type) {
	case *cache.Terrain:
		f = compareTerrain(a, b.(*cache.Terrain), tolerance)
	case *cache.Scenery:
		f = compareScenery(key.Landblock(), a, b.(*cache.Scenery), tolerance)
	case *cache.Objects:
		f = compareObjects(key.Landblock(), a, b.(*cache.Objects), tolerance)
	case *cache.Cells:
		f = compareCells(a, b.(*cache.Cells), tolerance)
	case *cache.BlockRoutes:
		f = compareRoutes(a, b.(*cache.BlockRoutes))
	case *cache.Model:
		f.summary = compareModels(a, b.(*cache.Model), tolerance)
	case *cache.Collision:
		f.summary = compareCollisions(a, b.(*cache.Collision), tolerance)
	case *cache.Image:
		f.summary = compareImages(a, b.(*cache.Image))
	case *cache.Palette:
		f.summary = comparePalettes(a, b.(*cache.Palette))
	case *cache.Sky:
		return compareSkies(a, b.(*cache.Sky))
	default:
		f.summary = listFields(a, b)
	}
	if f.summary == "" && tolerance > 0 {
		return nil
	}
	f.summary = cmp.Or(f.summary, Changed)
	return []finding{f}
}
