package bake

import (
	"encoding/binary"
	"maps"
	"slices"
	"sort"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	// tableWeight is the bytes that a table aims at before compression: the unit of parallel work and of rewriting.
	tableWeight = 8 << 20
	// A landblock bakes to far more than its record, and every key has a line in the ledger.
	landblockWeight = 5 << 10
	tileWeight      = 16 << 10
	recordWeight    = 128
)

// plan is every key to bake, cut into tables.
type plan struct {
	tables  [][]cache.Key
	weights []int64
	open    bool // whether the last table takes more
	target  int64
}

func makePlan(dats *stage.Dats, target int64, noRoutes bool) *plan {
	p, kinds := &plan{target: target}, kindsByType()
	var tiles []space.ID
	routeWeights := map[space.ID]int64{}
	for cells := dats.Cells; len(cells) > 0; {
		block := space.CellID(cells[0].ID).Landblock()
		var present []cache.Kind
		var weight int64
		previous := record.TypeUnknown
		for ; len(cells) > 0 && space.CellID(cells[0].ID).Landblock() == block; cells = cells[1:] {
			weight += int64(cells[0].Size)
			if t := record.TypeOf(dat.Cell, cells[0].ID); t != previous {
				present, previous = append(present, kinds[t]...), t
			}
		}
		slices.Sort(present)
		p.add(space.ID(block), slices.Compact(present), weight+landblockWeight)
		routeWeights[cache.RoutesID(block)] += weight + landblockWeight/4
		if slices.Contains(present, cache.KindTerrain) {
			tiles = append(tiles, cache.HorizonID(block))
		}
	}
	slices.Sort(tiles)
	for _, id := range slices.Compact(tiles) {
		p.add(id, []cache.Kind{cache.KindHorizon}, tileWeight)
	}
	if !noRoutes {
		p.addRoutes(routeWeights)
	}
	hasMaps := false
	for _, e := range dats.Assets {
		weight := int64(e.Size) + recordWeight
		switch t := record.TypeOf(dat.Portal, e.ID); {
		case e.ID == record.TitleSymbolsID:
			p.add(e.ID, []cache.Kind{cache.KindTitles}, weight)
		case e.ID == record.MaterialNamesID:
			p.add(e.ID, []cache.Kind{cache.KindMaterials}, weight)
		case t == record.TypeEnumIDMap && !hasMaps: // the key is the type's lowest id, so it is in order here
			p.add(cache.IconMapsID, []cache.Kind{cache.KindIconMaps}, weight)
			hasMaps = true
		case t != record.TypeRegion || e.ID == record.RegionID:
			p.add(e.ID, kinds[t], weight)
		}
	}
	return p
}

// addRoutes gives the routes tables of their own. They are small, so their weights stand for the work of making them.
func (p *plan) addRoutes(weights map[space.ID]int64) {
	p.open = false
	for _, id := range slices.Sorted(maps.Keys(weights)) {
		p.add(id, []cache.Kind{cache.KindRoutes}, weights[id])
	}
	p.open = false
}

// add ends a table where the id's own hash says so, so that an edit moves no boundary but its own.
func (p *plan) add(id space.ID, kinds []cache.Kind, weight int64) {
	if len(kinds) == 0 {
		return
	}
	if !p.open {
		p.tables, p.weights = append(p.tables, nil), append(p.weights, 0)
	}
	last := len(p.tables) - 1
	for _, kind := range kinds {
		p.tables[last] = append(p.tables[last], cache.Key{ID: id, Kind: kind})
	}
	p.weights[last] += weight
	var word [4]byte
	binary.LittleEndian.PutUint32(word[:], uint32(id))
	p.open = int64(xxh3.Hash(word[:])%uint64(p.target)) >= weight && p.weights[last] < 2*p.target
}

// history is what the previous generation holds, and which of it is still right.
type history struct {
	previous *cache.Previous
	lines    []oldLine     // in key order
	changes  cache.Changes // nil if they cannot be known
}

type oldLine struct {
	*cache.Line
	table   int
	current bool
}

func readHistory(previous *cache.Previous, dats *stage.Dats) *history {
	h, bakers := &history{previous: previous}, newBakers(dats.Region, nil)
	if previous.Stamps != nil {
		h.changes = cache.Compare(previous.Stamps, &dats.Stamps, previous.Tables...)
		dropUnchangedShapes(h.changes, previous.Tables, dats)
	}
	for table, lines := range previous.Tables {
		for i := range lines {
			line := &lines[i]
			known := int(line.Key.Kind) < len(bakers) && line.Recipe == bakers[line.Key.Kind].recipe
			h.lines = append(h.lines, oldLine{line, table, known && h.changes != nil && !h.changes.Affect(line)})
		}
	}
	return h
}

// current returns the line for a key if its value needs no baking.
func (h *history) current(key cache.Key) (oldLine, bool) {
	i, found := slices.BinarySearchFunc(h.lines, key, func(l oldLine, key cache.Key) int { return l.Key.Compare(key) })
	if !found {
		return oldLine{}, false
	}
	return h.lines[i], h.lines[i].current
}

// reusableTable returns the previous table that has exactly these keys, all current.
func (h *history) reusableTable(keys []cache.Key) (int, bool) {
	first, ok := h.current(keys[0])
	if !ok || len(h.previous.Tables[first.table]) != len(keys) {
		return 0, false
	}
	start := sort.Search(len(h.lines), func(i int) bool { return h.lines[i].table >= first.table })
	return first.table, slices.EqualFunc(h.lines[start:start+len(keys)], keys, func(l oldLine, key cache.Key) bool {
		return l.current && l.Key == key
	})
}
