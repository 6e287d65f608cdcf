// Package worlddiff compares two bakes and says what changed in the world, where and why.
package worlddiff

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/pool"
	"github.com/derethkit/derethkit/internal/report/inspect"
	"github.com/derethkit/derethkit/internal/report/manifest"
)

// side is one of the two bakes.
type side struct {
	path   string
	ledger [][]cache.Line
	cache  *cache.Cache  // nil for a manifest
	stamps *cache.Stamps // nil for a manifest
	usage  *inspect.Usage
	tiles  pool.Weak[space.ID, cache.Routes]

	records    cache.Records
	iterations map[string]int32 // by dat
}

// openSide reads a manifest, or opens a cache for readCache.
func openSide(path string) (*side, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be opened (%w); give a cache's folder or a manifest", path, errors.Unwrap(err))
	}
	s := &side{path: path}
	if !info.IsDir() {
		f, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("%w; check its permissions", err)
		}
		m, err := manifest.Read(path, f)
		s.ledger, s.records, s.iterations = m.Ledger, m.Records, m.Iterations
		return s, errors.Join(err, f.Close())
	}
	s.cache, err = cache.Open(path)
	return s, err
}

// readCache reads what a cache was baked from. Beside a manifest its routes are listed by landblock, as the manifest has
// them. That reads them all, so between two caches only the tiles that differ are split, later.
func (s *side) readCache(other *side) (err error) {
	switch {
	case s.cache == nil:
		return nil
	case other.cache == nil:
		s.ledger, err = s.cache.LedgerByLandblock()
	default:
		s.ledger, err = s.cache.Ledger()
	}
	if err != nil {
		return err
	}
	s.stamps, err = s.cache.Stamps()
	s.records, s.iterations = s.stamps.Records(), manifest.Iterations(&s.cache.Catalog)
	return err
}

func (s *side) close() error {
	if s == nil || s.cache == nil {
		return nil
	}
	return s.cache.Close()
}

// line returns the ledger's line for a key, or an empty one.
func (s *side) line(key cache.Key) *cache.Line {
	for _, lines := range s.ledger {
		if len(lines) == 0 || lines[len(lines)-1].Key.Compare(key) < 0 {
			continue
		}
		if i, found := slices.BinarySearchFunc(lines, key, func(l cache.Line, key cache.Key) int { return l.Key.Compare(key) }); found {
			return &lines[i]
		}
		break
	}
	return &cache.Line{Key: key}
}

// value returns nil for a manifest, and for a line with no value.
func (s *side) value(line *cache.Line) (cache.Value, error) {
	if s.cache == nil || !line.Baked() {
		return nil, nil
	}
	if line.Key.Kind == cache.KindRoutes {
		return s.routes(line.Key.Landblock())
	}
	return s.cache.Value(line.Key)
}

// routes shares a tile between its 64 landblocks, so that a diff of the whole world does not decode each that often.
func (s *side) routes(block space.Landblock) (*cache.BlockRoutes, error) {
	id := cache.RoutesID(block)
	tile, err := s.tiles.Get(id, func() (*cache.Routes, error) { return cache.Get[cache.Routes](s.cache, id) })
	if err != nil {
		return nil, err
	}
	return tile.Find(block), nil
}

// locateAsset returns the landblocks in which an asset appears, and one place to see it.
func (s *side) locateAsset(id space.ID) (blocks []space.Landblock, place *space.Position, err error) {
	if s.usage == nil {
		if s.usage, err = inspect.NewUsage(s.cache, s.ledger); err != nil {
			return nil, nil, err
		}
	}
	appearance, err := s.usage.Find(id)
	if err != nil || len(appearance.Landblocks) == 0 {
		return nil, nil, err
	}
	_, first, err := s.usage.In(appearance, appearance.Landblocks[0])
	return appearance.Landblocks, &first, err
}
