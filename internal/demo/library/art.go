package library

import (
	"image"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Image writes a picture to a dat, with a palette of its own if the format is FormatIndex16.
func (l *Library) Image(kind dat.Kind, picture *image.NRGBA, format record.PixelFormat) space.ID {
	r := &record.RenderSurface{Width: int32(picture.Rect.Dx()), Height: int32(picture.Rect.Dy()), Format: format}
	if format == record.FormatIndex16 {
		palette := &record.Palette{}
		r.SourceData, palette.Colors = paint.Quantize(picture)
		r.DefaultPaletteID = l.Add(palette)
	} else {
		r.SourceData = paint.Encode(picture, format)
	}
	return l.AddImage(kind, r)
}

// PinImage is Image for a picture in the portal dat whose id is fixed.
func (l *Library) PinImage(id space.ID, picture *image.NRGBA) {
	const format = record.FormatA8R8G8B8
	l.images[ImageGroup{dat.Portal, format}]++
	l.Pin(id, &record.RenderSurface{
		Width: int32(picture.Rect.Dx()), Height: int32(picture.Rect.Dy()), Format: format, SourceData: paint.Encode(picture, format),
	})
}

// AddImage is Image for pixels that are already in their stored form.
func (l *Library) AddImage(kind dat.Kind, r *record.RenderSurface) space.ID {
	r.ID = l.Reserve(record.TypeRenderSurface, 1)
	l.images[ImageGroup{kind, r.Format}]++
	l.Put(kind, r)
	return r.ID
}

// Texture writes a picture and the SurfaceTexture that lists it.
func (l *Library) Texture(picture *image.NRGBA, format record.PixelFormat) space.ID {
	return l.TextureOf(l.Image(dat.Portal, picture, format))
}

// SharpTexture is Texture with the picture in the highres dat and a halved copy in the portal dat.
func (l *Library) SharpTexture(picture *image.NRGBA, format record.PixelFormat) space.ID {
	return l.TextureOf(l.Image(dat.Highres, picture, format), l.Image(dat.Portal, paint.Halved(picture), format))
}

// TextureOf writes a SurfaceTexture that lists images, best first.
func (l *Library) TextureOf(images ...space.ID) space.ID {
	return l.Add(&record.SurfaceTexture{Type: record.Texture2D, Textures: images})
}

// Surface writes an ordinary lit surface of the given type.
func (l *Library) Surface(kind record.SurfaceType, texture space.ID) space.ID {
	return l.Add(&record.Surface{Type: kind, OrigTextureID: texture, Diffuse: 1})
}

// Material writes an opaque surface whose picture repeats every so many metres.
func (l *Library) Material(picture *image.NRGBA, format record.PixelFormat, repeat float32) shape.Material {
	return shape.Material{Surface: l.Surface(record.SurfaceImage, l.Texture(picture, format)), Repeat: repeat}
}

// Cutout writes a paletted, clip-mapped surface with holes where the picture is transparent.
func (l *Library) Cutout(picture *image.NRGBA) space.ID {
	return l.Surface(record.SurfaceClipMap, l.Texture(picture, record.FormatIndex16))
}

// Glowing writes a surface that gives all of its own light, with the blending that is asked for.
func (l *Library) Glowing(blend record.SurfaceType, texture space.ID, translucency float32) space.ID {
	if translucency > 0 {
		blend |= record.SurfaceTranslucent
	}
	return l.Add(&record.Surface{
		Type: record.SurfaceImage | blend, OrigTextureID: texture, Translucency: translucency, Luminosity: 1,
	})
}
