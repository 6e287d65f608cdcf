package cache

import (
	"reflect"
	"slices"

	"github.com/derethkit/derethkit/internal/codec/flat"
)

// HasRoutes reports whether routes were baked.
func (c *Catalog) HasRoutes() bool { return c.Kinds[KindRoutes.String()].Count > 0 }

// LedgerByLandblock is Ledger with a line of routes for each landblock, in place of one for each tile.
// Such a line has the reads of its whole tile.
func (c *Cache) LedgerByLandblock() ([][]Line, error) {
	ledger, err := c.Ledger()
	if err != nil || !c.HasRoutes() {
		return ledger, err
	}
	var routes []Line
	for line := range Lines(ledger) {
		if !line.Key.isRouteTile() {
			continue
		}
		blocks, err := c.SplitTile(line)
		if err != nil {
			return nil, err
		}
		routes = append(routes, blocks...)
	}
	slices.SortFunc(routes, func(a, b Line) int { return a.Key.Compare(b.Key) })
	return [][]Line{mergeLines(ledger, routes)}, nil
}

// SplitTile turns the line of a tile of routes into one for each of its landblocks, in key order.
func (c *Cache) SplitTile(line *Line) (lines []Line, err error) {
	if !line.Baked() {
		return nil, nil
	}
	tile, err := Get[Routes](c, line.Key.ID)
	if err != nil {
		return nil, err
	}
	var raw []byte
	layout := flat.For(reflect.TypeFor[BlockRoutes]())
	for i := range tile.Blocks {
		raw = layout.Encode(raw, &tile.Blocks[i])
		key := BlockKey(KindRoutes, tile.Blocks[i].Landblock)
		lines = append(lines, Line{Key: key, Digest: digestOf(raw), Size: uint32(len(raw)), Recipe: line.Recipe, Reads: line.Reads})
	}
	slices.SortFunc(lines, func(a, b Line) int { return a.Key.Compare(b.Key) })
	return lines, nil
}

// mergeLines returns a ledger's lines and some routes in key order, without the tiles of routes.
func mergeLines(ledger [][]Line, routes []Line) []Line {
	count := len(routes)
	for _, lines := range ledger {
		count += len(lines)
	}
	merged := make([]Line, 0, count)
	for line := range Lines(ledger) {
		for len(routes) > 0 && routes[0].Key.Compare(line.Key) < 0 {
			merged, routes = append(merged, routes[0]), routes[1:]
		}
		if !line.Key.isRouteTile() {
			merged = append(merged, *line)
		}
	}
	return append(merged, routes...)
}
