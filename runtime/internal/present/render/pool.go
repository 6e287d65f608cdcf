//go:build cgo

package render

import "sync"

// pool shares values between landblocks. A value is loaded by whoever first takes it, on any goroutine, and is
// forgotten when the last one gives it back.
type pool[K comparable, V any] struct {
	mutex sync.Mutex
	slots map[K]*slot[V]
}

type slot[V any] struct {
	load  func() (V, error)
	users int
}

func (p *pool[K, V]) take(key K, load func() (V, error)) (V, error) {
	p.mutex.Lock()
	if p.slots == nil {
		p.slots = map[K]*slot[V]{}
	}
	s := p.slots[key]
	if s == nil {
		s = &slot[V]{load: sync.OnceValues(load)}
		p.slots[key] = s
	}
	s.users++
	p.mutex.Unlock()
	return s.load()
}

// giveBack returns the value to its last user, who should free it.
func (p *pool[K, V]) giveBack(key K) (value V, last bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	s := p.slots[key]
	s.users--
	if s.users > 0 {
		return value, false
	}
	delete(p.slots, key)
	value, _ = s.load() // it has loaded, since it was in use
	return value, true
}
