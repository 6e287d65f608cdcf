package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/pool"
)

// Source supplies baked shapes, or nil for one that it lacks. It is called from several goroutines.
type Source interface {
	Collision(space.ID) (*cache.Collision, error)
	Environment(space.ID) (*cache.Environment, error)
}

// Library loads collision, and shares each shape and landblock for as long as anything uses it. It is safe for concurrent use.
type Library struct {
	cache          *cache.Cache
	source         Source
	meshes, setups pool.Weak[space.ID, Shape]
	environments   pool.Weak[space.ID, environment]
	blocks         pool.Weak[space.Landblock, Block]
}

// NewLibrary returns a library that reads from c, which must stay open while anything is loading.
func NewLibrary(c *cache.Cache) *Library { return &Library{cache: c, source: cacheSource{c}} }

// LibraryOf returns a library for a bake, which has no cache yet. It can Build landblocks, but not Load them.
func LibraryOf(source Source) *Library { return &Library{source: source} }

type cacheSource struct{ *cache.Cache }

func (c cacheSource) Collision(id space.ID) (*cache.Collision, error) {
	return cache.Lookup[cache.Collision](c.Cache, id)
}

func (c cacheSource) Environment(id space.ID) (*cache.Environment, error) {
	return cache.Lookup[cache.Environment](c.Cache, id)
}

// Shape is how a model is solid: by BSPs, else cylinders, else spheres, else not at all. It never changes.
type Shape struct {
	parts     []shapePart
	cylinders []cache.Cylinder
	spheres   []cache.Sphere
	sources   []*Shape // keeps those whose parts it has in the library
}

type shapePart struct {
	tree   *bspNode
	baked  *cache.Solid
	bounds box
	frame  space.Frame
	scale  float32
	index  int32 // among all of the Setup's parts
}

// roomShape is what the cells that use one structure of an Environment share.
type roomShape struct {
	walls    *bspNode
	baked    *cache.Solid
	space    []Plane // the room is in front of them all
	bounds   box
	openings map[uint32]Plane
	source   *environment // keeps it in the library
}

// environment is the room shapes of an Environment, by key.
type environment map[uint32]*roomShape

// Shape returns the shape of a GfxObj or a Setup. One that the cache has no collision for is not solid.
func (l *Library) Shape(id space.ID) (*Shape, error) {
	shapes := &l.setups
	if cache.IsMesh(id) {
		shapes = &l.meshes
	}
	return shapes.Get(id, func() (*Shape, error) { return l.loadShape(id) })
}

func (l *Library) loadShape(id space.ID) (*Shape, error) {
	baked, err := l.source.Collision(id)
	if baked == nil {
		return &Shape{}, err
	}
	if cache.IsMesh(id) {
		return meshShape(baked), nil
	}
	shape := new(Shape)
	for _, p := range baked.Parts {
		mesh, err := l.Shape(p.Model)
		if err != nil {
			return nil, err
		}
		shape.sources = append(shape.sources, mesh)
		for _, part := range mesh.parts {
			part.frame, part.scale, part.index = p.Frame, p.Scale[2], p.Index // a BSP scales evenly, by z
			shape.parts = append(shape.parts, part)
		}
	}
	switch {
	case len(shape.parts) > 0:
	case len(baked.Cylinders) > 0:
		shape.cylinders = baked.Cylinders
	default:
		shape.spheres = baked.Spheres
	}
	return shape, nil
}

func meshShape(baked *cache.Collision) *Shape {
	tree := newTree(&baked.Solid)
	if tree == nil {
		return &Shape{}
	}
	part := shapePart{
		tree: tree, baked: &baked.Solid, bounds: box{baked.Bounds.Min, baked.Bounds.Max},
		frame: space.Frame{Orientation: mgl32.QuatIdent()}, scale: 1,
	}
	return &Shape{parts: []shapePart{part}}
}

// shell returns what is solid of a building: its first part alone, in the building's own frame.
func (s *Shape) shell() *Shape {
	if len(s.parts) == 0 || s.parts[0].index != 0 {
		return &Shape{}
	}
	part := s.parts[0]
	part.frame = space.Frame{Orientation: mgl32.QuatIdent()}
	return &Shape{parts: []shapePart{part}, sources: []*Shape{s}}
}

// roomShape returns nil if the cache lacks the shape, which the bake will have warned of.
func (l *Library) roomShape(id space.ID, key uint32) (*roomShape, error) {
	shapes, err := l.environments.Get(id, func() (*environment, error) { return l.loadEnvironment(id) })
	if shapes == nil {
		return nil, err
	}
	return (*shapes)[key], nil
}

func (l *Library) loadEnvironment(id space.ID) (*environment, error) {
	baked, err := l.source.Environment(id)
	if baked == nil {
		return nil, err
	}
	shapes := make(environment, len(baked.Shapes))
	for i := range baked.Shapes {
		shapes[baked.Shapes[i].Key] = newRoomShape(&baked.Shapes[i], &shapes)
	}
	return &shapes, nil
}

func newRoomShape(baked *cache.Shape, source *environment) *roomShape {
	if len(baked.Space) == 0 {
		return nil
	}
	walls := newTree(&baked.Solid)
	shape := &roomShape{
		walls: walls, baked: &baked.Solid, bounds: box{baked.Mesh.Bounds.Min, baked.Mesh.Bounds.Max},
		openings: map[uint32]Plane{}, source: source,
	}
	for i := uint32(0); baked.Space[i].Flags&cache.NodeLeaf == 0; {
		n := &baked.Space[i]
		shape.space = append(shape.space, Plane(n.Plane))
		if n.Positive == 0 {
			break
		}
		i = n.Positive
	}
	for _, o := range baked.Openings {
		shape.openings[o.ID] = Plane(o.Plane)
	}
	return shape
}
