package effects

import (
	"sync"

	"github.com/derethkit/derethkit/formats/space"
)

// loadCacheSize is how many values a shelf takes in before it forgets those that were not asked for meanwhile.
const loadCacheSize = 2048

// loadCache remembers the values used most recently, absent ones included. It is safe for concurrent use, and nobody
// waits for another's load.
type loadCache[V any] struct {
	load         func(space.ID) (*V, error)
	mutex        sync.Mutex
	fresh, stale map[space.ID]*V
}

func (s *loadCache[V]) get(id space.ID) (*V, error) {
	s.mutex.Lock()
	value, isFresh := s.fresh[id]
	older, isStale := s.stale[id]
	s.mutex.Unlock()
	switch {
	case isFresh:
		return value, nil
	case isStale:
		return s.keep(id, older), nil
	}
	value, err := s.load(id)
	if err != nil {
		return nil, err
	}
	return s.keep(id, value), nil
}

// keep returns the value to use, which is another goroutine's if that came first.
func (s *loadCache[V]) keep(id space.ID, value *V) *V {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if first, found := s.fresh[id]; found {
		return first
	}
	if s.fresh == nil || len(s.fresh) >= loadCacheSize {
		s.fresh, s.stale = map[space.ID]*V{}, s.fresh
	}
	s.fresh[id] = value
	return value
}
