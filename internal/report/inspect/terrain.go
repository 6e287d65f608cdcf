package inspect

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

type terrainLine struct {
	Landblock     space.Landblock
	Splits        [64]int
	VertexZ       [space.BlockVertices]float32
	VertexNormals [space.BlockVertices]mgl32.Vec3
	Cells         [64]cellLine
}

type cellLine struct {
	PaletteCode     uint32
	Base            space.ID
	Overlays, Roads []layerLine
	Water           int // 0 none, 1 part, 2 all
}

type layerLine struct {
	Texture  space.ID
	Code     space.Corners
	Alpha    space.ID
	Rotation int
}

func (tp *topicPrinter) terrain(t *cache.Terrain) {
	l := terrainLine{Landblock: t.Landblock, VertexZ: t.Heights}
	for i, n := range t.Normals {
		l.VertexNormals[i] = n.Vec3()
	}
	roads, wet := 0, 0
	for i, paint := range t.Cells {
		x, y := i/space.BlockCells, i%space.BlockCells
		l.Splits[i] = int(t.Splits[i/32] >> (i % 32) & 1)
		l.Cells[i] = cellLine{
			PaletteCode: cache.PaletteCode(&t.Ground, x, y), Base: tp.land.TextureAt(paint.Base),
			Overlays: tp.layers(paint.Overlays[:]), Roads: tp.layers(paint.Roads[:]), Water: water(&t.Ground, x, y),
		}
		roads, wet = roads+min(1, int(t.RoadCorners(x, y))), wet+min(1, l.Cells[i].Water)
	}
	tp.line(&l, "%v  %.1f to %.1f m  %s with road, %d with water  %s", t.Landblock,
		slices.Min(t.Heights[:]), slices.Max(t.Heights[:]), plural.Count(roads, "cell"), wet, tp.typeNames(&t.Ground))
}

func water(g *space.Ground, x, y int) int {
	corners := 0
	for _, v := range space.CornerVertices(x, y) {
		if g.Samples[v].Water() {
			corners++
		}
	}
	return min(corners, 1) + corners/4
}

func (tp *topicPrinter) layers(layers []cache.Layer) []layerLine {
	var out []layerLine
	for _, l := range layers {
		if l.Corners() != 0 {
			out = append(out, layerLine{tp.land.TextureAt(l.Texture), l.Corners(), tp.land.MaskAt(l.Mask), l.Turns()})
		}
	}
	return out
}

func (tp *topicPrinter) typeNames(g *space.Ground) string {
	var names []string
	for _, sample := range g.Samples {
		if sample.Type() < len(tp.land.Types) && !slices.Contains(names, tp.land.Types[sample.Type()].Name) {
			names = append(names, tp.land.Types[sample.Type()].Name)
		}
	}
	return strings.Join(names, ", ")
}
