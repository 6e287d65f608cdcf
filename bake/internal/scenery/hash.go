package scenery

import (
	"math"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// vertexHash holds what the retail hashes share for one terrain vertex. All of it wraps at 32 bits.
type vertexHash struct{ x, y, base, step uint32 }

// The salts that tell one object's random numbers apart.
const (
	saltPresent = 23399
	saltScale   = 32593
	saltX       = 45773
	saltHeading = 63127
	saltY       = 72719
)

// hashAt takes the vertex's coordinates across the whole world.
func hashAt(x, y uint32) vertexHash {
	return vertexHash{x, y, 1813693831*y - 1109124029*x, 1360117743*x*y + 1888038839}
}

// scene picks one of count scenes.
func (h vertexHash) scene(count int) int {
	return int(uint64(h.y*(712977289*h.x+1813693831)-1109124029*h.x+2139937281) * uint64(count) >> 32)
}

// bits returns a random word for the object with the given index in its scene.
func (h vertexHash) bits(index int, salt uint32) uint32 { return h.base - (uint32(index)+salt)*h.step }

// roll is bits as a number from 0 up to 1.
func (h vertexHash) roll(index int, salt uint32) float64 {
	return exact.Mul(float64(h.bits(index, salt)), 1.0/(1<<32))
}

// limitOf returns the lowest bits whose roll is not under a frequency.
func limitOf(frequency float32) uint64 {
	if !(frequency > 0) {
		return 0
	}
	return uint64(math.Ceil(exact.Mul(float64(min(frequency, 1)), 1<<32)))
}

// offset returns where an object stands, measured from the vertex.
func (h vertexHash) offset(index int, o *record.SceneObject) (x, y float32) {
	x, y = o.BaseLoc.Origin[0], o.BaseLoc.Origin[1]
	if o.DisplaceX > 0 {
		x = float32(exact.MulAdd(h.roll(index, saltX), float64(o.DisplaceX), float64(x)))
	}
	if o.DisplaceY > 0 {
		y = float32(exact.MulAdd(h.roll(index, saltY), float64(o.DisplaceY), float64(y)))
	}
	// The offset gets so many quarter turns. A table saves a branch that the CPU cannot predict.
	turns := (1813693831*h.y - h.x*(1870387557*h.y+1109124029) - 402451965) >> 30
	turned := [4]float32{x, -y, -x, y}
	return turned[turns], turned[(turns+3)%4]
}
