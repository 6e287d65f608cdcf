package physics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// PlaceInRoom puts a body on a free piece of an interior cell's floor, as near to its middle as possible. If the cell
// has no floor, as at the top of a shaft, the body stands on whatever it reaches by falling from there.
func PlaceInRoom(w *World, collider *Collider, id space.CellID) (Body, error) {
	_, c, err := w.cellAt(space.Position{Cell: id})
	if err != nil {
		return Body{}, err
	}
	if c.room == nil {
		return Body{}, fmt.Errorf("cell %v is not a room", id)
	}
	points := c.room.shape.bounds.gridPoints()
	if b, found := c.standOnFloor(w, collider, points); found {
		return b, nil
	}
	bounds := c.room.shape.bounds
	for _, fraction := range [...]float32{0.01, 0.3, 0.6} {
		for _, point := range points {
			point[2] = exact.Lerp(bounds.min[2], bounds.max[2], fraction)
			b, fits := c.placeAt(w, collider, point)
			if !fits {
				continue
			}
			b, landed := Drop(w, b)
			if landed && !w.cell(b.Cell).isInsideSolid(b.Apply(collider.spheres[0].centre)) {
				return b, nil
			}
		}
	}
	return Body{}, fmt.Errorf("cell %v: %w", id, ErrNoRoom)
}

// standOnFloor returns a body at the first spot where it stands on the room's floor and clear of the walls. Failing
// that it takes the first where the walls push it into place, as they must in a narrow passage.
func (c *cell) standOnFloor(w *World, collider *Collider, points []vec) (_ Body, found bool) {
	var pushed Body
	for _, point := range points {
		for _, floor := range c.room.floorsAt(point) {
			// On stairs and ramps the foot sphere needs a lift to clear the face.
			for _, lift := range [...]float32{0.01, 0.3} {
				b, fits := c.placeAt(w, collider, vec{point[0], point[1], floor + lift})
				if !fits || b.GroundState != Grounded || b.Cell != c.id {
					continue
				}
				if c.room.walls.toLocal(b.Origin).Sub(point).Vec2().Len() < roomMargin {
					return b, true
				}
				if !found {
					pushed, found = b, true
				}
			}
		}
	}
	return pushed, found
}

// Drop moves a body straight down to a floor, and reports whether it stands on one.
func Drop(w *World, b Body) (_ Body, landed bool) {
	const deepest = 60
	if b.GroundState == Grounded {
		return b, true
	}
	b, _, err := Sweep(w, b, vec{0, 0, -deepest})
	return b, err == nil && b.GroundState == Grounded
}

// placeAt puts a body at a point of the room's own space, if that is inside the room and free. It does not search.
func (c *cell) placeAt(w *World, collider *Collider, local vec) (_ Body, fits bool) {
	at := space.Position{Cell: c.id, Frame: space.Frame{Origin: c.room.walls.toBlock(local), Orientation: c.room.walls.rotation}}
	foot := at.Apply(collider.spheres[0].centre)
	if !c.contains(foot) || c.isInsideSolid(foot) {
		return Body{}, false
	}
	b, err := placeWithin(w, collider, at, 0)
	return b, err == nil
}

// gridPoints returns a grid over a box, about a metre apart and at height 0, from the middle outwards. Of two that are
// equally far out, the one to the south comes first, so that a body which faces north looks at the middle.
func (b box) gridPoints() (points []vec) {
	const maxEachWay = 12
	middle, half := scaled(b.min.Add(b.max), 0.5), scaled(b.max.Sub(b.min), 0.5)
	if !finite(middle) || !finite(half) {
		return nil
	}
	apart := max(1, half[0]/maxEachWay, half[1]/maxEachWay)
	across, along := int(half[0]/apart), int(half[1]/apart)
	for y := -along; y <= along; y++ {
		for x := -across; x <= across; x++ {
			points = append(points, vec{float32(float32(x) * apart), float32(float32(y) * apart), 0})
		}
	}
	slices.SortStableFunc(points, func(a, b vec) int { return cmp.Compare(lengthSquared(a), lengthSquared(b)) })
	for i := range points {
		points[i] = points[i].Add(vec{middle[0], middle[1], 0})
	}
	return points
}

// floorsAt returns the heights of the walkable faces over and under a point of the room's own space, from the lowest.
func (r *room) floorsAt(local vec) (heights []float32) {
	r.walls.tree.raycast(local, vec{0, 0, 1}, func(p *polygon, distance float32) {
		if p.Normal[2] >= FloorZ {
			heights = append(heights, local[2]+distance)
		}
	})
	slices.Sort(heights)
	return slices.Compact(heights)
}

// isInsideSolid reports whether a point of the landblock is behind the faces of a room: under its stairs, in a pillar,
// or in the rock beside a passage. The game's rooms mark no leaf of their BSPs as solid, so only the faces can tell. A
// single face may be one side of a fence, so the horizontal rays decide by majority.
func (c *cell) isInsideSolid(point vec) bool {
	if c.room == nil {
		return false
	}
	local := c.room.walls.toLocal(point)
	return c.room.walls.tree.firstSideHit(local, vec{0, 0, 1}) == backSide || c.room.walls.tree.sidesAround(local) < noSide
}

// isWalledIn reports whether every horizontal ray from a point of the landblock hits the back of a face.
func (c *cell) isWalledIn(point vec) bool {
	return c.room != nil && c.room.walls.tree.sidesAround(c.room.walls.toLocal(point)) == levelDirections*backSide
}

// separates reports whether the way from one point of the landblock to another leads into the front of a room's face.
func (c *cell) separates(from, to vec) (crossed bool) {
	if c.room == nil {
		return false
	}
	from = c.room.walls.toLocal(from)
	way := c.room.walls.toLocal(to).Sub(from)
	c.room.walls.tree.raycast(from, way, func(p *polygon, fraction float32) {
		crossed = crossed || fraction > 0 && fraction < 1 && dot(p.Normal, way) < 0
	})
	return crossed
}

const levelDirections = 8

// sidesAround adds up the sides that horizontal rays hit from a point in the tree's own space.
func (n *bspNode) sidesAround(local vec) (sum side) {
	const askew = 0.1 // radians; rays along the axes and diagonals would often meet a corner exactly
	for i := range levelDirections {
		east, north := exact.SinCos(askew + exact.Mul(float64(i), 2*math.Pi/levelDirections))
		sum += n.firstSideHit(local, vec{float32(east), float32(north), 0})
	}
	return sum
}

// side is which side of a face a ray meets.
type side int

const backSide, noSide, frontSide side = -1, 0, 1

// firstSideHit returns the side of the first face that a ray meets. Of two faces back to back it sees the front.
func (n *bspNode) firstSideHit(from, direction vec) side {
	const thinnest = 0.001
	seen, nearest := noSide, float32(math.MaxFloat32)
	n.raycast(from, direction, func(p *polygon, distance float32) {
		if distance < 0 {
			return
		}
		met := frontSide
		if dot(p.Normal, direction) > 0 {
			met, distance = backSide, distance+thinnest
		}
		if distance < nearest {
			seen, nearest = met, distance
		}
	})
	return seen
}

// raycast visits each polygon that a line passes through, once for every leaf that lists it. The distance is in lengths
// of the direction, and negative for those behind the line's origin.
func (n *bspNode) raycast(origin, direction vec, visit func(p *polygon, distance float32)) {
	for ; n != nil; n = n.back {
		for _, p := range n.polygons {
			approach := dot(p.Normal, direction)
			if exact.Abs(approach) < epsilon {
				continue
			}
			distance := -p.distance(&origin) / approach
			if p.contains(origin.Add(scaled(direction, distance))) {
				visit(p, distance)
			}
		}
		n.front.raycast(origin, direction, visit)
	}
}

// contains reports whether a point in the polygon's plane is within its edges.
func (p *polygon) contains(point vec) bool {
	for i := range p.edges {
		if inside, _, _ := p.edges[i].measure(point[0], point[1], point[2]); inside < -epsilon {
			return false
		}
	}
	return len(p.edges) > 0
}
