package effects

import (
	"math/rand/v2"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// rng is a random number generator that is held by value. Each actor has its own, so the order of loading changes
// nothing.
type rng struct{ rand.PCG }

func newRNG(seed, stream uint64) (d rng) {
	d.Seed(seed, stream)
	d.Seed(d.Uint64(), d.Uint64()) // neighbouring streams would otherwise keep a fixed distance
	return d
}

// unit returns a number from 0 up to 1.
func (d *rng) unit() float32 { return float32(d.Uint64()>>40) / (1 << 24) }

func (d *rng) between(from, to float32) float32 { return exact.Lerp(from, to, d.unit()) }

func (d *rng) around(middle, spread float32) float32 { return middle + spread*d.between(-1, 1) }
