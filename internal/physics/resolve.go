package physics

// How often a trial is tested again after being moved.
const (
	moveAttempts  = 3
	probeAttempts = 5
)

// graze is a polygon that a body in contact touches without moving into its front.
type graze struct {
	found, byFoot bool
	normal        vec // into the polygon
}

// landing is the state between an airborne foot's hitting something and its coming to rest there.
type landing struct {
	begun  bool
	normal vec
}

// resolve tests and corrects the trial until it collides with nothing, and rests on the ground if it can.
func (s *sweep) resolve(attempts int) (res result) {
	for range attempts {
		res = s.collideAll(attempts)
		final := res == blocked
		switch {
		case res != noCollision:
			s.graze.found = false
		case s.landing.begun:
			return s.finishLanding(attempts)
		case s.graze.found:
			res = s.leaveGraze()
		case s.hasContact || s.groundState == Airborne || s.query == queryStepDown:
			return noCollision
		default:
			res, final = s.followGround()
		}
		if final {
			break
		}
	}
	return res
}

// collideAll tests the trial against its own cell, then against the others that it touches, and then moves it into
// the cell that holds it. Where none does, as at ground that is not loaded, it is blocked.
func (s *sweep) collideAll(attempts int) (res result) {
	own := s.trial.cell
	for range attempts {
		if res = s.collideCell(own); res == noCollision || res == blocked {
			break
		}
	}
	if res != noCollision {
		return res
	}
	own = s.trial.cell // a step up may have changed it
	s.gatherCells()
	holder := s.containingCell()
	for i := 0; i < s.near.count; i++ { //nolint:intrange // a step up gathers cells too
		if c := s.near.cells[i]; c != own {
			if res := s.collideCell(c); res != noCollision {
				return res
			}
		}
	}
	if res := s.collideCreatures(); res != noCollision {
		return res
	}
	if holder == nil || s.near.full {
		return blocked
	}
	s.trial.cell = holder
	return noCollision
}

func (s *sweep) collideCell(c *cell) (res result) {
	if c.land != nil {
		res = s.collideLand(c)
	} else if c.room.walls.tree != nil {
		res = s.collidePart(&c.room.walls, c.id.Landblock(), false)
	}
	if res == noCollision && len(c.buildings) > 0 {
		res = s.collideObjects(c.buildings)
	}
	if res == noCollision && len(s.world.linked) > 0 {
		res = s.collideObjects(s.world.linked[c.id])
	}
	if res == noCollision {
		res = s.collideObjects(c.objects)
	}
	if res == slid {
		s.hasContact = false
	}
	return res
}

func (s *sweep) collideObjects(objects []*object) result {
	for _, o := range objects {
		if o.ethereal || s.query == queryPushOut && !o.building || s.query == queryCamera && o.creature {
			continue
		}
		if res := s.collideObject(o); res != noCollision {
			return res
		}
	}
	return noCollision
}

// overlapsBounds reports whether the trial comes near enough to an object to touch it.
func (s *sweep) overlapsBounds(o *object) bool {
	for i := range s.collider.count {
		x, y, z := s.centreAxes(&s.trial, i, o.block)
		if o.bounds.near(x, y, z, max(s.radius(), s.spheres[i].radius)+epsilon) {
			return true
		}
	}
	return false
}

func (s *sweep) collideObject(o *object) (res result) {
	if !s.overlapsBounds(o) {
		return noCollision
	}
	for i := 0; i < len(o.parts) && res == noCollision; i++ {
		res = s.collidePart(&o.parts[i], o.block, o.building)
	}
	if res != noCollision {
		return res
	}
	return s.collideRound(o)
}

// collideRound tests the trial against an object's cylinders and spheres.
func (s *sweep) collideRound(o *object) (res result) {
	for i := 0; i < len(o.cylinders) && res == noCollision; i++ {
		res = s.collideCylinder(o, &o.cylinders[i])
	}
	for i := 0; i < len(o.spheres) && res == noCollision; i++ {
		res = s.collideSphere(o, &o.spheres[i])
	}
	return res
}

// fits reports whether the body can stay at the trial without overlapping anything.
func (s *sweep) fits(attempts int) bool { return s.resolveAs(queryFit, attempts) == noCollision }

// resolveAs resolves the trial under another query.
func (s *sweep) resolveAs(q query, attempts int) result {
	outer := s.query
	s.query = q
	res := s.resolve(attempts)
	s.query = outer
	return res
}

func (s *sweep) leaveGraze() result {
	s.graze.found = false
	if s.graze.byFoot {
		return s.climbOrSlide(s.graze.normal)
	}
	return s.slide(s.graze.normal)
}

// beginLanding has the trial tested again, this time for where along the substep the foot first met a face.
func (s *sweep) beginLanding(normal vec) result {
	s.landing, s.saved = landing{true, normal}, s.trial
	s.probe.remaining, s.probe.minNormalZ = 1, LandingZ
	return adjusted
}

func (s *sweep) finishLanding(attempts int) result {
	s.landing.begun = false
	landed := s.hasContact && s.hasFooting(LandingZ) && s.fits(attempts)
	s.ledge.polygon = nil
	if landed {
		return noCollision
	}
	s.undoProbe()
	// Only a body that has just left a surface stops dead. Stopping every time would hang it on a steep roof.
	if s.hasLastContact {
		s.hasLastContact, s.stopped = false, true
	} else {
		s.recordHit(s.landing.normal)
	}
	return blocked
}

// slide bends the substep to run along a face, keeping to the ground.
func (s *sweep) slide(normal vec) result {
	if normal == (vec{}) {
		s.shift(scaled(s.substep(), -0.5))
		return adjusted
	}
	if res, ok := s.slideAlongCrease(normal); ok {
		return res
	}
	if dot(normal, s.ground()) >= 0 {
		return s.slideAcross(normal)
	}
	if back, ok := unit(scaled(s.substep(), -1)); ok {
		s.recordHit(back)
	}
	return noCollision
}

// ground returns the normal of what the body is on, or was last on.
func (s *sweep) ground() vec {
	if s.hasContact {
		return s.contact.Normal
	}
	return s.lastContact.Normal
}

// slideAlongCrease keeps the part of the substep that runs along both a face and the ground. It reports false if the
// two are parallel.
func (s *sweep) slideAlongCrease(normal vec) (result, bool) {
	s.recordHit(normal)
	crease := cross(normal, s.ground())
	size := lengthSquared(crease)
	if size < epsilon {
		return noCollision, false
	}
	substep := s.substep()
	kept := scaled(scaled(crease, dot(crease, substep)), 1/size)
	if lengthSquared(kept) < epsilon {
		return blocked, true
	}
	s.shift(kept.Sub(substep))
	return slid, true
}

// slideAcross takes out the part of the substep along a normal.
func (s *sweep) slideAcross(normal vec) result {
	s.shift(scaled(normal, -dot(normal, s.substep())))
	return slid
}
