// Package pool shares loaded values through weak pointers, so that each is freed with its last user.
package pool

import (
	"runtime"
	"sync"
	"weak"
)

// Weak finds values that are still in use. It is safe for concurrent use.
type Weak[K comparable, V any] struct {
	mu   sync.Mutex
	live map[K]weak.Pointer[V]
}

// Get returns the value for a key, and loads it if it is not in use. It loads under the lock, so that many callers read
// a value once. Load must therefore not call Get on the same pool.
func (p *Weak[K, V]) Get(key K, load func() (*V, error)) (*V, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if value := p.live[key].Value(); value != nil {
		return value, nil
	}
	value, err := load()
	if value == nil || err != nil {
		return nil, err
	}
	if p.live == nil {
		p.live = map[K]weak.Pointer[V]{}
	}
	p.live[key] = weak.Make(value)
	runtime.AddCleanup(value, p.forget, key)
	return value, nil
}

func (p *Weak[K, V]) forget(key K) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live[key].Value() == nil {
		delete(p.live, key)
	}
}
