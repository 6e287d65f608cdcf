package pixels

import (
	"image"
	"math/rand/v2"
	"testing"
)

// Two colours that 16 bits can hold, with holes among them, lose nothing.
func TestDXTKeepsTwoColoursAndItsHolesAtAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		format := []Format{DXT1, DXT3, DXT5}[random.IntN(3)]
		picture := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(9), 1+random.IntN(9)))
		choices := [][]byte{{255, 0, 0, 255}, {0, 255, 255, 255}, {255, 0, 0, 0}}[:1+random.IntN(3)]
		for i := 0; i < len(picture.Pix); i += 4 {
			copy(picture.Pix[i:], choices[random.IntN(len(choices))])
		}
		size := picture.Rect.Size()
		decoded, err := Decode[Color](Image{format, int32(size.X), int32(size.Y), EncodeDXT(picture, format, 128)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i := range size.X * size.Y {
			got, want := decoded.NRGBAAt(i%size.X, i/size.X), picture.NRGBAAt(i%size.X, i/size.X)
			if got != want && (got.A != 0 || want.A != 0) {
				t.Fatalf("format %X at %v: pixel %d is %v, not %v", format, size, i, got, want)
			}
		}
	}
}
