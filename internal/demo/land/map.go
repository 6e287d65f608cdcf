// Package land makes the demo world's terrain and the Region that says how it is painted and planted.
package land

import (
	"runtime"
	"slices"
	"sync"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// VillageBlock is the level landblock at the heart of the island.
const VillageBlock space.Landblock = 0xA9B4

// VillageLevel is its height in metres.
const VillageLevel = 48

// Island is the landblocks of the island and the sea round it.
func Island() space.Area { return space.Area{Min: 0x99A4, Max: 0xB8C3} }

// HeightTable returns the metres of each height byte: steps of 2 m at first, which then grow to reach 700 m.
func HeightTable() (table [256]float32) {
	for i := range table {
		above := max(0, i-128)
		table[i] = float32(2*i) + float32(190*above*above)/(127*127)
	}
	return table
}

// Map is the terrain of an area as one grid of vertices, so that neighbouring landblocks share their edges.
// Its coordinates count vertices east and north of the village's crossroads.
type Map struct {
	area                    space.Area
	west, south             int
	columns, rows           int
	table                   [256]float32
	heights                 []uint8
	samples                 []space.Sample
	coast, hills, ridges    rng.Noise
	woods, species, patches rng.Noise
}

// NewMap shapes the island and, if the area is larger than the island's, a mainland round its sea.
func NewMap(seed uint64, area space.Area) *Map {
	rnd := rng.New(seed, "land", 0)
	across, up := area.Size()
	m := &Map{
		area: area, columns: across*space.BlockCells + 1, rows: up*space.BlockCells + 1, table: HeightTable(),
		coast: rnd.Noise(), hills: rnd.Noise(), ridges: rnd.Noise(), woods: rnd.Noise(), species: rnd.Noise(), patches: rnd.Noise(),
	}
	m.west, m.south = corner(area.Min)
	m.heights, m.samples = make([]uint8, m.columns*m.rows), make([]space.Sample, m.columns*m.rows)
	sites := make([]site, len(m.heights))
	m.each(func(x, y int) { sites[m.index(x, y)] = m.siteAt(float32(x), float32(y)) })
	if area != Island() {
		m.addLandforms(seed, sites)
	}
	m.each(func(x, y int) {
		i := m.index(x, y)
		level, _ := slices.BinarySearch(m.table[:255], sites[i].height-1)
		m.heights[i] = uint8(level)
	})
	m.each(func(x, y int) { m.samples[m.index(x, y)] = m.cover(x, y, sites[m.index(x, y)]) })
	m.layRoads()
	return m
}

// corner returns the coordinates of a landblock's south-west vertex.
func corner(b space.Landblock) (x, y int) {
	const half = space.BlockCells / 2
	return (b.X()-VillageBlock.X())*space.BlockCells - half, (b.Y()-VillageBlock.Y())*space.BlockCells - half
}

// index takes a vertex that is off the map to be the nearest one on it.
func (m *Map) index(x, y int) int {
	return max(0, min(m.columns-1, x-m.west))*m.rows + max(0, min(m.rows-1, y-m.south))
}

// each visits every vertex, on all cores.
func (m *Map) each(visit func(x, y int)) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for column := worker; column < m.columns; column += workers {
				for row := range m.rows {
					visit(m.west+column, m.south+row)
				}
			}
		})
	}
	group.Wait()
}

// Area returns the landblocks that the map covers.
func (m *Map) Area() space.Area { return m.area }

// Block returns a landblock's terrain record.
func (m *Map) Block(b space.Landblock) *record.LandBlock {
	r := &record.LandBlock{Header: record.Header{ID: b.TerrainID()}}
	west, south := corner(b)
	for v := range r.Heights {
		i := m.index(west+v/(space.BlockCells+1), south+v%(space.BlockCells+1))
		r.Heights[v], r.Terrain[v] = m.heights[i], m.samples[i]
	}
	return r
}

// Ground returns a landblock's terrain in metres.
func (m *Map) Ground(b space.Landblock) *space.Ground {
	r := m.Block(b)
	g := &space.Ground{Landblock: b, Samples: r.Terrain}
	for v, level := range r.Heights {
		g.Heights[v] = m.table[level]
	}
	return g
}

// Level flattens cell (x, y) of a landblock to the height of its south-west corner, and takes any road off it.
func (m *Map) Level(b space.Landblock, x, y int) {
	west, south := corner(b)
	x, y = west+x, south+y
	for _, i := range []int{m.index(x, y), m.index(x+1, y), m.index(x, y+1), m.index(x+1, y+1)} {
		m.heights[i], m.samples[i] = m.heights[m.index(x, y)], space.NewSample(packedDirt, int(garden), 0)
	}
}
