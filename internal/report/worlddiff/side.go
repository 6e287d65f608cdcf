// Package worlddiff compares two bakes and says what changed in the world, where and why.
package worlddiff

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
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

	records    cache.Records
	iterations map[string]int32 // by dat
}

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
	if s.cache, err = cache.Open(path); err != nil {
		return nil, err
	}
	var errLedger error
	s.ledger, errLedger = s.cache.LedgerByLandblock()
	s.stamps, err = s.cache.Stamps()
	s.records, s.iterations = s.stamps.Records(), manifest.Iterations(&s.cache.Catalog)
	return s, cmp.Or(errLedger, err)
}

func (s *side) close() error {
	if s == nil || s.cache == nil {
		return nil
	}
	return s.cache.Close()
}

// value returns nil for a manifest, and for a line with no value.
func (s *side) value(line *cache.Line) (cache.Value, error) {
	if s.cache == nil || !line.Baked() {
		return nil, nil
	}
	if line.Key.Kind == cache.KindRoutes {
		return s.cache.BlockRoutes(line.Key.Landblock())
	}
	return s.cache.Value(line.Key)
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
