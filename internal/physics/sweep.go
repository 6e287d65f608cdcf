package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxStrides bounds the work of one sweep.
const maxStrides = 1000

// verdict is what a shape makes of the trial position.
type verdict uint8

const (
	unhindered verdict = iota
	blocked            // give up this stride
	adjusted           // the trial was moved: test it again
	slid               // the trial was moved along a wall: test it again, and find its contact anew
)

// query is what the shapes are being asked about the trial position.
type query uint8

const (
	queryMove     query = iota // what does the stride run into?
	queryStepDown              // is there a floor to rise onto?
	queryFooting               // is there firm ground here? It answers blocked if so.
	queryFit                   // does anything overlap?
	queryPushOut               // which way is out of the walls?
	queryView                  // does a camera's sphere touch any surface?
)

// spot is where the body's origin is, in the frame of the sweep's landblock, and the cell that holds its foot sphere.
type spot struct {
	origin vec
	cell   *cell
}

// sweep is the state of one move. It works in the frame of the landblock where it starts.
type sweep struct {
	world   *World
	figure  Collider
	spheres [2]sphere // the figure's, turned as the body is
	block   space.Landblock

	at    spot // the last position that was accepted
	trial spot // the position being tested
	saved spot // the trial before the last probe moved it
	near  neighbourhood

	query      query
	stance     GroundState // as of at
	holdsEdges bool        // whether a grounded body refuses to walk off a drop
	stalls     int

	contact, lastContact       Contact // of the trial, and of at
	hasContact, hasLastContact bool
	wall                       vec // what the next stride must not push into, or zero
	hit                        vec // the last collision normal
	hasHit                     bool
	stopped                    bool // the body's velocity is to be zeroed

	probe   probe
	landing landing
	graze   graze
	ledge   ledge
}

func (s *sweep) begin(w *World, f *Collider, at space.Position, c *cell) {
	s.world, s.figure, s.spheres, s.block = w, *f, f.spheres, at.Cell.Landblock()
	for i := range f.count {
		if centre := &s.spheres[i].centre; centre[0] != 0 || centre[1] != 0 { // bodies stay upright
			*centre = exact.Rotate(at.Orientation, *centre)
		}
	}
	s.at = spot{at.Origin, c}
	s.trial = s.at
}

// corner returns where a landblock's corner lies in the sweep's frame.
func (s *sweep) corner(block space.Landblock) vec { return space.Offset(s.block, block) }

// centre returns the centre of one of the body's spheres at a spot, in the frame of a landblock.
func (s *sweep) centre(at *spot, i int, block space.Landblock) vec {
	c := &s.spheres[i].centre
	x, y := at.origin[0]+c[0], at.origin[1]+c[1]
	if block != s.block {
		x -= float32((block.X() - s.block.X()) * space.BlockSize)
		y -= float32((block.Y() - s.block.Y()) * space.BlockSize)
	}
	return vec{x, y, at.origin[2] + c[2]}
}

func (s *sweep) radius() float32 { return s.spheres[0].radius }

// stride returns how far the trial is from the last accepted position.
func (s *sweep) stride() vec { return s.trial.origin.Sub(s.at.origin) }

func (s *sweep) shift(by vec) {
	o := &s.trial.origin
	o[0], o[1], o[2] = o[0]+by[0], o[1]+by[1], o[2]+by[2]
}

func (s *sweep) touch(p Plane, sinks bool) {
	s.contact, s.hasContact = Contact{Plane: p, sinks: sinks}, true
}

func (s *sweep) strike(normal vec) { s.hit, s.hasHit = normal, true }

// SweepResult says what a sweep met.
type SweepResult struct {
	// Failed means that the body could not start the move at all, and is as it was.
	Failed bool
	// Collided means that the body slid, was stopped, was held at an edge or landed on terrain.
	Collided bool
	// Normal is that of the last collision.
	Normal mgl32.Vec3

	stopped bool
}

// Sweep moves a body by an offset as far as the world lets it: along walls, up and down steps, through portals. It
// neither applies nor changes the velocity.
func Sweep(w *World, b Body, offset mgl32.Vec3) (Body, SweepResult, error) {
	c, err := b.cellIn(w)
	if err != nil {
		return b, SweepResult{Failed: true}, err
	}
	// The move is to a position that a float32 can hold, as a tick's is. Whether a body that slides exactly along a
	// wall counts as moving into it turns on that rounding.
	outcome, err := b.sweep(w, c, b.Origin.Add(offset).Sub(b.Origin), true)
	return b, outcome, err
}

func (b *Body) cellIn(w *World) (*cell, error) {
	if b.Collider == nil {
		return nil, errors.New("the body has no figure")
	}
	if c := w.cell(b.Cell); c != nil && lengthSquared(b.Origin) <= maxCoordinate*maxCoordinate {
		return c, nil
	}
	_, _, err := w.named(b.Position)
	return nil, cmp.Or(err, fmt.Errorf("%v: %w", b.Position, ErrNoCell))
}

// strideCount returns into how many strides of at most one radius an offset must be cut.
func strideCount(offset vec, radius float32) (int, error) {
	strides := exact.Sqrt(lengthSquared(offset)) / radius
	if !(strides <= maxStrides) {
		return 0, fmt.Errorf("the offset %v is not a move of at most %.0f m", offset, maxStrides*radius)
	}
	return int(math.Ceil(float64(strides))), nil
}

func (b *Body) sweep(w *World, c *cell, offset vec, holdsEdges bool) (SweepResult, error) {
	strides, err := strideCount(offset, b.Collider.spheres[0].radius)
	if err != nil {
		return SweepResult{Failed: true}, err
	}
	var s sweep
	s.begin(w, b.Collider, b.Position, c)
	s.holdsEdges, s.wall, s.stalls = holdsEdges, b.wall, b.stalls
	if b.GroundState != Airborne {
		s.lastContact, s.hasLastContact = b.Contact, true
		if dot(b.Velocity, b.Contact.Normal) <= epsilon { // a body on its way up has left the ground
			s.contact, s.hasContact, s.stance = b.Contact, true, b.GroundState
		}
	}
	if strides > 0 && !s.travel(scaled(offset, 1/float32(strides)), strides) {
		return SweepResult{Failed: true}, nil
	}
	s.store(b)
	return SweepResult{Collided: s.hasHit, Normal: s.hit, stopped: s.stopped}, nil
}

// travel takes equal strides, and reports whether even the first could be tried.
func (s *sweep) travel(stride vec, strides int) bool {
	for i := range strides {
		move := s.constrain(stride)
		if lengthSquared(move) < epsilon*epsilon {
			return i > 0
		}
		s.near.thin()
		s.wall, s.hasContact = vec{}, false
		s.shift(move)
		s.conclude(s.resolve(moveAttempts))
		if s.stalls > 0 {
			break
		}
	}
	return true
}

// constrain bends a stride to follow the ground, and the wall that the last one met.
func (s *sweep) constrain(stride vec) vec {
	into := dot(stride, s.wall)
	if into >= 0 {
		s.wall = vec{}
	}
	if !s.hasContact {
		return stride.Sub(scaled(s.wall, into))
	}
	normal := s.contact.Normal
	switch rise := dot(stride, normal); {
	case into < 0:
		crease, _ := unit(cross(normal, s.wall))
		stride = scaled(crease, dot(crease, stride))
	case rise <= 0:
		stride = stride.Sub(scaled(normal, rise))
	case exact.Abs(normal[2]) > epsilon: // going downhill keeps the whole level distance
		stride[2] = -(float32(stride[0]*normal[0]) + float32(stride[1]*normal[1])) / normal[2]
	}
	s.liftClear()
	return stride
}

// liftClear raises the foot sphere out of its contact plane. On sloping terrain only its lowest point rests on the
// plane, so it is partly sunk.
func (s *sweep) liftClear() {
	foot := s.centre(&s.trial, 0, s.block)
	sunk := s.radius() - s.contact.distance(&foot)
	if lift := sunk / s.contact.Normal[2]; !s.contact.sinks && sunk > epsilon && exact.Abs(lift) < s.radius() {
		s.trial.origin[2] += lift
	}
}

// maxStalls is how many fruitless sweeps it takes for a body stuck in a crevice to be given a floor.
const maxStalls = 3

// conclude accepts the trial, or goes back to the last accepted position.
func (s *sweep) conclude(v verdict) {
	var progress bool
	if v == unhindered {
		progress = s.trial.cell != s.at.cell || !negligible(s.stride())
		s.at = s.trial
	} else {
		progress = s.retreat()
	}
	if s.hasHit {
		s.wall = vec{s.hit[0], s.hit[1], 0}
	}
	if progress {
		s.stalls = 0
	} else {
		s.stalls = min(s.stalls+1, maxStalls)
		if s.stalls == maxStalls {
			s.contact, s.hasContact = inventFloor(s.at.origin, s.spheres[0]), true
			if s.stance == Airborne {
				s.strike(s.contact.Normal)
			}
		}
	}
	s.stance, s.hasLastContact = Airborne, s.hasContact
	if s.hasContact {
		s.stance, s.lastContact = s.contact.stance(), s.contact
	}
}

// retreat undoes a stride that failed, and reports whether the body is still standing.
func (s *sweep) retreat() (standing bool) {
	if s.hasLastContact {
		s.stopped = true
		if foot := s.centre(&s.at, 0, s.block); exact.Abs(s.lastContact.distance(&foot)) < s.radius()+epsilon {
			s.contact, s.hasContact, standing = s.lastContact, true, s.stance == Grounded
		}
	}
	if !s.hasHit {
		s.strike(vec{0, 0, 1})
	}
	s.trial = s.at
	s.gather()
	s.forgetUnseen()
	return standing
}

// store writes the result into a body, in the frame of the landblock where it ended.
func (s *sweep) store(b *Body) {
	b.Cell, b.Origin, b.GroundState, b.Contact, b.stalls = s.at.cell.id, s.at.origin, Airborne, Contact{}, s.stalls
	if s.hasContact {
		b.GroundState, b.Contact = s.contact.stance(), s.contact
	}
	b.wall = (vec{})
	if s.wall != b.wall {
		b.wall, _ = unit(s.wall)
	}
	if block := b.Cell.Landblock(); block != s.block {
		back := space.Offset(block, s.block)
		b.Origin, b.Contact.Plane = b.Origin.Add(back), b.Contact.moved(back)
	}
}
