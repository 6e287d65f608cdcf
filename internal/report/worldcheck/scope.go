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
	changed   []space.Landblock // those in which something solid other than scenery may have changed, in order
	// withScenery is those with objects in which anything solid may have changed, in order.
	withScenery []space.Landblock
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
	wanted, withScenery := map[space.Landblock]bool{}, map[space.Landblock]bool{}
	for line := range cache.Lines(ledger) {
		kind := line.Key.Kind
		if !line.Baked() || kind != cache.KindObjects && kind != cache.KindCells {
			continue
		}
		block := line.Key.Landblock()
		if kind == cache.KindObjects && (changed.landblocks[block] || changed.scenery[block]) {
			withScenery[block] = true
		}
		if options.Old == nil || changed.landblocks[block] || options.Everywhere && kind == cache.KindObjects {
			wanted[block] = true
		}
	}
	sorted := func(set map[space.Landblock]bool) []space.Landblock { return slices.Sorted(maps.Keys(set)) }
	return scope{buildings: sorted(wanted), changed: sorted(changed.landblocks), withScenery: sorted(withScenery)}, nil
}

// changes is what differs in shape between two worlds.
type changes struct {
	landblocks map[space.Landblock]bool // with their neighbours, since a building may reach over a border
	scenery    map[space.Landblock]bool // likewise
	assets     map[space.ID]bool
}

func compareLedgers(before, after [][]cache.Line) changes {
	c := changes{landblocks: map[space.Landblock]bool{}, scenery: map[space.Landblock]bool{}, assets: map[space.ID]bool{}}
	// A Setup comes after the GfxObjs that are its parts.
	for a, b := range cache.Pairs(before, after) {
		switch kind := a.Key.Kind; {
		case kind == cache.KindModel || kind == cache.KindCollision || kind == cache.KindEnvironment:
			if a.Digest != b.Digest || c.isUsedBy(b) {
				c.assets[a.Key.ID] = true
			}
		case a.Digest != b.Digest:
			c.add(a.Key)
		}
	}
	for line := range cache.Lines(after) {
		switch kind := line.Key.Kind; {
		case !line.Baked() || !c.isUsedBy(line):
		case kind == cache.KindObjects || kind == cache.KindCells:
			c.landblocks[line.Key.Landblock()] = true
		case kind == cache.KindScenery:
			c.add(line.Key)
		}
	}
	return c
}

// add notes that a value has changed, if it is one of a landblock's that can be solid.
func (c changes) add(key cache.Key) {
	var set map[space.Landblock]bool
	switch key.Kind {
	case cache.KindTerrain, cache.KindObjects, cache.KindCells:
		set = c.landblocks
	case cache.KindScenery:
		set = c.scenery
	default:
		return
	}
	for _, block := range append(key.Landblock().Neighbours(), key.Landblock()) {
		set[block] = true
	}
}

func (c changes) isUsedBy(line *cache.Line) bool {
	return len(c.assets) > 0 && slices.ContainsFunc(line.Uses, func(id space.ID) bool { return c.assets[id] })
}
