package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Solid is an object that comes and goes, such as a door. To move one, remove it and add another.
type Solid struct {
	object *object
	hulls  []hull
	home   space.CellID
	links  []cellLink
}

// SolidOptions describes a Solid.
type SolidOptions struct {
	Shape    *Shape
	At       space.Position
	Scale    float32 // 0 for 1
	Creature bool    // a creature's spheres cannot be stood on, and a camera passes through it
}

// AddSolid puts an object into the world. It takes effect when its landblock is present.
func (w *World) AddSolid(options SolidOptions) (*Solid, error) {
	scale := cmp.Or(options.Scale, 1)
	if err := checkPosition(options.At); err != nil {
		return nil, err
	}
	if options.Shape == nil || !(scale > 0 && scale <= maxCoordinate) {
		return nil, fmt.Errorf("the solid at %v needs a shape and a positive scale, not %v", options.At, scale)
	}
	s := &Solid{home: options.At.Cell}
	s.object, s.hulls = newObject(options.Shape, s.home.Landblock(), options.At.Frame, scale)
	s.object.creature = options.Creature
	w.solids = append(w.solids, s)
	w.linkSolid(s)
	return s, nil
}

// HasMovables reports whether the world holds any Solid or Creature.
func (w *World) HasMovables() bool { return len(w.solids)+len(w.creatures) > 0 }

// RemoveSolid takes an object out of the world, if it is in it.
func (w *World) RemoveSolid(s *Solid) {
	if i := slices.Index(w.solids, s); i >= 0 {
		w.unlink(s.links)
		w.solids = slices.Delete(w.solids, i, i+1)
	}
}

// SetEthereal lets everything pass through the solid, as through an open door, or stops it again. The game keeps a
// closing door ethereal for as long as it Overlaps somebody.
func (s *Solid) SetEthereal(ethereal bool) { s.object.ethereal = ethereal }

// Overlaps reports whether a body is in the solid's way, ethereal or not.
func (s *Solid) Overlaps(b Body) bool {
	return b.Collider != nil && new(fitTest(b)).collideObject(s.object) != noCollision
}

// fitTest returns a sweep that only tests a body where it is, against single objects.
func fitTest(b Body) (s sweep) {
	s.begin(nil, b.Collider, b.Position, nil)
	s.query = queryFit
	return s
}

// linkSolid links a solid to the cells that it now overlaps.
func (w *World) linkSolid(s *Solid) {
	w.unlink(s.links)
	s.links = nil
	b := w.block(s.home.Landblock())
	var room *cell
	if s.home.Indoors() {
		room = b.cell(s.home)
	}
	if b == nil || s.home.Indoors() && room == nil {
		return
	}
	for _, id := range b.overlapped(s.hulls, room) {
		s.links = append(s.links, cellLink{id, s.object})
	}
	w.link(s.links)
}

func (w *World) relinkSolids(landblock space.Landblock) {
	for _, s := range w.solids {
		if s.home.Landblock() == landblock {
			w.linkSolid(s)
		}
	}
}
