package worlddiff

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

func post(x, y float32) cache.Placed {
	return cache.Placed{Model: 0x01000001, Frame: space.Frame{Origin: mgl32.Vec3{x, y, 0}, Orientation: mgl32.QuatIdent()}}
}

func row(xs ...float32) (posts []cache.Placed) {
	for _, x := range xs {
		posts = append(posts, post(x, 0))
	}
	return posts
}

func staticsDiff(old, now []cache.Placed, tolerance float32) string {
	return compareObjects(0xA9B4, &cache.Objects{Statics: old}, &cache.Objects{Statics: now}, tolerance).summary
}

func TestLikeObjectsThatStandCloseKeepTheirPartners(t *testing.T) {
	turned := post(1.125, 0)
	turned.Orientation = mgl32.QuatRotate(1, mgl32.Vec3{0, 0, 1})
	turnedAndNudged := turned
	turnedAndNudged.Origin[0] = 1
	for name, c := range map[string]struct {
		old, now  []cache.Placed
		tolerance float32
		want      string
	}{
		"the nearest is the neighbour":   {row(1, 1.5), row(1.375, 1.875), 0.4, ""},
		"each takes the next one's spot": {row(1, 1.25, 1.5), row(1.25, 1.5, 1.75), 0.3, ""},
		"the nearest faces another way":  {[]cache.Placed{post(1, 0), turned}, []cache.Placed{turnedAndNudged, post(1.125, 0)}, 0.2, ""},
		"one goes too far":               {row(1, 1.25, 1.5), row(1.25, 1.5, 2), 0.3, "1 object moved"},
		"one is added before the others": {row(1), row(9, 1.125), 0.2, "1 object added"},
		"one is removed":                 {row(1, 1.25, 1.5), row(1.75, 1.5), 0.3, "1 object removed"},
		"no tolerance":                   {row(1, 1.25, 1.5), row(1.25, 1.5, 1.75), 0, "1 object moved"},
		"any distance":                   {row(1, 2), row(-900, 50), float32(math.Inf(1)), ""},
	} {
		if got := staticsDiff(c.old, c.now, c.tolerance); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoMoveWithinTheToleranceIsReported(t *testing.T) {
	const tolerance = 0.5
	random := rand.New(rand.NewPCG(1, 1))
	for _, count := range append(slices.Repeat([]int{2, 5, 40}, 50), 3000) {
		side := float32(math.Sqrt(float64(count))) * tolerance
		var old, now []cache.Placed
		for range count {
			x, y := (random.Float32()-0.5)*side, (random.Float32()-0.5)*side
			north, east := math.Sincos(random.Float64() * 2 * math.Pi)
			by := tolerance * 0.99 * float32(random.IntN(3)) / 2
			old, now = append(old, post(x, y)), append(now, post(x+by*float32(east), y+by*float32(north)))
		}
		random.Shuffle(count, func(i, j int) { now[i], now[j] = now[j], now[i] })
		if got := staticsDiff(old, now, tolerance); got != "" {
			t.Fatalf("among %d: %s", count, got)
		}
		now[0].Origin[2] += 1.01 * tolerance
		if got := staticsDiff(old, now, tolerance); got != "1 object moved" {
			t.Fatalf("among %d, one that was lifted gave %q", count, got)
		}
	}
}

func TestLikeBuildingsThatStandCloseKeepTheirPortals(t *testing.T) {
	house := func(x float32, room cache.CellNumber) cache.Building {
		return cache.Building{Placed: post(x, 0), Portals: []cache.BuildingPortal{{Cell: room}}}
	}
	old := &cache.Objects{Buildings: []cache.Building{house(1, 0x100), house(1.25, 0x101)}}
	for want, now := range map[string][]cache.Building{
		"":                              {house(1, 0x101), house(1.25, 0x100)},
		"1 building with other portals": {house(1, 0x101), house(1.25, 0x102)},
	} {
		if got := compareObjects(0xA9B4, old, &cache.Objects{Buildings: now}, 0.3).summary; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
