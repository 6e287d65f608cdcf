package worldcheck

import (
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// scope is the parts of a world that a run looks at.
type scope struct {
	landblocks []space.Landblock // those whose buildings and rooms are checked, in order
}

func findScope(c *cache.Cache, options Options) (scope, error) {
	ledger, err := c.Ledger()
	if err != nil {
		return scope{}, err
	}
	var changed changes
	if options.Old != nil {
		before, err := options.Old.Ledger()
		if err != nil {
			return scope{}, err
		}
		changed = compareLedgers(before, ledger)
	}
	wanted := map[space.Landblock]bool{}
	for line := range cache.Lines(ledger) {
		kind := line.Key.Kind
		if !line.Baked() || kind != cache.KindObjects && kind != cache.KindCells {
			continue
		}
		if options.Old == nil || changed.affect(line) || options.Everywhere && kind == cache.KindObjects {
			wanted[line.Key.Landblock()] = true
		}
	}
	return scope{landblocks: slices.Sorted(maps.Keys(wanted))}, nil
}

// changes is what differs in shape between two worlds.
type changes struct {
	landblocks map[space.Landblock]bool // with those beside changed ground, over which a building may reach
	assets     map[space.ID]bool
}

func compareLedgers(before, after [][]cache.Line) changes {
	c := changes{landblocks: map[space.Landblock]bool{}, assets: map[space.ID]bool{}}
	// A Setup comes after the GfxObjs that are its parts.
	for a, b := range cache.Pairs(before, after) {
		switch kind := a.Key.Kind; {
		case kind == cache.KindModel || kind == cache.KindEnvironment:
			if a.Digest != b.Digest || c.isUsedBy(b) {
				c.assets[a.Key.ID] = true
			}
		case a.Digest == b.Digest:
		case kind == cache.KindTerrain:
			for _, block := range around(a.Key.Landblock()) {
				c.landblocks[block] = true
			}
		case kind == cache.KindObjects || kind == cache.KindCells:
			c.landblocks[a.Key.Landblock()] = true
		}
	}
	return c
}

func (c changes) isUsedBy(line *cache.Line) bool {
	return len(c.assets) > 0 && slices.ContainsFunc(line.Uses, func(id space.ID) bool { return c.assets[id] })
}

// affect reports whether anything has changed in or near one of a landblock's values.
func (c changes) affect(line *cache.Line) bool {
	return c.landblocks[line.Key.Landblock()] || c.isUsedBy(line)
}

// around returns a landblock and its neighbours.
func around(block space.Landblock) (blocks []space.Landblock) {
	for i := range 9 {
		if b, inWorld := space.LandblockAt(block.X()+i/3-1, block.Y()+i%3-1); inWorld {
			blocks = append(blocks, b)
		}
	}
	return blocks
}
