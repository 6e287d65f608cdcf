package paint

import (
	"image"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// Dome is the colour of the sky from the zenith in the top row to the horizon in the bottom row.
func Dome(zenith, middle, horizon Color) *image.NRGBA {
	return Render(4, 256, func(_, v float32) Color {
		return zenith.Mix(middle, rng.Ease(0.25, 0.95, v)).Mix(horizon, rng.Ease(0.8, 1, v))
	})
}

// Clouds is a layer that tiles and covers roughly the given share of the sky.
func Clouds(rnd *rng.Rand, cover float32, lit, shadow Color) *image.NRGBA {
	shapes, wisps := rnd.Noise(), rnd.Noise()
	threshold := exact.Lerp(0.68, 0.26, cover)
	return Render(256, 256, func(u, v float32) Color {
		density := exact.Lerp(shapes.Tiled(u, v, 4, 4, 3), wisps.Tiled(u, v, 24, 24, 3), 0.2) - threshold
		return lit.Mix(shadow, rng.Ease(0.06, 0.26, density)).Faded(rng.Ease(-0.02, 0.11, density))
	})
}

// Stars is points of light on black, for an additive surface.
func Stars(rnd *rng.Rand) *image.NRGBA {
	const size = 256
	picture := Plain(size, Hex(0))
	for range 150 {
		glow := rnd.Between(0, 1)
		star := Hex(0xB8CCFF).Mix(Hex(0xFFEBCC), rnd.Between(0, 1)).Shade(0.2, 1, glow*glow*glow)
		picture.SetNRGBA(rnd.Below(size), rnd.Below(size), star.bytes())
	}
	return picture
}

// Glow is a disc of the given radius in a halo that fades to nothing at the picture's edge.
func Glow(size int, radius float32, core, halo Color) *image.NRGBA {
	return Render(size, size, func(u, v float32) Color {
		r := exact.Hypot(u-0.5, v-0.5)
		disc, haze := rng.Ease(radius+0.03, radius-0.01, r), rng.Ease(0.5, 0, r)
		return halo.Mix(core, disc).Faded(max(disc, haze*haze*0.75))
	})
}

// Moon is a mottled disc that is lit from one side.
func Moon(rnd *rng.Rand, light, dark Color) *image.NRGBA {
	seas := rnd.Noise()
	return Render(128, 128, func(u, v float32) Color {
		face := light.Mix(dark, rng.Ease(0.45, 0.62, seas.Tiled(u, v, 5, 5, 4)))
		return face.Shade(1, 0.3, rng.Ease(0.45, 0.68, exact.Hypot(u-0.3, v-0.42))).
			Faded(rng.Ease(0.47, 0.45, exact.Hypot(u-0.5, v-0.5)))
	})
}

// Rain is streaks on black, for an additive surface.
func Rain(rnd *rng.Rand) *image.NRGBA {
	picture := Plain(256, Hex(0))
	for range 130 {
		streak := Hex(0x8894A0).Shade(0.3, 0.9, rnd.Between(0, 1))
		stroke{rnd.Between(0, 1), rnd.Between(0, 1), 180, rnd.Between(0.06, 0.16), 0.004, streak}.draw(picture)
	}
	return picture
}

// Aurora is a curtain of rays on black, for an additive surface. It tiles sideways.
func Aurora(rnd *rng.Rand) *image.NRGBA {
	rays, folds := rnd.Noise(), rnd.Noise()
	return Render(256, 64, func(u, v float32) Color {
		hem := exact.Lerp(0.62, 0.9, folds.Tiled(u, 0, 6, 1, 2))
		light := rng.Ease(hem+0.08, hem-0.04, v) * rng.Ease(0.03, hem, v) * rng.Ease(0.1, 0.9, rays.Tiled(u, 0, 20, 1, 3))
		return Hex(0x7040B0).Mix(Hex(0x38D890), rng.Ease(0.15, 0.6, v)).Shade(0, 0.5, light)
	})
}
