package paint

import (
	"image"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

func TestEncodedPicturesDecodeAlike(t *testing.T) {
	picture := Render(64, 32, func(u, v float32) Color { return Hex(0xC04020).Shade(0.3, 1.2, u).Faded(0.6 + v*0.4) })
	for format, tolerance := range map[record.PixelFormat]int{
		record.FormatA8R8G8B8: 0, record.FormatR8G8B8: 0, record.FormatLandscapeRGB: 0, record.FormatIndex16: 2,
		record.FormatR5G6B5: 8, record.FormatA4R4G4B4: 17, record.FormatDXT1: 12, record.FormatDXT3: 17, record.FormatDXT5: 32,
	} {
		stored := record.RenderSurface{Width: 64, Height: 32, Format: format, SourceData: Encode(picture, format)}
		var palette []record.Color
		if format == record.FormatIndex16 {
			stored.SourceData, palette = Quantize(picture)
		}
		decoded, err := stored.Image(palette)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range picture.Pix {
			got := decoded.Pix[i]
			if droppedAlpha := i%4 == 3 && decoded.Opaque(); !droppedAlpha && int(max(got, want)-min(got, want)) > tolerance {
				t.Fatalf("%v: byte %d is %d, want %d", format, i, got, want)
			}
		}
	}
}

// A road that runs on into the next cell, or ends in its corner, must meet itself on the edge between them.
func TestRoadMasksJoin(t *testing.T) {
	rnd := rng.New(1, "test", 0)
	straight, end := RoadMask(rnd, space.NorthWest|space.SouthWest), RoadMask(rnd, space.NorthWest)
	for x := range groundSize {
		want := int(straight.NRGBAAt(x, groundSize-1).R)
		for _, mask := range []*image.NRGBA{straight, end} {
			if got := int(mask.NRGBAAt(x, 0).R); max(got-want, want-got) > 24 {
				t.Fatalf("column %d is %d on one side of the edge and %d on the other", x, got, want)
			}
		}
	}
	if on, off := straight.NRGBAAt(0, 100).R, straight.NRGBAAt(128, 100).R; on != 0 || off != 255 {
		t.Errorf("the mask is %d on the road and %d off it", on, off)
	}
}
