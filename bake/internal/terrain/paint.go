package terrain

import (
	"math/bits"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// The layers' indices are bytes, so longer lists are cut. Retail has 33 textures and 8 masks.
const (
	maxTextures    = 256
	maxMasksOfKind = 85
)

// recentBits sizes the table of palette codes whose paint is remembered.
const recentBits = 13

type mask struct {
	index   uint8 // into Land.Masks
	corners uint32
	texture space.ID
}

// painter picks a cell's layers by the retail rules.
type painter struct {
	textures              record.Entries[record.TerrainKind, record.TerrainTex]
	textureOf             [record.TerrainRoad + 1]uint8 // a type that is not listed gets the first texture
	corners, sides, roads []mask
	recent                [1 << recentBits]struct {
		code  uint32
		paint cache.Paint
	}
}

func newPainter(merge *record.TexMerge) *painter {
	p := &painter{textures: merge.TerrainDesc[:min(len(merge.TerrainDesc), maxTextures)]}
	for i, e := range slices.Backward(p.textures) {
		if e.Key <= record.TerrainRoad {
			p.textureOf[e.Key] = uint8(i)
		}
	}
	var next uint8
	number := func(maps []record.AlphaMap) (masks []mask) {
		for _, m := range maps[:min(len(maps), maxMasksOfKind)] {
			masks = append(masks, mask{next, m.Code, m.TextureID})
			next++
		}
		return masks
	}
	p.corners, p.sides, p.roads = number(merge.CornerTerrainMaps), number(merge.SideTerrainMaps), number(merge.RoadMaps)
	return p
}

// paintCells finds all the codes first, so that the CPU can fetch several remembered paints at once.
func (p *painter) paintCells(t *cache.Terrain) {
	var codes [len(t.Cells)]uint32
	for cell := range codes {
		codes[cell] = cache.PaletteCode(&t.Ground, cell/space.BlockCells, cell%space.BlockCells)
	}
	for cell, code := range &codes {
		slot := &p.recent[code*0x9E3779B1>>(32-recentBits)]
		if slot.code != code {
			slot.code, slot.paint = code, p.choose(code)
		}
		t.Cells[cell] = slot.paint
	}
}

func (p *painter) choose(code uint32) cache.Paint {
	var types [4]uint32
	var roadCorners space.Corners
	for corner := range types {
		types[corner] = code >> (15 - 5*corner) & 31
		if code>>(26-2*corner)&3 != 0 {
			roadCorners |= 1 << corner
		}
	}
	road := p.textureOf[record.TerrainRoad]
	if roadCorners == space.AllCorners {
		return cache.Paint{Base: road}
	}
	base, overlays := splitCorners(types, make([]overlay, 0, 3))
	paint := cache.Paint{Base: p.textureOf[base]}
	for i, o := range overlays {
		masks := p.sides
		if bits.OnesCount8(uint8(o.corners)) == 1 {
			masks = p.corners
		}
		if len(masks) > 0 {
			paint.Overlays[i] = fit(p.textureOf[o.terrainType], masks[pick(code, len(masks))], o.corners)
		}
	}
	for i, corners := range roadPieces(roadCorners) {
		for n := 0; n < len(p.roads) && paint.Roads[i].Corners() == 0; n++ {
			paint.Roads[i] = fit(road, p.roads[(pick(code, len(p.roads))+n)%len(p.roads)], corners)
		}
	}
	return paint
}

type overlay struct {
	terrainType uint32
	corners     space.Corners
}

// splitCorners takes as base the first type that occurs twice, else that of the south-west corner.
func splitCorners(types [4]uint32, buffer []overlay) (base uint32, overlays []overlay) {
	base, overlays = types[0], buffer
	for i, kind := range types {
		if slices.Contains(types[i+1:], kind) {
			base = kind
			break
		}
	}
	for i, kind := range types {
		switch {
		case kind == base:
		case i > 0 && types[i-1] == kind:
			overlays[len(overlays)-1].corners |= 1 << i
		default:
			overlays = append(overlays, overlay{kind, 1 << i})
		}
	}
	return base, overlays
}

// roadPieces cuts a bend into its two straight pieces.
func roadPieces(corners space.Corners) []space.Corners {
	const (
		south, east = space.SouthWest | space.SouthEast, space.SouthEast | space.NorthEast
		north, west = space.NorthEast | space.NorthWest, space.NorthWest | space.SouthWest
	)
	switch corners {
	case 0:
		return nil
	case east | north:
		return []space.Corners{east, north}
	case west | north:
		return []space.Corners{west, north}
	case west | south:
		return []space.Corners{west, south}
	case south | east:
		return []space.Corners{south, east}
	}
	return []space.Corners{corners}
}

func pick(code uint32, count int) int {
	return int(uint64(1379576222*code-1372186442) * uint64(count) >> 32)
}

// fit turns a mask until it covers the wanted corners. It returns no layer if it never does.
func fit(texture uint8, m mask, wanted space.Corners) cache.Layer {
	for turns := range 4 {
		if m.corners == uint32(wanted) {
			return cache.NewLayer(texture, m.index, wanted, turns)
		}
		m.corners *= 2
		if m.corners >= 16 {
			m.corners -= 15
		}
	}
	return cache.Layer{}
}
