// Package rng is the demo world's randomness: seeded sequences and noise that give the same bits on every CPU.
package rng

import "github.com/derethkit/derethkit/internal/codec/exact"

// Rand is a sequence of random numbers (SplitMix64). It is not safe for concurrent use.
type Rand struct{ state uint64 }

// New returns the sequence of one numbered thing. Giving each thing its own keeps the order of work out of the result.
func New(seed uint64, subject string, number int) *Rand {
	r := &Rand{seed}
	for _, letter := range []byte(subject) {
		r.state = r.Bits() ^ uint64(letter)
	}
	r.state = r.Bits() ^ uint64(number)
	r.state = r.Bits()
	return r
}

// Bits returns 64 random bits.
func (r *Rand) Bits() uint64 {
	r.state += 0x9E3779B97F4A7C15
	z := (r.state ^ r.state>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Below returns a number from 0 to n-1.
func (r *Rand) Below(n int) int { return int(r.Bits() >> 32 * uint64(n) >> 32) }

// Between returns a number from low up to high. It rounds both, so they may be products.
func (r *Rand) Between(low, high float32) float32 {
	return exact.Lerp(float32(low), float32(high), unit(uint32(r.Bits())))
}

// Chance is true with the given probability.
func (r *Rand) Chance(probability float32) bool { return r.Between(0, 1) < probability }

// Noise returns a new field of noise.
func (r *Rand) Noise() Noise { return Noise(r.Bits()) }

// Pick returns one of the choices.
func Pick[T any](r *Rand, choices []T) T { return choices[r.Below(len(choices))] }

// Shuffle puts a list in random order.
func Shuffle[T any](r *Rand, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.Below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}

func unit(bits uint32) float32 { return exact.Mul(float32(bits>>8), 1.0/(1<<24)) }
