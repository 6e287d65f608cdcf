package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/exact"
)

// ErrNoRoom means that a body fits neither at a position nor anywhere near it, as in the open sea.
var ErrNoRoom = errors.New("there is no room for a body there")

// searchDistance is how far from the wanted position Place looks for room.
const searchDistance = 4

// Place puts a body at rest at a position or as near as it fits, and sets it down if a floor is within a step below.
func Place(w *World, f *Figure, at space.Position) (Body, error) {
	if f == nil {
		return Body{}, errors.New("the body has no figure")
	}
	at.Orientation = exact.Unit(at.Orientation)
	start, c, err := w.named(at)
	if err == nil && c.room != nil {
		// The foot sphere decides the cell: the origin itself lies on the floor, which is the room's boundary.
		foot := exact.Rotate(at.Orientation, f.spheres[0].centre)
		start.Origin = start.Origin.Add(foot)
		start, err = w.Locate(start)
		start.Origin, c = at.Origin.Add(space.Offset(start.Cell.Landblock(), at.Cell.Landblock())), w.cell(start.Cell)
	}
	if err != nil {
		return Body{}, err
	}
	var s sweep
	s.begin(w, f, start, c)
	s.leaveWalls()
	if !s.findRoom() {
		return Body{}, fmt.Errorf("%v: %w", at, ErrNoRoom)
	}
	if !s.stepDown(f.stepDown, LandingZ) {
		s.undoProbe()
	}
	s.at, s.wall = s.trial, vec{}
	b := Body{Figure: f, Position: start}
	s.store(&b)
	return b, nil
}

// leaveWalls pushes the body up out of the terrain and out of the walls of rooms and buildings, if it can.
func (s *sweep) leaveWalls() {
	s.query = queryPushOut
	v := s.collideAll(moveAttempts)
	if v == adjusted {
		v = s.collideAll(moveAttempts)
	}
	if s.query = queryMove; v == unhindered {
		s.at = s.trial
	}
}

// findRoom tries the position itself, and then rings around it about one radius apart.
func (s *sweep) findRoom() bool {
	s.trial, s.hasContact = s.at, false
	if s.fits(moveAttempts) {
		return true
	}
	spacing := float64(max(s.radius(), Human().spheres[0].radius))
	rings := math.Ceil(searchDistance / spacing)
	for ring := 1.0; ring <= rings; ring++ {
		distance := searchDistance * ring / rings
		points := 2 * math.Ceil(math.Pi*distance/spacing)
		for point := range int(points) {
			east, north := exact.SinCos(2 * math.Pi * float64(point) / points)
			s.trial = s.at
			s.shift(s.constrain(vec{float32(east * distance), float32(north * distance), 0}))
			if s.hasContact = false; s.fits(moveAttempts) {
				return true
			}
		}
	}
	return false
}
