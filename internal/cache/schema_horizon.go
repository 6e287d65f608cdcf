package cache

import (
	"iter"
	"math/bits"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// A tile is the square of landblocks that one Horizon covers.
const (
	TileBlocks   = 8                               // landblocks along its side
	TileSide     = TileBlocks*space.BlockCells + 1 // vertices along its side
	TileVertices = TileSide * TileSide             // vertex (x, y) has index x*TileSide + y
)

// firstHorizonID puts the tiles together, after the landblocks and before every record.
const firstHorizonID = 0x10000

// TileOf returns the south-west landblock of the tile that holds a landblock.
func TileOf(block space.Landblock) space.Landblock {
	return block &^ ((TileBlocks - 1) * 0x0101)
}

// HorizonID returns the id of the Horizon that covers a landblock.
func HorizonID(block space.Landblock) space.ID { return firstHorizonID | space.ID(TileOf(block)) }

// BlockSet is a set of one tile's landblocks: bit x*8+y, counted from its south-west corner.
type BlockSet uint64

// BlockInTile returns the set that holds only that landblock of its tile.
func BlockInTile(block space.Landblock) BlockSet {
	return 1 << (block.X()%TileBlocks*TileBlocks + block.Y()%TileBlocks)
}

// Landblocks yields the members of the set, given its tile.
func (s BlockSet) Landblocks(tile space.Landblock) iter.Seq[space.Landblock] {
	return func(yield func(space.Landblock) bool) {
		for rest := uint64(s); rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			block, inWorld := space.LandblockAt(tile.X()+bit/TileBlocks, tile.Y()+bit%TileBlocks)
			if inWorld && !yield(block) {
				return
			}
		}
	}
}

// WholeTile holds every landblock of a tile.
const WholeTile = ^BlockSet(0)

// FirstVertex returns the index in its tile of a landblock's south-west vertex.
func FirstVertex(block space.Landblock) int {
	return (block.X()%TileBlocks*TileSide + block.Y()%TileBlocks) * space.BlockCells
}

// Horizon is a tile's terrain as it looks from afar. Vertices of no present landblock are zero.
type Horizon struct {
	Present     BlockSet
	HeightTable [256]float32
	Heights     [TileVertices]uint8 // indices into HeightTable
	Textures    [TileVertices]uint8 // indices into Land.Textures
	Roads       [TileVertices]uint8 // how much of the ground around the vertex is road, in 255ths
	RoadTexture uint8
}

// Swatches holds the mean colours and sizes of Land's images, so that terrain can be drawn before they are read.
type Swatches struct{ Textures, Masks []Swatch }

// Swatch is zero for a texture that has no usable image.
type Swatch struct {
	Mean pixels.Color // opaque
	Side uint32       // the longer one, in pixels
}
