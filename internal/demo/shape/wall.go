package shape

import (
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
)

// Opening is a doorway in a wall. From and To are metres from the wall's left end.
type Opening struct{ From, To, Bottom, Top float32 }

// Wall returns the pieces of an Upright that lie round its openings, and the openings themselves, which must be in
// order from left to right.
func Wall(left, right Vec, bottom, top float32, openings []Opening) (pieces, holes []Outline) {
	direction := exact.Normalize(V(right[0]-left[0], right[1]-left[1], 0))
	piece := func(from, to Vec, low, high float32) {
		if exact.Dot(to.Sub(from), direction) > bsp.OnPlane && high-low > bsp.OnPlane {
			pieces = append(pieces, Upright(from, to, low, high))
		}
	}
	done := left
	for _, o := range openings {
		from, to := left.Add(exact.Scale(direction, o.From)), left.Add(exact.Scale(direction, o.To))
		piece(done, from, bottom, top)
		piece(from, to, bottom, o.Bottom)
		piece(from, to, o.Top, top)
		holes, done = append(holes, Upright(from, to, o.Bottom, o.Top)), to
	}
	piece(done, right, bottom, top)
	return pieces, holes
}
