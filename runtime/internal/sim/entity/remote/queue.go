package remote

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	usualNodes, capacity = 2, 20
	// A node counts as reached within reachedDistance metres, or within stallTolerance if the body stalls.
	reachedDistance, stallTolerance = 0.05, 0.2
	// Every stallSteps the body must have covered stallFraction of what its catch-up speed allows.
	stallSteps, stallFraction = 5, 0.3
	maxFailures               = 3
	// defaultCatchUpSpeed is the catch-up speed of a body without animations, in metres a second.
	defaultCatchUpSpeed = 7.5
)

// snapDistance is how far from the queue's tail an update is too far to walk to.
func snapDistance(cell space.CellID) float32 {
	if cell.Indoors() {
		return 20
	}
	return 100
}

// extrapolationFactor scales root motion down as a body gets farther from the last accepted position.
func extrapolationFactor(cell space.CellID, metres float32) float32 {
	var brake, stop float32 = 10, 50
	if cell.Indoors() {
		brake, stop = 5, 20
	}
	return mgl32.Clamp((stop-metres)/(stop-brake), 0, 1)
}

// queue is the positions that a body has yet to pass through, oldest first.
type queue struct {
	nodes    []space.Position
	failures int

	// The present round of the stall check.
	steps             int
	seconds, distance float32
}

func (q *queue) clear() { q.nodes, q.failures, q.steps = q.nodes[:0], 0, 0 }

func (q *queue) tail(otherwise space.Position) space.Position {
	if len(q.nodes) == 0 {
		return otherwise
	}
	return q.nodes[len(q.nodes)-1]
}

func (q *queue) push(at space.Position) {
	for len(q.nodes) > 0 && physics.Toward(q.nodes[len(q.nodes)-1], at).Len() < reachedDistance {
		q.nodes = q.nodes[:len(q.nodes)-1]
	}
	if len(q.nodes) == capacity {
		q.pop()
	}
	q.nodes = append(q.nodes, at)
}

func (q *queue) pop() {
	q.nodes, q.steps = slices.Delete(q.nodes, 0, 1), 0
}

func (b *Body) catchUpSpeed() float32 {
	if b.animator == nil {
		return defaultCatchUpSpeed
	}
	return float32(2 * b.RunSpeed())
}

// catchUp returns the move towards the oldest node, which never overshoots it.
func (b *Body) catchUp(dt float32) mgl32.Vec3 {
	q := &b.queue
	way := physics.Toward(b.body.Position, q.nodes[0])
	distance := way.Len()
	if q.steps == 0 {
		q.seconds, q.distance = 0, distance
	}
	q.steps, q.seconds = q.steps+1, q.seconds+dt
	b.face(q.nodes[0].Heading())
	if reach := b.catchUpSpeed() * dt; distance > reach {
		return way.Mul(reach / distance)
	}
	return way
}

// checkProgress drops the oldest node if the move has reached it or has stalled, and snaps if too many have.
func (b *Body) checkProgress() {
	q := &b.queue
	way, newest := physics.Toward(b.body.Position, q.nodes[0]), q.tail(b.lastUpdate)
	switch distance := way.Len(); {
	case exact.Hypot(way[0], way[1]) < reachedDistance && distance < stallTolerance: // walking cannot correct the height
	case q.steps < stallSteps:
		return
	case b.control.Stuck || q.distance-distance >= stallFraction*b.catchUpSpeed()*q.seconds:
		q.steps = 0
		return
	case distance >= stallTolerance:
		q.failures++
		if q.failures > maxFailures || len(q.nodes) == 1 {
			b.Place(newest)
			return
		}
	}
	q.pop()
	if len(q.nodes) == 0 {
		q.clear()
	}
}
