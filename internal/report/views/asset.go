package views

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	xdraw "golang.org/x/image/draw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

const assetSide = 256 // pixels

// HasPicture reports whether Asset draws values of a kind.
func HasPicture(kind cache.Kind) bool {
	kinds := []cache.Kind{cache.KindModel, cache.KindCollision, cache.KindSurface, cache.KindTexture, cache.KindImage, cache.KindPalette}
	return slices.Contains(kinds, kind)
}

// Asset draws a model, its solid polygons, a surface, a texture, an image or a palette.
func (p *Painter) Asset(key cache.Key) Pair {
	switch key.Kind {
	case cache.KindModel:
		return p.drawModels(func(l *library) []raster.Instance { return l.model(modelKey{id: key.ID}, mgl32.Ident4()) })
	case cache.KindCollision:
		return p.drawModels(func(l *library) []raster.Instance { return l.solids(key.ID) })
	}
	return p.pair(func(_ int, l *library) *image.RGBA { return fitInSquare(l.picture2D(key)) })
}

// drawModels draws both sides' models with one camera.
func (p *Painter) drawModels(modelOf func(*library) []raster.Instance) (pictures Pair) {
	var models [2][]raster.Instance
	for i, l := range p.each {
		models[i] = modelOf(l)
	}
	camera, visible := raster.FitCamera(slices.Concat(models[:]...))
	for i, model := range models {
		if visible && model != nil {
			pictures[i] = p.sides[i].renderer.Draw(raster.ModelScene(model, camera), camera, image.Pt(assetSide, assetSide))
		}
	}
	return pictures
}

// solids returns the polygons that a model collides by.
func (l *library) solids(id space.ID) (instances []raster.Instance) {
	collision := lookup[cache.Collision](l, id)
	if collision == nil {
		return nil
	}
	if len(collision.Solid.Polygons) > 0 {
		return []raster.Instance{{Mesh: solidMesh(&collision.Solid), Transform: mgl32.Ident4()}}
	}
	meshes := map[space.ID]*raster.Mesh{}
	for _, part := range collision.Parts {
		mesh := memoise(meshes, part.Model, func() *raster.Mesh {
			return solidMesh(&cmp.Or(lookup[cache.Collision](l, part.Model), new(cache.Collision)).Solid)
		})
		instances = append(instances, raster.Instance{Mesh: mesh, Transform: transformOf(part.Frame, part.Scale)})
	}
	return instances
}

func solidMesh(solid *cache.Solid) *raster.Mesh {
	var vertices []raster.Vertex
	batch := raster.Batch{Material: &raster.Material{Paint: raster.ColorOf(amber)}}
	for _, polygon := range solid.Polygons {
		first := uint32(len(vertices))
		for i, corner := range cache.In(solid.Corners, polygon.Corners) {
			vertices = append(vertices, raster.Vertex{Position: corner, Normal: polygon.Plane.Normal})
			if i >= 2 {
				batch.Indices = append(batch.Indices, first, first+uint32(i-1), first+uint32(i))
			}
		}
	}
	return raster.NewMesh(vertices, []raster.Batch{batch})
}

// picture2D returns the picture of a value that is no model, or nil.
func (l *library) picture2D(key cache.Key) (picture *image.NRGBA) {
	var err error
	switch key.Kind {
	case cache.KindImage:
		picture, err = l.cache.ImageByID(key.ID)
	case cache.KindTexture:
		picture, err = l.cache.Picture(&cache.Surface{Texture: key.ID})
	case cache.KindPalette:
		if palette := lookup[cache.Palette](l, key.ID); palette != nil {
			picture = swatches(palette.Colors...)
		}
	case cache.KindSurface:
		surface := lookup[cache.Surface](l, key.ID)
		if surface != nil && surface.Texture == 0 {
			picture = swatches(surface.PlainColor())
		} else if surface != nil {
			picture, err = l.cache.Picture(surface)
		}
	}
	l.fail(err)
	return picture
}

// swatches returns a square with a pixel for each colour, row by row, or nil if there are none.
func swatches(colors ...pixels.Color) *image.NRGBA {
	if len(colors) == 0 {
		return nil
	}
	side := int(math.Ceil(math.Sqrt(float64(len(colors)))))
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i, c := range colors {
		picture.SetNRGBA(i%side, i/side, c.NRGBA())
	}
	return picture
}

// fitInSquare puts a picture in the middle of a square, halved or with its pixels enlarged, and on chequers where it is
// clear.
func fitInSquare(picture *image.NRGBA) *image.RGBA {
	if picture == nil {
		return nil
	}
	small := raster.Shrink(picture, assetSide)
	size := small.Rect.Size().Mul(assetSide / max(small.Rect.Dx(), small.Rect.Dy()))
	square := image.NewRGBA(image.Rect(0, 0, assetSide, assetSide))
	fill(square, square.Rect, backgroundColor)
	area := image.Rectangle{Max: size}.Add(square.Rect.Max.Sub(size).Div(2))
	const chequer, across = 16, assetSide / 16
	for i := range across * across {
		at, shade := image.Pt(i%across, i/across), color.Gray{0x70}
		if (at.X+at.Y)%2 == 0 {
			shade = color.Gray{0x88}
		}
		fill(square, image.Rect(0, 0, chequer, chequer).Add(at.Mul(chequer)).Intersect(area), shade)
	}
	xdraw.NearestNeighbor.Scale(square, area, small, small.Rect, xdraw.Over, nil)
	return square
}
