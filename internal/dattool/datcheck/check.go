package datcheck

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dattool/catalog"
	"github.com/derethkit/derethkit/internal/dattool/datdiff"
	"github.com/derethkit/derethkit/internal/dattool/datrefs"
)

// Check reports what would go wrong in play: assets first, then each landblock, then iterations.
//
// With an older install it also compares iterations, and lowers to warnings the errors that the older one has too,
// so that an operator answers only for what their own changes broke.
func Check(ctx context.Context, in, older *catalog.Install, emit func(Finding) error) error {
	if err := in.Require(dat.Portal); err != nil {
		return err
	}
	inherited := sync.OnceValues(func() (map[xxh3.Uint128]bool, error) {
		known := map[xxh3.Uint128]bool{}
		return known, checkContent(ctx, older, func(f Finding) error {
			known[xxh3.HashString128(f.String())] = true
			return nil
		})
	})
	err := checkContent(ctx, in, func(f Finding) error {
		if older != nil && f.Severity == Error {
			known, err := inherited()
			if err != nil {
				return err
			}
			if known[xxh3.HashString128(f.String())] {
				f.Severity, f.Message = Warning, f.Message+" (so in the older dats too)"
			}
		}
		return emit(f)
	})
	if err != nil {
		return err
	}
	var found findings
	for _, file := range in.Files() {
		if err := checkIteration(ctx, &found, in, older, file.Kind()); err != nil {
			return err
		}
	}
	return catalog.EmitAll(found, emit)
}

// checker is what the rules need to know about the rest of the install. It does not change while they run.
type checker struct {
	in     *catalog.Install
	assets map[space.ID]bool
	blocks map[space.Landblock][]catalog.Item
	shapes map[space.ID]roomShapes
}

func checkContent(ctx context.Context, in *catalog.Install, emit func(Finding) error) error {
	items, err := in.Select(catalog.Filter{})
	if err != nil {
		return err
	}
	c := checker{in, map[space.ID]bool{}, map[space.Landblock][]catalog.Item{}, map[space.ID]roomShapes{}}
	var assets []catalog.Item
	var blocks []space.Landblock
	for len(items) > 0 {
		n, first := 1, items[0]
		if first.File.Kind() == dat.Cell {
			for n < len(items) && items[n].File == first.File && items[n].ID>>16 == first.ID>>16 {
				n++
			}
			block := space.CellID(first.ID).Landblock()
			blocks, c.blocks[block] = append(blocks, block), items[:n]
		} else {
			assets, c.assets[first.ID] = append(assets, first), true
			c.noteShapes(first)
		}
		items = items[n:]
	}
	emitAll := func(found findings) error { return catalog.EmitAll(found, emit) }
	err = catalog.Scan(ctx, assets, catalog.Item.Weight, func(item catalog.Item) (found findings) {
		if model, ok := c.checkRecord(&found, item).(*record.GfxObj); ok {
			checkMesh(&found, item.Key(), model)
		}
		return found
	}, emitAll)
	if err != nil {
		return err
	}
	weight := func(block space.Landblock) int { return len(c.blocks[block]) * 256 }
	return catalog.Scan(ctx, blocks, weight, c.checkLandblock, emitAll)
}

// checkRecord applies the rules that hold for every type. It returns the record, or nil if it cannot be read.
func (c *checker) checkRecord(found *findings, item catalog.Item) record.Record {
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
	c.checkReferences(found, key, r)
	return r
}

func (c *checker) checkReferences(found *findings, key catalog.Key, r record.Record) {
	var reported map[catalog.Key]bool
	siblings, declared := c.blocks[space.CellID(key.ID).Landblock()], 0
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
		}
		if reported == nil {
			reported = map[catalog.Key]bool{}
		}
		reported[target] = true
		const mostDeclared = 8 // one wrong count would otherwise give thousands of findings
		if ref.Field() == "num_cells" {
			if declared++; declared > mostDeclared {
				return
			}
		}
		severity := Error
		if ref.Loose {
			severity = Warning
		}
		found.add(severity, RuleDangling, key, target.ID, "%s refers to %v %v, which is missing", ref.Field(), target.Type(), target.ID)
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

func checkMesh(found *findings, key catalog.Key, model *record.GfxObj) {
	vertices := model.VertexArray.Index()
	for _, polygon := range slices.Concat(model.Polygons, model.PhysicsPolygons) {
		if !vertices.Has(polygon.Value.VertexIDs) {
			found.add(Error, RuleShape, key, 0, "polygon %d has a vertex that is missing or not a usable number", polygon.Key)
			return
		}
	}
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
