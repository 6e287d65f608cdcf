package edits

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// shapeOf returns nil if a room's shape is missing, which 'acdat check' reports.
func (e *editor) shapeOf(room *record.EnvCell) (_ *record.CellStruct, err error) {
	environment, known := e.environments[room.Environment()]
	if !known {
		if environment, err = lookup[*record.Environment](e.records, portalKey(room.Environment())); err != nil {
			return nil, err
		}
		e.environments[room.Environment()] = environment
	}
	if environment == nil {
		return nil, nil
	}
	return environment.Cells.Get(uint32(room.CellStructure)), nil
}

// holds reports whether a room holds an object that stands at a point of the landblock, give or take some metres.
func (e *editor) holds(room *record.EnvCell, point mgl32.Vec3, slack float32) (bool, error) {
	const aboveFloor = 0.2 // the floor itself is the room's boundary
	shape, err := e.shapeOf(room)
	if shape == nil || shape.CellBSP == nil {
		return false, err
	}
	local := toLocal(room.Position, point.Add(mgl32.Vec3{0, 0, aboveFloor}))
	for n := shape.CellBSP; n != nil && n.Type != record.BSPLeaf; n = n.PosNode {
		if exact.Dot(n.SplittingPlane.Normal, local)+n.SplittingPlane.D < -slack {
			return false, nil
		}
	}
	return true, nil
}

// roomHolding returns the first room with the given flags that holds a point, or nil.
func (e *editor) roomHolding(b *landblock, point mgl32.Vec3, flags record.EnvCellFlags) (*record.EnvCell, error) {
	for _, number := range b.roomNumbers() {
		room := b.rooms[number]
		if room.Flags&flags != flags {
			continue
		}
		if inside, err := e.holds(room, point, 0); err != nil || inside {
			return room, err
		}
	}
	return nil, nil
}

// findRoom returns the room for an object at an indoor place, or nil, and its frame there.
func (e *editor) findRoom(b *landblock, named *record.EnvCell, at place) (*record.EnvCell, space.Frame, error) {
	const onWall = 0.5 // how far beyond its room a torch or a picture may have its origin
	shape, err := e.shapeOf(named)
	if shape == nil {
		return nil, at.Frame, err
	}
	if !at.hasPoint {
		at.Origin = named.Position.Apply(middleOf(shape))
	}
	if !at.hasHeight {
		floor, found := floorOf(named, shape, at.Origin)
		if !found {
			return nil, at.Frame, nil
		}
		at.Origin[2] = floor
	}
	if inside, err := e.holds(named, at.Origin, 0); err != nil || inside {
		return named, at.Frame, err
	}
	if other, err := e.roomHolding(b, at.Origin, 0); err != nil || other != nil {
		return other, at.Frame, err
	}
	if near, err := e.holds(named, at.Origin, onWall); err != nil || near {
		return named, at.Frame, err
	}
	return nil, at.Frame, nil
}

func middleOf(shape *record.CellStruct) mgl32.Vec3 {
	var points []mgl32.Vec3
	for _, v := range shape.VertexArray.Vertices {
		points = append(points, v.Value.Origin)
	}
	return wallsAround(points).Centre()
}

// floorOf returns the height of a room's lowest floor over or under a point of the landblock.
func floorOf(room *record.EnvCell, shape *record.CellStruct, point mgl32.Vec3) (height float32, found bool) {
	vertices := shape.VertexArray.Vertices
	for _, polygon := range shape.PhysicsPolygons {
		var corners []mgl32.Vec3
		for _, id := range polygon.Value.VertexIDs {
			if v := vertices.Get(id); v != nil {
				corners = append(corners, room.Position.Apply(v.Origin))
			}
		}
		if z, covers := heightOn(corners, point); covers && (!found || z < height) {
			height, found = z, true
		}
	}
	return height, found
}

// heightOn returns the height of a convex polygon that faces up at a point of the map, if it covers that.
func heightOn(corners []mgl32.Vec3, point mgl32.Vec3) (z float32, covers bool) {
	const leastUp, onEdge = 0.5, 1e-3
	var normal mgl32.Vec3
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		if exact.Cross(next.Sub(corner), point.Sub(corner))[2] < -onEdge {
			return 0, false
		}
		normal = normal.Add(exact.Cross(corner.Sub(corners[0]), next.Sub(corners[0])))
	}
	if !(normal[2] > exact.Mul(leastUp, exact.Len(normal))) {
		return 0, false
	}
	way := point.Sub(corners[0])
	return corners[0][2] - (exact.Mul(normal[0], way[0])+exact.Mul(normal[1], way[1]))/normal[2], true
}
