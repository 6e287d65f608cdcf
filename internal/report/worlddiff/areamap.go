package worlddiff

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/report/atlas"
)

const (
	mapSide   = 400 // pixels, unless the area has more cells
	mapMargin = 4   // landblocks; at the scale that this gives, the atlas spends no time on models
)

// areaMap shows the landblocks that a diff touches.
type areaMap struct {
	picture
	Caption string
	Links   []mapLink
}

// mapLink leads from a landblock on the map to its section.
type mapLink struct {
	ID     string
	Square mgl32.Vec4 // left, top, width and height, in percent
}

func (il *illustrator) addMap(ctx context.Context) {
	if len(il.diff.touched) == 0 {
		return
	}
	area := il.diff.touchedArea()
	m, err := il.diff.drawMap(ctx, area)
	if err != nil {
		il.fail(err)
		return
	}
	il.Map = &areaMap{
		picture: il.store(fmt.Sprint("Map of ", area), m, styleAbove),
		Caption: fmt.Sprintf("%v, north up. Red landblocks changed, and yellow ones show something that did.", area),
	}
	columns, rows := area.Size()
	width, height := 100/float32(columns), 100/float32(rows)
	for _, s := range il.Sections {
		if block, err := space.ParseLandblock(s.ID); err == nil {
			square := mgl32.Vec4{float32(block.X()-area.Min.X()) * width, float32(area.Max.Y()-block.Y()) * height, width, height}
			il.Map.Links = append(il.Map.Links, mapLink{s.ID, square})
		}
	}
}

func (d *Diff) touchedArea() space.Area {
	var area *space.Area
	for block := range d.touched {
		around := block.Around(mapMargin)
		area = new(cmp.Or(area, &around).Including(around.Min).Including(around.Max))
	}
	return *area
}

func (d *Diff) drawMap(ctx context.Context, area space.Area) (*image.RGBA, error) {
	scale := atlas.Fit(area, mapSide)
	m := atlas.Blank(area, scale)
	if c := cmp.Or(d.new.cache, d.old.cache); c != nil {
		painter, err := atlas.New(c, scale)
		if err != nil {
			return nil, err
		}
		if m, err = painter.Draw(ctx, area); err != nil {
			return nil, err
		}
	}
	for block, own := range d.touched {
		tint := color.NRGBA{255, 200, 0, 90}
		if own {
			tint = color.NRGBA{255, 30, 60, 120}
		}
		draw.Draw(m, atlas.Square(area, scale, block), image.NewUniform(tint), image.Point{}, draw.Over)
	}
	return m, nil
}
