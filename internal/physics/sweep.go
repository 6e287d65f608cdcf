package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxSubsteps bounds the work of one sweep.
const maxSubsteps = 1000

// result is the outcome of testing the trial position against a shape.
type result uint8

const (
	noCollision result = iota
	blocked            // give up this substep
	adjusted           // the trial was moved: test it again
	slid               // the trial was moved along a wall: test it again, and find its contact anew
)

// query is the kind of test that is being made at the trial position.
type query uint8

const (
	queryMove     query = iota // what does the substep run into?
	queryStepDown              // is there a floor to rise onto?
	queryFooting               // is there firm ground here? It answers blocked if so.
	queryFit                   // does anything overlap?
	queryPushOut               // which way is out of the walls?
	queryCamera                // does a camera's sphere touch any surface?
)

// location is the body's origin, in the frame of the sweep's landblock, and the cell that contains its foot sphere.
type location struct {
	origin vec
	cell   *cell
}

// sweep is the state of one move. It works in the frame of the landblock where it starts.
type sweep struct {
	world    *World
	collider Collider
	spheres  [2]sphere // the collider's, turned as the body is
	block    space.Landblock

	current location // the last position that was accepted
	trial   location // the position being tested
	saved   location // the trial before the last probe moved it
	near    cellSet

	query        query
	groundState  GroundState // at current
	stopsAtEdges bool        // whether a grounded body refuses to walk off a drop
	stalls       int
	metBarrier   bool

	contact, lastContact       Contact // at trial, and at current
	hasContact, hasLastContact bool
	slideNormal                vec // what the next substep must not push into, or zero
	hitNormal                  vec // the last collision normal
	hasHit                     bool
	stopped                    bool // the body's velocity is to be zeroed

	probe   probe
	landing landing
	graze   graze
	ledge   ledge
}

func (s *sweep) begin(w *World, collider *Collider, at space.Position, c *cell) {
	s.world, s.collider, s.spheres, s.block = w, *collider, collider.spheres, at.Cell.Landblock()
	for i := range collider.count {
		if centre := &s.spheres[i].centre; centre[0] != 0 || centre[1] != 0 { // bodies stay upright
			*centre = exact.Rotate(at.Orientation, *centre)
		}
	}
	s.current = location{at.Origin, c}
	s.trial = s.current
}

// offsetOf returns where a landblock's corner lies in the sweep's frame.
func (s *sweep) offsetOf(block space.Landblock) vec { return space.Offset(s.block, block) }

// centre returns the centre of one of the body's spheres at a location, in the frame of a landblock.
func (s *sweep) centre(at *location, i int, block space.Landblock) vec {
	x, y, z := s.centreAxes(at, i, block)
	return vec{x, y, z}
}

// centreAxes is centre in registers, for the tests that run for every object nearby.
func (s *sweep) centreAxes(at *location, i int, block space.Landblock) (x, y, z float32) {
	c := &s.spheres[i].centre
	x, y = at.origin[0]+c[0], at.origin[1]+c[1]
	if block != s.block {
		x -= float32((block.X() - s.block.X()) * space.BlockSize)
		y -= float32((block.Y() - s.block.Y()) * space.BlockSize)
	}
	return x, y, at.origin[2] + c[2]
}

func (s *sweep) radius() float32 { return s.spheres[0].radius }

// substep returns how far the trial is from the last accepted position.
func (s *sweep) substep() vec { return s.trial.origin.Sub(s.current.origin) }

func (s *sweep) shift(by vec) {
	o := &s.trial.origin
	o[0], o[1], o[2] = o[0]+by[0], o[1]+by[1], o[2]+by[2]
}

func (s *sweep) setContact(p Plane, sinks bool) {
	s.contact, s.hasContact = Contact{Plane: p, sinks: sinks}, true
}

func (s *sweep) recordHit(normal vec) { s.hitNormal, s.hasHit = normal, true }

// SweepResult says what a sweep met.
type SweepResult struct {
	// Failed means that the body could not start the move at all, and is as it was.
	Failed bool
	// Collided means that the body slid, was stopped, was held at an edge or landed on terrain.
	Collided bool
	// Normal is that of the last collision.
	Normal mgl32.Vec3

	stopped, metBarrier bool
}

// Sweep moves a body by an offset as far as the world lets it: along walls, up and down steps, through portals. It
// neither applies nor changes the velocity.
func Sweep(w *World, b Body, offset mgl32.Vec3) (Body, SweepResult, error) {
	c, err := b.cellIn(w)
	if err != nil {
		return b, SweepResult{Failed: true}, err
	}
	// Round the target to a float32, as Step does. Whether a body that slides exactly along a wall counts as moving
	// into it depends on that rounding.
	swept, err := b.sweep(w, c, b.Origin.Add(offset).Sub(b.Origin), true)
	return b, swept, err
}

func (b *Body) cellIn(w *World) (*cell, error) {
	if b.Collider == nil {
		return nil, errors.New("the body has no collider")
	}
	if c := w.cell(b.Cell); c != nil && lengthSquared(b.Origin) <= maxCoordinate*maxCoordinate {
		return c, nil
	}
	if _, _, err := w.cellAt(b.Position); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%v: %w", b.Position, ErrNoCell)
}

// substepCount returns into how many substeps of at most one radius an offset must be cut.
func substepCount(offset vec, radius float32) (int, error) {
	substeps := exact.Sqrt(lengthSquared(offset)) / radius
	if !(substeps <= maxSubsteps) {
		return 0, fmt.Errorf("the offset %v is not a move of at most %.0f m", offset, maxSubsteps*radius)
	}
	return int(math.Ceil(float64(substeps))), nil
}

func (b *Body) sweep(w *World, c *cell, offset vec, stopsAtEdges bool) (SweepResult, error) {
	from := b.Position
	swept, err := b.sweepOnce(w, c, offset, stopsAtEdges)
	if swept.metBarrier {
		err = b.slideAlongBarrier(w, from, offset, stopsAtEdges)
	}
	return swept, err
}

func (b *Body) sweepOnce(w *World, c *cell, offset vec, stopsAtEdges bool) (SweepResult, error) {
	substeps, err := substepCount(offset, b.Collider.spheres[0].radius)
	if err != nil {
		return SweepResult{Failed: true}, err
	}
	var s sweep
	s.begin(w, b.Collider, b.Position, c)
	s.stopsAtEdges, s.slideNormal, s.stalls = stopsAtEdges, b.slideNormal, b.stalls
	if b.GroundState != Airborne {
		s.lastContact, s.hasLastContact = b.Contact, true
		if dot(b.Velocity, b.Contact.Normal) <= epsilon { // a body on its way up has left the ground
			s.contact, s.hasContact, s.groundState = b.Contact, true, b.GroundState
		}
	}
	if substeps > 0 && !s.runSubsteps(scaled(offset, 1/float32(substeps)), substeps) {
		return SweepResult{Failed: true}, nil
	}
	s.store(b)
	return SweepResult{Collided: s.hasHit, Normal: s.hitNormal, stopped: s.stopped, metBarrier: s.metBarrier}, nil
}

// runSubsteps moves in equal substeps. It reports false if it could not even try the first.
func (s *sweep) runSubsteps(substep vec, substeps int) bool {
	for i := range substeps {
		move := s.constrain(substep)
		if lengthSquared(move) < epsilon*epsilon {
			return i > 0
		}
		s.near.clearIfHalfFull()
		s.slideNormal, s.hasContact = vec{}, false
		s.shift(move)
		s.commit(s.resolve(moveAttempts))
		if s.stalls > 0 {
			break
		}
	}
	return true
}

// constrain bends a substep to follow the ground, and the wall that the last one met.
func (s *sweep) constrain(substep vec) vec {
	into := dot(substep, s.slideNormal)
	if into >= 0 {
		s.slideNormal = vec{}
	}
	if !s.hasContact {
		return substep.Sub(scaled(s.slideNormal, into))
	}
	normal := s.contact.Normal
	switch rise := dot(substep, normal); {
	case into < 0:
		crease, _ := unit(cross(normal, s.slideNormal))
		substep = scaled(crease, dot(crease, substep))
	case rise <= 0:
		substep = substep.Sub(scaled(normal, rise))
	case exact.Abs(normal[2]) > epsilon: // going downhill keeps the whole level distance
		substep[2] = -(float32(substep[0]*normal[0]) + float32(substep[1]*normal[1])) / normal[2]
	}
	s.liftOutOfContact()
	return substep
}

// liftOutOfContact raises the foot sphere out of its contact plane. On sloping terrain only its lowest point rests on the
// plane, so it is partly sunk.
func (s *sweep) liftOutOfContact() {
	foot := s.centre(&s.trial, 0, s.block)
	sunk := s.radius() - s.contact.distance(&foot)
	if lift := sunk / s.contact.Normal[2]; !s.contact.sinks && sunk > epsilon && exact.Abs(lift) < s.radius() {
		s.trial.origin[2] += lift
	}
}

// maxStalls is after how many sweeps without progress a body stuck in a crevice is given an artificial floor.
const maxStalls = 3

// commit accepts the trial, or goes back to the last accepted position.
func (s *sweep) commit(res result) {
	if normal, barred := s.barrierNormal(); barred && res == noCollision {
		s.recordHit(normal)
		res, s.metBarrier = blocked, true
	}
	var progress bool
	if res == noCollision {
		progress = s.trial.cell != s.current.cell || !negligible(s.substep())
		s.current = s.trial
	} else {
		progress = s.rollBack()
	}
	if s.hasHit {
		s.slideNormal = vec{s.hitNormal[0], s.hitNormal[1], 0}
	}
	if progress {
		s.stalls = 0
	} else {
		s.stalls = min(s.stalls+1, maxStalls)
		if s.stalls == maxStalls {
			s.contact, s.hasContact = artificialFloor(s.current.origin, s.spheres[0]), true
			if s.groundState == Airborne {
				s.recordHit(s.contact.Normal)
			}
		}
	}
	s.groundState, s.hasLastContact = Airborne, s.hasContact
	if s.hasContact {
		s.groundState, s.lastContact = s.contact.groundState(), s.contact
	}
}

// rollBack undoes a substep that failed, and reports whether the body is still standing.
func (s *sweep) rollBack() (standing bool) {
	if s.hasLastContact {
		s.stopped = true
		if foot := s.centre(&s.current, 0, s.block); exact.Abs(s.lastContact.distance(&foot)) < s.radius()+epsilon {
			s.contact, s.hasContact, standing = s.lastContact, true, s.groundState == Grounded
		}
	}
	if !s.hasHit {
		s.recordHit(vec{0, 0, 1})
	}
	s.trial = s.current
	s.gatherCells()
	s.dropInvisibleCells()
	return standing
}

// store writes the result into a body, in the frame of the landblock where it ended.
func (s *sweep) store(b *Body) {
	b.Cell, b.Origin, b.GroundState, b.Contact, b.stalls = s.current.cell.id, s.current.origin, Airborne, Contact{}, s.stalls
	if s.hasContact {
		b.GroundState, b.Contact = s.contact.groundState(), s.contact
	}
	b.slideNormal = (vec{})
	if s.slideNormal != b.slideNormal {
		b.slideNormal, _ = unit(s.slideNormal)
	}
	if block := b.Cell.Landblock(); block != s.block {
		back := space.Offset(block, s.block)
		b.Origin, b.Contact.Plane = b.Origin.Add(back), b.Contact.moved(back)
	}
}
