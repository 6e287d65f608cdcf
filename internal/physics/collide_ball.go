package physics

import "github.com/derethkit/derethkit/internal/codec/exact"

// collideBall tests the trial against one of an object's spheres.
func (s *sweep) collideBall(o *object, ball *sphere) verdict {
	fromBall := func(at *spot, i int) vec { return s.centre(at, i, o.block).Sub(ball.centre) }
	apart := ball.radius + s.radius() // the distance between the centres when the two touch
	foot := fromBall(&s.trial, 0)
	byFoot := lengthSquared(foot) <= square(apart-epsilon)
	if !byFoot && (s.figure.count == 1 || lengthSquared(fromBall(&s.trial, 1)) > square(apart-epsilon)) {
		return unhindered
	}
	switch {
	case s.query != queryMove && s.query != queryStepDown:
		return blocked
	case o.creature && (s.query == queryStepDown || s.landing.begun):
		return unhindered
	case s.query == queryStepDown:
		return s.stepOntoBall(foot, apart)
	case s.landing.begun:
		return s.landOnBall(foot, apart)
	}
	from := fromBall(&s.at, 0)
	if !byFoot {
		from = fromBall(&s.at, 1)
	}
	normal, ok := unit(from)
	switch {
	case !ok:
		return blocked
	case s.stance == Airborne && byFoot:
		return s.beginLanding(normal)
	case s.stance == Airborne:
		s.strike(normal)
		return blocked
	case !byFoot:
		return s.slide(normal)
	case apart-foot[2] <= s.figure.stepUp:
		return s.climbOrSlide(from) // not at unit length, as in ACE
	}
	if v, ok := s.slideAlongCrease(normal); ok {
		return v
	}
	if dot(s.ground(), foot) < 0 {
		return blocked
	}
	return s.slideAcross(normal)
}

// stepOntoBall lifts the foot straight up onto the ball.
func (s *sweep) stepOntoBall(foot vec, apart float32) verdict {
	if exact.Abs(s.probe.reach()) < epsilon {
		return blocked
	}
	lift := exact.Sqrt(max(0, square(apart)-flatLengthSquared(foot))) - foot[2]
	normal := scaled(vec{foot[0], foot[1], foot[2] + lift}, 1/apart)
	rest := s.centre(&s.trial, 0, s.block).Add(vec{0, 0, lift})
	return s.restOnBall(vec{0, 0, lift}, lift/s.probe.reach(), normal, rest)
}

// landOnBall backs the foot up along the stride to where it met the ball.
func (s *sweep) landOnBall(foot vec, apart float32) verdict {
	back := scaled(s.stride(), -1)
	size, closing := lengthSquared(back), -dot(back, foot)
	if size < epsilon {
		return blocked
	}
	discriminant := square(closing) - float32((lengthSquared(foot)-square(apart))*size)
	if discriminant < 0 {
		return unhindered // only the head touches
	}
	root := closing + exact.Sqrt(discriminant)
	if root > 1 {
		root = closing + closing - root
	}
	back = scaled(back, root/size)
	// ACE takes the plane from before the foot is backed up, so it lies a little inside the ball.
	return s.restOnBall(back, root/size, scaled(foot.Add(back), 1/apart), s.centre(&s.trial, 0, s.block))
}

// restOnBall moves the trial onto a ball, unless that is too steep there. The contact plane touches a foot at centre.
func (s *sweep) restOnBall(move vec, share float32, normal, centre vec) verdict {
	spent := s.probe
	if !spent.spend(share, otherOvershoot) {
		return blocked
	}
	if normal[2] <= s.probe.limit {
		return unhindered
	}
	s.probe = spent
	s.touch(planeThrough(centre.Sub(scaled(normal, s.radius())), normal), true)
	s.shift(move)
	return adjusted
}
