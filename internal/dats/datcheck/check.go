package datcheck

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datdiff"
	"github.com/derethkit/derethkit/internal/dats/datrefs"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// Options says what an install is compared with.
type Options struct {
	// Older, if set, is the install that was edited. Only what it lacks counts against the newer one, so that
	// operators answer for their own changes alone.
	Older *catalog.Install
	// Release is the game's own dats, whose flaws are oddities.
	Release retail.Release
}

// Check reports what would go wrong in play: assets first, then each landblock, then what depends on totals, then
// iterations.
func Check(ctx context.Context, in *catalog.Install, options Options, emit func(Finding) error) (Oddities, error) {
	var oddities Oddities
	if err := in.Require(dat.Portal); err != nil {
		return oddities, err
	}
	report := func(f flaw, severity Severity) error {
		if severity == Oddity {
			oddities.add(f)
		}
		f.Severity = severity
		return emit(f.Finding)
	}
	var err error
	if options.Older == nil {
		err = checkAlone(ctx, in, options.Release, func(f flaw, severity Severity) error {
			if f.kind == unpublished && f.Severity == Error && severity == Warning {
				f.Message += " (not an error only because these dats look untouched)"
			}
			return report(f, severity)
		})
	} else {
		err = checkAgainst(ctx, in, options, report)
	}
	if err != nil {
		return oddities, err
	}
	var found findings
	for _, file := range in.Files() {
		if err := checkIteration(ctx, &found, in, options.Older, file.Kind()); err != nil {
			return oddities, err
		}
	}
	return oddities, catalog.EmitAll(found, func(f flaw) error { return emit(f.Finding) })
}

// checkAlone gives each flaw the severity that it has when only the published facts say what the game's dats had.
func checkAlone(ctx context.Context, in *catalog.Install, release retail.Release, emit func(flaw, Severity) error) error {
	c, err := newChecker(in, release)
	if err != nil {
		return err
	}
	j := judge{emit: emit, fromRetail: c.fromRetail, vouched: release.Vouches(in.Set), cells: c.cells}
	if err := c.run(ctx, j.weigh); err != nil {
		return err
	}
	return j.finish()
}

// checkAgainst leaves a new flaw its severity, whatever its kind. One that the older install has too is an oddity if
// it is one there or if that install is untouched, and otherwise a warning.
func checkAgainst(ctx context.Context, in *catalog.Install, options Options, emit func(flaw, Severity) error) error {
	readOlder := sync.OnceValues(func() (map[xxh3.Uint128]Severity, error) {
		inherited, vouched := map[xxh3.Uint128]Severity{}, options.Release.Vouches(options.Older.Set)
		return inherited, checkAlone(ctx, options.Older, options.Release, func(f flaw, severity Severity) error {
			if vouched[f.Dat] {
				severity = Oddity
			}
			inherited[xxh3.HashString128(f.String())] = severity
			return nil
		})
	})
	c, err := newChecker(in, options.Release)
	if err != nil {
		return err
	}
	return c.run(ctx, func(f flaw) error {
		inherited, err := readOlder()
		if err != nil {
			return err
		}
		switch before, found := inherited[xxh3.HashString128(f.String())]; {
		case before == Oddity:
			return emit(f, Oddity)
		case found && f.Severity == Error:
			f.Message += " (so in the older dats too)"
			return emit(f, Warning)
		}
		return emit(f, f.Severity)
	})
}

// checker is what the rules need to know about the rest of the install. It does not change while they run.
type checker struct {
	in     *catalog.Install
	assets map[space.ID]bool
	blocks map[space.Landblock][]catalog.Item
	shapes map[space.ID]roomShapes

	assetOrder []catalog.Item
	blockOrder []space.Landblock
	cells      int  // how many EnvCells there are
	fromRetail bool // the cell dat is the release's, or was made from it
	// An entry of the cell dat with a higher iteration than this was edited.
	baseIteration int32
}

func newChecker(in *catalog.Install, release retail.Release) (*checker, error) {
	items, err := in.Select(catalog.Filter{})
	if err != nil {
		return nil, err
	}
	c := &checker{
		in: in, assets: map[space.ID]bool{}, blocks: map[space.Landblock][]catalog.Item{}, shapes: map[space.ID]roomShapes{},
		baseIteration: 1,
	}
	if file := in.File(dat.Cell); file != nil && release.Includes(file) {
		c.fromRetail, c.baseIteration = true, release[dat.Cell].Iteration
	}
	for _, item := range items {
		if item.Key().Type() == record.TypeEnvCell {
			c.cells++
		}
	}
	for len(items) > 0 {
		n, first := 1, items[0]
		if first.File.Kind() == dat.Cell {
			for n < len(items) && items[n].File == first.File && items[n].ID>>16 == first.ID>>16 {
				n++
			}
			block := space.CellID(first.ID).Landblock()
			c.blockOrder, c.blocks[block] = append(c.blockOrder, block), items[:n]
		} else {
			c.assetOrder, c.assets[first.ID] = append(c.assetOrder, first), true
			c.noteShapes(first)
		}
		items = items[n:]
	}
	return c, nil
}

// run applies every rule but those of iterations.
func (c *checker) run(ctx context.Context, emit func(flaw) error) error {
	emitAll := func(found findings) error { return catalog.EmitAll(found, emit) }
	err := catalog.Scan(ctx, c.assetOrder, catalog.Item.Weight, func(item catalog.Item) (found findings) {
		c.checkRecord(&found, item, true)
		return found
	}, emitAll)
	if err != nil {
		return err
	}
	weight := func(block space.Landblock) int { return len(c.blocks[block]) * 256 }
	return catalog.Scan(ctx, c.blockOrder, weight, c.checkLandblock, emitAll)
}

// checkRecord applies the rules that hold for every type. It returns the record, or nil if it cannot be read.
// Only an EnvCell can be undeclared.
func (c *checker) checkRecord(found *findings, item catalog.Item, declared bool) record.Record {
	key := item.Key()
	if item.Compressed() {
		found.add(Error, RuleCompressed, key, 0, "it is compressed, which ACE cannot read; 'acdat pack --inflate' stores it plainly")
	}
	r, err := c.in.Read(item)
	if err != nil {
		found.add(Error, RuleUndecodable, key, 0, "%s", catalog.Reason(err))
		return nil
	}
	if own := r.Head().ID; own != item.ID {
		found.add(Warning, RuleID, key, own, "it calls itself %v", own)
	}
	c.checkReferences(found, key, r, declared)
	checkInside(found, key, r)
	return r
}

func (c *checker) checkReferences(found *findings, key catalog.Key, r record.Record, declared bool) {
	var reported map[catalog.Key]bool
	siblings, missingCells := c.blocks[space.CellID(key.ID).Landblock()], 0
	datrefs.Each(key.ID, r, func(ref datrefs.Ref) {
		target := ref.Target
		switch {
		case target.Dat != dat.Cell && c.assets[target.ID]:
			return
		case target.Dat == dat.Cell && target.ID>>16 == key.ID>>16 && findCell(siblings, target.ID) >= 0:
			return
		case target.Dat == dat.Cell && findCell(c.blocks[space.CellID(target.ID).Landblock()], target.ID) >= 0:
			return
		case reported[target] || c.mayBeInAbsentDat(target, r):
			return
		case !declared && strings.HasPrefix(ref.Field(), "cell_portals"):
			return
		}
		if reported == nil {
			reported = map[catalog.Key]bool{}
		}
		reported[target] = true
		const mostDeclared = 8 // one wrong count would otherwise give thousands of findings
		if ref.Field() == "num_cells" {
			missingCells++
			if missingCells > mostDeclared {
				return
			}
		}
		severity := Error
		if ref.Loose || !declared && target.Dat == dat.Cell {
			severity = Warning
		}
		f := found.add(severity, RuleDangling, key, target.ID, "%s refers to %v %v, which is missing", ref.Field(), target.Type(), target.ID)
		if key.Dat != dat.Cell && target.ID == retail.MissingPart && slices.Contains(retail.BrokenSetups(), key.ID) {
			f.kind = brokenSetup
		}
	})
}

// findCell returns the index of an id among a landblock's items, or -1.
func findCell(items []catalog.Item, id space.ID) int {
	if i := int(uint16(id)) - datrefs.FirstCell; i >= 0 && i < len(items) && items[i].ID == id {
		return i // cells are nearly always numbered without gaps
	}
	if i, ok := slices.BinarySearchFunc(items, id, func(item catalog.Item, id space.ID) int { return cmp.Compare(item.ID, id) }); ok {
		return i
	}
	return -1
}

func (c *checker) mayBeInAbsentDat(target catalog.Key, referrer record.Record) bool {
	if texture, ok := referrer.(*record.SurfaceTexture); ok && len(texture.Textures) > 1 && texture.Textures[0] == target.ID {
		return c.in.File(dat.Highres) == nil
	}
	return c.in.File(catalog.UsualDat(target.Type())) == nil
}

var errStop = errors.New("stop")

func checkIteration(ctx context.Context, found *findings, in, older *catalog.Install, kind dat.Kind) error {
	key := catalog.Key{Dat: kind, ID: record.IterationID}
	now, err := catalog.Iteration(in.File(kind))
	if errors.Is(err, dat.ErrNotFound) {
		found.add(Warning, RuleIteration, key, 0, "the dat has no iteration, so a server cannot tell whether it is current")
	}
	if older == nil || older.File(kind) == nil {
		return nil
	}
	before, _ := catalog.Iteration(older.File(kind)) // one that cannot be read counts as 0
	if now < before {
		found.add(Error, RuleIteration, key, 0, "the iteration fell from %d to %d, so servers take these for the older dats", before, now)
	}
	if now != before {
		return nil
	}
	err = datdiff.Run(ctx, older, in, catalog.Filter{Dats: []dat.Kind{kind}}, func(change datdiff.Change) error {
		if change.ID == record.IterationID {
			return nil
		}
		found.add(Error, RuleIteration, key, change.ID, "%v %v was %s, yet the iteration is still %d, and ACE compares "+
			"nothing else; 'acdat pack --iteration %d --dat %v' raises it", change.Type, change.ID, change.Change, now, now+1, kind)
		return errStop
	})
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}
