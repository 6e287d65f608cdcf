package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Asset reads a record from the portal dat, else from the highres one.
func Asset[R record.Record](in *Install, id space.ID) (R, error) {
	var none R
	for _, kind := range []dat.Kind{dat.Portal, dat.Highres} {
		if file := in.File(kind); file != nil {
			if r, err := record.Get[R](file, id); !errors.Is(err, dat.ErrNotFound) {
				return r, err
			}
		}
	}
	return none, fmt.Errorf("%v %v is missing", record.TypeFor(none), id)
}

// bestImage returns the first of a SurfaceTexture's images that the install has.
func (in *Install) bestImage(id space.ID) (picture *record.RenderSurface, err error) {
	texture, err := Asset[*record.SurfaceTexture](in, id)
	if err != nil {
		return nil, err
	}
	err = fmt.Errorf("SurfaceTexture %v lists no image", id)
	for i := 0; i < len(texture.Textures) && err != nil; i++ {
		picture, err = Asset[*record.RenderSurface](in, texture.Textures[i])
	}
	return picture, err
}

// SurfacePicture decodes the best image of a textured Surface, with the Surface's palette and holes. It also returns
// that image's id.
func (in *Install) SurfacePicture(surface *record.Surface) (*image.NRGBA, space.ID, error) {
	best, err := in.bestImage(surface.OrigTextureID)
	if err != nil {
		return nil, 0, err
	}
	picture, err := in.picture(best, surface.OrigPaletteID, surface.Type&record.SurfaceClipMap != 0)
	return picture, best.ID, err
}

// Picture decodes an image, in its default palette if it has one.
func (in *Install) Picture(r *record.RenderSurface) (*image.NRGBA, error) {
	return in.picture(r, 0, false)
}

// picture decodes an image. A paletted one takes the given palette, or with 0 its own, and may have a clip map's holes.
func (in *Install) picture(r *record.RenderSurface, paletteID space.ID, withHoles bool) (*image.NRGBA, error) {
	if !r.Format.Paletted() {
		return r.Image(nil)
	}
	palette, err := Asset[*record.Palette](in, cmp.Or(paletteID, r.DefaultPaletteID))
	if err != nil {
		return nil, err
	}
	if withHoles {
		return r.Image(pixels.WithHoles(palette.Colors))
	}
	return r.Image(palette.Colors)
}
