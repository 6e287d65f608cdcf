// Package pixels decodes the game's image formats. The dat tools and the client share it.
package pixels

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
)

// Format is a pixel format, numbered as the dats number it.
type Format uint32

// The formats. Direct3D names channels from the high bits down, so R8G8B8 is stored blue first.
const (
	R8G8B8         Format = 20
	A8R8G8B8       Format = 21
	X8R8G8B8       Format = 22
	R5G6B5         Format = 23
	A4R4G4B4       Format = 26
	A8             Format = 28
	P8             Format = 41
	Index16        Format = 101
	LandscapeRGB   Format = 243 // stored red first
	LandscapeAlpha Format = 244
	JPEG           Format = 500
	DXT1           Format = 0x31545844
	DXT3           Format = 0x33545844
	DXT5           Format = 0x35545844
)

// MaxSide is the largest width or height that is decoded.
const MaxSide = 8192

// jpegPixelsPerByte is the most that a JPEG can hold, since each block of 8 by 8 takes at least one bit.
const jpegPixelsPerByte = 8 * 8 * 8

// ClipIndices is how many colours at the start of a palette are holes on a clip-mapped surface.
const ClipIndices = 8

// ErrUnsupported marks a pixel format that has no decoder.
var ErrUnsupported = errors.New("unsupported pixel format")

// Color is 0xAARRGGBB.
type Color uint32

// NRGBA returns the colour's channels.
func (c Color) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(c >> 24)}
}

func (c Color) String() string { return fmt.Sprintf("0x%08X", uint32(c)) }

// Paletted reports whether pixels are indices into a palette.
func (f Format) Paletted() bool { return f == P8 || f == Index16 }

// Size returns the bytes that an image needs, or 0 for JPEG and unknown formats.
func (f Format) Size(width, height int) int {
	blocks := (width + 3) / 4 * ((height + 3) / 4)
	switch f {
	case A8, P8, LandscapeAlpha:
		return width * height
	case R5G6B5, A4R4G4B4, Index16:
		return 2 * width * height
	case R8G8B8, LandscapeRGB:
		return 3 * width * height
	case A8R8G8B8, X8R8G8B8:
		return 4 * width * height
	case DXT1:
		return 8 * blocks
	case DXT3, DXT5:
		return 16 * blocks
	default:
		return 0
	}
}

// Image is pixels as stored, top row first.
type Image struct {
	Format        Format
	Width, Height int32
	Data          []byte
}

// Checked returns the image if its data backs its size. A JPEG's size is taken from its stream.
func (m Image) Checked() (Image, error) {
	if m.Format == JPEG {
		config, err := jpeg.DecodeConfig(bytes.NewReader(m.Data))
		if err != nil {
			return m, fmt.Errorf("its JPEG stream is damaged: %w", err)
		}
		m.Width, m.Height = int32(config.Width), int32(config.Height)
	} else if m.Format.Size(1, 1) == 0 {
		return m, fmt.Errorf("%w %d", ErrUnsupported, m.Format)
	}
	if m.Width < 1 || m.Height < 1 || m.Width > MaxSide || m.Height > MaxSide {
		return m, fmt.Errorf("its size of %dx%d is outside 1 to %d", m.Width, m.Height, MaxSide)
	}
	need := m.Format.Size(int(m.Width), int(m.Height))
	if m.Format == JPEG {
		need = int(m.Width) * int(m.Height) / jpegPixelsPerByte
	}
	if len(m.Data) < need {
		return m, fmt.Errorf("it has %d bytes of pixels, and %dx%d needs %d", len(m.Data), m.Width, m.Height, need)
	}
	return m, nil
}

// Decode expands an image. Alpha-only formats come out as opaque grey.
func Decode[C ~uint32](m Image, palette []C) (*image.NRGBA, error) {
	m, err := m.Checked()
	if err != nil {
		return nil, err
	}
	out := image.NewNRGBA(image.Rect(0, 0, int(m.Width), int(m.Height)))
	switch m.Format {
	case JPEG:
		picture, err := jpeg.Decode(bytes.NewReader(m.Data))
		if err != nil {
			return nil, fmt.Errorf("its JPEG stream is damaged: %w", err)
		}
		draw.Draw(out, out.Rect, picture, image.Point{}, draw.Src)
	case DXT1, DXT3, DXT5:
		decodeDXT(out, m)
	case P8, Index16:
		for i := range len(out.Pix) / 4 {
			index := int(m.Data[i])
			if m.Format == Index16 {
				index = int(binary.LittleEndian.Uint16(m.Data[2*i:]))
			}
			if index >= len(palette) {
				return nil, fmt.Errorf("it uses colour %d of a palette that has %d", index, len(palette))
			}
			put(out.Pix[4*i:], Color(palette[index]).NRGBA())
		}
	default:
		step := m.Format.Size(1, 1)
		for i := range len(out.Pix) / 4 {
			put(out.Pix[4*i:], directColor(m.Format, m.Data[step*i:]))
		}
	}
	return out, nil
}

// WithHoles returns a copy of a palette as a clip-mapped surface sees it.
func WithHoles[C ~uint32](palette []C) []C {
	holed := append([]C(nil), palette...)
	clear(holed[:min(len(holed), ClipIndices)])
	return holed
}

func put(dst []byte, c color.NRGBA) { dst[3], dst[2], dst[1], dst[0] = c.A, c.B, c.G, c.R }

func directColor(f Format, p []byte) color.NRGBA {
	switch f {
	case A8R8G8B8:
		return color.NRGBA{p[2], p[1], p[0], p[3]}
	case R8G8B8, X8R8G8B8:
		return color.NRGBA{p[2], p[1], p[0], 255}
	case LandscapeRGB:
		return color.NRGBA{p[0], p[1], p[2], 255}
	case R5G6B5:
		return from565(binary.LittleEndian.Uint16(p))
	case A4R4G4B4:
		return color.NRGBA{p[1] & 15 * 17, p[0] >> 4 * 17, p[0] & 15 * 17, p[1] >> 4 * 17}
	default:
		return color.NRGBA{p[0], p[0], p[0], 255}
	}
}

func from565(v uint16) color.NRGBA {
	r, g, b := uint8(v>>11), uint8(v>>5&63), uint8(v&31)
	return color.NRGBA{r<<3 | r>>2, g<<2 | g>>4, b<<3 | b>>2, 255}
}
