package bsp

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxDrawingDepth stops a round model from becoming one long chain.
const maxDrawingDepth = 12

// Drawing returns a tree that lists each polygon once, by its index, or nil for none. Polygons are not cut: each goes to
// the side that holds its centre.
func Drawing(polygons []Polygon) *record.BSPNode {
	ids := make([]uint16, len(polygons))
	for i := range ids {
		ids[i] = uint16(i)
	}
	return drawingTree(polygons, ids, 0)
}

// WithPortal puts a node for one of a building's doorways above a drawing tree.
func WithPortal(tree *record.BSPNode, doorway Polygon, portal record.PortalRef) *record.BSPNode {
	return &record.BSPNode{
		Type: record.BSPPortal, SplittingPlane: doorway.Plane(), BoundingSphere: tree.BoundingSphere,
		Portals: []record.PortalRef{portal}, PosNode: &record.BSPNode{Type: record.BSPLeaf}, NegNode: tree,
	}
}

func drawingTree(polygons []Polygon, ids []uint16, depth int) *record.BSPNode {
	if len(ids) == 0 {
		return nil
	}
	whole := make([]Polygon, len(ids))
	for i, id := range ids {
		whole[i] = polygons[id]
	}
	node := &record.BSPNode{Type: record.BSPPolygons, SplittingPlane: whole[len(ids)/2].Plane(), BoundingSphere: Bounds(whole)}
	var front, back []uint16
	for i, id := range ids {
		switch d := distance(node.SplittingPlane, whole[i].Centre()); {
		case i == len(ids)/2 || depth == maxDrawingDepth || exact.Abs(d) <= OnPlane:
			node.Polygons = append(node.Polygons, id)
		case d > 0:
			front = append(front, id)
		default:
			back = append(back, id)
		}
	}
	node.PosNode, node.NegNode = drawingTree(polygons, front, depth+1), drawingTree(polygons, back, depth+1)
	switch {
	case front != nil && back != nil:
		node.Type = drawsBoth
	case front != nil:
		node.Type = drawsPositive
	case back != nil:
		node.Type = drawsNegative
	}
	return node
}

// The tags of branches that hold polygons as well as children.
const (
	drawsBoth     record.BSPTag = 'B'<<24 | 'P'<<16 | 'I'<<8 | 'N'
	drawsPositive record.BSPTag = 'B'<<24 | 'P'<<16 | 'I'<<8 | 'n'
	drawsNegative record.BSPTag = 'B'<<24 | 'p'<<16 | 'I'<<8 | 'N'
)
