//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// landCellCentre returns the middle of the land cell under a point, at the point's height.
func landCellCentre(point mgl32.Vec3) mgl32.Vec3 {
	middle := func(metres float32) float32 {
		return (float32(math.Floor(float64(metres/space.CellSize))) + 0.5) * space.CellSize
	}
	return mgl32.Vec3{middle(point[0]), middle(point[1]), point[2]}
}

// cellDistance returns the distance by which the game picks an outdoor object's level of detail: the horizontal
// distance to the middle of its land cell. Close by it returns 0, and each part's own distance is used instead. It is
// measured from the player, so that swinging the camera changes no level. Unlike in the game, a cell far below is not
// close by; otherwise a flying player would have a bare circle beneath.
func cellDistance(viewer, centre *mgl32.Vec3) float32 {
	const near = cache.FullDetail * cache.FullDetail
	x, y, z := centre[0]-viewer[0], centre[1]-viewer[1], centre[2]-viewer[2]
	if x*x+y*y <= near && z*z <= near {
		return 0
	}
	return max(1, float32(math.Sqrt(float64(x*x+y*y))))
}

// cellDistanceOf is cellDistance for something at a point in a cell. Indoors it is 0.
func (q *queue) cellDistanceOf(cell space.CellID, point mgl32.Vec3) float32 {
	if cell.Indoors() {
		return 0
	}
	centre := landCellCentre(point)
	return cellDistance(&q.viewer, &centre)
}

// lodDistance returns the distance that selects a part's level of detail, given the vector from the eye to its sort
// centre.
func (q *queue) lodDistance(part *transform, line *mgl32.Vec3, cellDistance float32) float32 {
	distance2 := cellDistance * cellDistance
	if cellDistance == 0 {
		distance2 = lenSqr(line)
	}
	scale2 := part[0][2]*part[0][2] + part[1][2]*part[1][2] + part[2][2]*part[2][2]
	return float32(math.Sqrt(float64(distance2/scale2))) / q.lodScale
}
