package navmesh

import (
	"math"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// clearMargin is how far from its own bounds something can affect a floor.
const clearMargin = 1.1*Radius + overhang

// floor is the face that is being cut. Its pieces are the last ones of the mesh.
type floor struct {
	first int
	plane plane
	bounds
}

// beginFloor adds a piece, to be cut.
func (b *Builder) beginFloor(corners Polygon, on plane, surface Surface) floor {
	f := floor{first: len(b.mesh.Pieces), plane: on}
	f.Box = corners.box()
	f.low, f.high = on.over(&f.Box)
	b.mesh.Pieces = append(b.mesh.Pieces, Piece{Corners: b.points.copyOf(corners), Box: f.Box, Surface: surface, plane: on})
	return f
}

// widen leaves a face in the clipper, grown by as far as a body can overhang it. Neighbouring faces then overlap, even
// across a crack or a step.
func (b *Builder) widen(f *face) {
	box := f.Grown(overhang)
	corners := box.corners()
	b.clip.start(corners[:])
	start := f.corners[len(f.corners)-1]
	for _, end := range f.corners {
		if along := end.Sub(start.Point); roughLength(along) > sliver {
			outward := along.Unit().Right()
			b.clip.keep(halfPlane{outward, outward.Dot(end.Point) + overhang})
		}
		start = end
	}
}

// hasFloor reports whether enough is left in the clipper to be a floor.
func (b *Builder) hasFloor() bool { return len(b.clip.result) >= 3 && b.clip.result.Area() > sliver }

// isNear reports whether something could be in the way of a body that stands on the floor.
func (f *floor) isNear(o *bounds) bool {
	return o.high > f.low+StepHeight && o.low < f.high+bodyHeight && f.Near(&o.Box, 1.1*Radius)
}

// cutSolid takes out of a floor all the places where a body would be in a solid.
func (b *Builder) cutSolid(f *floor, s *solid) {
	if !b.spend(1, 1) || !f.isNear(&s.bounds) {
		return
	}
	if s.column != nil {
		b.cutColumn(f, s)
		return
	}
	if !b.spend(len(s.faces), 1) {
		return
	}
	for i := range s.faces {
		if face := &s.faces[i]; f.isNear(&face.bounds) && len(b.mesh.Pieces) > f.first {
			b.cutFace(f, face)
		}
	}
}

func (b *Builder) cutColumn(f *floor, s *solid) {
	// The floor counts as level here, at its height nearest to the column.
	middle := s.Box.centre()
	nearest := Point{min(max(middle.X, f.Min.X), f.Max.X), min(max(middle.Y, f.Min.Y), f.Max.Y)}
	below, height := f.plane.at(nearest)-s.low, s.high-s.low
	outline := s.column.between((below+StepHeight)/height, (below+bodyHeight)/height)
	if !outline.isEmpty() {
		b.sides = outline.appendSides(b.sides[:0], s.centre, s.axis, s.across, Radius)
		b.subtract(f, s.Grown(1.5*Radius))
	}
}

func (b *Builder) cutFace(f *floor, face *face) {
	// The head is round, so it gets nearer to what hangs above its middle.
	const foreheadHeight = 1.7
	radius, top := float64(Radius), float64(foreheadHeight)
	if above := face.clearance(f.plane) - headHeight; above > 0 {
		radius, top = math.Sqrt(max(0, Radius*Radius-exact.Mul(above, above))), bodyHeight
	}
	b.slice = face.appendSlice(b.slice[:0], f.plane, StepHeight, top)
	if len(b.slice) == 0 {
		return
	}
	longest := b.slice.diameter()
	axis := longest.B.Sub(longest.A).Unit().Right()
	outline := emptyOctagon()
	outline.include(b.slice, axis)
	b.sides = outline.appendSides(b.sides[:0], Point{}, axis, 1, radius)
	if isWall := outline[0]+outline[1] < 0.05; !isWall {
		b.addOwnSides(face, radius)
	}
	b.subtract(f, b.slice.box().Grown(1.1*Radius))
}

// addOwnSides puts the sides of the slice before those of its octagon, which fits a large triangle badly.
func (b *Builder) addOwnSides(face *face, radius float64) {
	const shortest = 0.3
	around := [8]halfPlane(b.sides)
	b.sides = b.sides[:0]
	start := b.slice[len(b.slice)-1]
	for _, end := range b.slice {
		if along := end.Sub(start); roughLength(along) > shortest {
			h := halfPlane{outward: along.Unit().Right().Scale(math.Copysign(1, face.normal.z))}
			_, farthest := b.slice.extent(h)
			b.sides = append(b.sides, halfPlane{h.outward, farthest + radius})
		}
		start = end
	}
	b.sides = append(b.sides, around[:]...)
}

// subtract takes the polygon that b.sides enclose out of a floor's pieces. The polygon lies within the box.
func (b *Builder) subtract(f *floor, box Box) {
	pieces := &b.mesh.Pieces
	if !b.spend(len(*pieces)-f.first, 1) {
		return
	}
	for i := len(*pieces) - 1; i >= f.first; i-- {
		if box.Near(&(*pieces)[i].Box, 0) && b.splitAround((*pieces)[i]) {
			last := len(*pieces) - 1
			(*pieces)[i], *pieces = (*pieces)[last], (*pieces)[:last]
			b.cuts++
		}
	}
}

// splitAround adds the parts of a piece that lie outside b.sides, unless that is all of it.
func (b *Builder) splitAround(piece Piece) (overlaps bool) {
	b.spend(1, splitCost)
	for _, h := range b.sides {
		if nearest, _ := piece.Corners.extent(h); nearest > -sliver {
			return false
		}
	}
	before := len(b.mesh.Pieces)
	b.clip.start(piece.Corners)
	for _, h := range b.sides {
		rest := b.clip.result
		nearest, farthest := rest.extent(h)
		if nearest > -sliver {
			b.mesh.Pieces = b.mesh.Pieces[:before]
			return false
		}
		if farthest > sliver {
			piece.Corners = rest.appendWithin(b.points.take(len(rest)+1), halfPlane{h.outward.Scale(-1), -h.limit})
			piece.Box = piece.Corners.box()
			b.mesh.Pieces = append(b.mesh.Pieces, piece)
			b.clip.keep(h)
		}
	}
	return true
}
