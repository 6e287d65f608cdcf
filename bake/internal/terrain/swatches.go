package terrain

import (
	"image"
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Swatches bakes the mean colour and the size of each image that Land names.
func (s *Stage) Swatches(t *stage.Task) cache.Value {
	t.Depend(record.RegionID, cache.RegionTerrain)
	out := new(cache.Swatches)
	for _, e := range s.painter.textures {
		out.Textures = append(out.Textures, swatchOf(bestPicture(t, e.Value.TextureID)))
	}
	for _, m := range slices.Concat(s.painter.corners, s.painter.sides, s.painter.roads) {
		out.Masks = append(out.Masks, swatchOf(bestPicture(t, m.texture)))
	}
	t.Line.Problems = nil // the records' own stages report them
	return out
}

// bestPicture decodes the image that a reader of the cache would get for a texture, or returns nil.
func bestPicture(t *stage.Task, id space.ID) *image.NRGBA {
	texture := stage.Read[*record.SurfaceTexture](t, stage.Asset(id), 0)
	if texture == nil {
		return nil
	}
	for _, imageID := range texture.Textures {
		r := stage.Read[*record.RenderSurface](t, stage.Asset(imageID), 0)
		if r == nil {
			continue
		}
		stored, err := pixels.Image{Format: pixels.Format(r.Format), Width: r.Width, Height: r.Height, Data: r.SourceData}.Checked()
		if err != nil {
			continue
		}
		var colors []record.Color
		if stored.Format.Paletted() {
			if palette := stage.Read[*record.Palette](t, stage.Asset(r.DefaultPaletteID), 0); palette != nil {
				colors = palette.Colors
			}
		}
		picture, _ := pixels.Decode(stored, colors) // nil if it cannot be
		return picture
	}
	return nil
}

func swatchOf(picture *image.NRGBA) cache.Swatch {
	if picture == nil {
		return cache.Swatch{}
	}
	var r, g, b uint64
	for pix := picture.Pix; len(pix) >= 4; pix = pix[4:] {
		r, g, b = r+uint64(pix[0]), g+uint64(pix[1]), b+uint64(pix[2])
	}
	count := uint64(len(picture.Pix) / 4)
	mean := func(sum uint64) pixels.Color { return pixels.Color((sum + count/2) / count) }
	return cache.Swatch{Mean: 0xFF<<24 | mean(r)<<16 | mean(g)<<8 | mean(b), Side: uint32(max(picture.Rect.Dx(), picture.Rect.Dy()))}
}
