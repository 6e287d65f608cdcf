package steer

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

func subject(x, y float32) Subject {
	return Subject{space.Position{Cell: 0x40400001, Frame: space.Frame{Origin: mgl32.Vec3{x, y, 0}, Orientation: exact.Heading(0)}}, 0.5, 2}
}

// fly obeys a pilot from (0, 0), facing north, at some metres a second or twice that when running.
func fly(o Order, target Subject, speed, dt float64) (end Subject, status Status, ran bool) {
	var p Pilot
	p.Start(o)
	self, heading := subject(0, 0), 0.0
	for range int(60 / dt) {
		c := p.Step(self, &target, 2*speed, dt)
		if status = c.Status; status != Steering {
			break
		}
		stride, turn := c.Forward*speed*dt, c.Turn*walkTurnRate*dt
		if c.Run {
			stride, turn, ran = 2*stride, 1.5*turn, true
		}
		east, north := exact.SinCos(exact.Radians(heading))
		move := mgl32.Vec3{float32(east * stride), float32(north * stride), 0}
		heading += turn
		if c.Stuck {
			move, heading = c.Pull, c.Face
		}
		self.Origin, self.Orientation = self.Origin.Add(move), exact.Heading(heading)
	}
	return self, status, ran
}

func TestOrders(t *testing.T) {
	const usual = CanWalk | CanRun | MoveTowards | UseSpheres
	for name, c := range map[string]struct {
		order         Order
		speed         float64
		status        Status
		runs          bool
		east, heading float64
	}{
		"walking to an object":       {Order{Kind: MoveToObject, Flags: usual, Distance: 2, RunBeyond: 15}, 3, Arrived, false, 7, 90},
		"running when it is far":     {Order{Kind: MoveToObject, Flags: usual, Distance: 2, RunBeyond: 6}, 3, Arrived, true, 7, 90},
		"charging":                   {Order{Kind: MoveToObject, Flags: usual | CanCharge, RunBeyond: 15}, 3, Arrived, true, 9, 90},
		"near enough already":        {Order{Kind: MoveToObject, Flags: usual, Distance: 9.5, RunBeyond: 15}, 3, Arrived, false, 0, 0},
		"to a point, then a heading": {Order{Kind: MoveToPosition, Flags: UseFinalHeading, Heading: 200}, 3, Arrived, false, 10, 200},
		"charging too far":           {Order{Kind: MoveToObject, Flags: CanWalk, FailDistance: 4}, 3, Failed, false, 4, 90},
		"stuck":                      {Order{Kind: MoveToObject, Flags: CanWalk}, 0, Failed, false, 0, 90},
		"fleeing":                    {Order{Kind: MoveToObject, Flags: MoveAway, MinDistance: 14}, 3, Arrived, false, -4, 270},
		"backing off":                {Order{Kind: MoveToObject, Flags: MoveAway | MoveTowards, MinDistance: 14, Distance: 15}, 3, Arrived, false, -4, 90},
		"turning to an object":       {Order{Kind: TurnToObject, Heading: 10}, 3, Arrived, false, 0, 90},
		"turning to a heading":       {Order{Kind: TurnToHeading, Heading: 270}, 3, Arrived, false, 0, 270},
		"sticking":                   {Order{Kind: Stick}, 3, Arrived, true, 8.7, 90},
		"sticking for a second only": {Order{Kind: Stick}, 0.25, Arrived, true, 2.5, 90},
		"nonsense":                   {Order{Kind: TurnToHeading, Heading: math.NaN()}, 3, Idle, false, 0, 0},
	} {
		for _, dt := range []float64{1.0 / 144, 1.0 / 30} {
			end, status, ran := fly(c.order, subject(10, 0), c.speed, dt)
			within := 1.0
			if c.heading == 90 && c.east != 0 || c.east < 0 {
				within = 3 // it set off before it had quite turned, so the target is no longer due east
			}
			if status != c.status || ran != c.runs || math.Abs(float64(end.Origin[0])-c.east) > 0.21 || math.Abs(end.Heading()-c.heading) > within {
				t.Errorf("%s, in steps of %.3f s: status %v at %v facing %.1f, running %v", name, dt, status, end.Origin, end.Heading(), ran)
			}
		}
	}
}
