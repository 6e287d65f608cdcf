package bulk

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"testing"
)

func TestAProgressiveJPEGDecodesToItsPicture(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 48, 32))
	for y := range 32 {
		for x := range 48 {
			// Steps and a fine check need the high frequencies, and runs of more than sixteen zeros.
			picture.SetNRGBA(x, y, color.NRGBA{uint8(5 * x), uint8(y / 5 * 40), uint8(60 + (x+y)%2*120), 255})
		}
	}
	stream := progressiveJPEG(picture)
	if !bytes.Contains(stream, []byte{0xFF, 0xC2}) {
		t.Error("the stream has no progressive frame")
	}
	decoded, err := jpeg.Decode(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	const tolerance = 32
	for y := range 32 {
		for x := range 48 {
			got, want := color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA), picture.NRGBAAt(x, y)
			for _, pair := range [][2]uint8{{got.R, want.R}, {got.G, want.G}, {got.B, want.B}} {
				if max(pair[0], pair[1])-min(pair[0], pair[1]) > tolerance {
					t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got, want)
				}
			}
		}
	}
}
