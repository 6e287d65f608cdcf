package terrain

import (
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const blockSide = space.BlockCells + 1

// Horizon bakes one tile. The value is valid until the next call.
func (s *Stage) Horizon(t *stage.Task) cache.Value {
	t.Depend(record.RegionID, cache.RegionTerrain)
	out := &s.horizon
	*out = cache.Horizon{HeightTable: s.heights, RoadTexture: s.painter.textureOf[record.TerrainRoad]}
	for block := range cache.WholeTile.Landblocks(t.Line.Key.Landblock()) {
		r := t.Terrain(block)
		if r == nil {
			continue
		}
		out.Present |= cache.BlockInTile(block)
		roads, first := s.roads.around(&space.Ground{Samples: r.Terrain}), cache.FirstVertex(block)
		for x := range blockSide {
			for y := range blockSide {
				from, to := x*blockSide+y, first+x*cache.TileSide+y
				out.Heights[to], out.Textures[to], out.Roads[to] = r.Heights[from], s.painter.textureOf[r.Terrain[from].Type()], roads[from]
			}
		}
	}
	if out.Present == 0 {
		return nil
	}
	return out
}

// quarterSide is the metres along a quarter of a cell, each of which is looked at for road.
const quarterSide = space.CellSize / 2

// roadAreas holds the square metres of road in each quarter of a cell, by the corners that have a road.
type roadAreas [space.AllCorners + 1][4]int

func measureRoads() (areas roadAreas) {
	for corners := range areas {
		var g space.Ground
		for i, v := range space.CornerVertices(0, 0) {
			g.Samples[v] = space.NewSample(0, 0, corners>>i&1)
		}
		for quarter, from := range [4][2]int{{0, 0}, {quarterSide, 0}, {quarterSide, quarterSide}, {0, quarterSide}} {
			for i := range quarterSide * quarterSide {
				if g.OnRoad(float32(from[0]+i/quarterSide)+0.5, float32(from[1]+i%quarterSide)+0.5) {
					areas[corners][quarter]++
				}
			}
		}
	}
	return areas
}

// around returns, in 255ths, how much of the quarters that touch each vertex is road.
func (a *roadAreas) around(g *space.Ground) (shares [space.BlockVertices]uint8) {
	if !slices.ContainsFunc(g.Samples[:], func(s space.Sample) bool { return s.Road() != 0 }) {
		return shares
	}
	var road, ground [space.BlockVertices]int
	for cell := range space.BlockCells * space.BlockCells {
		x, y := cell/space.BlockCells, cell%space.BlockCells
		areas := &a[g.RoadCorners(x, y)]
		for quarter, v := range space.CornerVertices(x, y) {
			road[v] += areas[quarter]
			ground[v] += quarterSide * quarterSide
		}
	}
	for v := range shares {
		shares[v] = uint8(255 * road[v] / ground[v])
	}
	return shares
}
