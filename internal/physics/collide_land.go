package physics

// collideLand tests the lowest point of the foot sphere against the triangle under it.
func (s *sweep) collideLand(c *cell) result {
	block := c.id.Landblock()
	sole := s.centre(&s.trial, 0, block)
	if !c.land.covers(&sole) {
		return noCollision
	}
	plane, depth := c.land.under(&sole)
	if s.query == queryCamera {
		// From a cellar the ground is overhead, and only the walls count.
		return blockedIf(s.trial.cell.land != nil && plane.distance(&sole) < s.radius())
	}
	if c.land.sea {
		return blocked
	}
	sole[2] -= s.radius()
	height := plane.distance(&sole) + depth
	if height > epsilon {
		return noCollision
	}
	res, lift := noCollision, float32(0)
	if height < -epsilon {
		res, lift = adjusted, -height/plane.Normal[2]
	}
	if res == adjusted && s.query == queryFooting {
		return blocked
	}
	// A grounded body is not lifted onto a steep slope, so its attempts run out and it stays at the foot.
	if s.query == queryStepDown || s.groundState != Grounded || plane.Normal[2] >= FloorZ {
		s.setContact(*plane, depth > 0)
		if block != s.block {
			s.contact.Plane = plane.moved(s.offsetOf(block))
		}
		if res == adjusted && s.query == queryStepDown && !s.probe.consume(lift/s.probe.reach(), otherOvershoot) {
			return blocked
		}
		s.trial.origin[2] += lift
	}
	if s.groundState == Airborne && s.query != queryStepDown {
		s.recordHit(plane.Normal)
	}
	return res
}

func blockedIf(condition bool) result {
	if condition {
		return blocked
	}
	return noCollision
}
