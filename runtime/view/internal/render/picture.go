//go:build cgo

package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/pixels"
	"github.com/derethkit/derethkit/runtime/view/internal/mipmap"
)

// The game's limits of alpha for the holes of clip-mapped surfaces.
const (
	palettedClip = 100
	directClip   = 200
)

// missingColor stands in for what the cache lacks. The bake has warned of it.
const missingColor pixels.Color = 0x909090

// pictureKey is all that decides the pixels of a surface.
type pictureKey struct {
	texture, palette space.ID
	color            pixels.Color // if there is no texture
	holes, clipped   bool         // whether the first colours are clear, and whether clear pixels are left out
	recolorable      bool         // if it is paletted, the indices and the palette stay apart
}

func pictureKeyOf(s *cache.Surface, recolorable bool) pictureKey {
	if s.Texture == 0 {
		return pictureKey{color: s.Color}
	}
	return pictureKey{s.Texture, s.Palette, 0, s.Flags&cache.SurfaceClipMap != 0, s.Blend() == cache.BlendClip, recolorable}
}

// picture is a layer of a page. A plain colour is a picture of one pixel.
type picture struct {
	chain   *mipmap.Chain // until it is uploaded
	page    *page
	layer   uint8
	clip    uint8    // the alpha below which there is a hole
	palette space.ID // 0 unless the pixels are indices
}

func plainPicture(c pixels.Color) *picture {
	pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetNRGBA(0, 0, (c | 0xFF000000).NRGBA())
	return &picture{chain: new(mipmap.Colors(pixel, 0))}
}

func loadPicture(c *cache.Cache, key pictureKey) (*picture, error) {
	if key.texture == 0 {
		return plainPicture(key.color), nil
	}
	stored, err := c.BestImage(key.texture)
	if stored == nil {
		return plainPicture(missingColor), err
	}
	p, paletted := new(picture), stored.Pixels.Format.Paletted()
	if key.clipped {
		if p.clip = directClip; paletted {
			p.clip = palettedClip
		}
	}
	surface := cache.Surface{Palette: key.palette}
	if key.holes {
		surface.Flags = cache.SurfaceClipMap
	}
	if paletted && key.recolorable {
		p.palette = cmp.Or(key.palette, stored.Palette)
		p.chain, err = indicesOf(c, stored.Pixels, p.palette, key.holes)
	} else {
		var decoded *image.NRGBA
		if decoded, err = c.Decode(stored, &surface); decoded != nil && !decoded.Rect.Empty() {
			p.chain = new(mipmap.Colors(decoded, p.clip))
		}
	}
	if p.chain == nil {
		return plainPicture(missingColor), err
	}
	return p, nil
}

// indicesOf returns nil unless the image is sound and has its palette.
func indicesOf(c *cache.Cache, m pixels.Image, id space.ID, holes bool) (*mipmap.Chain, error) {
	palette, err := cache.Lookup[cache.Palette](c, id)
	if _, unsound := m.Checked(); palette == nil || len(palette.Colors) == 0 || unsound != nil || m.Width*m.Height == 0 {
		return nil, err
	}
	colors := palette.Colors[:min(len(palette.Colors), largestPalette)]
	if holes {
		colors = pixels.WithHoles(colors)
	}
	return new(mipmap.Indices(m, colors)), nil
}

// largestPalette is all that an index can reach.
const largestPalette = 1 << 16

// paletteRow is the unit in which palettes lie in their arena.
type paletteRow [256]pixels.Color

// palette is the colours of pictures whose pixels are indices.
type palette struct {
	rows  []paletteRow // until they are uploaded
	place cache.Span
}

func newPalette(colors []pixels.Color) *palette {
	p := new(palette)
	for some := range slices.Chunk(colors[:min(len(colors), largestPalette)], len(paletteRow{})) {
		var row paletteRow
		copy(row[:], some)
		p.rows = append(p.rows, row)
	}
	return p
}
