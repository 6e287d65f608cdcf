package bulk

import (
	"math"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Retail's counts of what is unusual in its models.
const (
	retailZeroNormals, retailModelsWithZeroNormals = 16_043, 1000
	retailPolygons, retailTwoSided                 = 869_312, 154_479
	retailSeparateBacks                            = 11  // polygons whose back has its own surface
	retailModelTreeDepth                           = 193 // below the root
)

// uninitializedFloat returns the value that the game's tools left in numbers that they never set, such as the cone
// angle of every light.
func uninitializedFloat() float32 { return math.Float32frombits(0xCDCDCDCD) }

// addModelQuirks gives an unpaired model its share of retail's oddities. Those models are numbered from 0.
func (f *Filler) addModelQuirks(g *record.GfxObj, number int) {
	if models := f.scaled(retailModelsWithZeroNormals); number < models {
		for i := range share(f.scaled(retailZeroNormals), models, number) {
			g.VertexArray.Vertices[i].Value.Normal = shape.Vec{}
		}
	}
	if number < f.scaled(retailSeparateBacks) {
		p := &g.Polygons[0].Value
		p.SidesType, p.NegSurface, p.NegUVIndices = record.SidesSeparate, int16(len(g.Surfaces)-1), p.PosUVIndices
	}
	if number == firstSolid(f.firstUnpaired)-f.firstUnpaired {
		g.PhysicsBSP = deepened(g.PhysicsBSP, retailModelTreeDepth)
	}
}

// firstSolid returns the first model from the given one on that has physics.
func firstSolid(model int) int {
	for !isSolid(model) {
		model++
	}
	return model
}

// deepened puts branches above a physics tree until its deepest leaf lies so far below the root. Their planes pass
// outside all its polygons, so it collides as before.
func deepened(root *record.BSPNode, depth int) *record.BSPNode {
	bounds := root.BoundingSphere
	for level := depthOf(root); level < depth; level++ {
		inwards := shape.Around(float32(level*137), 1, 0)
		root = &record.BSPNode{
			Type: record.BSPBoth, BoundingSphere: bounds, PosNode: root, NegNode: &record.BSPNode{Type: record.BSPLeaf},
			SplittingPlane: record.Plane{Normal: inwards, D: bounds.Radius + 0.1 - exact.Dot(inwards, bounds.Origin)},
		}
	}
	return root
}

func depthOf(n *record.BSPNode) int {
	if n == nil {
		return -1
	}
	return 1 + max(depthOf(n.PosNode), depthOf(n.NegNode))
}

// addBrokenSetups writes the two Setups that have a missing part and a null one, under the ids that they have in retail.
func (f *Filler) addBrokenSetups() {
	rnd := f.lib.Rand("broken setups")
	for _, id := range retail.BrokenSetups() {
		s := f.stack(rnd, maxParts, turningPartHeight)
		s.Parts[1], s.Parts[2] = retail.MissingPart, space.ID(0)
		f.lib.Pin(id, s)
	}
}
