package physics

import (
	"slices"

	"github.com/derethkit/derethkit/internal/cache"
)

// bspNode is a branch or a leaf of a physics BSP. A nil node is empty space.
type bspNode struct {
	bounds      sphere
	plane       Plane
	front, back *bspNode
	polygons    []*polygon // only in leaves
	solid       bool
}

// newTree links up a baked BSP. It returns nil if there is nothing in it to hit.
func newTree(baked *cache.Solid) *bspNode {
	if len(baked.Nodes) == 0 {
		return nil
	}
	listed := listPolygons(baked)
	nodes := make([]bspNode, len(baked.Nodes))
	linked := make([]*bspNode, len(nodes))
	// Children come after their parents, so going backwards finds them ready. A child of 0 is none, and the root is
	// linked last.
	for i, b := range slices.Backward(baked.Nodes) {
		n := &nodes[i]
		*n = bspNode{bounds: sphere{b.Bounds.Origin, b.Bounds.Radius}, plane: Plane(b.Plane), solid: b.Flags&cache.NodeSolid != 0}
		if b.Flags&cache.NodeLeaf == 0 {
			n.front, n.back = linked[b.Positive], linked[b.Negative]
		} else {
			n.polygons = cache.In(listed, b.Listed)
		}
		if n.front != nil || n.back != nil || len(n.polygons) > 0 {
			linked[i] = n
		}
	}
	return linked[0]
}

func listPolygons(baked *cache.Solid) []*polygon {
	polygons := make([]polygon, len(baked.Polygons))
	edges := make([]edge, 0, len(baked.Corners))
	for i, p := range baked.Polygons {
		first := len(edges)
		edges = appendEdges(edges, p.Plane.Normal, cache.In(baked.Corners, p.Corners))
		polygons[i] = polygon{Plane(p.Plane), edges[first:]}
	}
	listed := make([]*polygon, len(baked.Listed))
	for i, index := range baked.Listed {
		listed[i] = &polygons[index]
	}
	return listed
}

// forEachTouching calls visit for the polygons that a sphere touches, front to back, until it returns true, and reports
// whether it did. Visit may move the sphere, and the rest of the search uses the new position.
func (n *bspNode) forEachTouching(s *sphere, visit func(*polygon) bool) bool {
	for n != nil && n.bounds.overlaps(s) {
		for _, p := range n.polygons {
			if p.touches(s) && visit(p) {
				return true
			}
		}
		switch height, reach := n.plane.distance(&s.centre), s.radius-epsilon; {
		case height >= reach:
			n = n.front
		case height > -reach && n.front.forEachTouching(s, visit):
			return true
		default:
			n = n.back
		}
	}
	return false
}

// findHit returns a polygon that a moving sphere touches, and whether it is moving into that polygon's front. It
// prefers one for which it is.
func (n *bspNode) findHit(s *sphere, motion vec) (touched *polygon, headOn bool) {
	headOn = n.forEachTouching(s, func(p *polygon) bool {
		touched = p
		return dot(motion, p.Normal) < 0
	})
	return touched, headOn
}

func (n *bspNode) touches(s *sphere) bool {
	return n.forEachTouching(s, func(*polygon) bool { return true })
}

// inSolidLeaf reports whether a sphere's centre lies in a solid leaf.
func (n *bspNode) inSolidLeaf(s *sphere) bool {
	for n != nil && n.polygons == nil {
		switch {
		case !n.bounds.overlaps(s):
			return false
		case n.plane.distance(&s.centre) < 0:
			n = n.back
		default:
			n = n.front
		}
	}
	return n != nil && n.solid
}
