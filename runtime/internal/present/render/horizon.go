//go:build cgo

package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

// tilePrefetch is the least number of landblocks to load beyond the radius, so that tiles keep up with a fast flight.
const tilePrefetch = 4

// horizonTile is a tile of coarse terrain. If the cache lacks the tile, its set of present landblocks is empty.
type horizonTile struct {
	*tileShape
	images *tileImages // until they are uploaded
	layer  int32
}

// horizonPass keeps tiles in the layers of three texture arrays, from which patches of any level are drawn.
type horizonPass struct {
	cache                    *cache.Cache
	staging                  *staging
	means                    *meanColors
	program                  program
	finest, far              int32 // uniforms
	tiles                    *stream.Stream[*horizonTile]
	arrived                  [worldTiles * worldTiles]*horizonTile
	heights, colors, normals uint32
	across                   int // tiles this far apart share a layer
}

func newCoarseTerrainProgram() (program, error) {
	defines := fmt.Sprintf("#define COARSE\n#define TOP_LEVEL %d\n#define MORPH_PATCHES %d\n#define LEVEL_SPACING %d\n", topLevel, morphPatches, levelSpacing)
	return newTerrainProgram(defines, "tileHeights")
}

func newHorizonPass(c *cache.Cache, images *landImages, radius int) (*horizonPass, error) {
	shader, err := newCoarseTerrainProgram()
	if err != nil {
		return nil, err
	}
	p := &horizonPass{cache: c, staging: images.staging, means: images.means, program: shader, finest: shader.uniform("finest"), far: shader.uniform("far")}
	rings := tileRings(radius)
	p.tiles = stream.NewTiled(p, rings, cache.TileBlocks)
	p.allocate(min(2*rings+3, worldTiles))
	return p, nil
}

func tileRings(radius int) int {
	return min((radius+tilePrefetch+cache.TileBlocks-1)/cache.TileBlocks, worldTiles-1)
}

// setRadius changes the radius. Growing the arrays means loading every tile again, so they grow only once, to fit the
// whole world.
func (p *horizonPass) setRadius(radius int) {
	rings := tileRings(radius)
	p.tiles.SetRadius(rings)
	if min(2*rings+3, worldTiles) > p.across {
		p.tiles.Reload()
		old := [3]uint32{p.heights, p.colors, p.normals}
		gl.DeleteTextures(3, &old[0])
		p.allocate(worldTiles)
	}
}

func (p *horizonPass) allocate(across int) {
	p.across = across
	p.heights = newLandArray(gl.R32F, cache.TileSide, across*across, 1, gl.CLAMP_TO_EDGE)
	p.colors = newLandArray(gl.RGBA8, cache.TileSide, across*across, tileMipmaps, gl.CLAMP_TO_EDGE)
	p.normals = newLandArray(gl.RGBA8, cache.TileSide, across*across, tileMipmaps, gl.CLAMP_TO_EDGE)
}

// find returns the tile that holds a landblock, or nil if it has not arrived.
func (p *horizonPass) find(block space.Landblock) *horizonTile { return p.arrived[tileIndex(block)] }

func (p *horizonPass) Load(tile space.Landblock) (*horizonTile, error) {
	h, err := cache.Lookup[cache.Horizon](p.cache, cache.HorizonID(tile))
	t := &horizonTile{tileShape: shapeOf(tile, h)}
	if h != nil {
		t.images = imagesOf(tile, h, p.means)
	}
	return t, err
}

func (p *horizonPass) Activate(tile space.Landblock, t *horizonTile) {
	p.arrived[tileIndex(tile)] = t
	if t.images == nil {
		return
	}
	t.layer = int32(tile.X()/cache.TileBlocks%p.across*p.across + tile.Y()/cache.TileBlocks%p.across)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.heights)
	p.staging.bindPixels(unsafe.Slice((*byte)(unsafe.Pointer(t.images.heights)), unsafe.Sizeof(*t.images.heights)))
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, t.layer, cache.TileSide, cache.TileSide, 1, gl.RED, gl.FLOAT, nil)
	p.staging.fillLandArray(p.colors, t.layer, cache.TileSide, t.images.colors)
	p.staging.fillLandArray(p.normals, t.layer, cache.TileSide, t.images.normals)
	t.images = nil
}

func (p *horizonPass) Unload(tile space.Landblock, _ *horizonTile) { p.arrived[tileIndex(tile)] = nil }

// use binds the program for coarse patches. Level 0 ends finest landblocks away.
func (p *horizonPass) use(finest int, far bool) {
	gl.UseProgram(uint32(p.program))
	gl.Uniform1i(p.finest, int32(finest))
	gl.Uniform1i(p.far, gl.FALSE)
	if far {
		gl.Uniform1i(p.far, gl.TRUE)
	}
	bindTexture(2, gl.TEXTURE_2D_ARRAY, p.heights)
}
