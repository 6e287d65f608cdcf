package imageimport

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // likewise

	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// pixelsPerByte is more than a PNG can hold: deflate gives 1,032 bytes for one, and a pixel takes at least a bit.
const pixelsPerByte = 8 * 1032

// Decode reads a PNG or JPEG file, going by its content. Transparent pixels keep their colours.
func Decode(file []byte) (*image.NRGBA, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is neither PNG nor JPEG; save it as PNG")
	case err != nil:
		return nil, fmt.Errorf("it cannot be read (%w); save it again", err)
	case config.Width < 1 || config.Height < 1 || config.Width > pixels.MaxSide || config.Height > pixels.MaxSide:
		return nil, fmt.Errorf("it is %dx%d, and a side may have 1 to %d pixels; resize it", config.Width, config.Height, pixels.MaxSide)
	case config.Width*config.Height/pixelsPerByte > len(file):
		return nil, fmt.Errorf("it is too short to hold %dx%d pixels; save it again", config.Width, config.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("it cannot be read (%w); save it again", err)
	}
	return toNRGBA(decoded), nil
}

// toNRGBA keeps the kinds that have alpha away from package draw, which would multiply their colours by it.
func toNRGBA(decoded image.Image) *image.NRGBA {
	if picture, ok := decoded.(*image.NRGBA); ok {
		return picture
	}
	picture := image.NewNRGBA(decoded.Bounds())
	switch decoded := decoded.(type) {
	case *image.NRGBA64:
		for i := range picture.Pix {
			picture.Pix[i] = decoded.Pix[2*i]
		}
	case *image.Paletted:
		for y := range picture.Rect.Dy() {
			for x := range picture.Rect.Dx() {
				picture.SetNRGBA(x, y, color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA))
			}
		}
	default:
		draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	}
	return picture
}

// Same reports whether two pictures are alike. Paint programs change the colours of wholly transparent pixels, so
// those do not count.
func Same(a, b *image.NRGBA) bool {
	if a == nil || b == nil || a.Rect != b.Rect {
		return false
	}
	for i := 0; i < len(a.Pix); i += 4 {
		if !samePixel(a.Pix[i:], b.Pix[i:]) {
			return false
		}
	}
	return true
}

func samePixel(a, b []byte) bool { return [4]byte(a) == [4]byte(b) || a[3] == 0 && b[3] == 0 }

// Alpha is how much use a picture makes of transparency.
type Alpha int

// The uses of transparency, from the least.
const (
	Opaque Alpha = iota
	Holes        // each pixel is opaque or wholly transparent
	Partial
)

// AlphaOf looks at every pixel.
func AlphaOf(picture *image.NRGBA) Alpha {
	use := Opaque
	for i := 3; i < len(picture.Pix); i += 4 {
		switch picture.Pix[i] {
		case 255:
		case 0:
			use = Holes
		default:
			return Partial
		}
	}
	return use
}
