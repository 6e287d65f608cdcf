package effects

import (
	"math"
	"math/bits"
)

// maxParticles is the limit for a whole System: three times what the busiest known dungeon has.
const maxParticles = 1 << 14

// pool gives each emitter a slice for its particles, so that they lie together and drawing them reads memory in order.
// The slices' capacities are powers of two, and each is used again once it has been given back.
type pool struct {
	live   int            // particles in all
	unused []particle     // memory that no slice has had yet
	spare  [][][]particle // by the logarithm of their capacity
}

// newPool reserves what a busy scene needs, so that frames allocate nothing.
func newPool() pool {
	const sparesOfASize = 256
	p := pool{unused: make([]particle, maxParticles), spare: make([][][]particle, bits.Len(maxPerEmitter))}
	for size := range p.spare {
		p.spare[size] = make([][]particle, 0, sparesOfASize)
	}
	return p
}

// push appends a particle to a list, and reports whether there was room.
func (p *pool) push(list *[]particle, born particle) bool {
	const leastCapacity = 4
	if p.live == maxParticles || len(*list) == maxPerEmitter {
		return false
	}
	if len(*list) == cap(*list) {
		grown := append(p.take(max(2*cap(*list), leastCapacity)), *list...)
		p.giveBack(*list)
		*list = grown
	}
	*list = append(*list, born)
	p.live++
	return true
}

// removeDead frees the particles of a list that have died by a time. It returns when the next of the others will.
func (p *pool) removeDead(list *[]particle, now float64) (nextDeath float64) {
	nextDeath = math.Inf(1)
	all, kept := *list, 0
	for i := range all {
		if dies := all[i].dies(); dies > now {
			all[kept], nextDeath = all[i], min(nextDeath, dies)
			kept++
		}
	}
	*list, p.live = all[:kept], p.live-(len(all)-kept)
	return nextDeath
}

// free frees a whole list.
func (p *pool) free(list *[]particle) {
	p.live -= len(*list)
	p.giveBack(*list)
	*list = nil
}

func (p *pool) sparesOf(capacity int) *[][]particle {
	return &p.spare[bits.TrailingZeros(uint(capacity))]
}

func (p *pool) take(capacity int) []particle {
	spares := p.sparesOf(capacity)
	if last := len(*spares) - 1; last >= 0 {
		list := (*spares)[last]
		*spares = (*spares)[:last]
		return list
	}
	if len(p.unused) < capacity {
		p.unused = make([]particle, maxParticles)
	}
	list := p.unused[:0:capacity]
	p.unused = p.unused[capacity:]
	return list
}

func (p *pool) giveBack(list []particle) {
	if cap(list) > 0 {
		spares := p.sparesOf(cap(list))
		*spares = append(*spares, list[:0])
	}
}
