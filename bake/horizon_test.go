package bake

import (
	"bytes"
	"cmp"
	"errors"
	"math/bits"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestTheHorizonSumsUpTheTerrain(t *testing.T) {
	w, dir := worldtest.Village(t), t.TempDir()
	delete(w[dat.Cell], 0xA8B5FFFF)
	worldtest.Edit(t, w, dat.Cell, 0xAAB5FFFF, func(r *record.LandBlock) {
		for i := range r.Terrain {
			r.Terrain[i] = space.NewSample(1, 0, 0)
		}
		for y := range 9 {
			r.Terrain[4*9+y] = space.NewSample(1, 0, 1)
		}
	})
	region := worldtest.Get[*record.Region](t, w, dat.Portal, record.RegionID)
	first := worldtest.Get[*record.SurfaceTexture](t, w, dat.Portal, region.TerrainInfo.LandSurfaces.TexMerge.TerrainDesc[0].Value.TextureID)
	delete(w, dat.Highres)
	worldtest.Edit(t, w, dat.Portal, first.Textures[len(first.Textures)-1], func(r *record.RenderSurface) {
		r.Format, r.Width, r.Height, r.SourceData = record.PixelFormat(pixels.LandscapeRGB), 2, 1, []byte{10, 20, 200, 30, 60, 0}
	})
	mustRun(t, Options{Dats: w.Save(t), Cache: dir})
	c, err := cache.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	h, errHorizon := cache.Get[cache.Horizon](c, cache.HorizonID(0xA9B4))
	swatches, errSwatches := cache.Get[cache.Swatches](c, cache.RegionID)
	if err := cmp.Or(errHorizon, errSwatches); err != nil {
		t.Fatal(err)
	}
	if want := (cache.Swatch{Mean: 0xFF142864, Side: 2}); swatches.Textures[0] != want {
		t.Errorf("the first swatch is %v, want %v", swatches.Textures[0], want)
	}
	if bits.OnesCount64(uint64(h.Present)) != 8 {
		t.Errorf("present: %x", h.Present)
	}
	for block := range h.Present.Landblocks(0xA8B0) {
		terrain, err := cache.Get[cache.Terrain](c, block)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range terrain.Heights {
			if got := h.HeightTable[h.Heights[cache.FirstVertex(block)+i/9*cache.TileSide+i%9]]; got != want {
				t.Fatalf("%v, vertex %d: %v, want %v", block, i, got, want)
			}
		}
	}
	// A straight road is 10 m of the 24 around each of its vertices.
	on := cache.FirstVertex(0xAAB5) + 4*cache.TileSide + 4
	if h.Roads[on] != 255*10/24 || h.Roads[on+cache.TileSide] != 0 {
		t.Errorf("the road has %d, and the vertex beside it %d", h.Roads[on], h.Roads[on+cache.TileSide])
	}
}

func TestDerivedKindsMakeNoDifference(t *testing.T) {
	w := worldtest.Village(t)
	dats, older, current := w.Save(t), t.TempDir(), t.TempDir()
	mustRun(t, Options{Dats: dats, Cache: older})
	mustRun(t, Options{Dats: dats, Cache: current})

	// Store the same cache as a version without those kinds would have.
	writer, err := cache.Begin(older, false)
	if err != nil {
		t.Fatal(err)
	}
	builder, err := writer.NewBuilder()
	must(t, err)
	must(t, writer.Start(1))
	for line := range cache.Lines(writer.Previous.Tables) {
		if !line.Key.Kind.Derived() {
			must(t, builder.Keep(*line))
		}
	}
	_, err = builder.Finish(0)
	builder.Close()
	must(t, err)
	must(t, writer.Publish(writer.Previous.Whole(), writer.Previous.Stamps))
	must(t, writer.Close())

	var a, b bytes.Buffer
	must(t, WriteManifest(&a, older))
	must(t, WriteManifest(&b, current))
	if !bytes.Equal(a.Bytes(), b.Bytes()) {
		t.Error("the manifests differ")
	}
	if changes, err := Diff(t.Context(), DiffOptions{Old: older, New: current}); err != nil || len(changes) > 0 {
		t.Errorf("got %v, %v", changes, err)
	}
	if _, err := Diff(t.Context(), DiffOptions{Old: older, New: current, Only: []string{"horizon"}}); err == nil {
		t.Error("a diff of only the horizon passed as finding nothing")
	}
	if err := Verify(t.Context(), VerifyOptions{Cache: older, Dats: dats}); !errors.Is(err, ErrStale) {
		t.Errorf("verify: %v", err)
	}
	if r := mustRun(t, Options{Dats: dats, Cache: older}); r.Baked != 2 || r.Added != 2 {
		t.Errorf("got %+v, want only one tile and the swatches", r)
	}
	raise(t, w)
	mustRun(t, Options{Dats: w.Save(t), Cache: current})
	changes, err := Diff(t.Context(), DiffOptions{Old: older, New: current})
	if err != nil || len(changes) == 0 || slices.ContainsFunc(changes, func(c Change) bool { return c.ID != "A8B3" }) {
		t.Errorf("got %v, %v", changes, err)
	}
}
