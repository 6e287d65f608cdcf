package panels

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// On the world map's plane, a unit is a metre and the origin is the world's north-west corner.
const worldSide = space.WorldBlocks * space.BlockSize // metres

func onMap(block space.Landblock, at mgl32.Vec2) toolkit.Point {
	return toolkit.Point{float32(block.X())*space.BlockSize + at[0], worldSide - float32(block.Y())*space.BlockSize - at[1]}
}

func positionOnMap(p space.Position) toolkit.Point { return onMap(p.Cell.Landblock(), p.Origin.Vec2()) }

func boxOf(area space.Area) toolkit.Rect {
	columns, rows := area.Size()
	width, height := float32(columns)*space.BlockSize, float32(rows)*space.BlockSize
	topLeft := onMap(area.Min, mgl32.Vec2{0, height})
	return toolkit.Rect{X: topLeft[0], Y: topLeft[1], W: width, H: height}
}

// placeOnMap is the inverse of onMap. It returns false beyond the world's edge.
func placeOnMap(at toolkit.Point) (space.Place, bool) {
	east, north := float64(at[0]), worldSide-float64(at[1])
	x, y := math.Floor(east/space.BlockSize), math.Floor(north/space.BlockSize)
	block, inWorld := space.LandblockAt(int(x), int(y))
	var place space.Place
	place.Origin = mgl32.Vec3{float32(east - x*space.BlockSize), float32(north - y*space.BlockSize)}
	place.Cell, place.Orientation = block.CellAt(place.Origin[0], place.Origin[1]), mgl32.QuatIdent()
	return place, inWorld
}
