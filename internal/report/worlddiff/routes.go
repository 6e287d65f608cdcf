package worlddiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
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

// causesNear drops the records of the other landblocks that a tile of routes was made from.
func causesNear(block space.Landblock, causes []cache.Record) []cache.Record {
	return slices.DeleteFunc(causes, func(r cache.Record) bool {
		of := space.CellID(r.ID).Landblock()
		apart := max(of.X()-block.X(), block.X()-of.X(), of.Y()-block.Y(), block.Y()-of.Y())
		return r.Dat == "cell" && (apart > 1 || apart == 1 && r.ID == of.TerrainID())
	})
}

// routeFacts is what a summary says of a landblock's routes.
type routeFacts struct {
	openRooms map[space.CellID]bool // for each room with a floor, whether a walk leads there from the outdoors
	edge      float32               // metres of it that can be crossed
}

func factsOf(b *cache.BlockRoutes) routeFacts {
	f := routeFacts{openRooms: map[space.CellID]bool{}}
	isOpen := make([]bool, len(b.Regions))
	for _, c := range b.Crossings {
		isOpen[c.Region] = true
		f.edge += c.To - c.From
	}
	for i, r := range b.Regions {
		for _, room := range r.Rooms {
			f.openRooms[room] = f.openRooms[room] || isOpen[i]
		}
	}
	return f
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
	if int(before.edge) != int(after.edge) {
		parts = append(parts, fmt.Sprintf("%.0f m of its edge can be crossed, was %.0f", after.edge, before.edge))
	}
	return finding{summary: strings.Join(parts, "; ")}
}
