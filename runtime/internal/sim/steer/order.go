// Package steer carries out a server's orders to go or turn somewhere, for the player and for everybody else. It
// only says which keys to hold; moving the body is the caller's job.
package steer

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// Kind is what an Order asks for.
type Kind uint8

// The kinds of order.
const (
	None Kind = iota
	MoveToObject
	MoveToPosition
	TurnToObject
	TurnToHeading
	Stick // keep close to the target and face it, during an attack
)

// Flags are the bits of the game's movement parameters.
type Flags uint32

// The flags that steering uses.
const (
	CanWalk         Flags = 0x1
	CanRun          Flags = 0x2
	CanCharge       Flags = 0x10 // run whatever the distance
	UseFinalHeading Flags = 0x40
	Sticky          Flags = 0x80 // Stick on arriving
	MoveAway        Flags = 0x100
	MoveTowards     Flags = 0x200
	UseSpheres      Flags = 0x400 // measure between the bodies' sides
)

// Order is a MoveTo, a TurnTo or a sticky attack. Distances are in metres.
type Order struct {
	Kind  Kind
	Flags Flags
	// Distance is near enough, MinDistance too near, and FailDistance from the start is too far to go.
	Distance, MinDistance, FailDistance float64
	// RunBeyond is the remaining distance above which a body runs.
	RunBeyond float64
	// Heading is the one to end with. For MoveToObject it counts from the bearing of the target.
	Heading float64
	// Speed is a factor on every motion. 0 means 1.
	Speed float64
}

// Subject is a body that steers or is steered to. A bare position has no size.
type Subject struct {
	space.Position
	Radius, Height float32
}

// EdgeDistance returns the distance between two bodies' sides, which is negative if they overlap.
func EdgeDistance(a, b Subject) float64 {
	way := physics.Toward(a.Position, b.Position)
	beside, above := way.Len()-a.Radius-b.Radius, max(way[2]-a.Height, -way[2]-b.Height)
	if beside > 0 && above > 0 {
		return float64(exact.Hypot(beside, above))
	}
	return float64(beside)
}

func (o *Order) has(f Flags) bool { return o.Flags&f != 0 }

func (o *Order) distance(self, target Subject) float64 {
	if o.has(UseSpheres) {
		return EdgeDistance(self, target)
	}
	return float64(physics.Toward(self.Position, target.Position).Len())
}

// direction is which way a body moves in relation to its target.
type direction uint8

const (
	stay direction = iota
	approach
	backOff // walk backwards, facing the target
	flee    // turn away and go
)

func (o *Order) direction(distance float64) direction {
	switch onlyAway := o.has(MoveAway) && !o.has(MoveTowards); {
	case onlyAway && distance < o.MinDistance:
		return flee
	case onlyAway:
		return stay
	case distance > o.Distance:
		return approach
	case o.has(MoveAway) && distance < o.MinDistance:
		return backOff
	}
	return stay
}

func (o *Order) runs(distance float64) bool {
	return o.has(CanCharge) || o.has(CanRun) && (!o.has(CanWalk) || distance-o.Distance > o.RunBeyond)
}
