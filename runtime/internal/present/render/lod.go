//go:build cgo

package render

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// landCellCentre returns the middle of the land cell under a point, at the point's height.
func landCellCentre(point vector) vector {
	middle := func(metres float32) float32 {
		return (float32(math.Floor(float64(metres/space.CellSize))) + 0.5) * space.CellSize
	}
	return vector{middle(point.x), middle(point.y), point.z}
}

// cellDistance returns the distance by which the game picks an outdoor object's level of detail: the horizontal
// distance to the middle of its land cell. Close by it returns 0, and each part's own distance is used instead. It is
// measured from the player, so that swinging the camera changes no level. Unlike in the game, a cell far below is not
// close by; otherwise a flying player would have a bare circle beneath.
func cellDistance(viewer, centre vector) float32 {
	const near = cache.FullDetail * cache.FullDetail
	x, y, z := centre.x-viewer.x, centre.y-viewer.y, centre.z-viewer.z
	if x*x+y*y <= near && z*z <= near {
		return 0
	}
	return max(1, float32(math.Sqrt(float64(x*x+y*y))))
}

// cellDistanceOf is cellDistance for something at a point in a cell. Indoors it is 0.
func (q *queue) cellDistanceOf(cell space.CellID, point vector) float32 {
	if cell.Indoors() {
		return 0
	}
	return cellDistance(q.viewer, landCellCentre(point))
}

// lodDistance returns the distance that selects a part's level of detail, given the vector from the eye to its sort
// centre.
func (q *queue) lodDistance(part *transform, line vector, cellDistance float32) float32 {
	distance2 := cellDistance * cellDistance
	if cellDistance == 0 {
		distance2 = line.lenSqr()
	}
	scale2 := part.column(2).lenSqr()
	return float32(math.Sqrt(float64(distance2/scale2))) / q.lodScale
}
