//go:build cgo

package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	blockSide = space.BlockCells + 1
	// tileMipmaps ends at one texel for each landblock.
	tileMipmaps = 4
)

// heightSpan is a range of heights.
type heightSpan struct{ low, high float32 }

func spanOf(heights []float32) heightSpan {
	return heightSpan{slices.Min(heights), slices.Max(heights)}
}

// around returns the bounding sphere of a node with these heights, relative to the node's south-west corner.
func (s heightSpan) around(level int) sphere {
	half, rise := float32(int(space.BlockSize/2)<<level), (s.high-s.low)/2
	return sphere{mgl32.Vec3{half, half, s.low + rise}, float32(math.Sqrt(float64(2*half*half + rise*rise)))}
}

// tileShape is what culling needs of a tile.
type tileShape struct {
	present cache.BlockSet
	spans   [1 + 4 + 16 + 64]heightSpan // by tileNode.index
}

// index numbers the nodes of a tile, level by level from the top.
func (n tileNode) index() int {
	across := cache.TileBlocks >> n.level
	return (across*across-1)/3 + n.x%cache.TileBlocks>>n.level*across + n.y%cache.TileBlocks>>n.level
}

func (s *tileShape) add(block space.Landblock, heights heightSpan) {
	for level := range topLevel + 1 {
		x, y := block.X()%cache.TileBlocks>>level<<level, block.Y()%cache.TileBlocks>>level<<level
		into := &s.spans[tileNode{x, y, level}.index()]
		if s.present&blocksBetween(x, y, x+1<<level, y+1<<level) == 0 {
			*into = heights
		}
		*into = heightSpan{min(into.low, heights.low), max(into.high, heights.high)}
	}
	s.present |= cache.BlockInTile(block)
}

// shapeOf takes nil for a tile that the cache lacks.
func shapeOf(tile space.Landblock, h *cache.Horizon) *tileShape {
	shape := new(tileShape)
	if h == nil {
		return shape
	}
	var heights [space.BlockVertices]float32
	for block := range h.Present.Landblocks(tile) {
		for i := range heights {
			heights[i] = h.HeightTable[h.Heights[cache.FirstVertex(block)+i/blockSide*cache.TileSide+i%blockSide]]
		}
		shape.add(block, spanOf(heights[:]))
	}
	return shape
}

// tileImages is a tile as the GPU takes it, a texel for each vertex. Colours and normals are RGBA with their mipmaps,
// and all zero where there is no landblock, so that dividing by alpha keeps the void out of filtered values.
type tileImages struct {
	heights         *[cache.TileVertices]float32
	colors, normals [][]uint8
}

func imagesOf(tile space.Landblock, h *cache.Horizon, means *meanColors) *tileImages {
	images := &tileImages{heights: new([cache.TileVertices]float32)}
	for i, index := range h.Heights {
		images.heights[i] = h.HeightTable[index]
	}
	colors, normals := make([]uint8, 4*cache.TileVertices), make([]uint8, 4*cache.TileVertices)
	road := means[h.RoadTexture]
	for i, slope := range slopesOf(tile, h.Present, images.heights) {
		if slope[2] == 0 {
			continue
		}
		ground, fraction, normal := means[h.Textures[i]], int(h.Roads[i]), slope.Normalize()
		for c := range 3 {
			colors[4*i+c] = uint8((int(ground[c])*(255-fraction) + int(road[c])*fraction + 127) / 255)
			normals[4*i+c] = uint8(normal[c]*127.5 + 128)
		}
		colors[4*i+3], normals[4*i+3] = 255, 255
	}
	images.colors, images.normals = landMipmaps(colors, cache.TileSide, tileMipmaps), landMipmaps(normals, cache.TileSide, tileMipmaps)
	return images
}

// slopesOf adds up, at each vertex, the unit normals of the cells around it.
func slopesOf(tile space.Landblock, present cache.BlockSet, heights *[cache.TileVertices]float32) []mgl32.Vec3 {
	sums := make([]mgl32.Vec3, cache.TileVertices)
	for block := range present.Landblocks(tile) {
		for cell := range space.BlockCells * space.BlockCells {
			sw := cache.FirstVertex(block) + cell/space.BlockCells*cache.TileSide + cell%space.BlockCells
			se, ne, nw := sw+cache.TileSide, sw+cache.TileSide+1, sw+1
			rising, falling := heights[ne]-heights[sw], heights[se]-heights[nw]
			normal := mgl32.Vec3{-rising - falling, falling - rising, 2 * space.CellSize}.Normalize()
			for _, v := range [4]int{sw, se, ne, nw} {
				sums[v] = sums[v].Add(normal)
			}
		}
	}
	return sums
}
