package physics

import "github.com/derethkit/derethkit/internal/codec/exact"

// polygon is convex. Its edges are worked out when it is loaded.
type polygon struct {
	Plane
	edges []edge
}

type edge struct {
	start, along  vec
	inward        vec // in the polygon's plane, at unit length
	lengthSquared float32
}

// appendEdges starts with the edge that ends at the first corner: which edge a body is held at depends on the order.
func appendEdges(edges []edge, normal vec, corners []vec) []edge {
	start := corners[len(corners)-1]
	for _, end := range corners {
		along := end.Sub(start)
		if inward := cross(normal, along); inward != (vec{}) {
			edges = append(edges, edge{start, along, exact.Normalize(inward), lengthSquared(along)})
		}
		start = end
	}
	return edges
}

// measure locates a point of the polygon's plane: its distance inside the edge, whether it projects onto the edge, and
// its squared distance from the edge's start.
func (e *edge) measure(x, y, z float32) (inside float32, abreast bool, fromStart float32) {
	x, y, z = x-e.start[0], y-e.start[1], z-e.start[2]
	inside = float32(x*e.inward[0]) + float32(y*e.inward[1]) + float32(z*e.inward[2])
	along := float32(x*e.along[0]) + float32(y*e.along[1]) + float32(z*e.along[2])
	return inside, along >= 0 && along <= e.lengthSquared, square(x) + square(y) + square(z)
}

// touches reports whether a sphere sinks into the polygon, from either side, by more than the tolerance.
func (p *polygon) touches(s *sphere) bool {
	height := p.distance(&s.centre)
	disc := square(s.radius-epsilon) - square(height) // the squared radius of the circle that the plane cuts
	if disc < 0 {
		return false
	}
	x, y, z := s.centre[0]-float32(p.Normal[0]*height), s.centre[1]-float32(p.Normal[1]*height), s.centre[2]-float32(p.Normal[2]*height)
	within := len(p.edges) > 0
	for i := range p.edges {
		inside, abreast, fromStart := p.edges[i].measure(x, y, z)
		switch {
		case inside < 0 && square(inside) > disc:
			return false
		case inside < 0 && abreast, fromStart <= disc:
			return true
		case inside < 0:
			within = false
		}
	}
	return within
}

// below returns the point of the polygon's plane that is straight under or over another.
func (p *polygon) below(point, up vec) (vec, bool) {
	slope := dot(p.Normal, up)
	if slope < epsilon {
		return vec{}, false
	}
	return point.Sub(scaled(up, p.distance(&point)/slope)), true
}

// supports reports whether a sphere stands securely: its centre overhangs by no more than half its radius.
func (p *polygon) supports(s *sphere, up vec) bool {
	at, ok := p.below(s.centre, up)
	if !ok {
		return false
	}
	overhang := square(s.radius / 2)
	for i := range p.edges {
		inside, abreast, fromStart := p.edges[i].measure(at[0], at[1], at[2])
		if inside < 0 {
			return abreast && square(inside) <= overhang
		}
		if fromStart <= overhang {
			break
		}
	}
	return true
}

// crossedEdge returns the inward normal of an edge that a point has passed over.
func (p *polygon) crossedEdge(point, up vec) (vec, bool) {
	if at, ok := p.below(point, up); ok {
		for i := range p.edges {
			if inside, _, _ := p.edges[i].measure(at[0], at[1], at[2]); inside < 0 {
				return p.edges[i].inward, true
			}
		}
	}
	return vec{}, false
}
