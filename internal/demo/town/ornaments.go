package town

import (
	"image"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// ornaments returns a fountain, a glazier's panes and an editor marker near the crossroads, and the miller's whirligig.
func (tb *Builder) ornaments() (stabs []record.Stab) {
	put := func(id space.ID, x, y float32) { stabs = append(stabs, stab(id, x, y, land.VillageLevel, 0)) }
	put(tb.basin(), 106.5, 103.4)
	put(tb.water(), 106.5, 103.4)
	put(tb.marker(false), 98.5, 104)
	put(library.WhirligigSetup, 62, 124)

	texture := func(picture *image.NRGBA) space.ID { return tb.lib.Texture(picture, record.FormatA8R8G8B8) }
	ripples := tb.lib.Rand("glass")
	for i, rgb := range []uint32{0xE82838, 0xF8D020, 0x2868F0} {
		glass := tb.lib.Add(&record.Surface{
			Type: record.SurfaceImage | record.SurfaceTranslucent, Translucency: 0.5, Diffuse: 1,
			OrigTextureID: texture(paint.Rock(ripples, 32, paint.Hex(rgb), paint.Hex(rgb).Mix(paint.Hex(0xFFFFFF), 0.3))),
		})
		put(tb.pane(glass), exact.MulAdd(float32(i), 0.5, 112.2), exact.MulAdd(float32(i), 0.4, 101.2))
	}
	// The same rose window in three blend modes. Inverse alpha keeps the texels that the others drop.
	rose := paint.Rose(paint.Hex(0xF8C860), paint.Hex(0x287868))
	blended := texture(rose)
	put(tb.pane(tb.lib.Cutout(rose)), 114.6, 101)
	put(tb.pane(tb.lib.Surface(record.SurfaceImage|record.SurfaceInvAlpha, blended)), 115.9, 101)
	put(tb.pane(tb.lib.Glowing(record.SurfaceAdditive|record.SurfaceAlpha, blended, 0)), 117.2, 101)
	return stabs
}

// pane is a two-sided square in a standing frame, which runs along its X axis.
func (tb *Builder) pane(surface space.ID) space.ID {
	const half, bottom, top = 0.55, 0.7, 1.8
	m := shape.Mesh{Solid: shape.Box(shape.V(-half, -0.04, 0), shape.V(half, 0.04, top))}
	for _, x := range []float32{-half, half} {
		m.Flat(tb.timber, shape.Beam(shape.V(x, 0, 0), shape.V(x, 0, top+0.08), 0.06)[:5]...)
	}
	for _, z := range []float32{bottom, top} {
		m.Flat(tb.timber, shape.Beam(shape.V(-half, 0, z), shape.V(half, 0, z), 0.04)[:4]...)
	}
	m.Panel(surface, shape.Upright(shape.V(-half, 0, 0), shape.V(half, 0, 0), bottom, top)).TwoSided = true
	return tb.lib.Model(&m)
}

func (tb *Builder) basin() space.ID {
	r := shape.R
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.ashlar, Sides: 12, Rings: []shape.Ring{r(1.6, 0), r(1.6, 0.6), r(1.56, 0.65), r(1.38, 0.65), r(1.34, 0.1)}})
	m.Turn(shape.Lathe{Material: tb.flagstone, Sides: 12, Rings: []shape.Ring{r(1.35, 0.12), r(0, 0.12)}})
	m.Turn(shape.Lathe{Material: tb.ashlar, Sides: 12, Rings: []shape.Ring{r(0.35, 0.1), r(0.16, 0.7), r(0.16, 1.3), r(0.65, 1.6), r(0, 1.6)}})
	return tb.lib.Setup(cylinder(1.6, 1.7), &m)
}

// water wells up in the fountain's bowl, falls over its lip and spreads across the basin.
func (tb *Builder) water() space.ID {
	r, rnd := shape.R, tb.lib.Rand("fountain")
	surface := tb.lib.Add(&record.Surface{
		Type: record.SurfaceImage | record.SurfaceTranslucent, Translucency: 0.45, Luminosity: 0.15, Diffuse: 1,
		OrigTextureID: tb.lib.Texture(paint.Ripples(rnd), record.FormatR8G8B8),
	})
	m := shape.Mesh{Scrolls: true}
	for _, rings := range [][]shape.Ring{{r(1.37, 0.5), r(0.2, 0.5)}, {r(0.92, 0.5), r(0.86, 1.1), r(0.7, 1.6), r(0.15, 1.66), r(0, 1.9)}} {
		m.Turn(shape.Lathe{Material: shape.Material{Surface: surface, Repeat: 1.2}, Sides: 12, Wraps: 4, Rings: rings})
	}
	spray := effects.Stream(effects.Explode, effects.Spark(tb.lib, 0xFFFFFF, 0x90C0E8, 0.16), 0.04, 0.9)
	spray.A, spray.B, spray.C, spray.FinalTrans = shape.V(0.6, 0, 0), shape.V(0, 0, -1.2), shape.V(1, 1, 0), 0.6
	const period, overlap = 2.5, 0.5
	rush := effects.FilteredNoise(rnd, 0.4)
	splash := tb.lib.Add(effects.Wave(period+overlap, func(t float32) float32 { return 0.6 * rush() * effects.Crossfade(t, period, overlap) }))
	return tb.lib.Setup(record.Setup{DefaultScript: effects.Script(tb.lib,
		record.Hook{HookType: record.HookTextureVelocity, UVSpeed: [2]float32{0, -0.6}},
		effects.Emit(tb.lib.Add(spray), shape.V(0, 0, 2.3)),
		effects.Call(effects.Loop(tb.lib, period, 0, effects.At(0, effects.Play(splash, 1, 0.2))), 0),
	)}, &m)
}

// marker is a magenta post of the kind that only the game's editor showed.
func (tb *Builder) marker(solid bool) space.ID {
	var m shape.Mesh
	box := shape.Box(shape.V(-0.5, -0.5, 0), shape.V(0.5, 0.5, 2))
	m.Flat(shape.Material{Surface: tb.lib.Glowing(0, tb.lib.Texture(paint.Plain(8, paint.Hex(0xFF00FF)), record.FormatR8G8B8), 0), Repeat: 1}, box...)
	if solid {
		m.Solid = box
	}
	return tb.lib.SetupOf(record.Setup{}, tb.lib.ModelWithLODs(&m, library.Fixed, 0))
}

// smoke is a chimney pot that smokes.
func (tb *Builder) smoke() space.ID {
	var m shape.Mesh
	m.Turn(shape.Lathe{Material: tb.roofs[tiled], Sides: 6, Rings: []shape.Ring{shape.R(0.24, 0), shape.R(0.18, 0.45), shape.R(0, 0.4)}})
	return tb.lib.Setup(record.Setup{DefaultScript: effects.Script(tb.lib, effects.Emit(tb.fire.Smoke, shape.V(0, 0, 0.6)))}, &m)
}
