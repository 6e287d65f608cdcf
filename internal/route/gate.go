package route

import (
	"math"

	"github.com/derethkit/derethkit/internal/navmesh"
)

// gate is a line that a route crosses, with the point at which it does so. One of no length is a fixed point.
type gate struct {
	navmesh.Segment
	at navmesh.Point
}

func fixedGate(at navmesh.Point) gate { return gate{navmesh.Segment{A: at, B: at}, at} }

// newGate returns a line without its ends, where the walls and slopes are. A narrow one keeps only its middle.
func newGate(line navmesh.Segment) gate {
	const least, most = 0.35, 2.5 // metres
	length := line.Len()
	share := min(max(length/10, least), most) / length
	if !(share < 0.5) {
		return fixedGate(line.At(0.5))
	}
	return gate{Segment: navmesh.Segment{A: line.At(share), B: line.At(1 - share)}}
}

// aim moves the gate's point to where a way between two others is shortest.
func (g *gate) aim(from, to navmesh.Point) {
	along := g.B.Sub(g.A)
	squared := along.Dot(along)
	if squared == 0 {
		return
	}
	from, to = from.Sub(g.A), to.Sub(g.A)
	fromAside, toAside := math.Abs(along.Cross(from))+1e-9, math.Abs(along.Cross(to))+1e-9
	between := navmesh.Segment{A: from, B: to}.At(fromAside / (fromAside + toAside))
	g.at = g.At(min(max(between.Dot(along)/squared, 0), 1))
}

// tighten moves the points of so many gates along their lines, until the way through them is nearly as short as it can be.
func tighten(count int, gateAt func(int) *gate) {
	const passes = 4
	for range passes {
		for i := count - 2; i > 0; i-- {
			gateAt(i).aim(gateAt(i-1).at, gateAt(i+1).at)
		}
		for i := 1; i < count-1; i++ {
			gateAt(i).aim(gateAt(i-1).at, gateAt(i+1).at)
		}
	}
}
