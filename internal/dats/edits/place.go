package edits

import (
	"fmt"
	"math"
	"regexp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// place is a PLACE, with how much of a position it gives.
type place struct {
	space.Position
	hasPoint, hasHeight bool // without a point, it is the middle of a cell or a landblock
	wholeLandblock      bool
}

var pointWithoutHeight = regexp.MustCompile(`(\[\s*[^\s\]]+\s+[^\s\]]+)\s*\]$`)

// parsePlace also takes a /loc line without its height, as in 0xA9B40025 [96 112].
func parsePlace(text string) (place, error) {
	whole := pointWithoutHeight.ReplaceAllString(text, "$1 0]")
	p, err := space.ParsePlace(whole)
	if err != nil {
		_, err = space.ParsePlace(text) // for a message with the user's own words
	}
	return place{Position: p.Position, hasPoint: p.Exact, hasHeight: p.Exact && whole == text, wholeLandblock: p.WholeLandblock}, err
}

// infinitelyFar is the distance to what is not in a place that is a whole cell or landblock.
const infinitelyFar = math.MaxFloat32

// distanceTo measures by as much as the place gives: in space, on the map, or only whether a position is within it.
func (p place) distanceTo(at space.Position) float32 {
	way := pointIn(p.Cell.Landblock(), at).Sub(p.Origin)
	switch {
	case p.hasHeight:
		return exact.Len(way)
	case p.hasPoint:
		return exact.Hypot(way[0], way[1])
	case at.Cell == p.Cell, p.wholeLandblock && at.Cell.Landblock() == p.Cell.Landblock():
		return 0
	}
	return infinitelyFar
}

// pointIn returns a position's point in the frame of a landblock.
func pointIn(block space.Landblock, at space.Position) mgl32.Vec3 {
	return at.Origin.Add(space.Offset(block, at.Cell.Landblock()))
}

// describe writes a position as a PLACE, without its rotation.
func describe(at space.Position) string {
	return fmt.Sprintf(`"%v [%.6g %.6g %.6g]"`, at.Cell, at.Origin[0], at.Origin[1], at.Origin[2])
}
