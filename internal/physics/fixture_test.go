package physics

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	tickTime = float32(1.0 / 30)
	// restHeight is how far above a floor the human's origin rests: its foot sphere reaches that far below it.
	restHeight = 0.005

	westBlock, eastBlock space.Landblock = 0x4040, 0x4140
)

// cuboid returns the BSP of a box: a chain of its six planes, with the faces in the solid leaf behind them all.
func cuboid(bounds box) *cache.Collision {
	var s cache.Solid
	h := bounds.hull()
	around := cache.Sphere{Origin: scaled(h[0].Add(h[7]), 0.5), Radius: h[7].Sub(h[0]).Len()/2 + 0.01}
	for i, face := range [6][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		a, b, c, d := h[face[0]], h[face[1]], h[face[2]], h[face[3]]
		plane := cache.Plane(planeThrough(a, exact.Normalize(cross(b.Sub(a), c.Sub(a)))))
		s.Nodes = append(s.Nodes, cache.Node{Plane: plane, Bounds: around, Negative: uint32(i + 1)})
		s.Polygons = append(s.Polygons, cache.Polygon{Plane: plane, Corners: cache.Extend(&s.Corners, a, b, c, d)})
		s.Listed = append(s.Listed, uint32(i))
	}
	s.Nodes = append(s.Nodes, cache.Node{Bounds: around, Listed: cache.Span{Count: 6}, Flags: cache.NodeLeaf | cache.NodeSolid})
	return &cache.Collision{Solid: s, Bounds: cache.Box{Min: bounds.min, Max: bounds.max}}
}

// slab is a box that stands on its origin.
func slab(width, depth, height float32) *Shape {
	return meshShape(cuboid(box{vec{-width / 2, -depth / 2, 0}, vec{width / 2, depth / 2, height}}))
}

func upright(x, y, z float32) space.Frame {
	return space.Frame{Origin: vec{x, y, z}, Orientation: mgl32.QuatIdent()}
}

// testBlock describes a landblock. Left alone it is dry and level at height 0.
type testBlock struct {
	cache.Outdoors
	library *Library
	shapes  []*Shape
}

func newTestBlock(landblock space.Landblock) *testBlock {
	p := &testBlock{library: NewLibrary(nil)}
	p.Terrain.Landblock = landblock
	return p
}

func (p *testBlock) with(shape *Shape, frame space.Frame, scale float32) *testBlock {
	id := space.ID(0x01000000 + len(p.shapes))
	p.shapes = append(p.shapes, must(p.library.meshes.Get(id, func() (*Shape, error) { return shape, nil })))
	p.Scenery.Spawns = append(p.Scenery.Spawns, cache.Spawn{Placed: cache.Placed{Model: id, Frame: frame}, Scale: scale})
	return p
}

// flooded turns the vertices from one column eastwards into water.
func (p *testBlock) flooded(column int) *testBlock {
	for i := column * (space.BlockCells + 1); i < space.BlockVertices; i++ {
		p.Terrain.Samples[i] = space.NewSample(16, 0, 0)
	}
	return p
}

func (p *testBlock) build() *Block {
	return must(p.library.Build(p.Terrain.Landblock, &p.Outdoors, nil))
}

func worldOf(blocks ...*testBlock) *World {
	w := new(World)
	for _, p := range blocks {
		w.Add(p.build())
	}
	return w
}

func stand(w *World, block space.Landblock, x, y, z float32) Body {
	return must(Place(w, Human(), space.Position{Cell: block.Cell(1), Frame: upright(x, y, z)}))
}

// walk gives a body one input for so many seconds. A jump counts only at first.
func walk(w *World, b Body, in Input, seconds float32) Body {
	for range int(seconds*30 + 0.5) {
		b, in.Jump = must(Step(w, b, in, tickTime)), vec{}
	}
	return b
}

func east(speed float32) Input { return Input{Move: vec{speed, 0, 0}} }

func wantStanding(t *testing.T, b Body, block space.Landblock, at vec, tolerance float32) {
	t.Helper()
	at[2] += restHeight
	if b.Cell.Landblock() != block || b.Origin.Sub(at).Len() > tolerance || b.GroundState != Grounded {
		t.Errorf("the body is at %v with stance %d; want it standing in %v within %v m of %v", b.Position, b.GroundState, block, tolerance, at)
	}
}
