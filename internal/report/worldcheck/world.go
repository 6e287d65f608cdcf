package worldcheck

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

// world reads one cache, and keeps what the rules need more than once.
type world struct {
	cache    *cache.Cache
	library  *physics.Library
	terrain  map[space.Landblock]*cache.Terrain
	shells   map[space.ID]*shell
	openings map[space.ID]shapeOpenings
}

// shapeOpenings holds the openings of each shape of an Environment.
type shapeOpenings map[uint32][]cache.Opening

func newWorld(c *cache.Cache) *world {
	return &world{
		cache: c, library: physics.NewLibrary(c),
		terrain: map[space.Landblock]*cache.Terrain{}, shells: map[space.ID]*shell{}, openings: map[space.ID]shapeOpenings{},
	}
}

// memoise returns the value under a key, which it loads the first time.
func memoise[K comparable, V any](known map[K]V, key K, load func() (V, error)) (V, error) {
	if value, ok := known[key]; ok {
		return value, nil
	}
	value, err := load()
	if err == nil {
		known[key] = value
	}
	return value, err
}

func (w *world) terrainOf(block space.Landblock) (*cache.Terrain, error) {
	return memoise(w.terrain, block, func() (*cache.Terrain, error) { return cache.Lookup[cache.Terrain](w.cache, block) })
}

// groundUnder returns the ground under a point in a landblock's frame, which may lie in another landblock.
func (w *world) groundUnder(block space.Landblock, point mgl32.Vec3) (at space.Position, found bool, err error) {
	at, inWorld := space.Position{Cell: block.Cell(1), Frame: space.Frame{Origin: point, Orientation: mgl32.QuatIdent()}}.Rebased()
	if !inWorld {
		return at, false, nil
	}
	terrain, err := w.terrainOf(at.Cell.Landblock())
	if terrain == nil {
		return at, false, err
	}
	at.Origin[2], _ = terrain.At(at.Origin[0], at.Origin[1])
	return at, true, nil
}

// roomOpenings returns the openings of a room's shape, in the room's own space.
func (w *world) roomOpenings(room *cache.Cell) ([]cache.Opening, error) {
	shapes, err := memoise(w.openings, room.Environment, func() (shapeOpenings, error) {
		environment, err := cache.Lookup[cache.Environment](w.cache, room.Environment)
		if environment == nil {
			return nil, err
		}
		shapes := shapeOpenings{}
		for _, shape := range environment.Shapes {
			shapes[shape.Key] = shape.Openings
		}
		return shapes, nil
	})
	return shapes[room.Shape], err
}
