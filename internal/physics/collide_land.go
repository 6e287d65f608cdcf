package physics

// collideLand tests the lowest point of the foot sphere against the triangle under it.
func (s *sweep) collideLand(c *cell) verdict {
	block := c.id.Landblock()
	sole := s.centre(&s.trial, 0, block)
	if !c.land.covers(&sole) {
		return unhindered
	}
	plane, depth := c.land.under(&sole)
	if s.query == queryView {
		// From a cellar the ground is overhead, and only the walls count.
		return blockedIf(s.trial.cell.land != nil && plane.distance(&sole) < s.radius())
	}
	if c.land.sea {
		return blocked
	}
	sole[2] -= s.radius()
	height := plane.distance(&sole) + depth
	if height > epsilon {
		return unhindered
	}
	v, lift := unhindered, float32(0)
	if height < -epsilon {
		v, lift = adjusted, -height/plane.Normal[2]
	}
	if v == adjusted && s.query == queryFooting {
		return blocked
	}
	// A grounded body is not lifted onto a steep slope, so its attempts run out and it stays at the foot.
	if s.query == queryStepDown || s.stance != Grounded || plane.Normal[2] >= FloorZ {
		s.touch(*plane, depth > 0)
		if block != s.block {
			s.contact.Plane = plane.moved(s.corner(block))
		}
		if v == adjusted && s.query == queryStepDown && !s.probe.spend(lift/s.probe.reach(), otherOvershoot) {
			return blocked
		}
		s.trial.origin[2] += lift
	}
	if s.stance == Airborne && s.query != queryStepDown {
		s.strike(plane.Normal)
	}
	return v
}

func blockedIf(condition bool) verdict {
	if condition {
		return blocked
	}
	return unhindered
}
