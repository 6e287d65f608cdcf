package worldcheck

import (
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// scope is the parts of a world that a run looks at.
type scope struct {
	buildings []space.Landblock // those whose buildings and rooms are checked, in order
	changed   []space.Landblock // those in which something solid may have changed, in order
}

func findScope(c *cache.Cache, options Options) (scope, error) {
	ledger, err := c.Ledger()
	if err != nil {
		return scope{}, err
	}
	changed := changes{landblocks: map[space.Landblock]bool{}}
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
		block := line.Key.Landblock()
		if changed.isUsedBy(line) {
			changed.landblocks[block] = true
		}
		if options.Old == nil || changed.landblocks[block] || options.Everywhere && kind == cache.KindObjects {
			wanted[block] = true
		}
	}
	return scope{buildings: slices.Sorted(maps.Keys(wanted)), changed: slices.Sorted(maps.Keys(changed.landblocks))}, nil
}

// changes is what differs in shape between two worlds.
type changes struct {
	landblocks map[space.Landblock]bool // with their neighbours, since a building may reach over a border
	assets     map[space.ID]bool
}

func compareLedgers(before, after [][]cache.Line) changes {
	c := changes{landblocks: map[space.Landblock]bool{}, assets: map[space.ID]bool{}}
	// A Setup comes after the GfxObjs that are its parts.
	for a, b := range cache.Pairs(before, after) {
		switch kind := a.Key.Kind; {
		case kind == cache.KindModel || kind == cache.KindCollision || kind == cache.KindEnvironment:
			if a.Digest != b.Digest || c.isUsedBy(b) {
				c.assets[a.Key.ID] = true
			}
		case a.Digest == b.Digest:
		case kind == cache.KindTerrain || kind == cache.KindObjects || kind == cache.KindCells:
			for _, block := range append(a.Key.Landblock().Neighbours(), a.Key.Landblock()) {
				c.landblocks[block] = true
			}
		}
	}
	return c
}

func (c changes) isUsedBy(line *cache.Line) bool {
	return len(c.assets) > 0 && slices.ContainsFunc(line.Uses, func(id space.ID) bool { return c.assets[id] })
}
