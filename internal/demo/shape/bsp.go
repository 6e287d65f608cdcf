package shape

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
)

// fragment is the part of a polygon that lies within one node of a physics tree.
type fragment struct {
	polygon uint16
	outline Outline
	plane   record.Plane
	spent   bool // its plane has split an ancestor
}

type physicsBuilder struct {
	polygons []Outline
	leaves   int32
	hollow   bool // no leaf is marked solid
}

// modelTree returns a physics tree in which the space behind the polygons is solid.
func modelTree(polygons []Outline) *record.BSPNode {
	b := physicsBuilder{polygons: polygons}
	return b.tree(nil)
}

// roomTree returns a physics tree in which no leaf is solid, as in the game's rooms.
func roomTree(polygons, openings []Outline) *record.BSPNode {
	b := physicsBuilder{polygons: polygons, hollow: true}
	return b.tree(openings)
}

// tree lists each polygon in the leaves that lie against its back. All that is behind one of the openings is empty, as
// it belongs to another cell.
func (b *physicsBuilder) tree(openings []Outline) *record.BSPNode {
	fragments := make([]fragment, len(b.polygons))
	for i, o := range b.polygons {
		fragments[i] = fragment{polygon: uint16(i), outline: o, plane: o.Plane()}
	}
	root := b.node(fragments, false)
	for _, o := range openings {
		root = &record.BSPNode{
			Type: record.BSPBoth, SplittingPlane: o.Plane(), BoundingSphere: root.BoundingSphere,
			PosNode: root, NegNode: b.node(nil, false),
		}
	}
	return root
}

func (b *physicsBuilder) node(fragments []fragment, behind bool) *record.BSPNode {
	var ids []uint16
	var whole []Outline
	for _, f := range fragments {
		ids, whole = append(ids, f.polygon), append(whole, b.polygons[f.polygon])
	}
	node := &record.BSPNode{BoundingSphere: bsp.Bounds(whole)}
	splitter := slices.IndexFunc(fragments, func(f fragment) bool { return !f.spent })
	if splitter < 0 {
		node.Type, node.LeafIndex, node.Polygons = record.BSPLeaf, b.leaves, ids
		b.leaves++
		if behind && !b.hollow {
			node.Solid = 1
		}
		return node
	}

	node.Type, node.SplittingPlane = record.BSPBoth, fragments[splitter].plane
	var front, back []fragment
	for i, f := range fragments {
		ahead, astern := f.outline.Cut(node.SplittingPlane)
		if i == splitter || ahead == nil && astern == nil {
			f.spent, ahead, astern = true, nil, f.outline
			if exact.Dot(f.plane.Normal, node.SplittingPlane.Normal) < 0 {
				ahead, astern = astern, nil
			}
		}
		f.outline = ahead
		if ahead != nil {
			front = append(front, f)
		}
		f.outline = astern
		if astern != nil {
			back = append(back, f)
		}
	}
	node.PosNode, node.NegNode = b.node(front, false), b.node(back, true)
	return node
}

// cellTree returns the tree of a convex room: a chain of its planes, which face inwards.
func cellTree(hull []Outline) *record.BSPNode {
	node := &record.BSPNode{Type: record.BSPLeaf}
	for _, o := range hull {
		node = &record.BSPNode{Type: record.BSPPositive, SplittingPlane: o.Plane(), PosNode: node}
	}
	return node
}
