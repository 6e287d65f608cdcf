package mipmap

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/internal/codec/pixels"
)

func TestEachLevelIsTheMeanOfTheLast(t *testing.T) {
	c := Colors(&image.NRGBA{Rect: image.Rect(0, 0, 4, 1), Stride: 16, Pix: []byte{0, 255, 10, 255, 100, 255, 20, 255, 200, 0, 30, 255, 100, 0, 40, 55}}, 0)
	if len(c.Levels) != 3 || !slices.Equal(c.Levels[1], []byte{50, 255, 15, 255, 150, 0, 35, 155}) || !slices.Equal(c.Levels[2], []byte{100, 128, 25, 205}) {
		t.Errorf("got %v", c.Levels)
	}
}

func TestOddSizesBecomePowersOfTwo(t *testing.T) {
	direct := Colors(image.NewNRGBA(image.Rect(0, 0, 5, 3)), 0)
	indexed := Indices(pixels.Image{Format: pixels.P8, Width: 5, Height: 3, Data: slices.Repeat([]byte{200}, 15)}, make([]pixels.Color, 3))
	for bytes, c := range map[int]Chain{4: direct, 2: indexed} {
		switch {
		case c.Width != 8 || c.Height != 4:
			t.Errorf("the chain is %v by %v, want 8 by 4", c.Width, c.Height)
		case len(c.Levels) != 4:
			t.Errorf("%v levels, want 4", len(c.Levels))
		case len(c.Levels[0]) != 32*bytes:
			t.Errorf("the first level has %v bytes, want %v", len(c.Levels[0]), 32*bytes)
		case len(c.Levels[3]) != bytes:
			t.Errorf("the last level has %v bytes, want %v", len(c.Levels[3]), bytes)
		}
	}
	if indexed.Levels[0][0] != 2 {
		t.Errorf("an index beyond the palette became %d", indexed.Levels[0][0])
	}
}

func TestLeavesDoNotThinOut(t *testing.T) {
	const limit = 200
	img, random := image.NewNRGBA(image.Rect(0, 0, 128, 128)), rand.New(rand.NewPCG(1, 2))
	for pixel := range slices.Chunk(img.Pix, 4) {
		if random.IntN(10) < 4 {
			copy(pixel, []byte{0, 180, 0, 255})
		}
	}
	for i, level := range Colors(img, limit).Levels[:5] {
		if solid := alphaCoverage(level)[limit]; solid < 0.38 || solid > 0.55 || level[1] != 180 {
			t.Errorf("level %d is %.2f solid, with a green of %d", i, solid, level[1])
		}
	}
}

func TestASmallerLevelKeepsTheIndexNearestTheMeanColour(t *testing.T) {
	palette := []pixels.Color{0xFF000000, 0xFFFFFFFF, 0xFF707070, 0xFF101010}
	c := Indices(pixels.Image{Format: pixels.P8, Width: 4, Height: 2, Data: []byte{0, 1, 0, 3, 3, 2, 3, 3}}, palette)
	if !slices.Equal(c.Levels[1], []byte{2, 0, 3, 0}) || !slices.Equal(c.Levels[2], []byte{3, 0}) {
		t.Errorf("got %v", c.Levels)
	}
}

func noise(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix)
	return img
}

func TestEachPixelIsTheRoundedMeanOfThoseThatItCovers(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 8}, {8, 1}, {2, 2}, {32, 4}, {4, 32}} {
		c := Colors(noise(size.X, size.Y), 0)
		for level, got := range c.Levels[1:] {
			wide, high := c.Size(level)
			width, height := c.Size(level + 1)
			want := make([]byte, 4*width*height)
			for i := range want {
				x, y, sum := i/4%width, i/4/width, 2
				for corner := range 4 {
					sum += int(c.Levels[level][4*(min(2*y+corner/2, high-1)*wide+min(2*x+corner%2, wide-1))+i%4])
				}
				want[i] = byte(sum / 4)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%v, level %d: got %v, want %v", size, level+1, got, want)
			}
		}
	}
}

func BenchmarkColors(b *testing.B) {
	img := noise(512, 512)
	for b.Loop() {
		Colors(img, 0)
	}
}
