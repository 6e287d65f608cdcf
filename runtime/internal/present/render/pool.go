//go:build cgo

package render

import "sync"

// pool shares reference-counted values. The first goroutine to acquire a key loads its value, and the last release
// removes it.
type pool[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]*poolEntry[V]
}

type poolEntry[V any] struct {
	load func() (V, error)
	refs int
}

func (p *pool[K, V]) acquire(key K, load func() (V, error)) (V, error) {
	p.mutex.Lock()
	if p.entries == nil {
		p.entries = map[K]*poolEntry[V]{}
	}
	s := p.entries[key]
	if s == nil {
		s = &poolEntry[V]{load: sync.OnceValues(load)}
		p.entries[key] = s
	}
	s.refs++
	p.mutex.Unlock()
	return s.load()
}

// release drops a reference. If that was the last, it returns the value for the caller to free.
func (p *pool[K, V]) release(key K) (value V, last bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	s := p.entries[key]
	s.refs--
	if s.refs > 0 {
		return value, false
	}
	delete(p.entries, key)
	value, _ = s.load() // it has loaded, since it was in use
	return value, true
}
