package record

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
)

func TestShortAndLongRecordsAreCorrupt(t *testing.T) {
	for _, p := range allPinned() {
		if kind := TypeOf(p.dat, p.id); kind == TypeUnknown || kind == TypeMaterialModifier {
			continue // these keep whatever they are given
		}
		data := append(p.bytes(), 0)
		for size := 1; size <= len(data); size++ {
			if _, err := testCodec().Decode(p.dat, p.id, data[:size]); size != len(data)-1 && err == nil {
				t.Errorf("%s decodes with %d of its %d bytes", p.name, size, len(data)-1)
			}
		}
	}
}

// checkLossless holds for any bytes: what decodes returns to the same bytes, also by way of JSON.
func checkLossless(kind dat.Kind, id space.ID, data []byte) error {
	r, err := testCodec().Decode(kind, id, data)
	if err != nil {
		if errors.Is(err, ErrCorrupt) || errors.Is(err, ErrUnsupported) {
			return nil
		}
		return err
	}
	again := TypeFor(r).New()
	for node, err := range fields.Parse(bytes.NewReader(fields.AppendJSON(nil, r))) {
		if err == nil {
			err = fields.Decode(node, again)
		}
		if err != nil {
			return err
		}
	}
	if encoded, err := testCodec().Encode(again); err != nil || !bytes.Equal(encoded, data) {
		return fmt.Errorf("%v %x came back as %x (%w)", TypeFor(r), data, encoded, err)
	}
	return nil
}

func TestDamagedRecordsFailOrReturnToTheirBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range allPinned() {
		for range 400 {
			data := p.bytes()
			for range 1 + random.IntN(3) {
				data[random.IntN(len(data))] = []byte{0, 1, 0x7F, 0x80, 0xFF, byte(random.Uint32())}[random.IntN(6)]
			}
			if err := checkLossless(p.dat, p.id, data); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, p := range allPinned() {
		f.Add(p.dat == dat.Cell, uint32(p.id), p.bytes())
	}
	for _, t := range Types() {
		f.Add(false, uint32(t.info().first), make([]byte, 64))
	}
	f.Fuzz(func(t *testing.T, inCell bool, id uint32, data []byte) {
		kind := dat.Portal
		if inCell {
			kind = dat.Cell
		}
		if err := checkLossless(kind, space.ID(id), data); err != nil {
			t.Fatal(err)
		}
		r, _ := testCodec().Decode(kind, space.ID(id), data)
		if r != nil {
			fields.Text(r, false)
		}
		switch r := r.(type) {
		case *GfxObj:
			mesh := Triangulate(r.VertexArray, r.Polygons)
			for _, g := range mesh.Groups {
				if len(g.Indices)%3 != 0 || int(slices.Max(g.Indices)) >= len(mesh.Vertices) {
					t.Fatalf("%v are not triangles over %d vertices", g.Indices, len(mesh.Vertices))
				}
			}
		case *Wave:
			if file, _ := r.File(); !bytes.Contains(file, r.Data) {
				t.Fatalf("the file %q lacks the samples", file)
			}
		}
	})
}

func TestCompressedCountsAndPackedIDs(t *testing.T) {
	for want, n := range map[string]int{"7f": 0x7F, "8080": 0x80, "bfff": 0x3FFF, "c0000040": 0x4000, "c1020403": 0x01020304} {
		w := coder{writing: true}
		w.compressed(n)
		if got := hex.EncodeToString(w.data); got != want || (&coder{data: w.data}).compressed(0) != n {
			t.Errorf("the count %#x is %s, want %s", n, got, want)
		}
	}
	for want, id := range map[string]space.ID{"ff7f": 0x05007FFF, "00800080": 0x05008000, "12805634": 0x05123456} {
		var back space.ID
		w := coder{writing: true}
		w.packedID(&id, TypeSurfaceTexture)
		(&coder{data: w.data}).packedID(&back, TypeSurfaceTexture)
		if hex.EncodeToString(w.data) != want || back != id {
			t.Errorf("%v is %x and reads as %v, want %s", id, w.data, back, want)
		}
	}
}

func TestEndlessNestingIsRefused(t *testing.T) {
	data := append([]byte{0x0D, 0, 0, 0x0E}, bytes.Repeat([]byte{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, 2*MaxDepth)...)
	if _, err := (Codec{}).Decode(dat.Portal, 0x0E00000D, data); !errors.Is(err, ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func TestEncodeNamesWhatCannotBeStored(t *testing.T) {
	for want, r := range map[string]Record{
		"Windows-1252 lacks":    &LanguageString{Value: "Д"},
		"physics_bsp":           &GfxObj{Flags: GfxObjHasPhysics},
		"does not fit its 8":    &EnvCell{Surfaces: make([]uint16, 256)},
		"a list has 0 items":    &Setup{Flags: SetupHasParent, Parts: []space.ID{1}},
		"its runs cover 0 of 3": &Iteration{CurrentIteration: 3},
	} {
		if _, err := (Codec{}).Encode(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTypesByIDAndName(t *testing.T) {
	if got := []Type{
		TypeOf(dat.Portal, 0x0100FFFF), TypeOf(dat.Cell, 0x0100FFFF), TypeOf(dat.Cell, IterationID), TypeOf(dat.Cell, 0xA9B40040),
		TypeOf(dat.Portal, 0x01010000), TypeOf(dat.Portal, 0xFFFFFFFF),
	}; !slices.Equal(got, []Type{TypeGfxObj, TypeLandBlock, TypeIteration, TypeUnknown, TypeUnknown, TypeUnknown}) {
		t.Errorf("got %v", got)
	}
	for name, want := range map[string]Type{"texture": TypeRenderSurface, "XPTABLE": TypeExperienceTable, "land_block_info": TypeLandBlockInfo} {
		if got, err := ParseType(name); got != want {
			t.Errorf("%s is %v (%v)", name, got, err)
		}
	}
}

func TestTriangulateGivesBackFacesTheirOwnCorners(t *testing.T) {
	var vertices VertexArray
	for id := range uint16(4) {
		vertices.Vertices = append(vertices.Vertices, Entry[uint16, Vertex]{id, Vertex{Normal: mgl32.Vec3{0, 0, 2}}})
	}
	mesh := Triangulate(vertices, Entries[uint16, Polygon]{
		{0, Polygon{Stippling: 1, SidesType: SidesSeparate, PosSurface: 1, VertexIDs: []uint16{0, 1, 2, 3}}},
		{1, Polygon{VertexIDs: []uint16{0, 1, 9}}},
	})
	// Stippling makes only the front surface repeat.
	want := []Triangles{{0, []uint32{4, 6, 5, 4, 7, 6}, false}, {1, []uint32{0, 1, 2, 0, 2, 3}, true}}
	if !reflect.DeepEqual(mesh.Groups, want) || mesh.Skipped != 1 || mesh.Vertices[4].Normal != (mgl32.Vec3{0, 0, -1}) {
		t.Errorf("got %+v", mesh)
	}
}

func TestWaveFileIsRIFF(t *testing.T) {
	format := "\x01\x00\x01\x00\x11\x2B\x00\x00\x11\x2B\x00\x00\x01\x00\x08\x00"
	file, extension := (&Wave{Format: []byte(format + "\x00\x00"), Data: []byte("abc")}).File()
	if want := "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00" + format + "data\x03\x00\x00\x00abc\x00"; string(file) != want || extension != ".wav" {
		t.Errorf("got %q as %s", file, extension)
	}
}
