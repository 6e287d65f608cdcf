// Package dice is the demo world's randomness: seeded sequences and noise that give the same bits on every CPU.
package dice

import "github.com/derethkit/derethkit/internal/codec/exact"

// Dice is a sequence of random numbers (SplitMix64). It is not safe for concurrent use.
type Dice struct{ state uint64 }

// New returns the sequence of one numbered thing. Giving each thing its own keeps the order of work out of the result.
func New(seed uint64, subject string, number int) *Dice {
	d := &Dice{seed}
	for _, letter := range []byte(subject) {
		d.state = d.Bits() ^ uint64(letter)
	}
	d.state = d.Bits() ^ uint64(number)
	d.state = d.Bits()
	return d
}

// Bits returns 64 random bits.
func (d *Dice) Bits() uint64 {
	d.state += 0x9E3779B97F4A7C15
	z := (d.state ^ d.state>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Below returns a number from 0 to n-1.
func (d *Dice) Below(n int) int { return int(d.Bits() >> 32 * uint64(n) >> 32) }

// Between returns a number from low up to high. It rounds both, so they may be products.
func (d *Dice) Between(low, high float32) float32 {
	return exact.Lerp(float32(low), float32(high), unit(uint32(d.Bits())))
}

// Chance is true with the given probability.
func (d *Dice) Chance(probability float32) bool { return d.Between(0, 1) < probability }

// Noise returns a new field of noise.
func (d *Dice) Noise() Noise { return Noise(d.Bits()) }

// Pick returns one of the choices.
func Pick[T any](d *Dice, choices []T) T { return choices[d.Below(len(choices))] }

// Shuffle puts a list in random order.
func Shuffle[T any](d *Dice, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := d.Below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}

func unit(bits uint32) float32 { return exact.Mul(float32(bits>>8), 1.0/(1<<24)) }
