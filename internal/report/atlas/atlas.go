// Package atlas draws a cache from above on the CPU, with north up.
package atlas

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	usualSide     = 2048
	maxSide       = 16384
	maxCellPixels = 256
)

// Map draws an area, or with none all of the cache's terrain. With 0 for cellPixels it picks a scale.
func Map(ctx context.Context, c *cache.Cache, area *space.Area, cellPixels int, withRoutes bool) (*image.RGBA, error) {
	within := *cmp.Or(area, new(space.WholeWorld()))
	extent, err := extentOf(c, within)
	if err != nil {
		return nil, err
	}
	area = cmp.Or(area, extent)
	if cellPixels == 0 {
		cellPixels = min(max(Fit(*area, usualSide), 2), maxCellPixels/2) // roads need two pixels a cell
	}
	if most := min(Fit(*area, maxSide), maxCellPixels); cellPixels < 1 || cellPixels > most {
		return nil, fmt.Errorf("a scale of %d is out of range for %v; choose from 1 to %d, or a smaller area", cellPixels, *area, most)
	}
	a, err := New(c, cellPixels)
	if err != nil {
		return nil, err
	}
	picture, err := a.Draw(ctx, *area)
	if err == nil && withRoutes {
		err = drawRoutes(ctx, c, picture, *area)
	}
	return picture, err
}

// Fit returns the most pixels for a cell that keep an area's picture within a side, but at least 1.
func Fit(area space.Area, side int) int {
	columns, rows := area.Size()
	return max(1, side/(max(columns, rows)*space.BlockCells))
}

// extentOf returns the smallest area that holds all of the terrain within another.
func extentOf(c *cache.Cache, within space.Area) (*space.Area, error) {
	ledger, err := c.Ledger()
	var extent *space.Area
	for line := range cache.Lines(ledger) {
		if block := line.Key.Landblock(); line.Key.Kind == cache.KindTerrain && line.Baked() && within.Contains(block) {
			extent = new(cmp.Or(extent, &space.Area{Min: block, Max: block}).Including(block))
		}
	}
	if extent == nil && err == nil {
		err = fmt.Errorf("the terrain of %v is %w in %s; check the area, and the one that was baked", within, cache.ErrAbsent, c.Dir())
	}
	return extent, err
}

// Atlas draws one cache at one scale. It belongs to one goroutine.
type Atlas struct {
	cache  *cache.Cache
	side   int // of a cell, in pixels
	tiles  *tiles
	models *models
}

// New returns an atlas that gives a cell so many pixels a side.
func New(c *cache.Cache, cellPixels int) (*Atlas, error) {
	t, err := loadTiles(c, cellPixels)
	return &Atlas{c, cellPixels, t, newModels(c)}, err
}

// Blank returns a picture of an area with nothing in it.
func Blank(area space.Area, cellPixels int) *image.RGBA {
	columns, rows := area.Size()
	picture := image.NewRGBA(image.Rect(0, 0, columns*space.BlockCells*cellPixels, rows*space.BlockCells*cellPixels))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{24, 28, 36, 255}), image.Point{}, draw.Src)
	return picture
}

// Square returns the pixels of a landblock in the picture of an area.
func Square(area space.Area, cellPixels int, block space.Landblock) image.Rectangle {
	side := space.BlockCells * cellPixels
	return image.Rect(0, 0, side, side).Add(image.Pt(block.X()-area.Min.X(), area.Max.Y()-block.Y()).Mul(side))
}

// Ground draws one landblock's textures alone, as a picture to lay over its mesh.
func (a *Atlas) Ground(t *cache.Terrain) *image.RGBA {
	picture := Blank(space.Area{}, a.side)
	a.tiles.paint(picture, picture.Rect, t, false)
	return picture
}

// Draw draws an area with its relief and what stands on it. Landblocks that the cache lacks stay dark.
func (a *Atlas) Draw(ctx context.Context, area space.Area) (*image.RGBA, error) {
	picture := Blank(area, a.side)
	const leastForModels = 6 // below this, a house is hardly a pixel
	detailed := a.side >= leastForModels
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for x := area.Min.X(); x <= area.Max.X(); x++ {
		column := space.Area{Min: space.Landblock(x<<8 | area.Min.Y()), Max: space.Landblock(x<<8 | area.Max.Y())}
		group.Go(func() error {
			for block := range column.Landblocks() {
				outdoors, err := a.cache.Outdoors(block)
				if err != nil {
					return err
				}
				if err := groupCtx.Err(); err != nil {
					return err
				}
				if outdoors == nil {
					continue
				}
				square := Square(area, a.side, block)
				a.tiles.paint(picture, square, &outdoors.Terrain, true)
				if !detailed {
					markBuildings(picture, square, outdoors.Objects.Buildings)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil || !detailed {
		return picture, err
	}
	return picture, a.drawModels(ctx, picture, area)
}

func markBuildings(picture *image.RGBA, square image.Rectangle, buildings []cache.Building) {
	scale := float32(square.Dx()) / space.BlockSize
	for _, b := range buildings {
		at := image.Pt(square.Min.X+int(b.Origin[0]*scale), square.Max.Y-int(b.Origin[1]*scale))
		mark := image.Rectangle{at, at}.Inset(-1).Intersect(square)
		draw.Draw(picture, mark, image.NewUniform(color.RGBA{190, 50, 35, 255}), image.Point{}, draw.Src)
	}
}

// shade is the brightness of a slope under a lamp in the north-west; level ground keeps its colour.
func shade(normal mgl32.Vec3) float32 {
	return 0.42 + 0.82*max(0, normal.Dot(mgl32.Vec3{-0.5, 0.5, 0.707}))
}

func setPixel(picture *image.RGBA, x, y int, c mgl32.Vec3, brightness float32) {
	pixel := picture.Pix[picture.PixOffset(x, y):]
	pixel[0], pixel[1], pixel[2] = uint8(min(255, c[0]*brightness)), uint8(min(255, c[1]*brightness)), uint8(min(255, c[2]*brightness))
}
