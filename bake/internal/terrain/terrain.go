// Package terrain bakes the ground: heights, normals and the textures of each cell.
package terrain

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/exact"
	"github.com/derethkit/derethkit/internal/pixels"
)

// Stage bakes terrain on one goroutine.
type Stage struct {
	painter *painter
	heights [256]float32
	out     cache.Terrain
}

// New returns the stage for a Region.
func New(region *record.Region) *Stage {
	s := &Stage{painter: newPainter(&region.TerrainInfo.LandSurfaces.TexMerge)}
	for i, height := range region.LandDefs.LandHeightTable {
		if stage.Sane(height) {
			s.heights[i] = height
		}
	}
	return s
}

// Ground reads the task's landblock into g, and reports whether it could.
func (s *Stage) Ground(t *stage.Task, g *space.Ground) bool {
	g.Landblock = t.Line.Key.Landblock()
	r := stage.Read[*record.LandBlock](t, stage.Cell(g.Landblock.TerrainID()), 0)
	if r == nil {
		return false
	}
	g.Samples = r.Terrain
	for i, index := range r.Heights {
		g.Heights[i] = s.heights[index]
	}
	return true
}

// Terrain bakes one landblock. The value is valid until the next call.
func (s *Stage) Terrain(t *stage.Task) cache.Value {
	t.Depend(record.RegionID, cache.RegionTerrain)
	out := &s.out
	if !s.Ground(t, &out.Ground) {
		return nil
	}
	out.Splits = [2]uint32{}
	var sums [space.BlockVertices]mgl32.Vec3
	for cell := range out.Cells {
		x, y := cell/space.BlockCells, cell%space.BlockCells
		if out.Landblock.SplitsNorthEast(x, y) {
			out.Splits[cell/32] |= 1 << (cell % 32)
		}
		out.Cells[cell] = s.painter.paint(cache.PaletteCode(&out.Ground, x, y))
		for half, triangle := range out.Landblock.Triangles(x, y) {
			// A point just inside the cell's south edge is on the first triangle, and by its north edge on the second.
			_, normal := out.At(float32(x*space.CellSize+space.CellSize/2), float32(y*space.CellSize+1+half*(space.CellSize-2)))
			for _, vertex := range triangle {
				sum := &sums[vertex]
				sum[0], sum[1], sum[2] = sum[0]+normal[0], sum[1]+normal[1], sum[2]+normal[2]
			}
		}
	}
	for i := range sums {
		x, y, z := sums[i][0], sums[i][1], sums[i][2]
		scale := 127 / exact.Sqrt(exact.Mul(x, x)+exact.Mul(y, y)+exact.Mul(z, z))
		out.Normals[i] = cache.PackedNormal{nearest(x, scale), nearest(y, scale), nearest(z, scale)}
	}
	return out
}

// nearest rounds v*scale, which is within 127 of zero.
func nearest(v, scale float32) int8 { return int8(int32(exact.MulAdd(v, scale, 128.5)) - 128) }

// Land bakes what all terrain shares.
func (s *Stage) Land(t *stage.Task) cache.Value {
	region := stage.Read[*record.Region](t, stage.Asset(record.RegionID), 0)
	if region == nil {
		return nil
	}
	if !stage.Sane(region.LandDefs.LandHeightTable[:]...) {
		t.Warn(stage.Asset(record.RegionID), "has heights that are not usable numbers, which were taken as 0")
	}
	land := new(cache.Land)
	for _, e := range s.painter.textures {
		land.Textures = append(land.Textures, cache.LandTexture{Texture: e.Value.TextureID, Tiling: e.Value.TexTiling})
		t.Use(e.Value.TextureID)
	}
	for _, m := range slices.Concat(s.painter.corners, s.painter.sides, s.painter.roads) {
		land.Masks = append(land.Masks, m.texture)
		t.Use(m.texture)
	}
	for _, kind := range region.TerrainInfo.TerrainTypes {
		land.Types = append(land.Types, cache.LandType{Name: kind.TerrainName, Color: pixels.Color(kind.TerrainColor)})
	}
	return land
}
