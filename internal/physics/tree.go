package physics

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/internal/cache"
)

// node is a branch or a leaf of a physics BSP. A nil node is empty space.
type node struct {
	bounds      sphere
	plane       Plane
	front, back *node
	polygons    []*polygon // only in leaves
	solid       bool
}

// newTree checks a baked BSP and links it up. It returns nil if there is nothing in it to hit.
func newTree(baked *cache.Solid) (*node, error) {
	listed, err := listPolygons(baked)
	if err != nil || len(baked.Nodes) == 0 {
		return nil, err
	}
	nodes := make([]node, len(baked.Nodes))
	unclaimed := make([]bool, len(nodes))
	linked := make([]*node, len(nodes))
	// Children come after their parents, so going backwards finds them ready. One that is not would make a cycle.
	for i, b := range slices.Backward(baked.Nodes) {
		n := &nodes[i]
		*n = node{bounds: sphere{b.Bounds.Origin, b.Bounds.Radius}, plane: Plane(b.Plane), solid: b.Flags&cache.NodeSolid != 0}
		var children [2]*node
		for side, child := range [2]uint32{b.Positive, b.Negative} {
			if child == 0 {
				continue
			}
			if uint64(child) >= uint64(len(nodes)) || !unclaimed[child] {
				return nil, fmt.Errorf("BSP node %d has child %d, which is out of range, out of order or shared", i, child)
			}
			children[side], unclaimed[child] = linked[child], false
		}
		if b.Flags&cache.NodeLeaf == 0 {
			n.front, n.back = children[0], children[1]
		} else if n.polygons = cache.In(listed, b.Listed); len(n.polygons) != int(b.Listed.Count) {
			return nil, fmt.Errorf("BSP node %d lists polygons beyond the %d that there are", i, len(listed))
		}
		if unclaimed[i] = true; n.front != nil || n.back != nil || len(n.polygons) > 0 {
			linked[i] = n
		}
	}
	return linked[0], nil
}

func listPolygons(baked *cache.Solid) ([]*polygon, error) {
	polygons := make([]polygon, len(baked.Polygons))
	edges := make([]edge, 0, len(baked.Corners))
	for i, p := range baked.Polygons {
		corners := cache.In(baked.Corners, p.Corners)
		if len(corners) < 3 || !finite(p.Plane.Normal) || !finite(vec{p.Plane.D}) {
			return nil, fmt.Errorf("polygon %d lacks corners or a plane", i)
		}
		first := len(edges)
		edges = appendEdges(edges, p.Plane.Normal, corners)
		polygons[i] = polygon{Plane(p.Plane), edges[first:]}
	}
	listed := make([]*polygon, len(baked.Listed))
	for i, index := range baked.Listed {
		if uint64(index) >= uint64(len(polygons)) {
			return nil, fmt.Errorf("a BSP leaf lists polygon %d of %d", index, len(polygons))
		}
		listed[i] = &polygons[index]
	}
	return listed, nil
}

// each offers visit the polygons that a sphere touches, front to back, until it returns true. It reports whether it
// did. The visitor may move the sphere, and the rest of the search follows.
func (n *node) each(s *sphere, visit func(*polygon) bool) bool {
	for n != nil && n.bounds.overlaps(s) {
		for _, p := range n.polygons {
			if p.touches(s) && visit(p) {
				return true
			}
		}
		switch height, reach := n.plane.distance(&s.centre), s.radius-epsilon; {
		case height >= reach:
			n = n.front
		case height > -reach && n.front.each(s, visit):
			return true
		default:
			n = n.back
		}
	}
	return false
}

// meets returns a polygon that a moving sphere touches, and whether it is moving into that polygon's front. It
// prefers one for which it is.
func (n *node) meets(s *sphere, motion vec) (touched *polygon, headOn bool) {
	headOn = n.each(s, func(p *polygon) bool {
		touched = p
		return dot(motion, p.Normal) < 0
	})
	return touched, headOn
}

func (n *node) touches(s *sphere) bool { return n.each(s, func(*polygon) bool { return true }) }

// buries reports whether a sphere's centre lies in a solid leaf.
func (n *node) buries(s *sphere) bool {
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
