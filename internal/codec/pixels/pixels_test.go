package pixels

import (
	"bytes"
	"encoding/hex"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func TestFirstPixelOfEachFormat(t *testing.T) {
	const redToBlue = "00f8 1f00" // the two end colours of a DXT block
	for _, c := range []struct {
		format Format
		hex    string
		want   Color
	}{
		{R8G8B8, "332211", 0xFF112233}, {LandscapeRGB, "112233", 0xFF112233}, {A8R8G8B8, "33221144", 0x44112233},
		{X8R8G8B8, "33221100", 0xFF112233}, {R5G6B5, "e007", 0xFF00FF00}, {A4R4G4B4, "2341", 0x44112233},
		{A8, "80", 0xFF808080}, {LandscapeAlpha, "80", 0xFF808080}, {P8, "01", 0x01020304}, {Index16, "0100", 0x01020304},
		{DXT1, redToBlue + "02000000", 0xFFAA0055}, {DXT1, "1f00 00f8 03000000", 0},
		{DXT3, "0700000000000000" + redToBlue + "01000000", 0x770000FF},
		{DXT5, "4600 020000000000" + redToBlue + "00000000", 0x3CFF0000},
		{DXT5, "0046 070000000000 1f00 00f8 03000000", 0xFFAA0055},
	} {
		data, _ := hex.DecodeString(strings.ReplaceAll(c.hex, " ", ""))
		got, err := Decode(Image{c.format, 1, 1, data}, []Color{0, 0x01020304})
		if err != nil || got.NRGBAAt(0, 0) != c.want.NRGBA() {
			t.Errorf("format %d, %s: got %v (%v), want %v", c.format, c.hex, got, err, c.want)
		}
	}
}

func TestJPEGTakesItsSizeFromTheStream(t *testing.T) {
	var stream bytes.Buffer
	if err := jpeg.Encode(&stream, image.NewGray(image.Rect(0, 0, 5, 3)), nil); err != nil {
		t.Fatal(err)
	}
	if got, err := Decode[Color](Image{Format: JPEG, Data: stream.Bytes()}, nil); err != nil || got.Rect.Max != image.Pt(5, 3) {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestImagesThatCannotBeDecoded(t *testing.T) {
	for want, m := range map[string]Image{
		"unsupported": {7, 1, 1, nil}, "outside 1 to": {A8, -1, 1, nil}, "needs 32": {DXT1, 5, 5, make([]byte, 31)},
		"colour 9": {P8, 1, 1, []byte{9}}, "JPEG stream": {JPEG, 1, 1, []byte{1}},
	} {
		if _, err := Decode(m, []Color{0}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func greyJPEG(t testing.TB, side int) []byte {
	var stream bytes.Buffer
	if err := jpeg.Encode(&stream, image.NewGray(image.Rect(0, 0, side, side)), &jpeg.Options{Quality: 1}); err != nil {
		t.Fatal(err)
	}
	return stream.Bytes()
}

func TestAJPEGMustBackItsSize(t *testing.T) {
	if _, err := Decode[Color](Image{Format: JPEG, Data: greyJPEG(t, 1024)}, nil); err != nil {
		t.Errorf("a plain picture gave %v", err)
	}
	const sides = "\x08\x00\x10\x00\x10" // after the precision
	for want, claim := range map[string]string{"8192x8192 needs": "\x08\x20\x00\x20\x00", "outside 1 to": "\x08\xFF\xFF\xFF\xFF"} {
		data := bytes.Replace(greyJPEG(t, 16), []byte(sides), []byte(claim), 1)
		memtest.Within(t, 1<<20, func() {
			if _, err := Decode[Color](Image{Format: JPEG, Data: data}, nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func FuzzDecode(f *testing.F) {
	formats := []Format{JPEG, R8G8B8, A8R8G8B8, X8R8G8B8, R5G6B5, A4R4G4B4, A8, P8, Index16, LandscapeRGB, LandscapeAlpha, DXT1, DXT3, DXT5, 0}
	f.Add(uint8(0), int32(0), int32(0), greyJPEG(f, 9))
	for i := range formats {
		f.Add(uint8(i), int32(5), int32(3), bytes.Repeat([]byte{1, 0}, 32))
	}
	f.Fuzz(func(t *testing.T, format uint8, width, height int32, data []byte) {
		m := Image{formats[int(format)%len(formats)], width, height, data}
		got, err := Decode(m, make([]Color, 200))
		if err != nil {
			return
		}
		checked, err := m.Checked()
		if err != nil || got.Rect.Max != image.Pt(int(checked.Width), int(checked.Height)) || len(got.Pix) > 4*(jpegPixelsPerByte+1)*len(data) {
			t.Fatalf("%d bytes of %dx%d gave %v (%v)", len(data), checked.Width, checked.Height, got.Rect, err)
		}
	})
}
