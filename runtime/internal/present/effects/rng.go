package effects

import (
	"math/rand/v2"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// rng is a random number generator that is held by value. Each actor has its own, so the order of loading changes
// nothing.
type rng struct{ rand.PCG }

func newRNG(seed, stream uint64) (r rng) {
	r.Seed(seed, stream)
	r.Seed(r.Uint64(), r.Uint64()) // neighbouring streams would otherwise keep a fixed distance
	return r
}

// unit returns a number from 0 up to 1.
func (r *rng) unit() float32 { return float32(r.Uint64()>>40) / (1 << 24) }

func (r *rng) between(from, to float32) float32 { return exact.Lerp(from, to, r.unit()) }

func (r *rng) around(middle, spread float32) float32 { return middle + spread*r.between(-1, 1) }
