package conformance

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// Picture reads a PNG file.
func Picture(t testing.TB, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// Mean returns the mean red, green and blue of part of a picture, from 0 to 255.
func Mean(picture image.Image, box image.Rectangle) (sum mgl64.Vec3) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			sum = sum.Add(mgl64.Vec3{float64(r), float64(g), float64(b)})
		}
	}
	return sum.Mul(1 / float64(257*box.Dx()*box.Dy()))
}

// WantOverview fails the test unless a picture of A7B2-ACB7, 1536 pixels a side, matches the world's overview.png.
// That one is lit otherwise and has dots for objects, so only the hue of small squares is compared.
func WantOverview(t testing.TB, got image.Image) {
	t.Helper()
	want := Picture(t, filepath.Join(Dir(t, "world"), "overview.png"))
	const square, squares = 8, 192
	differing := 0
	for i := range squares * squares {
		box := image.Rect(0, 0, square, square).Add(image.Pt(i%squares, i/squares).Mul(square))
		c := Mean(got, box)
		if c.Normalize().Sub(Mean(want, box).Normalize()).Len() > 0.1 {
			differing++
		}
		if min(c[0], c[2]) > 2*c[1]+20 {
			t.Errorf("something magenta stands at %v", box)
		}
	}
	if share := float64(differing) / (squares * squares); share > 0.03 {
		t.Errorf("%.1f%% of the picture has another hue", 100*share)
	}
}
