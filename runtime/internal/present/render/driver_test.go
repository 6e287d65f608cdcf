//go:build cgo && linux

package render

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// restart replaces the fixture's renderer by one that has other limits or options.
func (s *fixture) restart(limits Limits, o Options) {
	s.t.Helper()
	renderer, err := newWithLimits(limits, s.World, o)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(renderer.Close)
	s.Renderer = renderer
}

// putPoster adds a board with a DXT image of 64 pixels a side that has clear stripes, and a reduced image in plain red.
func putPoster(t *testing.T, dats worldtest.World, n space.ID, format pixels.Format) record.Stab {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		x, y := i%64, i/64
		copy(img.Pix[4*i:], []byte{uint8(4 * x), uint8(4 * x), uint8(4 * y), uint8(255 * min(1, x/16%4))})
	}
	best := &record.RenderSurface{
		Header: record.Header{ID: 0x0600F100 + n}, Width: 64, Height: 64,
		Format: record.PixelFormat(format), SourceData: pixels.EncodeDXT(img, format, 128),
	}
	dats.Put(t, dat.Portal, best)
	dats.PutTexture(t, testTexture+n, 0xFFFF0000)
	worldtest.Edit(t, dats, dat.Portal, testTexture+n, func(r *record.SurfaceTexture) { r.Textures = []space.ID{best.ID, r.Textures[0]} })
	dats.Put(t, dat.Portal, board(n, putSurface(t, dats, n, record.Surface{Type: 4, OrigTextureID: testTexture + n, Luminosity: 1}), 4))
	return worldtest.Stand(testMesh+n, 95+5*float32(n), 110, 30)
}

func TestCompressedTexturesLookAsExpandedOnesDoInLessMemory(t *testing.T) {
	dats := worldtest.Village(t)
	dats.Flatten(t, putPoster(t, dats, 0, pixels.DXT1), putPoster(t, dats, 1, pixels.DXT3), putPoster(t, dats, 2, pixels.DXT5))
	s := newFixture(t, dats)
	limits := QueryLimits()
	if !limits.S3TC {
		t.Skip("the driver has no S3TC")
	}
	// The second size shows the smaller levels.
	look := func(s3tc bool) (textures []*image.NRGBA, compressedPages int) {
		limits.S3TC = s3tc
		s.restart(limits, Options{})
		for _, side := range []int{400, 80} {
			scene := s.onField(mgl32.Vec3{100, 100, 30}, northward)
			scene.Width, scene.Height = side, side
			textures = append(textures, s.capture(scene))
		}
		for _, array := range s.assets.texturePool.arrays {
			if array != nil && array.format.Compressed() && array.width == 64 && array.bytes < array.layers*64*64*3/2 {
				compressedPages++
			}
		}
		return textures, compressedPages
	}
	expanded, none := look(false)
	compressed, arrays := look(true)
	if none != 0 || arrays != 3 {
		t.Errorf("%d arrays are compressed without S3TC, and %d with it", none, arrays)
	}
	for i := range expanded {
		if wrong := differing(expanded[i], compressed[i], 40); wrong > len(expanded[i].Pix)/4/100 {
			t.Errorf("at %v, %d pixels differ", expanded[i].Rect.Max, wrong)
		}
	}

	s.restart(limits, Options{ReducedTextures: true})
	expectColor(t, "the reduced image", middle(s.capture(s.onField(mgl32.Vec3{100, 100, 30}, northward))), 0xFF0000)
}

func TestADriverWithTooLowALimitIsRefusedByName(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	limits := QueryLimits()
	if err := errors.Join(limits.Check(), LinkShaders()); err != nil {
		t.Fatal(err)
	}
	limits.BufferTexels = 65536
	_, err := newWithLimits(limits, s.World, Options{})
	if err == nil || !strings.Contains(err.Error(), "65536 texels in a buffer") {
		t.Errorf("got %v", err)
	}
}

func TestADrawingErrorIsReportedOnce(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	s.capture(s.portrait(8, 8))
	if err := s.PollErrors(); err != nil {
		t.Fatal(err)
	}
	for name, cause := range map[string]func(){
		"0x500": func() { gl.Enable(0xFFFF) },
		"meshes": func() {
			geometry := s.assets.geometry
			geometry.limit = geometry.size
			geometry.alloc(make([]meshSlice, geometry.size))
		},
	} {
		cause()
		if err := s.PollErrors(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
		cause()
		if err := s.PollErrors(); err != nil {
			t.Errorf("%s: again got %v", name, err)
		}
	}
}

func TestDistantObjectsHaveSmallTexturesAndAreDrawnOnce(t *testing.T) {
	dats := worldtest.Village(t)
	dats.Flatten(t, putPoster(t, dats, 0, pixels.DXT1))
	worldtest.Edit(t, dats, dat.Portal, 0x0600F100, func(r *record.RenderSurface) {
		r.Width, r.Height, r.SourceData = 512, 256, make([]byte, 512*256/2)
	})
	s := newFixture(t, dats)
	scene := s.onField(mgl32.Vec3{95, 100, 30}, northward)
	sizes := func() (widths []int) {
		for _, array := range s.assets.texturePool.arrays {
			if array != nil && array.width == 2*array.height && array.width >= distantSide {
				widths = append(widths, array.width)
			}
		}
		return widths
	}
	if near := sizes(); !slices.Contains(near, 512) {
		t.Errorf("from close by the textures are %v wide", near)
	}
	s.capture(scene)
	meshes := s.Counts().Meshes
	s.distant.Clear()
	s.Prepare(scene)
	if alone := s.Counts().Meshes; alone != meshes {
		t.Errorf("%d meshes were drawn, where the near landblocks have %d", meshes, alone)
	}
	afar := worldtest.Field + 4
	if err := s.WaitLoaded(t.Context(), afar, afar.Cell(1)); err != nil {
		t.Fatal(err)
	}
	if far := sizes(); slices.Contains(far, 512) || !slices.Contains(far, distantSide) {
		t.Errorf("from afar the textures are %v wide", far)
	}
}
