package land

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// The terrain types that the demo uses, under the game's numbers.
const (
	barrenRock     = 0
	grassland      = 1
	lushGrass      = 3
	marsh          = 4
	packedDirt     = 7
	patchyGrass    = 9
	yellowSand     = 10
	semiBarrenRock = 14
	snow           = 15
	freshWater     = 17
	shallowSea     = 18
	deepSea        = 20
	forestFloor    = 21
	terrainTypes   = 32
)

// cover chooses a vertex's terrain type and what grows on it.
func (m *Map) cover(x, y int, s site) space.Sample {
	u, v := float32(x), float32(y)
	kind, grows := m.shore(s)
	if kind < 0 {
		kind, grows = m.upland(x, y, s)
	}
	switch {
	case s.inland < 0 || s.fromLake < 0 || !onMainland(x, y):
	case s.denseWood:
		kind, grows = forestFloor, denseWood
	default:
		grows = firstForeign + biome(m.species.Fractal(u, v, 40, 1)*float32(sceneSlots-firstForeign))
	}
	return space.NewSample(kind, int(grows), 0)
}

// shore covers water and its margins. Elsewhere its type is negative.
func (m *Map) shore(s site) (int, biome) {
	switch {
	case s.inland < -5:
		return deepSea, open
	case s.inland < 0:
		return shallowSea, open
	case s.inland < 1.5:
		return yellowSand, strand
	case s.inland < 3.4:
		return yellowSand, palms
	case s.fromLake < 0:
		return freshWater, open
	case s.fromLake < 1.1:
		return marsh, reeds
	}
	return -1, open
}

func (m *Map) upland(x, y int, s site) (int, biome) {
	u, v := float32(x), float32(y)
	metres := func(x, y int) float32 { return m.table[m.heights[m.index(x, y)]] }
	steepness := exact.Hypot(metres(x+1, y)-metres(x-1, y), metres(x, y+1)-metres(x, y-1)) / (2 * space.CellSize)
	patch := m.patches.Fractal(u, v, 5, 2)
	altitude := s.height + exact.Lerp(-70, 70, patch)
	fromVillage := max(x, -x, y, -y)
	wooded := exact.Mul(m.woods.Fractal(u, v, 13, 3), exact.Lerp(0.7, 1, rng.Ease(4, 10, float32(fromVillage))))
	// Whatever the seed, groves frame the village.
	fromGrove := min(exact.Hypot(u+6, v-6), exact.Hypot(u-5, v-8), exact.Hypot(u-8, v+5), exact.Hypot(u+7, v+5))
	wooded += exact.Mul(0.45, rng.Ease(6, 1, fromGrove))

	switch {
	case fromVillage < 4:
		return lushGrass, garden
	case altitude > 215 && (steepness < 0.6 || m.patches.Fractal(u, v, 1.7, 2) < 0.56): // crags break through
		return snow, open
	case altitude > 190 && steepness < 0.5:
		return snow, treeline
	case altitude > 165 || steepness > 0.62:
		return barrenRock, scree
	case altitude > 140 || steepness > 0.48:
		return semiBarrenRock, heath
	case wooded > 0.54 && s.height > 88:
		return forestFloor, pinewood
	case wooded > 0.54:
		return forestFloor, oakwood + biome(3.99*rng.Ease(0.2, 0.9, m.species.Fractal(u, v, 15, 2)))
	case s.height > 105 || patch > 0.7:
		return patchyGrass, heath
	case patch < 0.45:
		return lushGrass, meadow
	}
	return grassland, meadow
}

// layRoads runs a road out of the village each way, and a loose net of them over the mainland.
func (m *Map) layRoads() {
	m.road([][2]int{{0, 0}, {0, 12}, {-4, 16}, {-4, 24}, {-7, 27}, {-7, 35}})
	m.road([][2]int{{0, 0}, {10, 0}, {14, -4}, {14, -10}, {24, -20}})
	m.road([][2]int{{0, 0}, {-12, 0}, {-20, 8}, {-40, 8}, {-52, -4}, {-80, -4}, {-90, 6}, {-120, 6}})
	m.road([][2]int{{0, 0}, {0, -14}, {-10, -24}, {-10, -50}, {4, -64}, {4, -120}})
	m.road([][2]int{{10, 0}, {24, 0}, {34, 10}, {60, 10}, {72, 22}, {112, 22}})
	if m.area == Island() {
		return
	}
	const spacing = 110
	junction := func(x, y int) [2]int {
		return [2]int{x + int(m.patches.Lattice(x, y)*spacing*0.6), y + int(m.woods.Lattice(x, y)*spacing*0.6)}
	}
	for x := m.west; x < m.west+m.columns; x += spacing {
		for y := m.south; y < m.south+m.rows; y += spacing {
			if max(x, -x, y, -y) > mainlandRadius+spacing {
				m.road([][2]int{junction(x+spacing, y), junction(x, y), junction(x, y+spacing)})
			}
		}
	}
}

// road joins waypoints, going diagonally until it can go straight. It stays out of the water.
func (m *Map) road(waypoints [][2]int) {
	at := waypoints[0]
	for _, to := range waypoints[1:] {
		for {
			if s := &m.samples[m.index(at[0], at[1])]; !s.Water() {
				*s = space.NewSample(s.Type(), s.Scene(), 1)
			}
			if at == to {
				break
			}
			at = [2]int{at[0] + cmp.Compare(to[0], at[0]), at[1] + cmp.Compare(to[1], at[1])}
		}
	}
}
