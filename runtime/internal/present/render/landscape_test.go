//go:build cgo && linux

package render

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// rough is ground whose every vertex has a height of its own, up to 120 m, which is the worst for seams.
func rough(x, y int) (uint8, space.Sample) {
	return uint8(rand.New(rand.NewPCG(uint64(x), uint64(y))).IntN(60)), space.NewSample(grassland, 0, 0)
}

func TestNoCrackShowsBetweenLevels(t *testing.T) {
	const lacking = space.Landblock(0x3B0C)
	dats := landOf(t, space.Area{Min: 0x0000, Max: 0x4F17}, rough)
	delete(dats[dat.Cell], lacking.TerrainID())
	s := newLandFixture(t, baked.World(t, dats), 80)
	for _, origin := range []space.Landblock{0x030B, 0x080C} {
		s.waitLoaded(origin)
		for _, eye := range []mgl32.Vec3{{0, 0, 4000}, {70, 150, 4000}, {192, 192, 4000}} {
			// The full detail ends at 8 landblocks, and the first three levels at about 13, 25 and 49.
			for _, blocks := range []float32{8.5, 14, 27, 55} {
				at := mgl32.Vec3{blocks * space.BlockSize, -900, 60}
				if n := backgroundPixels(s.look(eye, at, 1100)); n > 0 {
					t.Errorf("from %v in %v, the background shows in %d pixels, %v landblocks away", eye, origin, n, blocks)
				}
			}
		}
	}
	gap := space.Offset(s.origin, lacking).Add(mgl32.Vec3{96, 96, 60})
	if n := backgroundPixels(s.look(mgl32.Vec3{0, 0, 9000}, gap, 1100)); n < 500 || n > 4000 || s.holes() != 0 {
		t.Errorf("a missing landblock, which is no hole, covers %d pixels and makes %d holes", n, s.holes())
	}
}

func TestCoarseTilesStandInWithTheSameColours(t *testing.T) {
	s := newLandFixture(t, baked.World(t, worldtest.Demo(t)), 12)
	eye, at := mgl32.Vec3{96, 90, 3000}, mgl32.Vec3{96, 96, 0}
	s.origin = 0xA9B4
	s.horizon.tiles.SetCentre(s.origin)
	switch nothing := s.look(eye, at, 1500); {
	case backgroundPixels(nothing) != landSide*landSide:
		t.Error("terrain is drawn before any has loaded")
	case s.holes() < 60:
		t.Errorf("only %v holes before any terrain has loaded", s.holes())
	case s.ready():
		t.Error("the landscape is ready before any terrain has loaded")
	}
	s.must(s.horizon.tiles.WaitLoaded(t.Context()))
	coarse := s.look(eye, at, 1500)
	switch {
	case backgroundPixels(coarse) > 0:
		t.Errorf("the tiles alone leave %v pixels empty", backgroundPixels(coarse))
	case s.holes() > 0:
		t.Errorf("the tiles alone leave %v holes", s.holes())
	case s.ready():
		t.Error("the landscape is ready without its full detail")
	}
	s.waitLoaded(s.origin)
	full := s.look(eye, at, 1500)
	switch {
	case !s.ready():
		t.Error("the landscape is not ready with its full detail")
	case s.hint() != "":
		t.Errorf("a complete cache has the hint: %v", s.hint())
	case differing(coarse, full, 8) == 0:
		t.Error("the full detail looks the same as the tiles")
	}
	const square = landSide / 16 // half a landblock
	for i := range 16 * 16 {
		part := image.Rect(0, 0, square, square).Add(image.Pt(i/16*square, i%16*square))
		if a, b := meanOf(coarse, part), meanOf(full, part); a.Sub(b).Len() > 10 {
			t.Errorf("%v is %v when coarse and %v in full detail", part, a, b)
		}
	}
}

func TestAFarRidgeHidesTheOneBehindIt(t *testing.T) {
	// Two ridges 44 km away and 384 m apart, the further one lower and of snow.
	s := newLandFixture(t, baked.World(t, landOf(t, space.Area{Min: 0x1000, Max: 0xFE03}, func(x, _ int) (uint8, space.Sample) {
		switch x / space.BlockCells {
		case 0x14:
			return 200, space.NewSample(grassland, 0, 0)
		case 0x12, 0x11:
			return 180, space.NewSample(snow, 0, 0)
		}
		return 0, space.NewSample(grassland, 0, 0)
	})), space.WorldBlocks)
	s.waitLoaded(0xFA02)
	snowy := func(height float32) (n int) {
		img := s.look(mgl32.Vec3{0, 0, height}, space.Offset(s.origin, 0x1402).Add(mgl32.Vec3{0, 0, 200}), 700)
		for i := 0; i < len(img.Pix); i += 4 {
			if img.Pix[i+1] > 0 && img.Pix[i+2] > 130 {
				n++
			}
		}
		return n
	}
	if level, above := snowy(300), snowy(15000); level > 0 || above == 0 {
		t.Errorf("snow shows in %d pixels through the ridge, and in %d from above", level, above)
	}
}

func TestAFlightLeavesNoHoleAndAllocatesNothingToPrepare(t *testing.T) {
	s := newLandFixture(t, baked.World(t, landOf(t, space.Area{Min: 0xB0F0, Max: 0xFEFE}, rough)), 25)
	s.waitLoaded(0xFEFE)
	eye, ahead := mgl32.Vec3{96, 96, 400}, mgl32.Vec3{-1000, -100, 0}
	for x := 0xFD; x >= 0xC0; x-- {
		// Nothing arrives in the frame that crosses a border.
		s.origin = space.Landblock(x<<8 | 0xFE)
		s.aim(eye, ahead, 2000)
		s.prepare(s.origin, &s.inView)
		if s.holes() > 0 {
			t.Fatalf("%d holes at %v", s.holes(), s.origin)
		}
		s.waitLoaded(s.origin)
	}
	if n := testing.AllocsPerRun(10, func() { s.prepare(s.origin, &s.inView) }); n > 0 {
		t.Errorf("prepare allocates %v times", n)
	}

	before := s.look(eye, ahead, 2000)
	s.setRadius(space.WorldBlocks)
	s.setDetail(20)
	s.waitLoaded(s.origin)
	if resident, _ := s.counts(); resident != 45*23 {
		t.Errorf("%d landblocks have full detail", resident)
	}
	s.setRadius(25)
	s.setDetail(6)
	if n := differing(before, s.look(eye, ahead, 2000), 0); n > 0 {
		t.Errorf("%d pixels differ after the buffers have grown", n)
	}
}

func TestOnlyTheBakedAreaIsDrawn(t *testing.T) {
	area, dir := space.Area{Min: 0x2303, Max: 0x290A}, t.TempDir()
	flat := landOf(t, space.Area{Min: 0x2000, Max: 0x2F0F}, func(_, _ int) (uint8, space.Sample) { return 0, space.NewSample(grassland, 0, 0) })
	if _, err := bake.Run(t.Context(), bake.Options{Dats: flat.Save(t), Cache: dir, Area: &area}); err != nil {
		t.Fatal(err)
	}
	s := newLandFixture(t, dir, 100)
	for _, origin := range []space.Landblock{0x2505, 0x1C05, 0x0805, 0x7005} {
		s.waitLoaded(origin)
		// From straight above, a landblock is 16 pixels a side.
		corner := space.Offset(origin, 0x2000)
		s.projection = mgl32.Ortho(corner[0], corner[0]+16*space.BlockSize, corner[1], corner[1]+16*space.BlockSize, -100, 100)
		img := s.readPixels(mgl32.Vec3{})
		if land := landSide*landSide - backgroundPixels(img); land != 7*8*16*16 {
			t.Errorf("from %v, %d pixels are land", origin, land)
		}
		if edge, middle := meanOf(img, image.Rect(48, 48, 49, 176)), meanOf(img, image.Rect(60, 60, 140, 140)); edge.Sub(middle).Len() > 6 {
			t.Errorf("from %v, the edge is %v and the middle %v", origin, edge, middle)
		}
	}
}

func TestACacheOfTheFirstFormatHasFullDetailOnly(t *testing.T) {
	s := newLandFixture(t, "../../../../cmd/acbake/testdata/format-1", space.WorldBlocks)
	eye, at := mgl32.Vec3{96, 90, 400}, mgl32.Vec3{96, 96, 48}
	s.origin = 0xA9B4
	s.look(eye, at, 100)
	if s.holes() != 1 {
		t.Errorf("%d holes before the landblock has arrived", s.holes())
	}
	s.waitLoaded(s.origin)
	switch n := backgroundPixels(s.look(eye, at, 100)); {
	case n > 0:
		t.Errorf("%v pixels are empty", n)
	case s.holes() > 0:
		t.Errorf("%v holes", s.holes())
	case !s.ready():
		t.Error("the landscape is not ready")
	}
	if resident, _ := s.counts(); resident != 81*81 || !strings.Contains(s.hint(), "acbake build") {
		t.Errorf("%d landblocks are held, and the hint is %q", resident, s.hint())
	}
}
