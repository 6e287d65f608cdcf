package record_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func openConformance(t *testing.T) *dat.Set {
	t.Helper()
	dats, err := dat.OpenSet(conformance.Dir(t, "dat"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = dats.Close() })
	return dats
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func TestConformanceRecordsHaveTheirValuesAndReturnToTheirBytes(t *testing.T) {
	dats := openConformance(t)
	codec := record.CodecFor(dats)
	type line struct {
		Dat    dat.Kind
		ID     space.ID
		Type   record.Type
		SHA256 string
		Value  any
	}
	types := map[record.Type]bool{}
	for _, want := range conformance.Lines[line](t, "dat", "records.jsonl") {
		r, err := codec.Read(dats.File(want.Dat), want.ID)
		if err != nil {
			t.Error(err)
			continue
		}
		types[record.TypeFor(r)] = true
		if data, err := codec.Encode(r); err != nil || hash(data) != want.SHA256 || record.TypeFor(r) != want.Type {
			t.Errorf("%v %v came back as a %v with other bytes (%v)", want.Type, want.ID, record.TypeFor(r), err)
		}
		got := conformance.DecodeLines[map[string]any](t, fields.AppendJSON(nil, r))[0]
		delete(got, "quirks") // the peers keep none, and the bytes above prove them
		if want.Value.(map[string]any)["Id"] == nil {
			delete(got, "id")
		}
		if err := match(want.Value, got); err != nil {
			t.Errorf("%v %v: %v", want.Type, want.ID, err)
		}
	}
	if len(types) != len(record.Types()) {
		t.Errorf("met %d of %d types", len(types), len(record.Types()))
	}
}

func TestConformanceTexturesHaveTheirPixels(t *testing.T) {
	dats := openConformance(t)
	type line struct {
		Dat                      dat.Kind
		ID                       space.ID
		Width, Height, Tolerance int
		SHA256, RGBA             string
		First16                  [][4]byte
	}
	for _, want := range conformance.Lines[line](t, "dat", "textures.jsonl") {
		surface, err := record.Get[*record.RenderSurface](dats.File(want.Dat), want.ID)
		if err != nil {
			t.Fatal(err)
		}
		palette := &record.Palette{}
		if surface.Format.Paletted() {
			if palette, err = record.Get[*record.Palette](dats.File(dat.Portal), surface.DefaultPaletteID); err != nil {
				t.Fatal(err)
			}
		}
		picture, err := surface.Image(palette.Colors)
		if err != nil || picture.Rect.Dx() != want.Width || picture.Rect.Dy() != want.Height {
			t.Fatalf("%v is not %dx%d (%v)", want.ID, want.Width, want.Height, err)
		}
		if want.Tolerance == 0 && hash(picture.Pix) != want.SHA256 {
			t.Errorf("%v (%v) has other pixels", want.ID, surface.Format)
		}
		channels, _ := hex.DecodeString(want.RGBA)
		for i := 0; want.RGBA == "" && i < len(want.First16); i++ {
			channels = append(channels, want.First16[i][:]...)
		}
		for i, channel := range channels {
			if d := int(picture.Pix[i]) - int(channel); max(d, -d) > want.Tolerance {
				t.Errorf("%v (%v): byte %d is %d, want %d within %d", want.ID, surface.Format, i, picture.Pix[i], channel, want.Tolerance)
				break
			}
		}
	}
}
