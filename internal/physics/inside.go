package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// HasCell reports whether a cell exists in a landblock that has been added.
func (w *World) HasCell(id space.CellID) bool { return w.cell(id) != nil }

// IsSolid reports whether a point, as Locate gives it, lies within a wall, a building's shell or an object. The ground
// does not count.
func (w *World) IsSolid(at space.Position) bool {
	c := w.cell(at.Cell)
	if c == nil {
		return false
	}
	holds := func(o *object) bool { return o.holds(at.Origin.Add(space.Offset(o.block, at.Cell.Landblock()))) }
	return c.isInsideSolid(at.Origin) || slices.ContainsFunc(slices.Concat(c.buildings, c.objects, w.linked[c.id]), holds)
}

// holds reports whether a point of the object's landblock is inside it. A part must face away from the point overhead
// and on most sides, since a canopy or a fence may be a single face.
func (o *object) holds(point vec) bool {
	inPart := func(p part) bool {
		local := p.toLocal(point)
		return p.tree.firstSideHit(local, vec{0, 0, 1}) == backSide && p.tree.sidesAround(local) < -levelDirections/2
	}
	inCylinder := func(c cylinder) bool {
		offset := point.Sub(c.base)
		return offset[2] >= 0 && offset[2] <= c.height && lengthSquared(vec{offset[0], offset[1]}) < c.radius*c.radius
	}
	inSphere := func(s sphere) bool { return lengthSquared(point.Sub(s.centre)) < s.radius*s.radius }
	return slices.ContainsFunc(o.parts, inPart) || slices.ContainsFunc(o.cylinders, inCylinder) || slices.ContainsFunc(o.spheres, inSphere)
}
