package bsp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
)

// grid is a surface of so many quads each way, whose edges meet where at gives the same point.
func grid(n, m int, at func(i, j int) mgl32.Vec3) (triangles []Triangle) {
	for i := range n {
		for j := range m {
			triangles = append(triangles, Triangle{at(i, j), at(i+1, j), at(i+1, j+1)}, Triangle{at(i, j), at(i+1, j+1), at(i, j+1)})
		}
	}
	return triangles
}

// torus has a radius of 3, and its tube one of 1.
func torus(n, m int) []Triangle {
	return grid(n, m, func(i, j int) mgl32.Vec3 {
		a, b := 2*math.Pi*float64(i%n)/float64(n), 2*math.Pi*float64(j%m)/float64(m)
		return mgl32.Vec3{float32((3 + math.Cos(b)) * math.Cos(a)), float32((3 + math.Cos(b)) * math.Sin(a)), float32(math.Sin(b))}
	})
}

func cube(centre mgl32.Vec3, half float32) (triangles []Triangle) {
	for axis := range 3 {
		for _, side := range []float32{-1, 1} {
			triangles = append(triangles, grid(1, 1, func(i, j int) (p mgl32.Vec3) {
				p[axis], p[(axis+1)%3], p[(axis+2)%3] = side, side*float32(2*i-1), float32(2*j-1)
				return centre.Add(p.Mul(half))
			})...)
		}
	}
	return triangles
}

func insideOut(triangles []Triangle) []Triangle {
	for i := range triangles {
		slices.Reverse(triangles[i][:])
	}
	return triangles
}

// intoCube is how far inside a cube a point is, and negative outside.
func intoCube(p, centre mgl32.Vec3, half float32) float32 {
	p = p.Sub(centre)
	return half - max(p[0], -p[0], p[1], -p[1], p[2], -p[2])
}

// reached walks a tree as the game does, and returns the leaves that a sphere comes to.
func reached(n *record.BSPNode, s record.Sphere) []*record.BSPNode {
	switch d := distance(n.SplittingPlane, s.Origin); {
	case n.BoundingSphere.Origin.Sub(s.Origin).Len() >= n.BoundingSphere.Radius+s.Radius:
		return nil
	case n.Type == record.BSPLeaf:
		return []*record.BSPNode{n}
	case d >= s.Radius:
		return reached(n.PosNode, s)
	case d <= -s.Radius:
		return reached(n.NegNode, s)
	}
	return append(reached(n.PosNode, s), reached(n.NegNode, s)...)
}

func depthOf(n *record.BSPNode) int {
	if n == nil {
		return 0
	}
	return 1 + max(depthOf(n.PosNode), depthOf(n.NegNode))
}

func TestEveryPolygonIsFoundAndOnlyTheInsideIsSolid(t *testing.T) {
	a, b := mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{1.5, 1, 0.5}
	for name, c := range map[string]struct {
		triangles []Triangle
		polygons  int
		depth     func(p mgl32.Vec3) float32 // inside the solid
	}{
		"a torus":      {torus(48, 16), 1536, func(p mgl32.Vec3) float32 { return 1 - mgl32.Vec2{p.Vec2().Len() - 3, p[2]}.Len() }},
		"an overlap":   {append(cube(a, 2), cube(b, 2)...), 24, func(p mgl32.Vec3) float32 { return max(intoCube(p, a, 2), intoCube(p, b, 2)) }},
		"a cavity":     {append(cube(a, 3), insideOut(cube(a, 1))...), 36, func(p mgl32.Vec3) float32 { return min(intoCube(p, a, 3), -intoCube(p, a, 1)) }},
		"inside out":   {insideOut(cube(a, 3)), 24, func(mgl32.Vec3) float32 { return -1 }},
		"an open box":  {cube(a, 3)[2:], 20, func(mgl32.Vec3) float32 { return -1 }},
		"a two-sided":  {append(cube(a, 3)[:2], insideOut(cube(a, 3)[:2])...), 4, func(mgl32.Vec3) float32 { return -1 }},
		"one triangle": {append(cube(a, 3)[:1], Triangle{a, a, b}), 2, func(mgl32.Vec3) float32 { return -1 }},
	} {
		t.Run(name, func(t *testing.T) {
			polygons, tree := Physics(c.triangles, true)
			if len(polygons) != c.polygons {
				t.Errorf("it has %d polygons, want %d", len(polygons), c.polygons)
			}
			if tree.Type != record.BSPBoth {
				t.Errorf("the root is a %v", tree.Type)
			}
			if depth := depthOf(tree); depth > 40 {
				t.Errorf("the tree has %d levels", depth)
			}
			rng := rand.New(rand.NewPCG(1, 2))
			for range 4000 {
				id := rng.IntN(len(polygons))
				p, u := polygons[id], rng.Float32()
				on := p[0].Add(p[1].Sub(p[0]).Mul(u)).Add(p[2].Sub(p[0]).Mul((1 - u) * rng.Float32()))
				lists := func(leaf *record.BSPNode) bool { return slices.Contains(leaf.Polygons, uint16(id)) }
				if !slices.ContainsFunc(reached(tree, record.Sphere{Origin: on, Radius: 0.01}), lists) {
					t.Fatalf("polygon %d is not found at %v", id, on)
				}
				point := mgl32.Vec3{10*rng.Float32() - 5, 10*rng.Float32() - 5, 7*rng.Float32() - 3.5}
				solid := slices.ContainsFunc(reached(tree, record.Sphere{Origin: point}), func(leaf *record.BSPNode) bool {
					return leaf.Solid == 1 && len(leaf.Polygons) > 0
				})
				if depth := c.depth(point); math.Abs(float64(depth)) > 0.05 && solid != (depth > 0) {
					t.Fatalf("%v is %.2f m inside, and solid is %v", point, depth, solid)
				}
			}
		})
	}
}

// Triangles that all cross each other would need a tree that grows with the cube of their number.
func TestATangleStaysWithinTheLimits(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var triangles []Triangle
	for range 40 {
		var p [4]mgl32.Vec3
		for i := range p {
			p[i] = mgl32.Vec3{rng.Float32(), rng.Float32(), rng.Float32()}.Mul(10)
		}
		triangles = append(triangles, Triangle{p[0], p[1], p[2]}, Triangle{p[0], p[2], p[3]}, Triangle{p[0], p[3], p[1]}, Triangle{p[3], p[2], p[1]})
	}
	polygons, tree := Physics(triangles, true)
	if leaves := len(reached(tree, record.Sphere{Radius: 100})); leaves > nodesPerPolygon*len(polygons) {
		t.Errorf("%d polygons have %d leaves", len(polygons), leaves)
	}
}

func BenchmarkPhysics(b *testing.B) {
	triangles := torus(200, 50)
	for b.Loop() {
		Physics(triangles, true)
	}
}
