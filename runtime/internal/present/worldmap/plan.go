package worldmap

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Room is a cell seen from above, in the frame of its landblock.
type Room struct {
	ID       space.CellID
	Floors   [][]mgl32.Vec2 // convex
	Walls    [][2]mgl32.Vec2
	Min, Max mgl32.Vec3 // around its floors
}

// Plan returns the rooms of a landblock that have a floor.
func Plan(c *cache.Cache, block space.Landblock) ([]Room, error) {
	interior, err := cache.Lookup[cache.Cells](c, block)
	if interior == nil {
		return nil, err
	}
	var rooms []Room
	environments := map[space.ID]*cache.Environment{}
	for _, cell := range interior.Cells {
		if environments[cell.Environment] == nil {
			environment, err := cache.Lookup[cache.Environment](c, cell.Environment)
			if err != nil {
				return nil, err
			}
			environments[cell.Environment] = cmp.Or(environment, new(cache.Environment))
		}
		shape := environments[cell.Environment].Shape(cell.Shape)
		if shape == nil {
			continue
		}
		if room := roomOf(&cell, &shape.Solid); len(room.Floors) > 0 {
			rooms = append(rooms, room)
		}
	}
	return rooms, nil
}

func roomOf(cell *cache.Cell, solid *cache.Solid) Room {
	const steepestFloor, flattestWall, headroom = 0.5, 0.3, 1.5 // the heights of two normals, and metres
	inf := float32(math.Inf(1))
	room := Room{ID: cell.ID, Min: mgl32.Vec3{inf, inf, inf}, Max: mgl32.Vec3{-inf, -inf, -inf}}
	frame := space.Frame{Origin: cell.Origin, Orientation: exact.Unit(cell.Orientation)}
	var walls [][]mgl32.Vec3
	for _, polygon := range solid.Polygons {
		var corners []mgl32.Vec3
		for _, corner := range cache.In(solid.Corners, polygon.Corners) {
			corners = append(corners, frame.Apply(corner))
		}
		switch up := frame.Orientation.Rotate(polygon.Plane.Normal)[2]; {
		case len(corners) < 3:
		case up > steepestFloor:
			room.addFloor(corners)
		case exact.Abs(up) < flattestWall:
			walls = append(walls, corners)
		}
	}
	for _, corners := range walls {
		lowest := slices.MinFunc(corners, func(a, b mgl32.Vec3) int { return cmp.Compare(a[2], b[2]) })
		if lowest[2] < room.Max[2]+headroom { // or it is the lintel of a doorway
			room.Walls = append(room.Walls, endsOf(corners))
		}
	}
	return room
}

func (r *Room) addFloor(corners []mgl32.Vec3) {
	floor := make([]mgl32.Vec2, len(corners))
	for i, corner := range corners {
		floor[i] = corner.Vec2()
		for axis, at := range corner {
			r.Min[axis], r.Max[axis] = min(r.Min[axis], at), max(r.Max[axis], at)
		}
	}
	r.Floors = append(r.Floors, floor)
}

// endsOf returns the line that an upright polygon makes from above.
func endsOf(corners []mgl32.Vec3) [2]mgl32.Vec2 {
	farthestFrom := func(from mgl32.Vec2) mgl32.Vec2 {
		return slices.MaxFunc(corners, func(a, b mgl32.Vec3) int { return cmp.Compare(a.Vec2().Sub(from).Len(), b.Vec2().Sub(from).Len()) }).Vec2()
	}
	first := farthestFrom(corners[0].Vec2())
	return [2]mgl32.Vec2{first, farthestFrom(first)}
}
