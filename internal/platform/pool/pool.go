// Package pool shares loaded values through weak pointers, so that each is freed with its last user.
package pool

import (
	"runtime"
	"sync"
	"weak"
)

// Weak finds values that are still in use. It is safe for concurrent use.
type Weak[K comparable, V any] struct {
	mu      sync.Mutex
	live    map[K]weak.Pointer[V]
	loading map[K]chan struct{} // closed when the load has ended
}

// Get returns the value for a key, and loads it if it is not in use. Callers that want the same key wait for one load,
// so load must not ask for its own key.
func (p *Weak[K, V]) Get(key K, load func() (*V, error)) (*V, error) {
	if value := p.findOrClaim(key); value != nil {
		return value, nil
	}
	defer p.release(key)
	value, err := load()
	if value == nil || err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.live[key] = weak.Make(value)
	runtime.AddCleanup(value, p.forget, key)
	return value, nil
}

// findOrClaim returns the value that is in use, or nil if it is the caller's turn to load it.
func (p *Weak[K, V]) findOrClaim(key K) *V {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live == nil {
		p.live, p.loading = map[K]weak.Pointer[V]{}, map[K]chan struct{}{}
	}
	for p.loading[key] != nil {
		loaded := p.loading[key]
		p.mu.Unlock()
		<-loaded
		p.mu.Lock()
	}
	value := p.live[key].Value()
	if value == nil {
		p.loading[key] = make(chan struct{})
	}
	return value
}

func (p *Weak[K, V]) release(key K) {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.loading[key])
	delete(p.loading, key)
}

func (p *Weak[K, V]) forget(key K) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live[key].Value() == nil {
		delete(p.live, key)
	}
}
