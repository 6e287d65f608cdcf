package physics

import "github.com/derethkit/derethkit/formats/space"

// looseProbeDepth is how far a body that is not grounded looks for a surface.
const looseProbeDepth = 0.04

// probe is a search for a floor: the body is put too low, and each floor that it overlaps lifts it.
type probe struct {
	depth      float32 // how far it may be lifted
	remaining  float32 // the fraction of that, or of a landing's substep, which is not yet used
	minNormalZ float32 // a face counts as a floor if its normal z is above this
	climbing   bool    // the probe is a step up, which starts where the body is
}

// The fraction by which a lift may exceed what a probe has left.
const (
	polygonOvershoot = 0.5
	otherOvershoot   = 0.1
)

// consume uses up a fraction of what remains. It reports false if that is nothing, or too much.
func (p *probe) consume(fraction, overshoot float32) bool {
	left := (1 - fraction) * p.remaining
	if !(left < p.remaining && left >= -overshoot) {
		return false
	}
	p.remaining = left
	return true
}

func (p *probe) reach() float32 { return float32(p.depth * p.remaining) }

// ledge is the polygon that a probe last rested on.
type ledge struct {
	polygon *polygon
	part    *part
	block   space.Landblock
	foot    sphere // in the part's own space
}

func (s *sweep) undoProbe() { s.trial, s.hasContact = s.saved, false }

// stepLimits returns how far the body may step, given its collider's height for that, and onto how steep a face.
func (s *sweep) stepLimits(height float32) (depth, limit float32) {
	if s.groundState == Grounded {
		return height, FloorZ
	}
	return looseProbeDepth, LandingZ
}

// findFloor probes once, and reports whether the trial now rests on a floor with room for the body.
func (s *sweep) findFloor(depth, limit float32) bool {
	s.graze.found = false
	s.probe.depth, s.probe.remaining, s.probe.minNormalZ = depth, 1, limit
	if !s.probe.climbing {
		s.trial.origin[2] -= depth
	}
	return s.resolveAs(queryStepDown, probeAttempts) == noCollision && s.hasContact && s.contact.Normal[2] >= limit &&
		(!s.stopsAtEdges || s.probe.climbing || s.hasFooting(limit)) && s.fits(1)
}

// stepDown looks for a floor under the trial. If there is none the trial is left low, for undoProbe to restore.
func (s *sweep) stepDown(depth, limit float32) bool {
	s.saved = s.trial
	depth, tries := s.collider.splitStepDown(depth)
	for range tries {
		if s.findFloor(depth, limit) {
			s.ledge.polygon = nil
			return true
		}
	}
	return false
}

// climbOrSlide steps up onto what the foot has met, or else slides along it.
func (s *sweep) climbOrSlide(normal vec) result {
	s.hasContact, s.saved, s.probe.climbing = false, s.trial, true
	climbed := s.findFloor(s.stepLimits(s.collider.stepUp))
	s.probe.climbing, s.ledge.polygon = false, nil
	if climbed {
		return noCollision
	}
	s.undoProbe()
	return s.slide(normal)
}

// hasFooting reports whether a grounded body is well on its ledge, or else has another floor close below.
func (s *sweep) hasFooting(limit float32) bool {
	l := &s.ledge
	if s.groundState != Grounded || l.polygon == nil || l.polygon.supports(&l.foot, l.part.up()) {
		return true
	}
	s.saved, s.probe.minNormalZ = s.trial, limit
	depth, _ := s.collider.splitStepDown(s.collider.stepDown)
	s.trial.origin[2] -= depth
	found := s.resolveAs(queryFooting, 1) != noCollision
	s.trial = s.saved
	return found
}

// followGround deals with a substep that has left the surface that the body was on: it steps down, is held at the
// edge, or goes on and falls. If the result is not final the trial is to be tested again.
func (s *sweep) followGround() (res result, final bool) {
	depth, limit := s.stepLimits(s.collider.stepDown)
	switch {
	case s.stepDown(depth, limit):
		return noCollision, true
	case s.groundState != Grounded || !s.stopsAtEdges:
		s.ledge.polygon, final = nil, true
	case s.hasContact && s.contact.Normal[2] < limit:
		s.ledge.polygon, res = nil, s.blockAtSteepFace()
	case s.ledge.polygon != nil:
		// Only the edge's normal survives undoProbe below. It turns the next substep along the edge.
		res = s.slideAlongLedge()
		final = res == blocked
	case s.hasContact:
		final = true
	default:
		res = s.returnToLedge(depth, limit)
		return res, res == blocked
	}
	s.undoProbe()
	return res, final
}

// blockAtSteepFace treats the line where the ground meets a face too steep to stand on as a wall.
func (s *sweep) blockAtSteepFace() result {
	line := cross(s.contact.Normal, s.lastContact.Normal)
	normal, ok := unit(vec{-line[1], line[0], 0})
	if !ok {
		return noCollision
	}
	s.recordHit(s.againstSubstep(normal))
	return adjusted
}

func (s *sweep) againstSubstep(normal vec) vec {
	if dot(normal, s.substep()) > 0 {
		return scaled(normal, -1)
	}
	return normal
}

// returnToLedge is for a substep that has cleared the edge altogether: it finds the polygon that the body came from.
func (s *sweep) returnToLedge(depth, limit float32) result {
	s.trial.origin = s.current.origin
	depth, _ = s.collider.splitStepDown(depth)
	s.findFloor(depth, limit)
	s.undoProbe()
	l := &s.ledge
	if l.polygon == nil {
		return blocked
	}
	l.foot.centre = l.part.toLocal(s.centre(&s.trial, 0, l.block))
	return s.slideAlongLedge()
}

// slideAlongLedge treats the edge that the foot has crossed as a wall.
func (s *sweep) slideAlongLedge() result {
	l := &s.ledge
	inward, crossed := l.polygon.crossedEdge(l.foot.centre, l.part.up())
	l.polygon = nil
	if !crossed {
		return blocked
	}
	return s.slide(s.againstSubstep(l.part.rotate(inward)))
}
