//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/prefetch"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Distances in landblocks.
const (
	// Full detail reaches this far beyond the objects, and fades into the coarse colours over that distance.
	fadeBlocks      = 2
	minDetailRadius = 8
	// maxRadiusWithoutHorizon limits the view for a cache that has no coarse terrain.
	maxRadiusWithoutHorizon = 40
)

// landscape is the terrain out to the view distance: full detail nearby, and coarse tiles everywhere else.
type landscape struct {
	cache                *cache.Cache
	radius, objectRadius int
	hasHorizon           bool
	images               *landImages
	terrain              *terrainPass
	horizon              *horizonPass
	patches              *landPatches
	view                 landView
	shapes               map[space.Landblock]*tileShape // cached for holes
}

func newLandscape(w *world.World, s *staging, radius int) (*landscape, error) {
	l := &landscape{
		cache: w.Cache, radius: radius, hasHorizon: w.Cache.Kinds[cache.KindHorizon.String()].Count > 0,
		shapes: map[space.Landblock]*tileShape{},
	}
	var err error
	if l.images, err = newLandImages(w, s); err != nil {
		return nil, err
	}
	if l.terrain, err = newTerrainPass(w.Cache, l.images, l.detailRadius()); err != nil {
		l.images.Close()
		return nil, err
	}
	if l.horizon, err = newHorizonPass(w.Cache, l.images, l.drawRadius()); err != nil {
		l.images.Close()
		l.terrain.blocks.Close()
		return nil, err
	}
	l.patches = newLandPatches()
	return l, nil
}

func (l *landscape) streamers() []streamer {
	return []streamer{l.horizon.tiles, l.terrain.blocks, l.images}
}

func (l *landscape) setRadius(radius int) {
	l.radius = radius
	l.terrain.setRadius(l.detailRadius())
	l.horizon.setRadius(l.drawRadius())
}

// setDetail keeps the full detail out to at least a radius in landblocks.
func (l *landscape) setDetail(radius int) {
	l.objectRadius = radius
	l.terrain.setRadius(l.detailRadius())
}

// drawRadius returns how many landblocks are drawn in each direction. The fog should end there.
func (l *landscape) drawRadius() int {
	if l.hasHorizon {
		return l.radius
	}
	return min(l.radius, maxRadiusWithoutHorizon)
}

func (l *landscape) detailRadius() int {
	if l.hasHorizon {
		return min(l.radius, max(l.objectRadius+fadeBlocks, minDetailRadius))
	}
	return l.drawRadius()
}

// hint tells the player what would improve the view, if anything.
func (l *landscape) hint() string {
	if l.hasHorizon {
		return ""
	}
	return "This cache has no coarse terrain; rebake it with 'acbake build' for a further view."
}

// counts returns how many landblocks have full detail, and how many landblocks, tiles and images are still loading.
func (l *landscape) counts() (resident, waiting int) {
	resident, waiting = l.terrain.blocks.Counts()
	_, tiles := l.horizon.tiles.Counts()
	return resident, waiting + tiles + l.images.waiting
}

// bytes returns about how much the terrain takes on the GPU.
func (l *landscape) bytes() int {
	const tileBytes = cache.TileVertices * (4 + 2*4*4/3) // heights, and colours and normals with their smaller levels
	tiles := l.horizon.across * l.horizon.across
	return l.images.textures.bytes(4) + l.images.masks.bytes(1) + l.terrain.slots*terrainSize + tiles*tileBytes
}

// ready reports whether the terrain close to the centre is there.
func (l *landscape) ready() bool { return l.terrain.blocks.Loaded(1) && l.horizon.tiles.Loaded(1) }

// prepare chooses what to draw. It makes no GL call.
func (l *landscape) prepare(origin space.Landblock, inView *frustum) {
	l.view.start(origin, inView, l.drawRadius(), l.detailRadius())
	for _, t := range l.horizon.tiles.Resident {
		prefetch.Value(&t.present)
	}
	for block, b := range l.terrain.blocks.Resident {
		if b != nil {
			l.view.addDetail(block, b, l.horizon.find(block))
		}
	}
	for tile := range l.view.tiles {
		if t := l.horizon.find(tile); t != nil && l.hasHorizon {
			l.view.addTile(tile, t)
		} else {
			l.view.addMissing(tile)
		}
	}
}

// draw draws what was prepared and returns how many calls that took. It must come after the sky and before anything
// else that has depth: the far terrain has the depth buffer to itself, and then clears it.
func (l *landscape) draw() (calls int) {
	// A kilometre off, one step of depth is half a metre. The ground is pushed back by a few, so that floors and paving
	// that lie on it or just above always win, rather than flicker.
	const slopeOffset, depthSteps = 0.25, 4
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(slopeOffset, depthSteps)
	defer gl.Disable(gl.POLYGON_OFFSET_FILL)

	v := &l.view
	bindTexture(0, gl.TEXTURE_2D_ARRAY, l.horizon.colors)
	bindTexture(1, gl.TEXTURE_2D_ARRAY, l.horizon.normals)
	if len(v.far) > 0 {
		l.horizon.use(v.finest, true)
		calls += l.patches.drawCoarse(v.far)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
	l.terrain.use(v.detail, v.detail < v.radius)
	calls += l.patches.drawDetail(v.detailed)
	l.horizon.use(v.finest, false)
	return calls + l.patches.drawCoarse(v.near)
}

// holes returns how many landblocks the last prepare had in view and could not draw, though the cache has them. It
// reads the cache once for each tile that had not loaded.
func (l *landscape) holes() (count int) {
	for _, late := range l.view.missing {
		shape := l.shapes[late.tile]
		if shape == nil {
			shape = l.readShape(late.tile)
			l.shapes[late.tile] = shape
		}
		for block := range (late.blocks & shape.present).Landblocks(late.tile) {
			if l.view.sees(shape, blockNode(block)) {
				count++
			}
		}
	}
	return count
}

// readShape reads a tile's shape from the cache. It ignores errors, since the streams report them.
func (l *landscape) readShape(tile space.Landblock) *tileShape {
	if l.hasHorizon {
		h, _ := cache.Lookup[cache.Horizon](l.cache, cache.HorizonID(tile))
		return shapeOf(tile, h)
	}
	shape := new(tileShape)
	for block := range cache.WholeTile.Landblocks(tile) {
		if t, _ := cache.Lookup[cache.Terrain](l.cache, block); t != nil {
			shape.add(block, spanOf(t.Heights[:]))
		}
	}
	return shape
}
