package follow

import (
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

type jumpPhase uint8

const (
	aiming jumpPhase = iota
	charging
	flying
)

type jump struct {
	phase   jumpPhase
	seconds float64 // in this phase
}

// stepJump faces the next waypoint, charges a jump from a standstill, and waits until the body has come to rest.
func (f *Follower) stepJump(self *Self, dt float64) (movement.Intent, Status) {
	const takeOffTime, settleTime, offTarget = 0.25, 0.15, 1
	in, j, to := movement.Intent{Run: true}, &f.jump, f.waypoints[0]
	j.seconds += dt
	isAtRest := self.GroundState == physics.Grounded && self.Velocity.Len() == 0
	switch j.phase {
	case aiming:
		in.Turn = f.turn(turnBetween(self.Heading, physics.Bearing(levelOffset(self.Ahead, to.Position))), true, dt)
		if in.Turn != 0 || !isAtRest {
			j.seconds = 0
		} else if j.seconds >= settleTime {
			*j, in.Jump = jump{phase: charging}, true
		}
	case charging:
		// A second charges it fully.
		height := self.Abilities.JumpHeight(j.seconds)
		if height < float64(to.Jump.Height)-1e-4 && j.seconds < 1 {
			in.Jump = true
			break
		}
		rise := float64(to.Origin[2] - self.Origin[2])
		speed := float64(to.Jump.Speed) * physics.AirTime(float64(to.Jump.Height), rise) / physics.AirTime(height, rise)
		in.Forward = speed / self.Abilities.Velocity(movement.Intent{Forward: 1, Run: true}).Len()
		*j = jump{phase: flying}
	case flying:
		if j.seconds < takeOffTime || self.GroundState != physics.Grounded {
			break
		}
		*j = jump{}
		if exact.Abs(self.Origin[2]-to.Origin[2]) > offTarget || levelDistance(self.Position, to.Position) > lostDistance/2 {
			return in, Lost
		}
		f.passWaypoint()
	}
	return in, Going
}
