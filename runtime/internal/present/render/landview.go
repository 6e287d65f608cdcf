//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// A patch of level n is 8 by 8 quads over 2^n by 2^n landblocks. Each level gives way to the next at a distance of its
// own, and over the last morphPatches before that its vertices slide onto the next level's, so that the two meet
// exactly. Level 0 has the vertices of the full detail.
const (
	topLevel     = 3 // a whole tile
	morphPatches = 3
	// Level n ends levelSpacing * (2^n - 1) landblocks beyond level 0, which leaves each level enough distance to
	// morph.
	levelSpacing = 12
	worldTiles   = (space.WorldBlocks + cache.TileBlocks - 1) / cache.TileBlocks
)

// landView is the choice of patches for one frame.
type landView struct {
	origin         space.Landblock
	inView         frustum
	radius, detail int
	finest         int // how many landblocks away level 0 ends

	detailed, near, far []landPatch                             // near is level 0, and far the others
	covered             [worldTiles * worldTiles]cache.BlockSet // by full detail
	missing             []missingTile
}

// missingTile is the landblocks of a tile for which neither full nor coarse terrain has loaded.
type missingTile struct {
	tile   space.Landblock
	blocks cache.BlockSet
}

// tileNode is a square of 2^level landblocks, by the column and row of the first.
type tileNode struct{ x, y, level int }

func tileIndex(block space.Landblock) int {
	return block.X()/cache.TileBlocks*worldTiles + block.Y()/cache.TileBlocks
}

func (v *landView) start(origin space.Landblock, inView *frustum, radius, detail int) {
	v.origin, v.inView, v.radius, v.detail = origin, *inView, radius, detail
	v.finest = detail + 2 + morphPatches // nothing morphs beside the full detail, wherever the eye is in its landblock
	// Reserve enough for any direction of view, so that turning allocates nothing.
	square := func(side int) int { return side * side }
	v.detailed, v.near = slices.Grow(v.detailed[:0], square(2*detail+1)), slices.Grow(v.near[:0], square(2*v.finest+5))
	v.far, v.missing = slices.Grow(v.far[:0], topLevel*square(v.finest+2*levelSpacing)), slices.Grow(v.missing[:0], len(v.covered))
	clear(v.covered[:])
}

// tiles yields the tiles within the radius.
func (v *landView) tiles(yield func(space.Landblock) bool) {
	first := func(centre int) int { return max(centre-v.radius, 0) / cache.TileBlocks * cache.TileBlocks }
	last := func(centre int) int { return min(centre+v.radius, space.WorldBlocks-1) }
	for x := first(v.origin.X()); x <= last(v.origin.X()); x += cache.TileBlocks {
		for y := first(v.origin.Y()); y <= last(v.origin.Y()); y += cache.TileBlocks {
			if !yield(space.Landblock(x<<8 | y)) {
				return
			}
		}
	}
}

func (v *landView) addDetail(block space.Landblock, b *terrainBlock, t *horizonTile) {
	n := blockNode(block)
	if v.gap(n) >= v.detail {
		return // the stream is still centred elsewhere
	}
	v.covered[tileIndex(block)] |= cache.BlockInTile(block)
	if v.inView.intersects(b.bounds, space.Offset(v.origin, block)) {
		v.detailed = append(v.detailed, v.patchOf(n, t, 0, b.slot))
	}
}

func (v *landView) addTile(tile space.Landblock, t *horizonTile) {
	v.addNode(t, t.present&v.uncovered(tile), tileNode{tile.X(), tile.Y(), topLevel})
}

func (v *landView) addMissing(tile space.Landblock) {
	if blocks := v.uncovered(tile); blocks != 0 {
		v.missing = append(v.missing, missingTile{tile, blocks})
	}
}

func (v *landView) addNode(t *horizonTile, blocks cache.BlockSet, n tileNode) {
	x, y, side := n.x%cache.TileBlocks, n.y%cache.TileBlocks, 1<<n.level
	blocks &= blocksBetween(x, y, x+side, y+side)
	switch {
	case blocks == 0 || !v.sees(t.tileShape, n):
	case n.level == 0:
		v.near = append(v.near, v.patchOf(n, t, blocks, 0))
	case v.gap(n) >= v.finest+levelSpacing*(side/2-1):
		v.far = append(v.far, v.patchOf(n, t, blocks, 0))
	default:
		for i := range 4 {
			v.addNode(t, blocks, tileNode{n.x + i/2*side/2, n.y + i%2*side/2, n.level - 1})
		}
	}
}

// uncovered returns a tile's landblocks that are within the radius and have no full detail.
func (v *landView) uncovered(tile space.Landblock) cache.BlockSet {
	x, y := v.origin.X()-tile.X(), v.origin.Y()-tile.Y()
	return blocksBetween(x-v.radius, y-v.radius, x+v.radius+1, y+v.radius+1) &^ v.covered[tileIndex(tile)]
}

// blocksBetween returns a tile's landblocks from one column and row up to but not including another.
func blocksBetween(x0, y0, x1, y1 int) cache.BlockSet {
	below := func(n, bitsEach int) cache.BlockSet { return 1<<(min(max(n, 0), cache.TileBlocks)*bitsEach) - 1 }
	const eachColumn = 0x0101010101010101
	return below(x1, cache.TileBlocks) &^ below(x0, cache.TileBlocks) & ((below(y1, 1) &^ below(y0, 1)) * eachColumn)
}

func blockNode(block space.Landblock) tileNode { return tileNode{block.X(), block.Y(), 0} }

// gap returns how many landblocks lie between the origin and a node, on the axis that has more.
func (v *landView) gap(n tileNode) int {
	x, y, side := n.x-v.origin.X(), n.y-v.origin.Y(), 1<<n.level
	return max(x-1, y-1, -x-side, -y-side)
}

func (v *landView) sees(shape *tileShape, n tileNode) bool {
	corner := mgl32.Vec3{float32((n.x - v.origin.X()) * space.BlockSize), float32((n.y - v.origin.Y()) * space.BlockSize)}
	return v.inView.intersects(shape.spans[n.index()].around(n.level), corner)
}

func (v *landView) patchOf(n tileNode, t *horizonTile, blocks cache.BlockSet, slot int) landPatch {
	p := landPatch{
		x: int32(n.x - v.origin.X()), y: int32(n.y - v.origin.Y()), tileX: int32(n.x % cache.TileBlocks), tileY: int32(n.y % cache.TileBlocks),
		layer: -1, levelOrSlot: int32(n.level + slot), blocks: [2]uint32{uint32(blocks), uint32(blocks >> 32)},
	}
	if t != nil && t.present != 0 {
		p.layer = t.layer
	}
	return p
}
