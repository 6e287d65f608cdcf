package physics

import "github.com/derethkit/derethkit/internal/codec/exact"

// collideSphere tests the trial against one of an object's spheres.
func (s *sweep) collideSphere(o *object, obstacle *sphere) result {
	fromObstacle := func(at *location, i int) vec { return s.centre(at, i, o.block).Sub(obstacle.centre) }
	apart := obstacle.radius + s.radius() // the distance between the centres when the two touch
	foot := fromObstacle(&s.trial, 0)
	byFoot := lengthSquared(foot) <= square(apart-epsilon)
	if !byFoot && (s.collider.count == 1 || lengthSquared(fromObstacle(&s.trial, 1)) > square(apart-epsilon)) {
		return noCollision
	}
	switch {
	case s.query != queryMove && s.query != queryStepDown:
		return blocked
	case o.creature && (s.query == queryStepDown || s.landing.begun):
		return noCollision
	case s.query == queryStepDown:
		return s.stepOntoSphere(foot, apart)
	case s.landing.begun:
		return s.landOnSphere(foot, apart)
	}
	from := fromObstacle(&s.current, 0)
	if !byFoot {
		from = fromObstacle(&s.current, 1)
	}
	normal, ok := unit(from)
	switch {
	case !ok:
		return blocked
	case s.groundState == Airborne && byFoot:
		return s.beginLanding(normal)
	case s.groundState == Airborne:
		s.recordHit(normal)
		return blocked
	case !byFoot:
		return s.slide(normal)
	case apart-foot[2] <= s.collider.stepUp:
		return s.climbOrSlide(from) // not at unit length, as in ACE
	}
	if res, ok := s.slideAlongCrease(normal); ok {
		return res
	}
	if dot(s.ground(), foot) < 0 {
		return blocked
	}
	return s.slideAcross(normal)
}

// stepOntoSphere lifts the foot straight up onto the sphere.
func (s *sweep) stepOntoSphere(foot vec, apart float32) result {
	if exact.Abs(s.probe.reach()) < epsilon {
		return blocked
	}
	lift := exact.Sqrt(max(0, square(apart)-flatLengthSquared(foot))) - foot[2]
	normal := scaled(vec{foot[0], foot[1], foot[2] + lift}, 1/apart)
	rest := s.centre(&s.trial, 0, s.block).Add(vec{0, 0, lift})
	return s.restOnSphere(vec{0, 0, lift}, lift/s.probe.reach(), normal, rest)
}

// landOnSphere backs the foot up along the substep to where it met the sphere.
func (s *sweep) landOnSphere(foot vec, apart float32) result {
	back := scaled(s.substep(), -1)
	size, closing := lengthSquared(back), -dot(back, foot)
	if size < epsilon {
		return blocked
	}
	discriminant := square(closing) - float32((lengthSquared(foot)-square(apart))*size)
	if discriminant < 0 {
		return noCollision // only the head touches
	}
	root := closing + exact.Sqrt(discriminant)
	if root > 1 {
		root = closing + closing - root
	}
	back = scaled(back, root/size)
	// ACE takes the plane from before the foot is backed up, so it lies a little inside the sphere.
	return s.restOnSphere(back, root/size, scaled(foot.Add(back), 1/apart), s.centre(&s.trial, 0, s.block))
}

// restOnSphere moves the trial onto a sphere, unless that is too steep there. The contact plane touches a foot at centre.
func (s *sweep) restOnSphere(move vec, fraction float32, normal, centre vec) result {
	spent := s.probe
	if !spent.consume(fraction, otherOvershoot) {
		return blocked
	}
	if normal[2] <= s.probe.minNormalZ {
		return noCollision
	}
	s.probe = spent
	s.setContact(planeThrough(centre.Sub(scaled(normal, s.radius())), normal), true)
	s.shift(move)
	return adjusted
}
