package atlas

import (
	"context"
	"image"
	"image/color"
	"image/draw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
)

// drawRoutes lays the routes over the map of an area. Where no body can stand is darkened, each territory that a body
// can walk about in is tinted in a colour of its own, and the start of each one-way link is a white dot.
func drawRoutes(ctx context.Context, c *cache.Cache, picture *image.RGBA, area space.Area) error {
	if err := route.Require(c); err != nil {
		return err
	}
	columns, _ := area.Size()
	cellPixels := picture.Rect.Dx() / (columns * space.BlockCells)
	router := route.NewRouter(c, physics.NewLibrary(c))
	for block := range area.Landblocks() {
		if err := ctx.Err(); err != nil {
			return err
		}
		survey, err := router.Survey(block)
		if err != nil {
			return err
		}
		drawSurvey(picture, Square(area, cellPixels, block), survey)
	}
	return nil
}

func drawSurvey(picture *image.RGBA, square image.Rectangle, s *route.Survey) {
	corner, perMetre := navmesh.Corner(s.Landblock), float64(square.Dx())/space.BlockSize
	pixelOf := func(p navmesh.Point) image.Point {
		p = p.Sub(corner).Scale(perMetre)
		return image.Pt(square.Min.X+int(p.X), square.Max.Y-1-int(p.Y))
	}
	// Of floors over each other, the one in the largest territory shows.
	shown := make([]*route.Territory, square.Dx()*square.Dy())
	for i := range navmesh.PieceIndex(len(s.Pieces)) {
		p, territory := &s.Pieces[i], s.TerritoryOf(i)
		if p.Sealed || s.Regions[p.Region].Minor {
			continue
		}
		pixels := image.Rectangle{pixelOf(p.Box.Min), pixelOf(p.Box.Max)}.Canon().Inset(-1).Intersect(square)
		for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
			for x := pixels.Min.X; x < pixels.Max.X; x++ {
				middle := navmesh.Point{X: float64(x-square.Min.X) + 0.5, Y: float64(square.Max.Y-y) - 0.5}
				at := &shown[(y-square.Min.Y)*square.Dx()+x-square.Min.X]
				if (*at == nil || (*at).Size < territory.Size) && p.Corners.Contains(corner.Add(middle.Scale(1/perMetre)), 0.01) {
					*at = &territory
				}
			}
		}
	}
	for i, territory := range shown {
		x, y := square.Min.X+i%square.Dx(), square.Min.Y+i/square.Dx()
		picture.SetRGBA(x, y, tint(picture.RGBAAt(x, y), territory))
	}
	const leastForLinks = 48 // pixels along a landblock
	for i := 0; i < len(s.Links) && square.Dx() >= leastForLinks; i++ {
		if l := &s.Links[i]; !s.Pieces[l.Pieces[0]].Sealed {
			at := pixelOf(navmesh.PointOf(l.Start.Position()))
			draw.Draw(picture, image.Rectangle{at, at}.Inset(-2), image.White, image.Point{}, draw.Src)
		}
	}
}

func tint(c color.RGBA, territory *route.Territory) color.RGBA {
	if territory == nil {
		return color.RGBA{c.R / 3, c.G / 3, c.B / 3, 255}
	}
	palette := [...]color.RGBA{
		{240, 200, 40, 255}, {60, 130, 255, 255}, {255, 90, 70, 255}, {40, 220, 200, 255}, {220, 90, 240, 255}, {130, 240, 70, 255}, {255, 150, 190, 255},
	}
	with := palette[uint64(territory.ID)%uint64(len(palette))]
	mix := func(own, other uint8) uint8 { return uint8((3*int(own) + 2*int(other)) / 5) }
	return color.RGBA{mix(c.R, with.R), mix(c.G, with.G), mix(c.B, with.B), 255}
}
