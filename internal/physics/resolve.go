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

// resolve tests and corrects the trial until nothing objects to it and it has what support it can get.
func (s *sweep) resolve(attempts int) (v verdict) {
	for range attempts {
		v = s.collideAll(attempts)
		final := v == blocked
		switch {
		case v != unhindered:
			s.graze.found = false
		case s.landing.begun:
			return s.finishLanding(attempts)
		case s.graze.found:
			v = s.leaveGraze()
		case s.hasContact || s.stance == Airborne || s.query == queryStepDown:
			return unhindered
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
func (s *sweep) collideAll(attempts int) (v verdict) {
	own := s.trial.cell
	for range attempts {
		if v = s.collideCell(own); v == unhindered || v == blocked {
			break
		}
	}
	if v != unhindered {
		return v
	}
	own = s.trial.cell // a step up may have changed it
	s.gather()
	holder := s.holder()
	for i := 0; i < s.near.count; i++ { //nolint:intrange // a step up gathers cells too
		if c := s.near.cells[i]; c != own {
			if v := s.collideCell(c); v != unhindered {
				return v
			}
		}
	}
	if v := s.collideRoamers(); v != unhindered {
		return v
	}
	if holder == nil || s.near.full {
		return blocked
	}
	s.trial.cell = holder
	return unhindered
}

func (s *sweep) collideCell(c *cell) (v verdict) {
	if c.land != nil {
		v = s.collideLand(c)
	} else if c.room.walls.tree != nil {
		v = s.collidePart(&c.room.walls, c.id.Landblock(), false)
	}
	if v == unhindered && len(c.buildings) > 0 {
		v = s.collideObjects(c.buildings)
	}
	if v == unhindered && len(s.world.visitors) > 0 {
		v = s.collideObjects(s.world.visitors[c.id])
	}
	if v == unhindered {
		v = s.collideObjects(c.objects)
	}
	if v == slid {
		s.hasContact = false
	}
	return v
}

func (s *sweep) collideObjects(objects []*object) verdict {
	for _, o := range objects {
		if o.ethereal || s.query == queryPushOut && !o.building || s.query == queryView && o.creature {
			continue
		}
		if v := s.collideObject(o); v != unhindered {
			return v
		}
	}
	return unhindered
}

// reaches reports whether the trial comes near enough to an object to touch it.
func (s *sweep) reaches(o *object) (near bool) {
	for i := 0; i < s.figure.count && !near; i++ {
		centre := s.centre(&s.trial, i, o.block)
		near = o.bounds.near(&centre, max(s.radius(), s.spheres[i].radius)+epsilon)
	}
	return near
}

func (s *sweep) collideObject(o *object) (v verdict) {
	if !s.reaches(o) {
		return unhindered
	}
	for i := 0; i < len(o.parts) && v == unhindered; i++ {
		v = s.collidePart(&o.parts[i], o.block, o.building)
	}
	for i := 0; i < len(o.cylinders) && v == unhindered; i++ {
		v = s.collideCylinder(o, &o.cylinders[i])
	}
	for i := 0; i < len(o.spheres) && v == unhindered; i++ {
		v = s.collideBall(o, &o.spheres[i])
	}
	return v
}

// fits reports whether the body can stay at the trial without overlapping anything.
func (s *sweep) fits(attempts int) bool { return s.ask(queryFit, attempts) == unhindered }

// ask resolves the trial under another query.
func (s *sweep) ask(q query, attempts int) verdict {
	outer := s.query
	s.query = q
	v := s.resolve(attempts)
	s.query = outer
	return v
}

func (s *sweep) leaveGraze() verdict {
	s.graze.found = false
	if s.graze.byFoot {
		return s.climbOrSlide(s.graze.normal)
	}
	return s.slide(s.graze.normal)
}

// beginLanding has the trial tested again, this time for where along the stride the foot first met a face.
func (s *sweep) beginLanding(normal vec) verdict {
	s.landing, s.saved = landing{true, normal}, s.trial
	s.probe.left, s.probe.limit = 1, LandingZ
	return adjusted
}

func (s *sweep) finishLanding(attempts int) verdict {
	s.landing.begun = false
	landed := s.hasContact && s.hasFooting(LandingZ) && s.fits(attempts)
	s.ledge.polygon = nil
	if landed {
		return unhindered
	}
	s.undoProbe()
	// Only a body that has just left a surface stops dead. Stopping every time would hang it on a steep roof.
	if s.hasLastContact {
		s.hasLastContact, s.stopped = false, true
	} else {
		s.strike(s.landing.normal)
	}
	return blocked
}

// slide bends the stride to run along a face, keeping to the ground.
func (s *sweep) slide(normal vec) verdict {
	if normal == (vec{}) {
		s.shift(scaled(s.stride(), -0.5))
		return adjusted
	}
	if v, ok := s.slideAlongCrease(normal); ok {
		return v
	}
	if dot(normal, s.ground()) >= 0 {
		return s.slideAcross(normal)
	}
	if back, ok := unit(scaled(s.stride(), -1)); ok {
		s.strike(back)
	}
	return unhindered
}

// ground returns the normal of what the body is on, or was last on.
func (s *sweep) ground() vec {
	if s.hasContact {
		return s.contact.Normal
	}
	return s.lastContact.Normal
}

// slideAlongCrease keeps the part of the stride that runs along both a face and the ground. It reports false if the
// two are parallel.
func (s *sweep) slideAlongCrease(normal vec) (verdict, bool) {
	s.strike(normal)
	crease := cross(normal, s.ground())
	size := lengthSquared(crease)
	if size < epsilon {
		return unhindered, false
	}
	stride := s.stride()
	kept := scaled(scaled(crease, dot(crease, stride)), 1/size)
	if lengthSquared(kept) < epsilon {
		return blocked, true
	}
	s.shift(kept.Sub(stride))
	return slid, true
}

// slideAcross takes out the part of the stride along a normal.
func (s *sweep) slideAcross(normal vec) verdict {
	s.shift(scaled(normal, -dot(normal, s.stride())))
	return slid
}
