package movement

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// Correct replaces the body with one at a recorded position. Interpolation and a pending jump carry on.
func (ctl *Controller) Correct(body physics.Body) {
	shift := space.Offset(ctl.body.Cell.Landblock(), ctl.previous.Cell.Landblock())
	lastStep, turned := ctl.body.Origin.Sub(ctl.previous.Origin.Add(shift)), ctl.heading-ctl.previousHeading
	ctl.heading = math.Remainder(body.Heading(), 360)
	body.Orientation = exact.Heading(ctl.heading)
	ctl.body, ctl.previous, ctl.previousHeading = body, body.Position, ctl.heading-turned
	ctl.previous.Origin = body.Origin.Sub(lastStep)
}

// ReplayJump jumps in the next step with a recorded velocity, in the body's own axes. It ignores a velocity above
// physics.MaxSpeed.
func (ctl *Controller) ReplayJump(velocity mgl32.Vec3) {
	if velocity.Len() <= physics.MaxSpeed {
		ctl.jump = &pendingJump{horizontal: mgl64.Vec2{float64(velocity[0]), float64(velocity[1])}, up: float64(velocity[2])}
	}
}
