package imageimport

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// format is a pixel format that can be written.
type format struct {
	name  string // as a file's name gives it
	id    record.PixelFormat
	alpha Alpha // the most that it holds
	// appendPixel is nil for formats that do not store each pixel's colour by itself.
	appendPixel func(data, rgba []byte) []byte
}

var formats = []format{
	{"a8r8g8b8", record.FormatA8R8G8B8, Partial, func(d, p []byte) []byte { return append(d, p[2], p[1], p[0], p[3]) }},
	{"x8r8g8b8", record.FormatX8R8G8B8, Opaque, func(d, p []byte) []byte { return append(d, p[2], p[1], p[0], 255) }},
	{"r8g8b8", record.FormatR8G8B8, Opaque, func(d, p []byte) []byte { return append(d, p[2], p[1], p[0]) }},
	{"r5g6b5", record.FormatR5G6B5, Opaque, func(d, p []byte) []byte {
		return binary.LittleEndian.AppendUint16(d, narrow(p[0], 5)<<11|narrow(p[1], 6)<<5|narrow(p[2], 5))
	}},
	{"a4r4g4b4", record.FormatA4R4G4B4, Partial, func(d, p []byte) []byte {
		return binary.LittleEndian.AppendUint16(d, narrow(p[3], 4)<<12|narrow(p[0], 4)<<8|narrow(p[1], 4)<<4|narrow(p[2], 4))
	}},
	{"landscape_rgb", record.FormatLandscapeRGB, Opaque, func(d, p []byte) []byte { return append(d, p[:3]...) }},
	{"a8", record.FormatA8, Partial, nil},
	{"landscape_alpha", record.FormatLandscapeAlpha, Partial, nil},
	{"p8", record.FormatP8, Holes, nil},
	{"index16", record.FormatIndex16, Holes, nil},
	{"dxt1", record.FormatDXT1, Holes, nil},
	{"dxt3", record.FormatDXT3, Partial, nil},
	{"dxt5", record.FormatDXT5, Partial, nil},
	{"jpeg", record.FormatJPEG, Opaque, nil},
}

// ParseFormat reads a pixel format's name in any letter case.
func ParseFormat(name string) (record.PixelFormat, error) {
	var names []string
	for _, f := range formats {
		if strings.EqualFold(f.name, name) {
			return f.id, nil
		}
		names = append(names, f.name)
	}
	return 0, fmt.Errorf("%q is not a pixel format: choose from %s", name, strings.Join(names, ", "))
}

func formatOf(id record.PixelFormat) (format, bool) {
	at := slices.IndexFunc(formats, func(f format) bool { return f.id == id })
	if at < 0 {
		return format{}, false
	}
	return formats[at], true
}

// narrow rounds a channel to fewer bits.
func narrow(channel uint8, bits int) uint16 { return uint16((int(channel)*(1<<bits-1) + 127) / 255) }

// Encode returns a picture's pixels in a format that [ParseFormat] knows and that has no palette.
func Encode(picture *image.NRGBA, id record.PixelFormat) []byte {
	switch id {
	case record.FormatDXT1, record.FormatDXT3, record.FormatDXT5:
		return encodeDXT(picture, id, nil)
	case record.FormatA8, record.FormatLandscapeAlpha:
		return encodeMask(picture)
	case record.FormatJPEG:
		return encodeJPEG(picture)
	}
	f, _ := formatOf(id)
	data := make([]byte, 0, pixels.Format(id).Size(picture.Rect.Dx(), picture.Rect.Dy()))
	for pixel := range slices.Chunk(picture.Pix, 4) {
		data = f.appendPixel(data, pixel)
	}
	return data
}

// encodeMask takes the alpha of a picture that has any, else its grey, which is how a mask is exported.
func encodeMask(picture *image.NRGBA) []byte {
	opaque := picture.Opaque()
	data := make([]byte, 0, len(picture.Pix)/4)
	for p := range slices.Chunk(picture.Pix, 4) {
		value := p[3]
		if opaque {
			value, _, _ = color.RGBToYCbCr(p[0], p[1], p[2])
		}
		data = append(data, value)
	}
	return data
}

func encodeJPEG(picture *image.NRGBA) []byte {
	// The encoder reads the colours of an RGBA as they are, and would darken an NRGBA's by their alpha.
	flat := &image.RGBA{Pix: picture.Pix, Stride: picture.Stride, Rect: picture.Rect}
	var stream bytes.Buffer
	_ = jpeg.Encode(&stream, flat, &jpeg.Options{Quality: 95}) // it refuses only sides far above pixels.MaxSide
	return stream.Bytes()
}
