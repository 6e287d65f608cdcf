// Package movement turns what a player asks for into steps of physics: the speeds that skill and burden allow, the
// charging of jumps, the pace of steps and the position to draw between them. It knows no clock; time is passed in.
package movement

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/physics"
)

// Nominal speeds of the human motion table, in metres or radians a second, and the factors applied to them.
const (
	WalkSpeed     = 3.12
	RunSpeed      = 4
	SidestepSpeed = 1.25
	TurnSpeed     = 1.5

	BackwardFactor    = 0.65
	SidestepFactor    = 1.248
	MaxSidestepFactor = 3
	RunTurnFactor     = 1.5
)

// Abilities is what decides how fast a character runs and how high it jumps.
type Abilities struct {
	RunSkill, JumpSkill int
	Burden              float64 // what it carries, as a share of its capacity
}

// MaxSkill is far above what a character can reach.
const MaxSkill = 1_000_000

// Check returns an error if a value is out of range.
func (a Abilities) Check() error {
	if min(a.RunSkill, a.JumpSkill) < 0 || max(a.RunSkill, a.JumpSkill) > MaxSkill {
		return fmt.Errorf("a run skill of %d or a jump skill of %d is out of range; choose from 0 to %d", a.RunSkill, a.JumpSkill, MaxSkill)
	}
	if !(a.Burden >= 0) {
		return fmt.Errorf("a burden of %v is out of range; choose 0 or more", a.Burden)
	}
	return nil
}

// loadFactor falls from 1 at full capacity to 0 at twice that.
func (a Abilities) loadFactor() float64 { return mgl64.Clamp(2-a.Burden, 0, 1) }

// RunRate returns the factor by which running is faster than for an unskilled character.
func (a Abilities) RunRate() float64 {
	const oddSkill, oddRate = 800, 4.5 // OpenAC gives this rate at exactly 800, and ACE from there up
	if a.RunSkill == oddSkill {
		return oddRate
	}
	skill := float64(a.RunSkill)
	return 1 + 2.75*a.loadFactor()*skill/(skill+200)
}

// CanJump reports whether the burden allows a jump at all.
func (a Abilities) CanJump() bool { return a.Burden < 2 }

// JumpHeight returns the metres that a jump rises, for a power from 0 to 1.
func (a Abilities) JumpHeight(power float64) float64 {
	return max(physics.LowestJump, a.loadFactor()*mgl64.Clamp(power, 0, 1)*physics.JumpHeight(a.JumpSkill))
}

// JumpSpeed returns the upward speed at which a jump starts.
func (a Abilities) JumpSpeed(power float64) float64 { return math.Sqrt(19.6 * a.JumpHeight(power)) }

// Intent is the keys that a player holds.
type Intent struct {
	Forward, Right, Turn float64 // from -1 to 1; Turn is clockwise
	SpeedFactor          float64 // a factor on going forward, as in a charge; 0 means 1
	Run                  bool
	Jump                 bool // charges while it is held, and jumps when it is let go
}

// Velocity returns the nominal speeds to the character's right and ahead, in metres a second.
func (a Abilities) Velocity(in Intent) mgl64.Vec2 {
	velocity, _ := a.nominalSpeeds(a.Gait(in))
	return velocity
}
