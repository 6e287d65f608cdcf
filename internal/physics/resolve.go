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
func (s *sweep) resolve(attempts int) (v result) {
	for range attempts {
		v = s.collideAll(attempts)
		final := v == blocked
		switch {
		case v != noCollision:
			s.graze.found = false
		case s.landing.begun:
			return s.finishLanding(attempts)
		case s.graze.found:
			v = s.leaveGraze()
		case s.hasContact || s.groundState == Airborne || s.query == queryStepDown:
			return noCollision
		default:
			v, final = s.followGround()
		}
		if final {
			break
		}
	}
	return v
}

// collideAll tests the trial against its own cell, then against the others that it touches, and then moves it into
// the cell that holds it. Where none does, as at ground that is not loaded, it is blocked.
func (s *sweep) collideAll(attempts int) (v result) {
	own := s.trial.cell
	for range attempts {
		if v = s.collideCell(own); v == noCollision || v == blocked {
			break
		}
	}
	if v != noCollision {
		return v
	}
	own = s.trial.cell // a step up may have changed it
	s.gatherCells()
	holder := s.containingCell()
	for i := 0; i < s.near.count; i++ { //nolint:intrange // a step up gathers cells too
		if c := s.near.cells[i]; c != own {
			if v := s.collideCell(c); v != noCollision {
				return v
			}
		}
	}
	if v := s.collideCreatures(); v != noCollision {
		return v
	}
	if holder == nil || s.near.full {
		return blocked
	}
	s.trial.cell = holder
	return noCollision
}

func (s *sweep) collideCell(c *cell) (v result) {
	if c.land != nil {
		v = s.collideLand(c)
	} else if c.room.walls.tree != nil {
		v = s.collidePart(&c.room.walls, c.id.Landblock(), false)
	}
	if v == noCollision && len(c.buildings) > 0 {
		v = s.collideObjects(c.buildings)
	}
	if v == noCollision && len(s.world.linked) > 0 {
		v = s.collideObjects(s.world.linked[c.id])
	}
	if v == noCollision {
		v = s.collideObjects(c.objects)
	}
	if v == slid {
		s.hasContact = false
	}
	return v
}

func (s *sweep) collideObjects(objects []*object) result {
	for _, o := range objects {
		if o.ethereal || s.query == queryPushOut && !o.building || s.query == queryCamera && o.creature {
			continue
		}
		if v := s.collideObject(o); v != noCollision {
			return v
		}
	}
	return noCollision
}

// overlapsBounds reports whether the trial comes near enough to an object to touch it.
func (s *sweep) overlapsBounds(o *object) (near bool) {
	for i := 0; i < s.collider.count && !near; i++ {
		centre := s.centre(&s.trial, i, o.block)
		near = o.bounds.near(&centre, max(s.radius(), s.spheres[i].radius)+epsilon)
	}
	return near
}

func (s *sweep) collideObject(o *object) (v result) {
	if !s.overlapsBounds(o) {
		return noCollision
	}
	for i := 0; i < len(o.parts) && v == noCollision; i++ {
		v = s.collidePart(&o.parts[i], o.block, o.building)
	}
	for i := 0; i < len(o.cylinders) && v == noCollision; i++ {
		v = s.collideCylinder(o, &o.cylinders[i])
	}
	for i := 0; i < len(o.spheres) && v == noCollision; i++ {
		v = s.collideSphere(o, &o.spheres[i])
	}
	return v
}

// fits reports whether the body can stay at the trial without overlapping anything.
func (s *sweep) fits(attempts int) bool { return s.resolveAs(queryFit, attempts) == noCollision }

// resolveAs resolves the trial under another query.
func (s *sweep) resolveAs(q query, attempts int) result {
	outer := s.query
	s.query = q
	v := s.resolve(attempts)
	s.query = outer
	return v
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
	if v, ok := s.slideAlongCrease(normal); ok {
		return v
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
