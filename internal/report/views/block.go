package views

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/raster"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

// maxInstances bounds the meshes of one landblock's outdoors, of one room and of one picture.
const maxInstances = 1 << 16

// block is one landblock, measured from its own corner. One that the cache lacks is empty.
type block struct {
	inspect.Landblock
	library *library
	id      space.Landblock
	terrain *raster.Mesh // nil if it has none

	textured bool              // whether any room has a texture
	outdoors []raster.Instance // made on first use
	rooms    map[space.CellID]*room
}

// room is a room with what stands in it.
type room struct {
	*cache.Cell
	shape     *cache.Shape
	walls     raster.Instance
	furniture []raster.Instance
}

func (l *library) block(id space.Landblock) *block {
	return memoise(l.blocks, id, func() *block {
		read, err := inspect.ReadLandblock(l.cache, id)
		l.fail(err)
		b := &block{Landblock: *cmp.Or(read, new(inspect.Landblock)), library: l, id: id, rooms: map[space.CellID]*room{}}
		if b.HasTerrain {
			b.terrain = l.terrainMesh(&b.Terrain)
		}
		return b
	})
}

func (l *library) placed(p cache.Placed, scale float32) []raster.Instance {
	return l.model(modelKey{id: p.Model}, transformOf(p.Frame, uniform(scale)))
}

// standing returns the buildings, objects and scenery.
func (b *block) standing() []raster.Instance {
	if b.outdoors != nil {
		return b.outdoors
	}
	buildings := len(b.Objects.Buildings) // which come first
	for placed, scale := range b.Standing {
		key := modelKey{id: placed.Model}
		if buildings > 0 {
			shell, err := b.library.cache.HidesPlainPolygons(b.id, placed.Model)
			b.library.fail(err)
			key.shell, buildings = shell, buildings-1
		}
		b.outdoors = append(b.outdoors, b.library.model(key, transformOf(placed.Frame, uniform(scale)))...)
		if len(b.outdoors) > maxInstances {
			break
		}
	}
	return b.outdoors
}

// room returns nil if there is no such room.
func (b *block) room(id space.CellID) *room {
	cell, l := b.Interior.Find(id), b.library
	if cell == nil {
		return nil
	}
	if len(b.rooms) == 0 {
		textured, err := l.cache.AnyTextured(b.Interior.Surfaces)
		l.fail(err)
		b.textured = textured
	}
	return memoise(b.rooms, id, func() *room {
		environment := memoise(l.shapes, cell.Environment, func() *cache.Environment {
			return cmp.Or(lookup[cache.Environment](l, cell.Environment), new(cache.Environment))
		})
		r := &room{Cell: cell, shape: cmp.Or(environment.Shape(cell.Shape), new(cache.Shape))}
		surfaces := cache.In(b.Interior.Surfaces, cell.Surfaces)
		r.walls.Transform = transformOf(cell.Frame, uniform(1))
		r.walls.Mesh = memoise(l.rooms, fmt.Sprint(cell.Environment, cell.Shape, surfaces, b.textured), func() *raster.Mesh {
			return l.meshOf(&r.shape.Mesh, surfaces, environment.ClampedIn(cell.Shape), b.textured)
		})
		for _, placed := range cache.In(b.Interior.Statics, cell.Statics) {
			if len(r.furniture) < maxInstances {
				r.furniture = append(r.furniture, l.placed(placed, 1)...)
			}
		}
		return r
	})
}

// neighbours returns the rooms that a room's portals lead to.
func (b *block) neighbours(r *room) (ids []space.CellID) {
	for _, portal := range cache.In(b.Interior.Portals, r.Portals) {
		if !portal.LeadsOutside() {
			ids = append(ids, b.id.Cell(uint16(portal.Cell)))
		}
	}
	return ids
}

func (r *room) seesOutside() bool { return r.Flags&cache.CellSeenOutside != 0 }

// holds reports whether a point lies in the room, at least a margin from its walls.
func (r *room) holds(point mgl32.Vec3, margin float32) bool {
	local := mgl32.TransformCoordinate(point, r.walls.Transform.Inv())
	for nodes, i := r.shape.Space, uint32(0); len(nodes) > 0 && nodes[i].Flags&cache.NodeLeaf == 0; {
		if nodes[i].Plane.Normal.Dot(local)+nodes[i].Plane.D < margin {
			return false
		}
		i = nodes[i].Positive
		if i == 0 {
			break
		}
	}
	return r.walls.Encloses(point, 0)
}

// groundHeight returns the height of the terrain under a point that is measured from a landblock, if there is terrain.
func (l *library) groundHeight(from space.Landblock, point mgl32.Vec3) (float32, bool) {
	blocks := func(metres float32) int { return int(math.Floor(float64(metres) / space.BlockSize)) }
	id, inWorld := space.LandblockAt(from.X()+blocks(point[0]), from.Y()+blocks(point[1]))
	if !inWorld || !l.block(id).HasTerrain {
		return 0, false
	}
	point = point.Sub(space.Offset(from, id))
	height, _ := l.block(id).Terrain.At(point[0], point[1])
	return height, true
}
