package scenery

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// The expected values in this file are OpenAC's.
func TestHashes(t *testing.T) {
	o := record.SceneObject{BaseLoc: space.Frame{Origin: mgl32.Vec3{1, 2, 0}}, DisplaceX: 12, DisplaceY: 12}
	for _, c := range []struct {
		x, y         uint32
		index, scene int
		noise        float64
		offset       mgl32.Vec2
	}{
		{0, 0, 0, 3, 0.9564171059, mgl32.Vec2{4.579441, -6.951578}},
		{37, 41, 1, 0, 0.2862914051, mgl32.Vec2{5.309215, 10.653508}},
		{518, 1023, 2, 0, 0.0866604536, mgl32.Vec2{-9.343902, 6.577094}},
		{1210, 1640, 0, 5, 0.984152307, mgl32.Vec2{-8.420999, 5.626501}},
		{2039, 2039, 3, 5, 0.5079521113, mgl32.Vec2{-3.14704, 8.717746}},
	} {
		h := hashAt(c.x, c.y)
		x, y := h.offset(c.index, &o)
		noise := h.roll(c.index, saltPresent)
		if h.scene(7) != c.scene || math.Abs(noise-c.noise) > 1e-6 || c.offset.Sub(mgl32.Vec2{x, y}).Len() > 1e-4 {
			t.Errorf("%+v: got scene %d, noise %v, offset %v, %v", c, h.scene(7), noise, x, y)
		}
	}
}

func TestAHeadingKeepsThePitchAndDropsTheRoll(t *testing.T) {
	base := mgl32.Quat{W: 0.9515485, V: mgl32.Vec3{0.14487813, 0.12767944, 0.23929834}}
	o := newObject(record.SceneObject{BaseLoc: space.Frame{Orientation: base}}, 0, 0, nil)
	var q mgl32.Quat
	o.setHeading(&q, headingOf(135))
	forward, up := q.Rotate(mgl32.Vec3{0, 1, 0}), q.Rotate(mgl32.Vec3{0, 0, 1})
	if forward.Sub(mgl32.Vec3{0.6701153, -0.6701153, 0.3192035}).Len() > 1e-5 ||
		up.Sub(mgl32.Vec3{-0.225711, 0.225711, 0.9476862}).Len() > 1e-5 {
		t.Errorf("forward %v, up %v", forward, up)
	}
}

func TestWithinBlock(t *testing.T) {
	sh := shape{circles: []cache.Sphere{{Radius: 3}}, reach: 3}
	for at, want := range map[mgl32.Vec3]bool{{10, 10}: true, {2, 10}: false, {10, 190}: false, {3, 188.9}: true} {
		if sh.fits(&space.Frame{Origin: at, Orientation: mgl32.QuatIdent()}) != want {
			t.Errorf("at %v: want %v", at, want)
		}
	}
}

func TestALimitDecidesAsItsFrequencyDoes(t *testing.T) {
	frequencies := []float32{-1, 0, 1e-30, 1e-9, 0.1, 0.5, math.Nextafter32(1, 0), 1, 7, float32(math.Inf(1)), float32(math.NaN())}
	for _, frequency := range frequencies {
		limit := limitOf(frequency)
		for _, bits := range []uint32{0, uint32(limit) - 1, uint32(limit), uint32(limit) + 1, math.MaxUint32} {
			want := vertexHash{base: bits}.roll(0, 0) < float64(frequency)
			if got := uint64(bits) < limit; got != want {
				t.Errorf("at frequency %v, the bits %#x give %v, and their roll gives %v", frequency, bits, got, want)
			}
		}
	}
}
