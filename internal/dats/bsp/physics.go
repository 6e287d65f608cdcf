package bsp

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	// maxDepth is that of the game's deepest tree.
	maxDepth = 193
	// These two keep a record within what may be decoded. Where a limit ends the splitting, polygons still stop
	// bodies, but the space behind them is not marked solid.
	maxNodes        = 300_000
	nodesPerPolygon = 64
	// fewPolygons is how many are not worth halving by a plane that none of them lies in.
	fewPolygons = 12
)

// Physics returns the polygons that stop bodies at some triangles, and their tree, or nil if no triangle has an area.
// What closed shells enclose is solid. A polygon stops only what comes from its front, so with twoSided the triangles
// of any other shell get a back too.
func Physics(triangles []Triangle, twoSided bool) ([]Polygon, *record.BSPNode) {
	var polygons []Polygon
	var fragments []fragment
	var closed []Triangle
	var bounds aabb.Box
	listed := map[Triangle]bool{}
	for i, shell := range findShells(triangles) {
		t := triangles[i]
		if shell.closed {
			closed = append(closed, t)
		}
		sides := []Triangle{t}
		if twoSided && !shell.isSolid() {
			sides = append(sides, Triangle{t[0], t[2], t[1]})
		}
		for _, side := range sides {
			if side.hasArea() && !listed[side.canonical()] {
				listed[side.canonical()] = true
				polygon := Polygon(side[:])
				fragments = append(fragments, fragment{id: uint16(len(polygons)), part: polygon, plane: polygon.Plane(), divides: shell.closed})
				polygons = append(polygons, polygon)
				bounds = bounds.Including(polygon...)
			}
		}
	}
	if len(polygons) == 0 {
		return nil, nil
	}
	b := physicsBuilder{interior: newInterior(closed)}
	// ACE takes the root for a branch, whatever its tag.
	root := subtree{fragments: fragments, region: regionAround(bounds), nodes: min(maxNodes, nodesPerPolygon*len(fragments))}
	plane, found := root.chooseSplitter()
	if !found {
		plane = fragments[0].plane
	}
	tree, _ := b.branch(root, plane)
	return polygons, tree
}

// fragment is the part of a polygon that lies in one node.
type fragment struct {
	id    uint16
	part  Polygon
	plane record.Plane
	// divides says that it may have solid on one side and air on the other, and that no ancestor has split there yet.
	divides bool
}

// subtree is a node that is yet to be built.
type subtree struct {
	fragments []fragment
	region    region
	depth     int
	nodes     int    // the most that it may have
	neighbour uint16 // a polygon of its parent
}

type physicsBuilder struct {
	interior *interior
	leaves   int32
}

// node also returns a box round its polygons and its solid space, which a search must not pass by.
func (b *physicsBuilder) node(s subtree) (*record.BSPNode, aabb.Box) {
	if s.depth < maxDepth-1 && s.nodes > 2+len(s.fragments) {
		if plane, found := s.chooseSplitter(); found {
			return b.branch(s, plane)
		}
	}
	return b.leaf(s)
}

func (b *physicsBuilder) branch(s subtree, plane record.Plane) (*record.BSPNode, aabb.Box) {
	front := subtree{region: s.region.behind(flipped(plane)), depth: s.depth + 1, neighbour: s.fragments[0].id}
	back := subtree{region: s.region.behind(plane), depth: s.depth + 1, neighbour: s.fragments[0].id}
	for _, f := range s.fragments {
		ahead, behind := f.part.Cut(plane)
		if f.plane == plane || ahead == nil && behind == nil {
			// A sphere that touches it reaches both sides, so it is listed only on the side that is behind it.
			f.divides, ahead, behind = false, nil, f.part
			if exact.Dot(f.plane.Normal, plane.Normal) < 0 {
				ahead, behind = behind, nil
			}
		}
		front.add(f, ahead)
		back.add(f, behind)
	}
	front.nodes = int(int64(s.nodes-1) * int64(len(front.fragments)) / int64(len(front.fragments)+len(back.fragments)))
	back.nodes = s.nodes - 2 - front.nodes
	positive, bounds := b.node(front)
	negative, backBounds := b.node(back)
	bounds = bounds.Union(backBounds)
	return &record.BSPNode{Type: record.BSPBoth, SplittingPlane: plane, BoundingSphere: sphereAround(bounds), PosNode: positive, NegNode: negative}, bounds
}

func (s *subtree) add(f fragment, part Polygon) {
	if part != nil {
		f.part = part
		s.fragments = append(s.fragments, f)
	}
}

func (b *physicsBuilder) leaf(s subtree) (*record.BSPNode, aabb.Box) {
	var bounds aabb.Box
	leaf := &record.BSPNode{Type: record.BSPLeaf, LeafIndex: b.leaves}
	b.leaves++
	divided := false
	for _, f := range s.fragments {
		leaf.Polygons = append(leaf.Polygons, f.id)
		bounds = bounds.Including(f.part...)
		divided = divided || f.divides
	}
	if inner, ok := s.region.innerPoint(); ok && !divided && b.interior.holds(inner) {
		leaf.Solid = 1
		bounds = bounds.Including(slices.Concat(s.region.faces...)...)
		if leaf.Polygons == nil { // the game takes a leaf with none for empty
			leaf.Polygons = []uint16{s.neighbour}
		}
	}
	leaf.BoundingSphere = sphereAround(bounds)
	return leaf, bounds
}

// chooseSplitter halves many fragments along an axis, since their own planes would make one long chain of a round model.
// After that it takes the planes of those that divide solid from air.
func (s *subtree) chooseSplitter() (plane record.Plane, found bool) {
	var candidates []record.Plane
	if len(s.fragments) > fewPolygons {
		coordinates := make([]float32, len(s.fragments))
		for axis := range 3 {
			for i, f := range s.fragments {
				coordinates[i] = f.part[i%len(f.part)][axis]
			}
			slices.Sort(coordinates)
			candidates = append(candidates, axisPlane(axis, coordinates[len(coordinates)/2]))
		}
		if best, larger := s.bestOf(candidates); 5*larger <= 4*len(s.fragments) {
			return best, true
		}
	}
	dividing := slices.DeleteFunc(slices.Clone(s.fragments), func(f fragment) bool { return !f.divides })
	if len(dividing) == 0 {
		return plane, false
	}
	const tried = 5
	candidates = nil
	for i := 0; i < len(dividing); i += len(dividing)/tried + 1 {
		candidates = append(candidates, dividing[i].plane)
	}
	plane, _ = s.bestOf(candidates)
	return plane, true
}

// bestOf returns the plane that splits most evenly with the fewest cuts, and how many fragments its fuller side has.
func (s *subtree) bestOf(planes []record.Plane) (best record.Plane, larger int) {
	leastCost := -1
	for _, plane := range planes {
		var front, back, on int
		for _, f := range s.fragments {
			ahead, behind := f.part.sides(plane)
			if ahead {
				front++
			}
			if behind {
				back++
			}
			if !ahead && !behind {
				on++
			}
		}
		fuller := max(front, back) + on
		if cost := fuller + front + back; leastCost < 0 || cost < leastCost {
			best, larger, leastCost = plane, fuller, cost
		}
	}
	return best, larger
}
