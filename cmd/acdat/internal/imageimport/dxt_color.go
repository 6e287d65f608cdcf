package imageimport

import "sync"

// rgb is a colour with 8 bits a channel, or a difference between two.
type rgb [3]int

func rgbOf(pixel []byte) rgb { return rgb{int(pixel[0]), int(pixel[1]), int(pixel[2])} }

func (c rgb) squaredDistance(d rgb) int {
	return square(c[0]-d[0]) + square(c[1]-d[1]) + square(c[2]-d[2])
}

// channelBits is the width of each channel in a DXT block's end colours.
var channelBits = [3]int{5, 6, 5}

// endpoints are a block's two end colours, in channelBits.
type endpoints [2][3]int

func widen(value, bits int) int { return value<<(8-bits) | value>>(2*bits-8) }

func (e *endpoints) set(end, channel, value int) {
	e[end][channel] = int(narrow(uint8(max(0, min(255, value))), channelBits[channel]))
}

func (e *endpoints) word(end int) uint64 { return uint64(e[end][0]<<11 | e[end][1]<<5 | e[end][2]) }

// colorFit searches for the endpoints whose line passes closest to a block's colours.
type colorFit struct {
	colors  []rgb
	steps   int // from one end to the other: 3, or 2 in a block with holes
	best    endpoints
	indices [16]int // each colour's step under best
	cost    int     // the squared error of best
}

// colors returns the half of a block that all three formats have. Only DXT1 may have holes.
func (b *block) colors(allowHoles bool) uint64 {
	isHole := func(pixel [4]uint8) bool { return allowHoles && pixel[3] < alphaThreshold }
	var colors [16]rgb
	f := colorFit{colors: colors[:0], steps: 3, cost: 1 << 30}
	for _, pixel := range b {
		if isHole(pixel) {
			f.steps = 2
		} else {
			f.colors = append(f.colors, rgbOf(pixel[:]))
		}
	}
	if len(f.colors) > 0 {
		f.search()
	}
	// The order of the two words says whether the last choice is a hole or a fourth colour.
	first, second := f.best.word(0), f.best.word(1)
	choices, swap := [4]uint64{0, 2, 3, 1}, first < second
	if f.steps == 2 {
		choices, swap = [4]uint64{0, 2, 1}, first > second
	}
	encoded := first | second<<16
	if swap {
		encoded = second | first<<16
	}
	indices := f.indices[:]
	for i, pixel := range b {
		const hole = 3
		choice := uint64(hole)
		if !isHole(pixel) {
			choice = choices[indices[0]]
			if swap {
				choice = choices[f.steps-indices[0]]
			}
			indices = indices[1:]
		}
		encoded |= choice << (32 + 2*i)
	}
	return encoded
}

func (f *colorFit) search() {
	var mean rgb
	for channel := range mean {
		for _, c := range f.colors {
			mean[channel] += c[channel]
		}
		mean[channel] = (mean[channel] + len(f.colors)/2) / len(f.colors)
	}
	f.try(f.extremes(mean))
	for improved := true; improved; {
		improved = f.try(f.leastSquares())
	}
	if f.steps == 3 {
		f.try(solidEndpoints(mean))
	}
	const maxRounds = 3
	for range maxRounds {
		if improved := f.tryNeighbours(); !improved {
			break
		}
	}
}

// try keeps a pair of endpoints if it is the best so far, and reports whether it is. Ties go to the first step, so equal
// endpoints never ask for the choice that they would make a hole.
func (f *colorFit) try(e endpoints) bool {
	var line [4]rgb
	for channel, bits := range channelBits {
		a, b := widen(e[0][channel], bits), widen(e[1][channel], bits)
		line[0][channel], line[f.steps][channel] = a, b
		if f.steps == 3 {
			line[1][channel], line[2][channel] = (2*a+b)/3, (a+2*b)/3
		} else {
			line[1][channel] = (a + b) / 2
		}
	}
	var indices [16]int
	cost := 0
	for i, c := range f.colors {
		least := c.squaredDistance(line[0])
		for step := 1; step <= f.steps; step++ {
			if d := c.squaredDistance(line[step]); d < least {
				least, indices[i] = d, step
			}
		}
		cost += least
		if cost >= f.cost {
			return false
		}
	}
	f.best, f.indices, f.cost = e, indices, cost
	return true
}

// extremes returns the two colours that lie farthest apart along the direction in which the colours vary most.
func (f *colorFit) extremes(mean rgb) (e endpoints) {
	var axis rgb
	for _, c := range f.colors {
		offset := rgb{c[0] - mean[0], c[1] - mean[1], c[2] - mean[2]}
		if offset.squaredDistance(rgb{}) > axis.squaredDistance(rgb{}) {
			axis = offset
		}
	}
	along := func(c rgb) int { return (c[0]-mean[0])*axis[0] + (c[1]-mean[1])*axis[1] + (c[2]-mean[2])*axis[2] }
	for range 2 { // power iteration
		var next rgb
		for _, c := range f.colors {
			for channel := range next {
				next[channel] += along(c) * (c[channel] - mean[channel])
			}
		}
		scale := max(next[0], -next[0], next[1], -next[1], next[2], -next[2])/255 + 1
		axis = rgb{next[0] / scale, next[1] / scale, next[2] / scale}
	}
	low, high := f.colors[0], f.colors[0]
	for _, c := range f.colors {
		if along(c) < along(low) {
			low = c
		} else if along(c) > along(high) {
			high = c
		}
	}
	for channel := range channelBits {
		e.set(0, channel, low[channel])
		e.set(1, channel, high[channel])
	}
	return e
}

// leastSquares returns the endpoints that best suit the steps which the colours now have.
func (f *colorFit) leastSquares() endpoints {
	var aa, ab, bb int
	var ac, bc rgb
	for i, c := range f.colors {
		a, b := f.steps-f.indices[i], f.indices[i] // the two endpoints' weights
		aa, ab, bb = aa+a*a, ab+a*b, bb+b*b
		for channel, value := range c {
			ac[channel] += a * value
			bc[channel] += b * value
		}
	}
	e := f.best
	if determinant := aa*bb - ab*ab; determinant > 0 {
		for channel := range channelBits {
			e.set(0, channel, (f.steps*(ac[channel]*bb-bc[channel]*ab)+determinant/2)/determinant)
			e.set(1, channel, (f.steps*(bc[channel]*aa-ac[channel]*ab)+determinant/2)/determinant)
		}
	}
	return e
}

// tryNeighbours moves each channel of each end by one, and reports whether any move helped.
func (f *colorFit) tryNeighbours() (improved bool) {
	for end := range f.best {
		for channel, bits := range channelBits {
			for _, by := range [2]int{-1, 1} {
				e := f.best
				e[end][channel] += by
				if e[end][channel] >= 0 && e[end][channel] < 1<<bits && f.try(e) {
					improved = true
					break
				}
			}
		}
	}
	return improved
}

// solidEndpoints returns the endpoints whose second step is nearest to one colour, which may lie between two of 16 bits.
func solidEndpoints(c rgb) (e endpoints) {
	for channel, value := range c {
		pair := solidPairs()[channel][value]
		e[0][channel], e[1][channel] = pair[0], pair[1]
	}
	return e
}

// solidPairs prefers endpoints that are close together, since graphics cards differ in how they interpolate.
var solidPairs = sync.OnceValue(func() *[3][256][2]int {
	var pairs [3][256][2]int
	const farthest = 3
	for channel, bits := range channelBits {
		for value := range 256 {
			least := 1 << 30
			for a := range 1 << bits {
				for b := max(0, a-farthest); b <= min(a+farthest, 1<<bits-1); b++ {
					miss := (2*widen(a, bits)+widen(b, bits))/3 - value
					if cost := 16*square(miss) + square(a-b); cost < least {
						least, pairs[channel][value] = cost, [2]int{a, b}
					}
				}
			}
		}
	}
	return &pairs
})
