package physics

import (
	"cmp"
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
	// The foot sphere decides the cell: the origin itself lies on the floor, which is a room's boundary.
	start := at
	start.Origin = at.Apply(f.spheres[0].centre)
	start, err := w.Locate(start)
	if err != nil {
		return Body{}, err
	}
	start.Origin = at.Origin.Add(space.Offset(start.Cell.Landblock(), at.Cell.Landblock()))
	var s sweep
	s.begin(w, f, start, w.cell(start.Cell))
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

// PlaceInRoom puts a body on the floor of an interior cell, as near to its middle as there is room.
func PlaceInRoom(w *World, f *Figure, id space.CellID) (Body, error) {
	at, c, err := w.named(space.Position{Cell: id})
	if err != nil || c.room == nil {
		return Body{}, cmp.Or(err, fmt.Errorf("cell %v is not a room", id))
	}
	bounds := c.room.shape.bounds
	size := bounds.max.Sub(bounds.min)
	at.Orientation = c.room.walls.rotation
	// A pillar may fill the middle, and stairs the lower half.
	for _, across := range [][2]float32{{0.5, 0.5}, {0.5, 0.25}, {0.25, 0.5}, {0.5, 0.75}, {0.75, 0.5}} {
		for _, up := range []float32{0.01, 0.3, 0.6} {
			at.Origin = c.room.walls.toBlock(bounds.min.Add(exact.Stretch(size, vec{across[0], across[1], up})))
			b, err := Place(w, f, at)
			if err == nil && b.Stance != Grounded {
				b, _, err = Sweep(w, b, vec{0, 0, -float32(size[2] * up)})
			}
			if err == nil && b.Cell == id {
				return b, nil
			}
		}
	}
	return Body{}, fmt.Errorf("cell %v: %w", id, ErrNoRoom)
}

// Suspend puts a body at rest exactly at a position, touching nothing, without asking whether it fits.
func Suspend(w *World, f *Figure, at space.Position) (Body, error) {
	at.Orientation = exact.Unit(at.Orientation)
	at, _, err := w.named(at)
	if err != nil {
		return Body{}, err
	}
	return Body{Figure: f, Position: at}, nil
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
