package paint

import (
	"image"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

const groundSize = 256

// Soil is a fine-grained ground, such as sand, snow or mud.
func Soil(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	patches, grain := rnd.Noise(), rnd.Noise()
	return Render(groundSize, groundSize, func(u, v float32) Color {
		return dark.Mix(light, rng.Ease(0.2, 0.8, patches.Tiled(u, v, 10, 10, 4))).
			Shade(0.95, 1.05, grain.Lattice(int(u*groundSize), int(v*groundSize)))
	})
}

// Turf is soil under blades of grass.
func Turf(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	picture := Soil(rnd, dark, dark.Mix(light, 0.7))
	tint := rnd.Noise()
	for range 5000 {
		u, v := rnd.Between(0, 1), rnd.Between(0, 1)
		blade := dark.Mix(light, tint.Tiled(u, v, 16, 16, 1)).Shade(0.88, 1.2, rnd.Between(0, 1))
		stroke{u, v, rnd.Between(0, 360), rnd.Between(0.012, 0.028), 0.005, blade}.draw(picture)
	}
	return picture
}

// Scatter scatters petals, pebbles or fallen leaves of the given size over a picture.
func Scatter(rnd *rng.Rand, picture *image.NRGBA, count int, size float32, colors ...Color) *image.NRGBA {
	for range count {
		c := rng.Pick(rnd, colors).Shade(0.85, 1.1, rnd.Between(0, 1))
		stroke{rnd.Between(0, 1), rnd.Between(0, 1), rnd.Between(0, 360), rnd.Between(size*0.6, size), exact.Mul(size, 0.6), c}.draw(picture)
	}
	return picture
}

// Rock is weathered stone with cracks.
func Rock(rnd *rng.Rand, size int, dark, light Color) *image.NRGBA {
	patches, cracks := rnd.Noise(), rnd.Noise()
	return Render(size, size, func(u, v float32) Color {
		rough := patches.Tiled(u, v, 5, 7, 5)
		inset, shade := cracks.Stones(exact.MulAdd(rough, 0.16, u), exact.MulAdd(rough, 0.1, v), 6)
		return dark.Mix(light, rng.Ease(0.25, 0.75, rough)).Shade(0.92, 1.08, shade).Shade(0.76, 1, rng.Ease(0, 0.07, inset))
	})
}

// Cobbles is count by count rounded stones in mortar.
func Cobbles(rnd *rng.Rand, size, count int, dark, light, mortar Color) *image.NRGBA {
	stones, wear := rnd.Noise(), rnd.Noise()
	return Render(size, size, func(u, v float32) Color {
		inset, shade := stones.Stones(u, v, count)
		stone := dark.Mix(light, shade).Shade(0.86, 1.05, rng.Ease(0.05, 0.45, inset))
		return mortar.Mix(stone, rng.Ease(0.03, 0.16, inset)).Shade(0.82, 1.18, wear.Tiled(u, v, 8, 8, 4))
	})
}

// Water is ripples with glints on their crests.
func Water(rnd *rng.Rand, deep, crest Color) *image.NRGBA {
	swell, ripples := rnd.Noise(), rnd.Noise()
	return Render(groundSize, groundSize, func(u, v float32) Color {
		height := swell.Tiled(u, v, 4, 8, 2)
		ripple := ripples.Tiled(u, exact.MulAdd(height, 0.06, v), 10, 28, 2)
		return deep.Shade(0.94, 1.06, height).Mix(crest, 0.7*rng.Ease(0.5, 0.95, ripple))
	})
}

// mask draws an alpha map, in which black shows the overlay. The overlay lies where depth is positive. The noise that
// frays its edge dies away at the border, so masks join whichever way each is turned.
func mask(rnd *rng.Rand, fray, softness float32, depth func(u, v float32) float32) *image.NRGBA {
	noise := rnd.Noise()
	return Render(groundSize, groundSize, func(u, v float32) Color {
		inside := rng.Ease(0, 0.1, min(u, v, 1-u, 1-v))
		frayed := exact.MulAdd(exact.Lerp(-fray, fray, noise.Tiled(u, v, 4, 4, 5)), inside, depth(u, v))
		return Hex(0xFFFFFF).Shade(1, 0, rng.Ease(-softness, softness, frayed))
	})
}

// CornerMask shows a terrain at a cell's north-west corner.
func CornerMask(rnd *rng.Rand) *image.NRGBA {
	return mask(rnd, 0.6, 0.13, func(u, v float32) float32 { return 0.5 - u - v })
}

// SideMask shows a terrain along a cell's west side.
func SideMask(rnd *rng.Rand) *image.NRGBA {
	return mask(rnd, 0.6, 0.13, func(u, _ float32) float32 { return 0.5 - u })
}

// RoadMask shows the road that passes through the north-west corner and the other corners given: none, the
// south-west or the south-east. It covers the ribbon that scenery keeps clear of.
func RoadMask(rnd *rng.Rand, corners space.Corners) *image.NRGBA {
	const halfWidth = 4.4 / space.CellSize
	return mask(rnd, 0.07, 0.022, func(u, v float32) float32 {
		switch {
		case corners&space.SouthWest != 0:
			return halfWidth - u
		case corners&space.SouthEast != 0:
			return halfWidth - exact.Abs(u-v)
		}
		return halfWidth - u - v
	})
}
