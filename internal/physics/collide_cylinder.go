package physics

import "github.com/derethkit/derethkit/internal/codec/exact"

// overlaps takes a sphere's centre from the cylinder's base. It treats the sphere as a cylinder too, so the rim is sharp.
func (c *cylinder) overlaps(centre vec, radius float32) bool {
	return flatLengthSquared(centre) <= square(c.radius+radius-epsilon) &&
		exact.Abs(c.height/2-centre[2]) <= c.height/2+radius-epsilon
}

// normal returns the way out for a sphere that has come from one point to another: sideways if it was beside the
// cylinder, else up or down.
func (c *cylinder) normal(from, to vec, radius float32) vec {
	if flatLengthSquared(from) > square(c.radius+radius-epsilon) {
		return exact.Normalize(vec{from[0], from[1], 0})
	}
	if to[2] <= from[2] {
		return vec{0, 0, 1}
	}
	return vec{0, 0, -1}
}

func (s *sweep) collideCylinder(o *object, c *cylinder) result {
	fromBase := func(at *location, i int) vec { return s.centre(at, i, o.block).Sub(c.base) }
	foot, radius := fromBase(&s.trial, 0), s.radius()
	byFoot := c.overlaps(foot, radius)
	if !byFoot && (s.collider.count == 1 || !c.overlaps(fromBase(&s.trial, 1), s.spheres[1].radius)) {
		return noCollision
	}
	rise := c.height + radius - foot[2] // what would put the foot on top
	switch {
	case s.query == queryStepDown:
		if s.probe.reach() > -epsilon && s.probe.reach() < epsilon {
			return blocked
		}
		return s.restOnCylinder(vec{0, 0, rise}, rise/s.probe.reach())
	case s.query != queryMove:
		return blocked
	case s.landing.begun:
		back := scaled(s.substep(), -1)
		if exact.Abs(back[2]) < epsilon {
			return blocked
		}
		fraction := rise / back[2]
		if back = scaled(back, fraction); flatLengthSquared(foot.Add(back)) > square(c.radius+radius-epsilon) {
			return noCollision // it came past the side, not through the top
		}
		return s.restOnCylinder(back, fraction)
	case !byFoot && s.groundState == Airborne:
		s.recordHit(c.normal(fromBase(&s.current, 1), fromBase(&s.trial, 1), radius))
		return blocked
	case !byFoot:
		return s.slide(c.normal(fromBase(&s.current, 1), foot, radius))
	}
	normal := c.normal(fromBase(&s.current, 0), foot, radius)
	switch {
	case s.groundState == Airborne:
		return s.beginLanding(normal)
	case rise > s.collider.stepUp:
		return s.slide(normal)
	}
	return s.climbOrSlide(o.pose.rotate(normal)) // ACE turns this normal with the object, and a failed climb shows it
}

func (s *sweep) restOnCylinder(move vec, fraction float32) result {
	if !s.probe.consume(fraction, otherOvershoot) {
		return blocked
	}
	s.shift(move)
	s.setContact(Plane{vec{0, 0, 1}, s.radius() - s.centre(&s.trial, 0, s.block)[2]}, true)
	return adjusted
}
