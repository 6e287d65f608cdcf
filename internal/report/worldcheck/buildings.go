package worldcheck

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// How far the ground may be from where a building expects it, in metres. A house on a slope is sunk at one end and
// stands clear at the other, so its edge is allowed more than its middle.
const (
	maxOverSill    = 0.6 // a human's step
	maxOverMiddle  = 1
	maxOverEdge    = 3
	maxUnderMiddle = 0.25
	maxUnderEdge   = 2
)

// building is a building with what the rules need to know of it.
type building struct {
	*cache.Building
	*shell
	block space.Landblock
}

// fault is a finding about a building, before it is given its place. The zero fault is none.
type fault struct {
	rule   Rule
	metres float32
	text   string // completes a sentence that starts with the building
}

func (w *world) checkBuildings(block space.Landblock) ([]Finding, error) {
	objects, err := cache.Lookup[cache.Objects](w.cache, block)
	if err != nil {
		return nil, err
	}
	rooms, err := cache.Lookup[cache.Cells](w.cache, block)
	if err != nil {
		return nil, err
	}
	objects, rooms = cmp.Or(objects, &cache.Objects{}), cmp.Or(rooms, &cache.Cells{})
	findings := roomsWithoutShell(block, objects.Buildings, rooms)
	for i := range objects.Buildings {
		found, err := w.checkBuilding(building{Building: &objects.Buildings[i], block: block}, rooms)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
	}
	return findings, nil
}

func (w *world) checkBuilding(b building, rooms *cache.Cells) (findings []Finding, err error) {
	b.shell, err = w.shellOf(b.Model)
	if b.shell == nil {
		return nil, err // the bake has warned of a missing model
	}
	ground, err := w.checkGround(b)
	if err != nil {
		return nil, err
	}
	doorways, err := w.checkDoorways(b, rooms)
	if err != nil {
		return nil, err
	}
	for _, f := range []fault{ground, doorways} {
		if f.rule == "" {
			continue
		}
		place, err := w.viewOf(b)
		if err != nil {
			return nil, err
		}
		x, y := b.Origin[0], b.Origin[1]
		findings = append(findings, Finding{
			Rule: f.rule, ID: space.ID(b.block.CellAt(x, y)), Place: place, metres: f.metres,
			Message: fmt.Sprintf("building %v at [%.1f %.1f %.1f] %s", b.Model, x, y, b.Origin[2], f.text),
		})
	}
	return findings, nil
}

// checkGround applies the rules buried and floating.
func (w *world) checkGround(b building) (fault, error) {
	depths, err := w.depthsOf(b, b.footprint())
	if err != nil || len(depths) == 0 {
		return fault{}, err
	}
	sills, err := w.depthsOf(b, b.doorSills())
	if err != nil {
		return fault{}, err
	}
	// Walls often start below the origin, which is where the model expects the ground.
	foundation := max(0, -b.bounds.Min[2])
	over, overEdge := depths[0]-foundation, slices.Max(depths)-foundation
	under, underEdge := -depths[0], -slices.Min(depths)
	overSill := slices.Max(append(sills, 0))
	switch {
	case over > maxOverMiddle:
		return fault{Buried, overEdge, fmt.Sprintf("is buried %.1f m deep", over)}, nil
	case overEdge > maxOverEdge:
		return fault{Buried, overEdge, fmt.Sprintf("is buried %.1f m deep on one side", overEdge)}, nil
	case overSill > maxOverSill:
		return fault{Buried, overEdge, fmt.Sprintf("has a doorway that is buried %.1f m deep", overSill)}, nil
	case under > maxUnderMiddle:
		return fault{Floating, underEdge, fmt.Sprintf("floats %.1f m above the ground", under)}, nil
	case underEdge > maxUnderEdge:
		return fault{Floating, underEdge, fmt.Sprintf("floats %.1f m above the ground on one side", underEdge)}, nil
	}
	return fault{}, nil
}

// depthsOf returns how far under the ground each point of a building is. It returns none if some have no ground.
func (w *world) depthsOf(b building, points []mgl32.Vec3) (depths []float32, err error) {
	for _, point := range points {
		point = b.Apply(point)
		ground, found, err := w.groundUnder(b.block, point)
		if !found {
			return nil, err
		}
		depths = append(depths, ground.Origin[2]-point[2])
	}
	return depths, nil
}

// viewOf returns a place on the ground in front of a building, facing it.
func (w *world) viewOf(b building) (space.Position, error) {
	const distance = 2
	front := b.Apply(mgl32.Vec3{b.footing.Centre()[0], b.footing.Max[1] + distance, 0})
	at, _, err := w.groundUnder(b.block, front)
	at.Orientation = exact.Heading(math.Round(b.Heading()) - 180)
	return at, err
}
