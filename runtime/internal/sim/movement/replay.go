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
func (p *Controller) Correct(body physics.Body) {
	shift := space.Offset(p.body.Cell.Landblock(), p.previous.Cell.Landblock())
	lastStep, turned := p.body.Origin.Sub(p.previous.Origin.Add(shift)), p.heading-p.previousHeading
	p.heading = math.Remainder(body.Heading(), 360)
	body.Orientation = exact.Heading(p.heading)
	p.body, p.previous, p.previousHeading = body, body.Position, p.heading-turned
	p.previous.Origin = body.Origin.Sub(lastStep)
}

// ReplayJump jumps in the next step with a recorded velocity, in the body's own axes. It ignores a velocity above
// physics.MaxSpeed.
func (p *Controller) ReplayJump(velocity mgl32.Vec3) {
	if velocity.Len() <= physics.MaxSpeed {
		p.jump = &pendingJump{horizontal: mgl64.Vec2{float64(velocity[0]), float64(velocity[1])}, up: float64(velocity[2])}
	}
}
