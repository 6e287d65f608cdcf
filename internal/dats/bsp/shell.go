package bsp

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Triangle is three corners, counter-clockwise seen from its front.
type Triangle [3]mgl32.Vec3

// minArea, in square metres, is the least for which the game can work out a triangle's plane.
const minArea = 1e-8

func (t Triangle) hasArea() bool {
	return exact.Len(exact.Cross(t[1].Sub(t[0]), t[2].Sub(t[0]))) > 2*minArea
}

// canonical starts at the lowest corner, so that equal triangles compare equal.
func (t Triangle) canonical() Triangle {
	first := slices.Index(t[:], slices.MinFunc(t[:], func(a, b mgl32.Vec3) int { return slices.Compare(a[:], b[:]) }))
	return Triangle{t[first], t[(first+1)%3], t[(first+2)%3]}
}

// shell is triangles that are joined by their corners.
type shell struct {
	closed bool    // each edge is also run the other way
	volume float64 // six times what it encloses, and negative if it faces inwards
}

// minVolume tells a solid from the two sides of a sheet.
const minVolume = 1e-7

func (s *shell) isSolid() bool { return s.closed && s.volume > minVolume }

// findShells returns each triangle's shell.
func findShells(triangles []Triangle) []*shell {
	numbers := map[mgl32.Vec3]int{}
	var parents []int // a forest, with a tree for each shell
	root := func(corner mgl32.Vec3) int {
		n := numbers[corner]
		for parents[n] != n {
			parents[n] = parents[parents[n]]
			n = parents[n]
		}
		return n
	}
	edges := map[[2]mgl32.Vec3]int{}
	for _, t := range triangles {
		for i, corner := range t {
			if _, known := numbers[corner]; !known {
				numbers[corner], parents = len(parents), append(parents, len(parents))
			}
			parents[root(corner)] = root(t[0])
			edges[[2]mgl32.Vec3{corner, t[(i+1)%3]}]++
		}
	}
	byRoot, origins := map[int]*shell{}, map[int]mgl32.Vec3{}
	shells := make([]*shell, len(triangles))
	for n, t := range triangles {
		key := root(t[0])
		if byRoot[key] == nil {
			byRoot[key], origins[key] = &shell{closed: true}, t[0]
		}
		s, origin := byRoot[key], origins[key]
		s.volume += tripleProduct(t[0].Sub(origin), t[1].Sub(origin), t[2].Sub(origin))
		for i, corner := range t {
			next := t[(i+1)%3]
			s.closed = s.closed && edges[[2]mgl32.Vec3{corner, next}] == edges[[2]mgl32.Vec3{next, corner}]
		}
		shells[n] = s
	}
	return shells
}

// tripleProduct works in 64 bits, so that the two sides of a large sheet cancel.
func tripleProduct(a, b, c mgl32.Vec3) (sum float64) {
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		sum += exact.Mul(float64(a[i]), exact.Mul(float64(b[j]), float64(c[k]))-exact.Mul(float64(b[k]), float64(c[j])))
	}
	return sum
}

// interior says which points closed shells enclose.
type interior struct {
	bounds aabb.Box
	strips [256][]Triangle // those that reach into each strip of the bounds, from south to north
}

func newInterior(closed []Triangle) *interior {
	in := new(interior)
	for _, t := range closed {
		in.bounds = in.bounds.Including(t[:]...)
	}
	for _, t := range closed {
		for strip := in.strip(min(t[0][1], t[1][1], t[2][1])); strip <= in.strip(max(t[0][1], t[1][1], t[2][1])); strip++ {
			in.strips[strip] = append(in.strips[strip], t)
		}
	}
	return in
}

func (in *interior) strip(y float32) int {
	share := (y - in.bounds.Min[1]) / (in.bounds.Max[1] - in.bounds.Min[1] + OnPlane)
	return min(len(in.strips)-1, int(share*float32(len(in.strips))))
}

// holds counts the faces by which a ray from the point straight up leaves a shell, less those by which it enters one. So
// shells may overlap, and one that faces inwards is a cavity.
func (in *interior) holds(p mgl32.Vec3) bool {
	if !in.bounds.Contains(p, 0) {
		return false
	}
	depth := 0
	for _, t := range in.strips[in.strip(p[1])] {
		turns := t.turnsAround(p)
		if turns == 0 {
			continue
		}
		if behind := tripleProduct(t[0].Sub(p), t[1].Sub(p), t[2].Sub(p)) > 0; behind == (turns > 0) {
			depth += turns
		}
	}
	return depth > 0
}

// turnsAround is 1 if the triangle goes counter-clockwise round a point as seen from above, -1 if clockwise, and else 0.
// Two triangles do the same sum for the edge that they share, so a point on it lies in just one.
func (t Triangle) turnsAround(p mgl32.Vec3) (turns int) {
	for i, south := range t {
		north, direction := t[(i+1)%3], 1
		if north[1] < south[1] {
			south, north, direction = north, south, -1
		}
		if p[1] < south[1] || p[1] >= north[1] {
			continue
		}
		if edge, to := north.Sub(south), p.Sub(south); exact.Mul(edge[0], to[1]) > exact.Mul(edge[1], to[0]) {
			turns += direction
		}
	}
	return turns
}
