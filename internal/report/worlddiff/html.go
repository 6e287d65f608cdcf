package worlddiff

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/report/atlas"
)

//go:embed page.html
var pageTemplate string

const (
	maxRows           = 2000
	maxBlockImages    = 24 // landblocks
	pictureCellPixels = 48
	mapSide           = 900
	mapMargin         = 3 // landblocks
)

type page struct {
	*Diff
	Old, New string
	Area     space.Area
	Map      template.URL
	Places   []blockImages
	Rows     []Entry
	Omitted  int
}

// blockImages is one landblock before and after.
type blockImages struct {
	Landblock     space.Landblock
	Before, After template.URL
	Entries       []Entry
	Marks         []mgl32.Vec2 // percent from the top left
	OnMap         mgl32.Vec4   // left, top, width and height, in percent
}

// WriteHTML writes the diff as one page that needs no other file.
func (d *Diff) WriteHTML(ctx context.Context, w io.Writer) error {
	p := &page{Diff: d, Old: filepath.Base(d.old.path), New: filepath.Base(d.new.path), Rows: d.Entries[:min(len(d.Entries), maxRows)]}
	p.Omitted = len(d.Entries) - len(p.Rows)
	if err := p.drawMap(ctx); err != nil {
		return err
	}
	p.choosePlaces()
	errOld := p.drawPlaces(ctx, d.old.cache, func(place *blockImages) *template.URL { return &place.Before })
	errNew := p.drawPlaces(ctx, d.new.cache, func(place *blockImages) *template.URL { return &place.After })
	layout, err := template.New("page").Funcs(template.FuncMap{"plain": cli.Plain}).Parse(pageTemplate)
	if err = cmp.Or(errOld, errNew, err); err != nil {
		return err
	}
	return layout.Execute(w, p)
}

func (p *page) drawMap(ctx context.Context) (err error) {
	if len(p.touched) == 0 {
		return nil
	}
	var area *space.Area
	for block := range p.touched {
		clamp := func(v int) int { return max(0, min(v, space.WorldBlocks-1)) }
		low, _ := space.LandblockAt(clamp(block.X()-mapMargin), clamp(block.Y()-mapMargin))
		high, _ := space.LandblockAt(clamp(block.X()+mapMargin), clamp(block.Y()+mapMargin))
		area = new(cmp.Or(area, &space.Area{Min: low, Max: low}).Including(low).Including(high))
	}
	p.Area = *area
	scale := atlas.Fit(p.Area, mapSide)
	picture := atlas.Blank(p.Area, scale)
	if c := cmp.Or(p.new.cache, p.old.cache); c != nil {
		painter, err := atlas.New(c, scale)
		if err != nil {
			return err
		}
		if picture, err = painter.Draw(ctx, p.Area); err != nil {
			return err
		}
	}
	for block, own := range p.touched {
		tint := color.NRGBA{255, 200, 0, 90}
		if own {
			tint = color.NRGBA{255, 30, 60, 120}
		}
		draw.Draw(picture, atlas.Square(p.Area, scale, block), image.NewUniform(tint), image.Point{}, draw.Over)
	}
	p.Map, err = dataURL(picture)
	return err
}

// choosePlaces takes the first landblocks in which something differs outdoors.
func (p *page) choosePlaces() {
	columns, rows := p.Area.Size()
	width, height := 100/float32(columns), 100/float32(rows)
	for _, e := range p.Entries {
		if e.Place == nil || e.Place.Cell.Indoors() {
			continue
		}
		block := e.Place.Cell.Landblock()
		i := slices.IndexFunc(p.Places, func(place blockImages) bool { return place.Landblock == block })
		if i < 0 && len(p.Places) < maxBlockImages {
			onMap := mgl32.Vec4{float32(block.X()-p.Area.Min.X()) * width, float32(p.Area.Max.Y()-block.Y()) * height, width, height}
			i, p.Places = len(p.Places), append(p.Places, blockImages{Landblock: block, OnMap: onMap})
		}
		if i >= 0 && len(p.Places[i].Entries) < largeDiff {
			place, at := &p.Places[i], e.Place.Origin.Mul(100.0/space.BlockSize)
			place.Entries, place.Marks = append(place.Entries, e), append(place.Marks, mgl32.Vec2{at[0], 100 - at[1]})
		}
	}
}

func (p *page) drawPlaces(ctx context.Context, c *cache.Cache, target func(*blockImages) *template.URL) error {
	if c == nil || p.Places == nil {
		return nil
	}
	painter, err := atlas.New(c, pictureCellPixels)
	for i := 0; i < len(p.Places) && err == nil; i++ {
		var picture *image.RGBA
		if picture, err = painter.Draw(ctx, space.Area{Min: p.Places[i].Landblock, Max: p.Places[i].Landblock}); err == nil {
			*target(&p.Places[i]), err = dataURL(picture)
		}
	}
	return err
}

// dataURL gives PNG, or JPEG for a picture so large that PNG would bloat the page.
func dataURL(picture *image.RGBA) (template.URL, error) {
	var file bytes.Buffer
	var err error
	format := "png"
	if len(picture.Pix) > 4*mapSide*mapSide {
		format, err = "jpeg", jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85})
	} else {
		err = png.Encode(&file, picture)
	}
	return template.URL("data:image/" + format + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}
