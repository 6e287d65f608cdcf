package rng

import (
	"math"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Noise is a random field over the plane, with values from 0 to 1.
type Noise uint32

// Lattice returns the value at a whole-numbered point, which is unrelated to its neighbours'.
func (n Noise) Lattice(x, y int) float32 {
	h := uint32(n) + uint32(x)*0x9E3779B1 + uint32(y)*0x85EBCA77
	h = (h ^ h>>16) * 0x7FEB352D
	h = (h ^ h>>15) * 0x846CA68B
	return unit(h ^ h>>16)
}

func (n Noise) next() Noise { return n*747796405 + 2891336453 }

// Split returns the whole and fractional parts of x, rounding down.
func Split(x float32) (whole int, fraction float32) {
	floor := float32(math.Floor(float64(x)))
	return int(floor), float32(x) - floor
}

// Ease rises smoothly from 0 where x is at from to 1 where it is at to. From may be the larger.
func Ease(from, to, x float32) float32 {
	t := float32((float32(x) - float32(from)) / (float32(to) - float32(from)))
	switch {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	}
	return smooth(t)
}

func smooth(t float32) float32 { return exact.Mul(t*t, 3-(t+t)) }

func (n Noise) blend(x0, y0, x1, y1 int, s, t float32) float32 {
	s = smooth(s)
	return exact.Lerp(exact.Lerp(n.Lattice(x0, y0), n.Lattice(x1, y0), s),
		exact.Lerp(n.Lattice(x0, y1), n.Lattice(x1, y1), s), smooth(t))
}

// At returns smooth noise with features about one unit wide.
func (n Noise) At(x, y float32) float32 {
	i, s := Split(x)
	j, t := Split(y)
	return n.blend(i, j, i+1, j+1, s, t)
}

// Fractal adds octaves of At, each half as wide and half as strong as the last. The widest is size units.
func (n Noise) Fractal(x, y, size float32, octaves int) float32 {
	x, y = x/size, y/size
	var sum, total float32
	for octave := range octaves {
		weight := float32(int(1) << (octaves - octave))
		sum, total = exact.MulAdd(n.At(x, y), weight, sum), total+weight
		// Turning each octave hides the lattice.
		x, y, n = exact.Mul(x, 1.6)+exact.Mul(y, 1.2), exact.Mul(y, 1.6)-exact.Mul(x, 1.2), n.next()
	}
	return sum / total
}

// Tiled returns noise that repeats with the unit square. Its widest octave has so many features across and down.
func (n Noise) Tiled(u, v float32, across, down, octaves int) float32 {
	var sum, total float32
	for octave := range octaves {
		i, s := Split(u * float32(across))
		j, t := Split(v * float32(down))
		i, j = wrap(i, across), wrap(j, down)
		weight := float32(octaves - octave)
		sum = exact.MulAdd(n.blend(i, j, wrap(i+1, across), wrap(j+1, down), s, t), weight, sum)
		total += weight
		across, down, n = across*2, down*2, n.next()
	}
	return sum / total
}

func wrap(i, period int) int {
	if i >= 0 && i < period {
		return i
	}
	return (i%period + period) % period
}

// Stones cuts the unit square into count by count irregular stones that tile. It returns how far a point is from its
// stone's edge, in stone widths, and a value that is constant over the stone.
func (n Noise) Stones(u, v float32, count int) (inset, shade float32) {
	i, s := Split(u * float32(count))
	j, t := Split(v * float32(count))
	nearest, second := float32(9), float32(9)
	for k := range 9 {
		di, dj := k%3-1, k/3-1
		x, y := wrap(i+di, count), wrap(j+dj, count)
		along := n.Lattice(x, y)
		dx := float32(di) + exact.Lerp(0.15, 0.85, along) - s
		dy := float32(dj) + exact.Lerp(0.15, 0.85, n.next().Lattice(x, y)) - t
		switch d := exact.Mul(dx, dx) + exact.Mul(dy, dy); {
		case d < nearest:
			nearest, second = d, nearest
			_, shade = Split(along * 61)
		case d < second:
			second = d
		}
	}
	return exact.Sqrt(second) - exact.Sqrt(nearest), shade
}
