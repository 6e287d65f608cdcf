package navmesh

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// solid is one part of an object at its place in the world. It is in the way by its faces, or else by its column.
type solid struct {
	bounds
	faces  []face
	floors []face // those among them that are not level enough are passed over
	shell  bool   // it is a building's, which does not count in its rooms

	column       column
	centre, axis Point
	across       float64 // the column's scale on the level
}

// Obstacle is an upright cylinder that a mesh is to keep clear of, beside what is baked.
type Obstacle struct {
	At             Point
	Bottom         float64
	Radius, Height float64
}

// roundBonus is how much lower than a face the top of a cylinder or a sphere must be, for a body to step onto it.
const roundBonus = 0.1

func roundSolid(c column, at Point, radius, low, high float64) solid {
	return solid{bounds: bounds{Box{at, at}.Grown(radius), low, high + roundBonus}, column: c, centre: at, axis: east, across: radius}
}

func (o *Obstacle) solid() solid {
	return roundSolid(unitCylinder, o.At, o.Radius, o.Bottom, o.Bottom+o.Height)
}

// place appends the solids of a model, leaving out those that are far from a box.
func (b *Builder) place(to []solid, block space.Landblock, placed cache.Placed, scale float32, building bool, within *Box) []solid {
	m, err := b.library.model(modelKey{placed.Model, building})
	if err != nil {
		b.err = err
		return to
	}
	if len(m.parts)+len(m.Cylinders)+len(m.Spheres) == 0 || !b.spend(len(m.parts)+len(m.Cylinders)+len(m.Spheres), solidCost) {
		return to
	}
	isWanted := func(s *bounds) bool { return within == nil || within.Near(&s.Box, clearMargin) }
	at := placement(block, placed.Frame)
	at.scale = float64(scale)
	for i := range m.parts {
		p := &m.parts[i]
		t := at.after(&p.placed)
		if extent := t.applyToBounds(&p.bounds); isWanted(&extent) {
			to = append(to, b.placePart(p, &t, extent))
		}
	}
	for _, c := range m.Cylinders {
		base := at.apply(vecOf(c.Origin))
		if s := b.cylinder(base, exact.Mul(float64(c.Radius), at.scale), exact.Mul(float64(c.Height), at.scale)); c.Radius > 0 && isWanted(&s.bounds) {
			to = append(to, s)
		}
	}
	for _, sphere := range m.Spheres {
		centre, radius := at.apply(vecOf(sphere.Origin)), exact.Mul(float64(sphere.Radius), at.scale)
		if s := roundSolid(unitSphere, centre.Point, radius, centre.z-radius, centre.z+radius); radius > 0 && isWanted(&s.bounds) {
			to = append(to, s)
		}
	}
	return to
}

func (b *Builder) placePart(p *part, t *transform, extent bounds) solid {
	if p.column != nil && t.isUpright() {
		return solid{
			bounds: extent, floors: b.placeFaces(p.floors, t),
			column: p.column, centre: t.origin.Point, axis: t.axes[0].Unit(), across: t.scale,
		}
	}
	faces := b.placeFaces(p.faces, t)
	return solid{bounds: extent, faces: faces, floors: faces}
}

func (b *Builder) placeFaces(faces []face, t *transform) []face {
	if len(faces) == 0 || !b.spend(len(faces), faceCost) {
		return nil
	}
	placed := b.faces.take(len(faces))
	for i := range faces {
		corners := b.vecs.take(len(faces[i].corners))
		for _, corner := range faces[i].corners {
			corners = append(corners, t.apply(corner))
		}
		placed = append(placed, newFace(corners, t.turn(faces[i].normal)))
	}
	return placed
}

var unitDisc = []face{levelFace(&unitCylinder[0], 0)}

// cylinder returns one with a top to stand on, unless it is only a post.
func (b *Builder) cylinder(base vec, radius, height float64) solid {
	const thinnest = 0.3
	s := roundSolid(unitCylinder, base.Point, radius, base.z, base.z+height)
	if radius >= thinnest && height < exact.Mul(radius, 8) {
		top := transform{[3]vec{{east, 0}, {Point{0, 1}, 0}, {z: 1}}, radius, vec{base.Point, base.z + height}}
		s.floors = b.placeFaces(unitDisc, &top)
	}
	return s
}

// buries reports whether the feet of a body would be inside the solid: the first face above them faces up.
func (s *solid) buries(feet vec) bool {
	feet.z += FootHeight
	if !s.Reaches(feet.Point, 0) || feet.z > s.high {
		return false
	}
	lowest, looksUp := s.high+1, false
	for i := range s.faces {
		f := &s.faces[i]
		z, over := f.heightOver(feet.Point)
		if f.normal.z > 0 {
			z += sliver // of two faces back to back, the one that faces down is met first
		}
		if over && z > feet.z && z < lowest {
			lowest, looksUp = z, f.normal.z > 0
		}
	}
	return looksUp
}
