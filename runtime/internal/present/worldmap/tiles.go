// Package worldmap draws the world from above for the map window, in tiles of several scales, and finds the plans of rooms.
package worldmap

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	xdraw "golang.org/x/image/draw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/report/atlas"
)

// Level is a scale of the map.
type Level struct {
	Blocks     int // along a tile's side
	CellPixels int
}

// Levels goes from one tile for the whole world to one for each landblock.
var Levels = [...]Level{{256, 1}, {32, 2}, {8, 8}, {2, 32}, {1, 96}}

// Tile is a square of the map. X and Y count tiles of its level, from the south-west.
type Tile struct{ Level, X, Y int }

// Area returns the tile's landblocks, which at the world's edge are fewer, or false if it has none.
func (t Tile) Area() (space.Area, bool) {
	side := Levels[t.Level].Blocks
	first, inWorld := space.LandblockAt(t.X*side, t.Y*side)
	last, _ := space.LandblockAt(min((t.X+1)*side, space.WorldBlocks)-1, min((t.Y+1)*side, space.WorldBlocks)-1)
	return space.Area{Min: first, Max: last}, inWorld
}

// pixelsPerMetre allows for the whole world's picture being halved.
func pixelsPerMetre(level int) float32 {
	const cellSize = space.BlockSize / 8
	if level == 0 {
		return 0.5 / cellSize
	}
	return float32(Levels[level].CellPixels) / cellSize
}

// tilesOver returns a level's tiles over a box, whose corners are in metres from the world's south-west corner.
func tilesOver(level int, from, to mgl32.Vec2) (tiles []Tile) {
	blocks := Levels[level].Blocks
	last := (space.WorldBlocks - 1) / blocks
	index := func(metres float32) int { return int(math.Floor(float64(metres) / float64(blocks*space.BlockSize))) }
	for y := max(index(from[1]), 0); y <= min(index(to[1]), last); y++ {
		for x := max(index(from[0]), 0); x <= min(index(to[0]), last); x++ {
			tiles = append(tiles, Tile{level, x, y})
		}
	}
	return tiles
}

const (
	mostShown = 16 // tiles of one level; a larger window gets a coarser one
	keptTiles = 32
)

// Tiles draws tiles in the background, one at a time. It belongs to one goroutine, and must be closed before its cache.
type Tiles struct {
	cache   *cache.Cache
	atlases [len(Levels)]*atlas.Atlas
	kept    *simplelru.LRU[Tile, image.Image]
	drawing chan drawn // nil while nothing is being drawn
	stop    context.CancelFunc
	err     error
}

type drawn struct {
	tile    Tile
	picture image.Image
	err     error
}

// NewTiles reads nothing yet.
func NewTiles(c *cache.Cache) *Tiles {
	kept, _ := simplelru.NewLRU[Tile, image.Image](keptTiles, nil) // which only refuses a size of 0
	return &Tiles{cache: c, kept: kept}
}

// Covering returns the tiles that show a box at so many pixels to a metre, in the order of drawing. While some have yet
// to be drawn, the coarser ones that are at hand come first.
func (t *Tiles) Covering(from, to mgl32.Vec2, zoom float32) []Tile {
	const mostEnlarged = 1.5
	level, wanted := 0, tilesOver(0, from, to)
	for level+1 < len(Levels) && zoom > mostEnlarged*pixelsPerMetre(level) {
		finer := tilesOver(level+1, from, to)
		if len(finer) > mostShown {
			break
		}
		level, wanted = level+1, finer
	}
	isMissing := func(tile Tile) bool { return !t.kept.Contains(tile) }
	if !slices.ContainsFunc(wanted, isMissing) {
		return wanted
	}
	var under []Tile
	for coarser := range level {
		under = append(under, slices.DeleteFunc(tilesOver(coarser, from, to), isMissing)...)
	}
	return append(under, wanted...)
}

// Get returns a tile's picture, or nil until it has been drawn. Asking again is what gets it drawn.
func (t *Tiles) Get(tile Tile) image.Image {
	select {
	case d := <-t.drawing:
		t.stop()
		t.drawing, t.err = nil, d.err
		t.kept.Add(d.tile, d.picture)
	default:
	}
	picture, found := t.kept.Get(tile)
	if !found && t.drawing == nil && t.err == nil {
		t.start(tile)
	}
	return picture
}

// Err returns why no more tiles are drawn, or nil.
func (t *Tiles) Err() error { return t.err }

func (t *Tiles) start(tile Tile) {
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan drawn, 1)
	t.drawing, t.stop = done, stop
	go func() {
		picture, err := t.draw(ctx, tile)
		done <- drawn{tile, picture, err}
	}()
}

func (t *Tiles) draw(ctx context.Context, tile Tile) (image.Image, error) {
	if t.atlases[tile.Level] == nil {
		a, err := atlas.New(t.cache, Levels[tile.Level].CellPixels)
		if err != nil {
			return nil, err
		}
		t.atlases[tile.Level] = a
	}
	area, _ := tile.Area()
	picture, err := t.atlases[tile.Level].Draw(ctx, area)
	if err != nil {
		return nil, err
	}
	if tile.Level > 0 {
		return picture, nil
	}
	half := image.NewRGBA(image.Rectangle{Max: picture.Rect.Max.Div(2)}) // a window shows the whole world smaller still
	xdraw.ApproxBiLinear.Scale(half, half.Rect, picture, picture.Rect, xdraw.Src, nil)
	return half, nil
}

// Close waits for the tile that is being drawn.
func (t *Tiles) Close() {
	if t.drawing != nil {
		t.stop()
		<-t.drawing
		t.drawing = nil
	}
}
