package worlddiff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

func (s *side) hasRoutes() bool {
	for line := range cache.Lines(s.ledger) {
		if line.Key.Kind == cache.KindRoutes {
			return true
		}
	}
	return false
}

// splitTiles replaces each of two caches' tiles of routes by those of its landblocks that differ.
func (d *Diff) splitTiles(pairs [][2]*cache.Line) (split [][2]*cache.Line, err error) {
	for _, pair := range pairs {
		if pair[0].Key.Kind != cache.KindRoutes || !d.twoCaches() {
			split = append(split, pair)
			continue
		}
		before, errOld := d.old.cache.SplitTile(pair[0])
		after, errNew := d.new.cache.SplitTile(pair[1])
		if err := cmp.Or(errOld, errNew); err != nil {
			return nil, err
		}
		split = append(split, d.differing([][]cache.Line{before}, [][]cache.Line{after})...)
	}
	slices.SortFunc(split, func(a, b [2]*cache.Line) int { return a[0].Key.Compare(b[0].Key) })
	return split, nil
}

// routeCauses keeps, of the records that a tile of routes was made from, those that bear on one of its landblocks. Its
// own come first, and then those of the neighbours that reach into it. A side without routes there is nil.
func (d *Diff) routeCauses(block space.Landblock, ofTile []cache.Record, changes cache.Changes, sides ...cache.Value) []cache.Record {
	var overhangs uint16
	for _, value := range sides {
		if routes, _ := value.(*cache.BlockRoutes); routes != nil {
			overhangs |= routes.Overhangs
		}
	}
	near := []cache.Record{{Dat: "cell", ID: block.TerrainID()}, {Dat: "portal", ID: cache.RegionID}}
	near = append(near, d.solidCauses(block, changes)...)
	for _, next := range block.Neighbours() {
		if overhangs&navmesh.OverhangBit(block, next) != 0 {
			near = append(near, d.solidCauses(next, changes)...)
		}
	}
	left := map[cache.Record]bool{}
	for _, r := range ofTile {
		left[r] = true
	}
	var causes []cache.Record
	for _, r := range near {
		if left[r] {
			causes = append(causes, r)
			delete(left, r)
		}
	}
	return causes
}

// solidCauses returns the changed records behind a landblock's objects and buildings, and then those behind its rooms.
// Some may be there twice.
func (d *Diff) solidCauses(block space.Landblock, changes cache.Changes) (causes []cache.Record) {
	for _, kind := range []cache.Kind{cache.KindObjects, cache.KindCells} {
		before, after := d.old.line(cache.BlockKey(kind, block)), d.new.line(cache.BlockKey(kind, block))
		causes = append(causes, changes.Causes(before, after)...)
		for _, id := range slices.Concat(before.Uses, after.Uses) {
			causes = append(causes, changes[cache.Source{ID: id, Aspect: cache.ModelShape}]...)
		}
	}
	return causes
}

// routeFacts is what a summary says of a landblock's routes.
type routeFacts struct {
	openRooms map[space.CellID]bool // for each room with a floor, whether a walk leads there from the outdoors
	edge      int                   // whole metres of its four edges that can be crossed
}

func factsOf(b *cache.BlockRoutes) routeFacts {
	f := routeFacts{openRooms: map[space.CellID]bool{}, edge: crossableLength(b.Crossings)}
	isOpen := make([]bool, len(b.Regions))
	for _, c := range b.Crossings {
		isOpen[c.Region] = true
	}
	for i, r := range b.Regions {
		for _, room := range r.Rooms {
			f.openRooms[room] = f.openRooms[room] || isOpen[i]
		}
	}
	return f
}

// crossableLength counts a stretch once where it can be crossed at several heights, as on a bridge and under it.
func crossableLength(crossings []cache.Crossing) int {
	var total float32
	var counted [cache.North + 1]float32 // how far along each side
	for _, c := range slices.SortedFunc(slices.Values(crossings), func(a, b cache.Crossing) int { return cmp.Compare(a.From, b.From) }) {
		total += max(0, c.To-max(c.From, counted[c.Side]))
		counted[c.Side] = max(counted[c.Side], c.To)
	}
	return int(math.Round(float64(total)))
}

// compareRoutes says nothing of where a jump starts or ends, which anything near it moves.
func compareRoutes(a, b *cache.BlockRoutes) finding {
	before, after := factsOf(a), factsOf(b)
	var closed, opened int
	for room, isOpen := range after.openRooms {
		wasOpen, existed := before.openRooms[room]
		switch {
		case existed && wasOpen && !isOpen:
			closed++
		case existed && !wasOpen && isOpen:
			opened++
		}
	}
	var parts []string
	if closed > 0 {
		parts = append(parts, plural.Count(closed, "room")+" cut off from the outdoors")
	}
	if opened > 0 {
		parts = append(parts, plural.Count(opened, "room")+" opened to the outdoors")
	}
	count := func(noun string, was, now int) {
		if was != now {
			parts = append(parts, fmt.Sprintf("%s, was %d", plural.Count(now, noun), was))
		}
	}
	count("region", len(a.Regions), len(b.Regions))
	count("walkable room", len(before.openRooms), len(after.openRooms))
	count("one-way link", len(a.Links), len(b.Links))
	if before.edge != after.edge {
		parts = append(parts, fmt.Sprintf("%d m of its edges can be crossed, was %d", after.edge, before.edge))
	}
	return finding{summary: strings.Join(parts, "; ")}
}
