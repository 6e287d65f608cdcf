package imageimport

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

const (
	reducedID space.ID = 0x06000001
	highresID space.ID = 0x06000002
)

// clouds is smooth colours with a little noise, as a painted texture has.
func clouds(width, height int) *image.NRGBA {
	rng := rand.New(rand.NewPCG(1, 2))
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			wave := func(a, b float64) uint8 {
				return uint8(124 + 100*math.Sin(a*float64(x)+b*float64(y)) + 8*rng.Float64())
			}
			picture.SetNRGBA(x, y, color.NRGBA{wave(0.05, 0.02), wave(-0.03, 0.06), wave(0.04, -0.04), 255})
		}
	}
	return picture
}

func pngOf(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func meanError(a, b *image.NRGBA) float64 {
	sum := 0
	for i := range a.Pix {
		sum += square(int(a.Pix[i]) - int(b.Pix[i]))
	}
	return math.Sqrt(float64(sum) / float64(len(a.Pix)))
}

// bench is a set of records into which pictures are imported.
type bench struct {
	testing.TB
	records  *workset.Set
	warnings string
}

func newBench(t testing.TB) *bench {
	return &bench{TB: t, records: workset.New(&catalog.Install{Set: new(dat.Set)})}
}

func (b *bench) store(kind dat.Kind, r record.Record) {
	data, err := b.records.Codec(record.TypeFor(r)).Encode(r)
	if err != nil {
		b.Fatal(err)
	}
	b.records.Put(catalog.Key{Dat: kind, ID: r.Head().ID}, data)
}

func (b *bench) put(id space.ID, picture image.Image, format record.PixelFormat) []Image {
	b.Helper()
	b.warnings = ""
	images, err := New(b.records).Import(pngOf(b, picture), b.records.AssetKey(id), format, func(format string, args ...any) {
		b.warnings += fmt.Sprintf(format, args...)
	})
	if err != nil {
		b.Fatal(err)
	}
	for _, made := range images {
		b.store(made.Dat, made.RenderSurface)
	}
	return images
}

func (b *bench) get(id space.ID) *stored { return readStored(b.records, b.records.AssetKey(id)) }

func (b *bench) wantWarning(part string) {
	b.Helper()
	if !strings.Contains(b.warnings, part) || part == "" && b.warnings != "" {
		b.Errorf("the warnings are %q, want %q", b.warnings, part)
	}
}

func TestEveryFormatHoldsThePictureAndThenStaysAsItIs(t *testing.T) {
	tolerances := map[string]float64{"r5g6b5": 2.1, "a4r4g4b4": 4.5, "p8": 7, "index16": 1, "dxt1": 4, "dxt3": 4, "dxt5": 4, "jpeg": 3}
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			b, picture := newBench(t), clouds(64, 36)
			for i := 0; i < len(picture.Pix); i += 4 {
				if f.id == record.FormatA8 || f.id == record.FormatLandscapeAlpha {
					picture.Pix[i+1], picture.Pix[i+2] = picture.Pix[i], picture.Pix[i]
				}
			}
			b.put(reducedID, image.NewGray(picture.Rect), f.id)
			b.put(reducedID, picture, 0)
			got := b.get(reducedID)
			if got.Format != f.id {
				t.Fatalf("the format became %v", got.Format)
			}
			if e := meanError(got.picture, picture); e > tolerances[f.name] {
				t.Errorf("the error is %.2f", e)
			}
			if again := b.put(reducedID, got.picture, 0); again != nil {
				t.Error("its own picture changes it")
			}
		})
	}
}

func TestTransparencyIsKeptOrItsLossIsNamed(t *testing.T) {
	picture := clouds(16, 16)
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = uint8(i / 4)
	}
	for format, tolerance := range map[record.PixelFormat]int{
		record.FormatA8R8G8B8: 0, record.FormatA4R4G4B4: 8, record.FormatDXT3: 8, record.FormatDXT5: 4, record.FormatDXT1: 127, record.FormatR8G8B8: 255,
	} {
		b := newBench(t)
		b.put(reducedID, picture, format)
		got := b.get(reducedID).picture
		for i := 3; i < len(picture.Pix); i += 4 {
			if square(int(got.Pix[i])-int(picture.Pix[i])) > square(tolerance) {
				t.Fatalf("%v: an alpha of %d became %d", format, picture.Pix[i], got.Pix[i])
			}
		}
		b.wantWarning(map[int]string{127: "nothing half transparent", 255: "no transparency"}[tolerance])
	}
}

func TestDXTIsBetterThanTheQuickEncoderAndTouchesOnlyEditedBlocks(t *testing.T) {
	b, picture := newBench(t), clouds(64, 64)
	b.put(reducedID, picture, record.FormatDXT1)
	before := b.get(reducedID)
	quick, _ := pixels.Decode[record.Color](pixels.Image{Format: pixels.DXT1, Width: 64, Height: 64, Data: pixels.EncodeDXT(picture, pixels.DXT1, 0)}, nil)
	if ours, theirs := meanError(before.picture, picture), meanError(quick, picture); ours > 0.7*theirs {
		t.Errorf("the error is %.2f, and the quick encoder's %.2f", ours, theirs)
	}
	before.picture.SetNRGBA(1, 1, color.NRGBA{255, 0, 255, 255})
	b.put(reducedID, before.picture, 0)
	if !bytes.Equal(b.get(reducedID).SourceData[8:], before.SourceData[8:]) {
		t.Error("an edit of the first block changed others")
	}
}

func TestDXTHoldsAnyFlatColourToWithinOne(t *testing.T) {
	for grey := range 256 {
		picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{uint8(grey)}), image.Point{}, draw.Src)
		got, _ := pixels.Decode[record.Color](pixels.Image{Format: pixels.DXT1, Width: 4, Height: 4, Data: Encode(picture, record.FormatDXT1)}, nil)
		if e := meanError(got, picture); e > 1 {
			t.Fatalf("grey %d is off by %.2f", grey, e)
		}
	}
}

// dyed gives a bench an image of two greys, which its palette has in two ranges.
func dyed(b *bench) *image.NRGBA {
	colors := slices.Repeat([]record.Color{0xFF101010, 0xFF808080}, paletteSize/2)
	b.store(dat.Portal, &record.Palette{Header: record.Header{ID: 0x04000001}, Colors: colors})
	b.store(dat.Portal, &record.RenderSurface{
		Header: record.Header{ID: reducedID}, Width: 4, Height: 1, Format: record.FormatIndex16,
		SourceData: []byte{40, 0, 41, 0, 80, 0, 81, 0}, DefaultPaletteID: 0x04000001,
	})
	return b.get(reducedID).picture
}

func TestAPaletteThatSuitsIsKeptWithTheIndicesOfDyes(t *testing.T) {
	b := newBench(t)
	picture := dyed(b)
	picture.SetNRGBA(0, 0, color.NRGBA{0x81, 0x80, 0x7F, 255})
	picture.SetNRGBA(1, 0, color.NRGBA{})
	b.put(reducedID, picture, 0)
	b.wantWarning("")
	if got, want := b.get(reducedID).SourceData, []byte{41, 0, 0, 0, 80, 0, 81, 0}; !bytes.Equal(got, want) {
		t.Errorf("the indices are %v, want %v", got, want)
	}
}

func TestNewColoursGetACopyOfThePalette(t *testing.T) {
	b := newBench(t)
	picture := dyed(b)
	shared := b.get(reducedID).palette
	picture.SetNRGBA(0, 0, color.NRGBA{255, 0, 0, 255})
	b.put(reducedID, picture, 0)
	b.wantWarning("gets the new Palette")
	got := b.get(reducedID)
	if !Same(got.picture, picture) {
		t.Errorf("the pixels are %v", got.picture.Pix)
	}
	if !bytes.Equal(got.SourceData[2:], []byte{41, 0, 80, 0, 81, 0}) {
		t.Errorf("the untouched pixels' indices are %v", got.SourceData[2:])
	}
	if now, _ := workset.Get[*record.Palette](b.records, b.records.AssetKey(0x04000001)); !slices.Equal(now.Colors, shared) {
		t.Error("the shared palette was changed")
	}
}

func TestTwinsFollow(t *testing.T) {
	for _, format := range []record.PixelFormat{record.FormatDXT1, record.FormatIndex16} {
		for _, c := range []struct {
			id                      space.ID
			given, highres, reduced int
			warning                 string
		}{
			{highresID, 32, 32, 16, ""}, {reducedID, 32, 32, 16, ""}, {reducedID, 16, 32, 16, "enlarged"},
			{highresID, 64, 64, 32, "replaces is 32x32"}, {highresID, 60, 64, 32, "stretched"},
		} {
			b := newBench(t)
			b.put(reducedID, image.NewGray(image.Rect(0, 0, 16, 16)), format)
			large := b.put(highresID, image.NewGray(image.Rect(0, 0, 32, 32)), format)[0]
			b.records.Remove(large.Key())
			b.store(dat.Highres, large.RenderSurface)
			b.store(dat.Portal, &record.SurfaceTexture{Header: record.Header{ID: 0x05000001}, Textures: []space.ID{highresID, reducedID}})
			picture := Resize(clouds(16, 16), image.Pt(c.given, c.given))
			b.put(c.id, picture, 0)
			if !format.Paletted() {
				b.wantWarning(c.warning)
			}
			if b.records.AssetKey(highresID).Dat != dat.Highres {
				t.Errorf("%v %v: the large one left its dat", format, c)
			}
			if b.get(highresID).DefaultPaletteID != b.get(reducedID).DefaultPaletteID {
				t.Errorf("%v %v: the twins have different palettes", format, c)
			}
			for id, side := range map[space.ID]int{highresID: c.highres, reducedID: c.reduced} {
				got := b.get(id).picture
				if got.Rect.Dx() != side {
					t.Errorf("%v %v: %v is %d wide", format, c, id, got.Rect.Dx())
				} else if e := meanError(got, Resize(picture, got.Rect.Size())); e > 4 {
					t.Errorf("%v %v: %v is off by %.1f", format, c, id, e)
				}
			}
		}
	}
}

func TestEveryKindOfPNGGivesItsColours(t *testing.T) {
	box, want := image.Rect(0, 0, 1, 1), color.NRGBA{200, 100, 50, 3}
	deep := image.NewNRGBA64(box)
	deep.SetNRGBA64(0, 0, color.NRGBA64{200 * 257, 100 * 257, 50 * 257, 3 * 257})
	for picture, want := range map[image.Image]color.NRGBA{
		deep: want, image.NewPaletted(box, color.Palette{want}): want,
		&image.Gray16{Pix: []byte{77, 77}, Stride: 2, Rect: box}:                     {77, 77, 77, 255},
		&image.RGBA64{Pix: []byte{1, 1, 2, 2, 3, 3, 255, 255}, Stride: 8, Rect: box}: {1, 2, 3, 255},
	} {
		if got, err := Decode(pngOf(t, picture)); err != nil {
			t.Errorf("%T: %v", picture, err)
		} else if got.NRGBAAt(0, 0) != want {
			t.Errorf("%T gives %v, want %v", picture, got.NRGBAAt(0, 0), want)
		}
	}
}

func TestResizeAveragesAndIgnoresTheColoursOfHoles(t *testing.T) {
	picture := &image.NRGBA{Pix: []byte{10, 10, 10, 255, 30, 30, 30, 255, 200, 0, 0, 255, 0, 90, 0, 0}, Stride: 16, Rect: image.Rect(0, 0, 4, 1)}
	if got, want := Resize(picture, image.Pt(2, 1)).Pix, []byte{20, 20, 20, 255, 199, 0, 0, 128}; !bytes.Equal(got, want) {
		t.Errorf("it gives %v, want %v", got, want)
	}
}

// A file is refused, or becomes an image that decodes.
func FuzzImport(f *testing.F) {
	for i := range formats {
		f.Add(pngOf(f, clouds(5, 3)), uint8(i))
	}
	f.Add(encodeJPEG(clouds(5, 3)), uint8(len(formats)-1))
	f.Fuzz(func(t *testing.T, file []byte, format uint8) {
		b := newBench(t)
		dyed(b)
		images, _ := New(b.records).Import(file, b.records.AssetKey(reducedID), formats[int(format)%len(formats)].id, func(string, ...any) {})
		for _, made := range images {
			b.store(made.Dat, made.RenderSurface)
			if b.get(made.ID).picture == nil {
				t.Errorf("the %v image cannot be decoded", made.Format)
			}
		}
	})
}

func BenchmarkDXT1(b *testing.B) {
	picture := clouds(512, 512)
	for b.Loop() {
		Encode(picture, record.FormatDXT1)
	}
}
