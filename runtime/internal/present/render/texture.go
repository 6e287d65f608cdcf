//go:build cgo

package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/runtime/internal/present/mipmap"
)

// missingColor replaces a surface or a texture that the cache lacks. The bake has warned of it.
const missingColor pixels.Color = 0xFF909090

// distantSide is the longest side of a texture beyond nearRadius. At that distance, as many pixels span 12 m on a
// screen 2160 pixels high.
const distantSide = 64

// textureKey holds everything that decides a texture's pixels.
type textureKey struct {
	texture, palette space.ID
	color            pixels.Color // if there is no texture
	holes, clipped   bool         // whether the palette's first colours are transparent, and whether alpha testing applies
	recolorable      bool         // if it is paletted, the indices and the palette stay apart
	distant          bool         // it is seen only from afar, and lacks its largest mip levels
}

func textureKeyOf(s *cache.Surface, d *modelOptions) textureKey {
	if s.Texture == 0 {
		return textureKey{color: s.PlainColor()}
	}
	return textureKey{s.Texture, s.Palette, 0, s.Flags&cache.SurfaceClipMap != 0, s.Blend().Cut, d.part != nil, d.distant}
}

// texture is one layer of a texture array. A plain colour is a texture of one pixel.
type texture struct {
	chain   *mipmap.Chain // until it is uploaded
	format  pixels.Format // of the chain: a DXT format, indexed or rgba
	array   *textureArray
	layer   uint8
	palette space.ID // 0 unless the pixels are indices
	// blendsAboveCut is set if some texel passes the alpha test and is not opaque. Otherwise a clip map needs no
	// blending.
	blendsAboveCut bool
}

func solidTexture(c pixels.Color) *texture {
	pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetNRGBA(0, 0, c.NRGBA())
	return &texture{chain: new(mipmap.Colors(pixel, 0)), format: rgba}
}

func (a *assets) loadTexture(key textureKey) (*texture, error) {
	if key.texture == 0 {
		return solidTexture(key.color), nil
	}
	read := a.cache.BestImage
	if a.reducedTextures {
		read = a.cache.SmallestImage
	}
	stored, err := read(key.texture)
	if stored == nil {
		return solidTexture(missingColor), err
	}

	var tex *texture
	if stored.Pixels.Format.Paletted() && key.recolorable {
		tex = &texture{format: indexed, palette: cmp.Or(key.palette, stored.Palette)}
		tex.chain, err = indicesOf(a.cache, stored.Pixels, tex.palette, key.holes)
	} else {
		tex, err = a.decodeTexture(stored, key)
	}
	if tex.chain == nil {
		return solidTexture(missingColor), err
	}
	if key.distant {
		tex.chain.Shrink(distantSide)
	}
	return tex, nil
}

// decodeTexture returns a texture without a mip chain if the image is unusable.
func (a *assets) decodeTexture(stored *cache.Image, key textureKey) (*texture, error) {
	tex := &texture{format: rgba}
	surface := cache.Surface{Palette: key.palette}
	if key.holes {
		surface.Flags = cache.SurfaceClipMap
	}
	decoded, err := a.cache.Decode(stored, &surface)
	if decoded == nil || decoded.Rect.Empty() {
		return tex, err
	}
	var cut uint8
	if key.clipped {
		cut, tex.blendsAboveCut = cache.CutAlpha, blendsAboveCut(decoded)
	}
	if a.limits.S3TC && mipmap.StaysCompressed(stored.Pixels) {
		tex.format, tex.chain = stored.Pixels.Format, new(mipmap.Compressed(stored.Pixels, decoded, cut))
	} else {
		tex.chain = new(mipmap.Colors(decoded, cut))
	}
	return tex, nil
}

func blendsAboveCut(img *image.NRGBA) bool {
	for i := 3; i < len(img.Pix); i += 4 {
		if alpha := img.Pix[i]; alpha >= cache.CutAlpha && alpha < 255 {
			return true
		}
	}
	return false
}

// indicesOf returns the mip chain of a paletted image, or nil if the image is invalid or its palette is missing.
func indicesOf(c *cache.Cache, m pixels.Image, id space.ID, holes bool) (*mipmap.Chain, error) {
	palette, err := cache.Lookup[cache.Palette](c, id)
	if _, invalid := m.Checked(); palette == nil || len(palette.Colors) == 0 || invalid != nil || m.Width*m.Height == 0 {
		return nil, err
	}
	colors := palette.Colors[:min(len(palette.Colors), largestPalette)]
	if holes {
		colors = pixels.WithHoles(colors)
	}
	return new(mipmap.Indices(m, colors)), nil
}

// largestPalette is how many colours a 16-bit index can address.
const largestPalette = 1 << 16

// paletteRow is the unit in which palettes are allocated from their arena.
type paletteRow [256]pixels.Color

// palette holds the colours for indexed textures.
type palette struct {
	rows []paletteRow // until they are uploaded
	span cache.Span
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
