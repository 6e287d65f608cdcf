package bench

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// The flight, in metres, seconds and degrees.
const (
	speed    = 200
	altitude = 30
	bearing  = 215
	Pitch    = -6
)

// Flight is a straight line that bounces off the edges of what was baked.
type Flight struct {
	world *world.World
	from  [2]float64 // metres from the corner of the baked area
}

// NewFlight starts a flight at a position.
func NewFlight(w *world.World, from space.Position) Flight {
	at := space.Offset(w.Cache.Area.Min, from.Cell.Landblock()).Add(from.Origin)
	return Flight{w, [2]float64{float64(at[0]), float64(at[1])}}
}

// After returns where the flight is after a time.
func (f Flight) After(flown time.Duration) space.Position {
	columns, rows := f.world.Cache.Area.Size()
	p, direction := space.Position{Cell: f.world.Cache.Area.Min.Cell(1)}, camera.Direction(bearing, 0)
	for axis, blocks := range [...]int{columns, rows} {
		const margin = 1 // so that the edge itself is never reached
		side := float64(blocks*space.BlockSize - 2*margin)
		folded := math.Remainder(f.from[axis]-margin+float64(direction[axis])*speed*flown.Seconds(), 2*side)
		p.Origin[axis] = margin + float32(math.Abs(folded))
		if folded < 0 {
			direction[axis] = -direction[axis]
		}
	}
	p, _ = f.world.OnGround(p) // over a gap in the bake it flies on at sea level
	p.Origin, p.Orientation = p.Origin.Add(mgl32.Vec3{0, 0, altitude}), exact.Heading(camera.Heading(direction))
	return p
}

// FarTown returns a place among buildings in the quarter of the world that lies opposite a landblock. If there are no
// buildings near there, any land will do.
func FarTown(w *world.World, from space.Landblock) (space.Place, error) {
	const farthest = 40
	area, found := w.Cache.Area, from
	opposite := func(least, most, at int) int {
		if 2*at > least+most {
			return (3*least + most) / 4
		}
		return (least + 3*most) / 4
	}
	x, y := opposite(area.Min.X(), area.Max.X(), from.X()), opposite(area.Min.Y(), area.Max.Y(), from.Y())
	for step := range stream.Rings(farthest) {
		block, inWorld := space.LandblockAt(x+step.X, y+step.Y)
		if !inWorld || block == from {
			continue
		}
		outdoors, err := w.Cache.Outdoors(block)
		if err != nil {
			return space.Place{}, err
		}
		if outdoors != nil && (found == from || isTown(outdoors)) {
			found = block
			if isTown(outdoors) {
				break
			}
		}
	}
	return space.ParsePlace(found.String())
}

func isTown(o *cache.Outdoors) bool { return len(o.Objects.Buildings) >= 3 }
