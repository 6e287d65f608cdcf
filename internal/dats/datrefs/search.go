package datrefs

import (
	"context"
	"errors"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// Link is a record that was reached, and the first reference by which it was.
type Link struct {
	catalog.Label
	From, To space.ID
	Field    string // of From
	Depth    int    // 1 for a direct reference
	Missing  bool   `field:"optional"`
}

// Search follows references from or to one record. Each record is reported once.
type Search struct {
	Install    *catalog.Install
	Transitive bool
	Emit       func(Link) error
	Skipped    func(error) // receives the records that could not be read
}

// Uses reports what a record refers to, nearest first.
func (s Search) Uses(ctx context.Context, start catalog.Item) error {
	seen := map[catalog.Key]bool{asTarget(start.Key()): true}
	level := []catalog.Item{start}
	for depth := 1; len(level) > 0 && (depth == 1 || s.Transitive); depth++ {
		var next []catalog.Item
		err := s.edges(ctx, level, func(catalog.Key) bool { return true }, func(e edge) error {
			if seen[e.to] {
				return nil
			}
			seen[e.to] = true
			items, err := s.Install.Lookup(e.to.ID, catalog.Filter{Dats: datsOf(e.to)})
			link := Link{e.to.Label(), e.from.ID, e.to.ID, e.field, depth, errors.Is(err, dat.ErrNotFound)}
			if err == nil {
				link.Label, next = items[0].Key().Label(), append(next, items...)
			} else if !link.Missing {
				return err
			}
			return s.Emit(link)
		})
		if err != nil {
			return err
		}
		level = next
	}
	return nil
}

func datsOf(target catalog.Key) []dat.Kind {
	if target.Dat == dat.Cell {
		return []dat.Kind{dat.Cell}
	}
	return assetDats()
}

func assetDats() []dat.Kind { return []dat.Kind{dat.Portal, dat.Highres, dat.Local} }

// UsersOf reports what refers to an id, given the records that have it. With none, it reports what misses the id.
func (s Search) UsersOf(ctx context.Context, id space.ID, holders []catalog.Item) error {
	for _, kind := range []dat.Kind{dat.Portal, dat.Cell} {
		target := catalog.Key{Dat: kind, ID: id}
		if len(holders) == 0 || slices.ContainsFunc(holders, func(item catalog.Item) bool { return asTarget(item.Key()) == target }) {
			if err := s.usedBy(ctx, target); err != nil {
				return err
			}
		}
	}
	return nil
}

// usedBy reports what refers to a target: assets first, nearest first, then the cell dat.
// A chain ends at the first record of the cell dat, since every cell of a dungeon leads to every other.
func (s Search) usedBy(ctx context.Context, start catalog.Key) error {
	depths := map[catalog.Key]int{start: 0}
	report := func(e edge) error {
		return s.Emit(Link{Label: e.from.Label(), From: e.from.ID, To: e.to.ID, Field: e.field, Depth: depths[e.to] + 1})
	}
	users, err := s.assetUsers(ctx, start)
	if err != nil {
		return err
	}
	reported := map[catalog.Key]bool{}
	for queue := []catalog.Key{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range users[queue[0]] {
			user := asTarget(e.from)
			if reported[e.from] || user == start {
				continue
			}
			reported[e.from] = true
			if _, known := depths[user]; s.Transitive && !known {
				depths[user], queue = depths[e.to]+1, append(queue, user)
			}
			if err := report(e); err != nil {
				return err
			}
		}
	}

	filter := catalog.Filter{Dats: []dat.Kind{dat.Cell}}
	if start.Dat == dat.Cell && len(depths) == 1 {
		filter.Range = &catalog.IDRange{First: start.ID &^ 0xFFFF, Last: start.ID | 0xFFFF}
	}
	cells, err := s.Install.Select(filter)
	if err != nil {
		return err
	}
	last := start
	return s.edges(ctx, cells, func(to catalog.Key) bool {
		if to.Dat == dat.Cell { // most references are these, and need no look-up
			return to == start
		}
		_, wanted := depths[to]
		return wanted
	}, func(e edge) error {
		if e.from == last || e.from == start {
			return nil
		}
		last = e.from
		return report(e)
	})
}

// assetUsers reads the assets once, and returns their references by target.
func (s Search) assetUsers(ctx context.Context, start catalog.Key) (map[catalog.Key][]edge, error) {
	assets, err := s.Install.Select(catalog.Filter{Dats: assetDats()})
	if err != nil {
		return nil, err
	}
	users := map[catalog.Key][]edge{}
	return users, s.edges(ctx, assets, func(to catalog.Key) bool { return s.Transitive || to == start }, func(e edge) error {
		users[e.to] = append(users[e.to], e)
		return nil
	})
}

type edge struct {
	from, to catalog.Key
	field    string
}

// edges gives the first reference from each item to each wanted target.
func (s Search) edges(ctx context.Context, items []catalog.Item, wanted func(catalog.Key) bool, emit func(edge) error) error {
	return catalog.Gather(ctx, items, func(item catalog.Item) (edges []edge, err error) {
		r, err := s.Install.Read(item)
		seen := map[catalog.Key]bool{}
		Each(item.ID, r, func(ref Ref) {
			if wanted(ref.Target) && !seen[ref.Target] {
				edges, seen[ref.Target] = append(edges, edge{item.Key(), ref.Target, ref.Field()}), true
			}
		})
		return edges, err
	}, emit, s.Skipped)
}
