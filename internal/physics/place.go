package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// ErrNoRoom means that a body fits neither at a position nor anywhere near it, as in the open sea.
var ErrNoRoom = errors.New("there is no room for a body there")

// searchDistance is how far from the wanted position Place looks for room.
const searchDistance = 4

// Place puts a body at rest at a position or as near as it fits, and sets it down if a floor is within a step below.
func Place(w *World, collider *Collider, at space.Position) (Body, error) {
	return placeWithin(w, collider, at, searchDistance)
}

// PlaceHere is Place without a search: the walls may push the body aside, but nothing else does.
func PlaceHere(w *World, collider *Collider, at space.Position) (Body, error) {
	return placeWithin(w, collider, at, 0)
}

func placeWithin(w *World, collider *Collider, at space.Position, metres float64) (Body, error) {
	if collider == nil {
		return Body{}, errors.New("the body has no collider")
	}
	at.Orientation = exact.Unit(at.Orientation)
	// The foot sphere decides the cell: the origin itself lies on the floor, which is a room's boundary.
	start := at
	start.Origin = at.Apply(collider.spheres[0].centre)
	start, err := w.Locate(start)
	if err != nil {
		return Body{}, err
	}
	start.Origin = at.Origin.Add(space.Offset(start.Cell.Landblock(), at.Cell.Landblock()))
	var s sweep
	s.begin(w, collider, start, w.cell(start.Cell))
	s.pushOutOfWalls()
	if !s.findFreePosition(metres) {
		return Body{}, fmt.Errorf("%v: %w", at, ErrNoRoom)
	}
	if !s.stepDown(collider.stepDown, LandingZ) {
		s.undoProbe()
	}
	s.current, s.slideNormal = s.trial, vec{}
	b := Body{Collider: collider, Position: start}
	s.store(&b)
	return b, nil
}

// PlaceExactly puts a body at rest exactly at a position, touching nothing, without asking whether it fits.
func PlaceExactly(w *World, collider *Collider, at space.Position) (Body, error) {
	at.Orientation = exact.Unit(at.Orientation)
	at, _, err := w.cellAt(at)
	if err != nil {
		return Body{}, err
	}
	return Body{Collider: collider, Position: at}, nil
}

// pushOutOfWalls pushes the body up out of the terrain and out of the walls of rooms and buildings, if it can.
func (s *sweep) pushOutOfWalls() {
	s.query = queryPushOut
	res := s.collideAll(moveAttempts)
	if res == adjusted {
		res = s.collideAll(moveAttempts)
	}
	s.query = queryMove
	if res == noCollision {
		s.current = s.trial
	}
}

// findFreePosition tries the position itself, and then rings around it about one radius apart. The position itself is
// accepted if the body fits there, unless it is walled in and the body could never leave.
func (s *sweep) findFreePosition(metres float64) bool {
	s.trial, s.hasContact = s.current, false
	if s.fits(moveAttempts) && !s.trial.cell.isWalledIn(s.foot(&s.trial)) {
		return true
	}
	spacing := float64(max(s.radius(), Human().spheres[0].radius))
	rings := math.Ceil(metres / spacing)
	for ring := 1.0; ring <= rings; ring++ {
		distance := metres * ring / rings
		points := 2 * math.Ceil(math.Pi*distance/spacing)
		for point := range int(points) {
			east, north := exact.SinCos(2 * math.Pi * float64(point) / points)
			s.trial = s.current
			s.shift(s.constrain(vec{float32(east * distance), float32(north * distance), 0}))
			if s.isFree() {
				return true
			}
		}
	}
	return false
}

// isFree reports whether the trial fits, in the open and on this side of the walls of the room that the body is in.
func (s *sweep) isFree() bool {
	home := s.current.cell
	if home.separates(s.foot(&s.current), s.foot(&s.trial)) {
		return false
	}
	s.hasContact = false
	if !s.fits(moveAttempts) {
		return false
	}
	// A trial that leaves a room for the outdoors has not met the buildings there yet.
	if s.trial.cell != home && !s.fits(moveAttempts) {
		return false
	}
	return !s.trial.cell.isInsideSolid(s.foot(&s.trial))
}

// foot returns the centre of the foot sphere at a location, in the frame of the landblock of its cell.
func (s *sweep) foot(at *location) vec { return s.centre(at, 0, at.cell.id.Landblock()) }
