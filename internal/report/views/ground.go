package views

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

// groundTextures holds the terrain's textures and masks, by the indices that a cell's layers have.
type groundTextures struct {
	textures, masks [256]raster.Sampler
	tilings         [256]float32
	materials       map[cache.Paint]*raster.Material
}

func (l *library) groundTextures() *groundTextures {
	if l.ground != nil {
		return l.ground
	}
	l.ground = &groundTextures{materials: map[cache.Paint]*raster.Material{}}
	land := lookup[cache.Land](l, cache.RegionID)
	if land == nil {
		land = new(cache.Land)
	}
	for i := range l.ground.textures {
		l.ground.textures[i] = l.paintOf(&cache.Surface{Texture: land.TextureAt(uint8(i))}, false)
		l.ground.masks[i] = l.paintOf(&cache.Surface{Texture: land.MaskAt(uint8(i))}, true)
		if i < len(land.Textures) {
			l.ground.tilings[i] = float32(max(land.Textures[i].Tiling, 1))
		}
	}
	return l.ground
}

func (g *groundTextures) sample(texture uint8, u, v, area float32) raster.Color {
	tiling := g.tilings[texture]
	return g.textures[texture].Sample(u*tiling, v*tiling, area*tiling*tiling)
}

func (g *groundTextures) material(paint cache.Paint) *raster.Material {
	return memoise(g.materials, paint, func() *raster.Material {
		cell := &cellPaint{ground: g, base: paint.Base}
		for _, layer := range paint.Layers() {
			if layer.Corners() != 0 {
				cell.layers = append(cell.layers, layer)
			}
		}
		return &raster.Material{Paint: cell}
	})
}

// cellPaint blends the layers of one cell of terrain, whose north-west corner is 0, 0.
type cellPaint struct {
	ground *groundTextures
	base   uint8
	layers []cache.Layer
}

func (p *cellPaint) Sample(u, v, area float32) raster.Color {
	blended := p.ground.sample(p.base, u, v, area)
	for _, layer := range p.layers {
		s, t := u, v
		for range layer.Turns() {
			s, t = 1-t, s
		}
		keep := uint32(p.ground.masks[layer.Mask].Sample(s, t, area) & 0xFF)
		if keep < 0xFF {
			blended = p.ground.sample(layer.Texture, u, v, area).Mix(blended, keep)
		}
	}
	return blended
}

// terrainMesh gives each triangle's own slope half a share in the light, since smooth light would hide a raised vertex.
func (l *library) terrainMesh(t *cache.Terrain) *raster.Mesh {
	var vertices []raster.Vertex
	var batches []raster.Batch
	for cell, paint := range t.Cells {
		x, y := cell/space.BlockCells, cell%space.BlockCells
		batch := raster.Batch{Material: l.groundTextures().material(paint)}
		for _, corners := range t.Landblock.Triangles(x, y) {
			a, b, c := t.Vertex(corners[0]), t.Vertex(corners[1]), t.Vertex(corners[2])
			slope := b.Sub(a).Cross(c.Sub(a)).Normalize()
			for _, index := range corners {
				at := t.Vertex(index)
				uv := mgl32.Vec2{at[0]/space.CellSize - float32(x), float32(y+1) - at[1]/space.CellSize}
				batch.Indices = append(batch.Indices, uint32(len(vertices)))
				vertices = append(vertices, raster.Vertex{Position: at, Normal: slope.Add(t.Normals[index].Vec3()).Mul(0.5), UV: uv})
			}
		}
		batches = append(batches, batch)
	}
	return raster.NewMesh(vertices, batches)
}
