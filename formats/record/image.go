package record

import (
	"errors"
	"image"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// The pixel formats that [RenderSurface.Image] decodes.
const (
	FormatR8G8B8         = PixelFormat(pixels.R8G8B8)
	FormatA8R8G8B8       = PixelFormat(pixels.A8R8G8B8)
	FormatX8R8G8B8       = PixelFormat(pixels.X8R8G8B8)
	FormatR5G6B5         = PixelFormat(pixels.R5G6B5)
	FormatA4R4G4B4       = PixelFormat(pixels.A4R4G4B4)
	FormatA8             = PixelFormat(pixels.A8)
	FormatP8             = PixelFormat(pixels.P8)
	FormatIndex16        = PixelFormat(pixels.Index16)
	FormatLandscapeRGB   = PixelFormat(pixels.LandscapeRGB)
	FormatLandscapeAlpha = PixelFormat(pixels.LandscapeAlpha)
	FormatJPEG           = PixelFormat(pixels.JPEG)
	FormatDXT1           = PixelFormat(pixels.DXT1)
	FormatDXT3           = PixelFormat(pixels.DXT3)
	FormatDXT5           = PixelFormat(pixels.DXT5)
)

// Paletted reports whether pixels of this format are indices into a Palette.
func (v PixelFormat) Paletted() bool { return pixels.Format(v).Paletted() }

// RenderSurface is an image, top row first. ACE calls it a Texture.
type RenderSurface struct {
	Header
	DataCategory     uint32
	Width, Height    int32 // may be 0 for a JPEG
	Format           PixelFormat
	SourceData       []byte
	DefaultPaletteID space.ID // paletted formats only
}

func (r *RenderSurface) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.DataCategory)
	u32(c, &r.Width, &r.Height)
	u32(c, &r.Format)
	c.bytes(&r.SourceData, c.count(4, len(r.SourceData)))
	if r.Format.Paletted() {
		u32(c, &r.DefaultPaletteID)
	}
}

// Image decodes the pixels. Paletted formats need the colours of a palette, usually those of DefaultPaletteID.
// Formats that hold only alpha come out as opaque grey.
func (r *RenderSurface) Image(palette []Color) (*image.NRGBA, error) {
	stored := pixels.Image{Format: pixels.Format(r.Format), Width: r.Width, Height: r.Height, Data: r.SourceData}
	picture, err := pixels.Decode(stored, palette)
	if err == nil {
		return picture, nil
	}
	kind := ErrCorrupt
	if errors.Is(err, pixels.ErrUnsupported) {
		kind = ErrUnsupported
	}
	const pixelsOffset = 24
	return nil, &Error{r.ID, TypeRenderSurface, pixelsOffset, kind, err.Error()}
}

// Palette is the colours of paletted images; retail's have 2048.
type Palette struct {
	Header
	Colors []Color
}

func (r *Palette) code(c *coder) {
	u32(c, &r.ID)
	list(c, &r.Colors, word32)
}

// PalSet is a range of palettes, from which a shade picks one.
type PalSet struct {
	Header
	Palettes []space.ID
}

func (r *PalSet) code(c *coder) {
	u32(c, &r.ID)
	list(c, &r.Palettes, word32)
}
