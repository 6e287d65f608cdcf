package wire

// ISAAC yields the keys that one direction of a connection spends, one for each new packet with an encrypted
// checksum. It is Bob Jenkins's generator of that name, with the seed put in its three registers.
type ISAAC struct {
	state, results             [256]uint32
	accumulator, last, counter uint32
	left                       int
}

// NewISAAC returns the keys for one of the two seeds in a ConnectRequest.
func NewISAAC(seed uint32) *ISAAC {
	const goldenRatio = 0x9E3779B9
	g := &ISAAC{accumulator: seed, last: seed, counter: seed}
	var words isaacWords
	for i := range words {
		words[i] = goldenRatio
	}
	for range 4 {
		words.mix()
	}
	for at := 0; at < 2*len(g.state); at += len(words) {
		block := g.state[at%len(g.state):][:len(words)]
		for i, word := range block {
			words[i] += word
		}
		words.mix()
		copy(block, words[:])
	}
	return g
}

// Next returns the next key.
func (g *ISAAC) Next() uint32 {
	if g.left == 0 {
		g.refill()
	}
	g.left--
	return g.results[g.left]
}

func (g *ISAAC) refill() {
	g.counter++
	g.last += g.counter
	for i := range g.state {
		old := g.state[i]
		g.accumulator ^= isaacShift(g.accumulator, [...]int{13, -6, 2, -16}[i%4])
		g.accumulator += g.state[uint8(i+128)]
		g.state[i] = g.state[uint8(old>>2)] + g.accumulator + g.last
		g.last = g.state[uint8(g.state[i]>>10)] + old
		g.results[i] = g.last
	}
	g.left = len(g.results)
}

type isaacWords [8]uint32

func (w *isaacWords) mix() {
	for i, by := range [...]int{11, -2, 8, -16, 10, -4, 8, -9} {
		w[i] ^= isaacShift(w[(i+1)%8], by)
		w[(i+3)%8] += w[i]
		w[(i+1)%8] += w[(i+2)%8]
	}
}

// isaacShift shifts left, or right if by is negative.
func isaacShift(word uint32, by int) uint32 {
	if by < 0 {
		return word >> -by
	}
	return word << by
}
