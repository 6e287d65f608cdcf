// Package terrain bakes the ground: heights, normals and the textures of each cell, and how it looks from afar.
package terrain

import (
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Stage bakes terrain on one goroutine.
type Stage struct {
	painter *painter
	heights [256]float32
	roads   roadAreas
	out     cache.Terrain
	horizon cache.Horizon
}

// New returns the stage for a Region.
func New(region *record.Region) *Stage {
	s := &Stage{painter: newPainter(&region.TerrainInfo.LandSurfaces.TexMerge), roads: measureRoads()}
	for i, height := range region.LandDefs.LandHeightTable {
		if exact.Sane(height) {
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
	s.painter.paintCells(out)
	out.Splits = [2]uint32{}
	var sums [space.BlockVertices]normal
	for cell := range out.Cells {
		x, y := cell/space.BlockCells, cell%space.BlockCells
		v := space.CornerVertices(x, y)
		sw, se, ne, nw := v[0], v[1], v[2], v[3]
		h := &out.Heights
		// One triangle has the cell's south edge and the other its north edge. The split says which has the east.
		if out.Landblock.SplitsNorthEast(x, y) {
			out.Splits[cell/32] |= 1 << (cell % 32)
			addFace(&sums[sw], &sums[se], &sums[ne], h[se]-h[sw], h[ne]-h[se])
			addFace(&sums[sw], &sums[ne], &sums[nw], h[ne]-h[nw], h[nw]-h[sw])
		} else {
			addFace(&sums[sw], &sums[se], &sums[nw], h[se]-h[sw], h[nw]-h[sw])
			addFace(&sums[se], &sums[ne], &sums[nw], h[ne]-h[nw], h[ne]-h[se])
		}
	}
	for i, n := range &sums {
		scale, packed := 127/n.length(), &out.Normals[i]
		packed[0], packed[1], packed[2] = nearest(n.x, scale), nearest(n.y, scale), nearest(n.z, scale)
	}
	return out
}

// normal is a vector that the compiler keeps in registers, which it does not do for mathgl's arrays.
type normal struct{ x, y, z float32 }

func (n normal) length() float32 {
	return exact.Sqrt(exact.Mul(n.x, n.x) + exact.Mul(n.y, n.y) + exact.Mul(n.z, n.z))
}

// addFace adds to three vertices the unit normal of a face that rises so much across a cell eastwards and northwards.
func addFace(a, b, c *normal, east, north float32) {
	scale := 1 / normal{east, north, space.CellSize}.length()
	x, y, z := exact.Mul(east, scale), exact.Mul(north, scale), exact.Mul(space.CellSize, scale)
	*a, *b, *c = normal{a.x - x, a.y - y, a.z + z}, normal{b.x - x, b.y - y, b.z + z}, normal{c.x - x, c.y - y, c.z + z}
}

// nearest rounds v*scale, which is within 127 of zero.
func nearest(v, scale float32) int8 { return int8(int32(exact.MulAdd(v, scale, 128.5)) - 128) }

// Land bakes what all terrain shares.
func (s *Stage) Land(t *stage.Task) cache.Value {
	region := stage.Read[*record.Region](t, stage.Asset(record.RegionID), 0)
	if region == nil {
		return nil
	}
	if !exact.Sane(region.LandDefs.LandHeightTable[:]...) {
		t.Warn(stage.Asset(record.RegionID), "has heights that are not usable numbers, which were taken as 0")
	}
	merge := &region.TerrainInfo.LandSurfaces.TexMerge
	masks := max(len(merge.CornerTerrainMaps), len(merge.SideTerrainMaps), len(merge.RoadMaps))
	if len(merge.TerrainDesc) > maxTextures || masks > maxMasksOfKind {
		t.Warn(stage.Asset(record.RegionID), "has more than %d terrain textures or %d masks of a sort, and the rest were left out",
			maxTextures, maxMasksOfKind)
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
	// The game reads these from the second and third entries, whatever terrain those describe.
	land.BuildingDetail, land.RoomDetail = s.detail(t, 1), s.detail(t, 2)
	return land
}

// detail returns the detail texture of one of the Region's terrain entries.
func (s *Stage) detail(t *stage.Task, entry int) cache.LandTexture {
	if entry >= len(s.painter.textures) {
		return cache.LandTexture{}
	}
	described := &s.painter.textures[entry].Value
	t.Use(described.DetailTextureID)
	return cache.LandTexture{Texture: described.DetailTextureID, Tiling: described.DetailTexTiling}
}
