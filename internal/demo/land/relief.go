package land

import (
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// site is the relief at a vertex.
type site struct {
	height    float32 // metres
	inland    float32 // vertices from the sea, negative in it
	fromLake  float32 // likewise
	denseWood bool
}

// The island's features, in the map's coordinates.
const (
	islandRadius   = 110
	mainlandRadius = 150
	lakeX, lakeY   = 15, 15
	lakeLevel      = 38 // metres
)

// onMainland reports whether a vertex lies beyond the middle of the sea that surrounds the island.
func onMainland(x, y int) bool { return exact.Hypot(float32(x+4), float32(y+4)) > mainlandRadius-20 }

// signedNoise returns noise that ranges about zero, by up to the given amount.
func signedNoise(n rng.Noise, x, y, size float32, octaves int, amount float32) float32 {
	return exact.Lerp(-float32(amount), float32(amount), n.Fractal(x, y, size, octaves))
}

func (m *Map) siteAt(x, y float32) site {
	s := site{inland: m.inland(x, y), fromLake: mainlandRadius}
	if s.inland < 0.8 {
		return s // the first vertex of the beach is level with the sea, so that the water does not climb it
	}
	fromVillage := exact.Hypot(x, y)
	rolling := exact.Lerp(14, 120, rng.Ease(0.25, 0.85, m.hills.Fractal(x, y, 26, 4)))
	if fromVillage > mainlandRadius-30 {
		ranges := rng.Ease(0.58, 0.85, m.ridges.Fractal(x, y, 170, 2))
		s.height = exact.MulAdd(rolling+exact.Mul(ranges, exact.Lerp(250, 520, m.ridge(x, y, 30))), rng.Ease(1, 40, s.inland), min(s.inland, 4))
		return s
	}

	// The hills keep low round the village, so that the mountain shows over them.
	rolling = exact.Lerp(exact.Lerp(36, rolling, 0.2), rolling, rng.Ease(14, 48, fromVillage))
	rolling += max(m.peak(x+3, y-56, 32, 370), m.peak(x-17, y-62, 26, 280), m.peak(x+25, y-58, 25, 240)) + m.peak(x+56, y+38, 24, 110)
	s.height = exact.MulAdd(rolling, rng.Ease(1, 24, s.inland), min(s.inland, 4))
	s.fromLake = exact.Hypot(exact.Mul(x-lakeX, 0.8), y-lakeY) - 6.5 + signedNoise(m.coast, x, y, 5, 2, 2.5)
	s.height = exact.Lerp(s.height, lakeLevel, rng.Ease(8, 1.2, s.fromLake))
	s.height = exact.Lerp(s.height, VillageLevel, rng.Ease(9, 4.5, max(exact.Abs(x), exact.Abs(y))))
	return s
}

func (m *Map) inland(x, y float32) float32 {
	fromMiddle := exact.Hypot(x+4, y+4)
	wobble := signedNoise(m.coast, x, y, 30, 4, 15)
	if fromMiddle < islandRadius+15 || m.area == Island() {
		// A bay reaches in from the south-east and widens towards its mouth.
		coves := exact.Mul(20, rng.Ease(0.5, 0.8, m.species.Fractal(x, y, 22, 2)))
		along := max(0, exact.Mul(x-30, 0.8)-exact.Mul(y+24, 0.6))
		fromBay := exact.Hypot(x-exact.MulAdd(along, 0.8, 30), y-exact.MulAdd(along, -0.6, -24)) - exact.MulAdd(along, 0.16, 10)
		return min(islandRadius-fromMiddle+wobble-coves, exact.MulAdd(wobble, 0.5, fromBay)+signedNoise(m.patches, x, y, 14, 2, 6))
	}
	column, row := x-float32(m.west), y-float32(m.south)
	ocean := float32(m.columns) / 20
	fromEdge := min(column, row, float32(m.columns)-column, float32(m.rows)-row)
	return min(fromMiddle-mainlandRadius, fromEdge-ocean+signedNoise(m.hills, x, y, 140, 2, ocean*0.4)) + wobble
}

// ridge is noise with sharp crests.
func (m *Map) ridge(x, y, size float32) float32 {
	return 1 - min(1, exact.Abs(signedNoise(m.ridges, x, y, size, 3, 2.2)))
}

// peak returns the height of a mountain at an offset from its summit.
func (m *Map) peak(dx, dy, radius, height float32) float32 {
	t := 1 - exact.Hypot(dx, dy)/radius
	if t <= 0 {
		return 0
	}
	crags := exact.Lerp(exact.Lerp(0.45, 1.1, m.ridge(dx+radius, dy+height, 10)), 1, t*t)
	return exact.Mul(height*crags, t*exact.Lerp(0.3, 1, t*exact.Sqrt(t)))
}
