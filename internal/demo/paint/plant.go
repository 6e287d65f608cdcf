package paint

import (
	"image"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

const plantSize = 128

// Bark is furrows that run up a trunk.
func Bark(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(64, 64, func(u, v float32) Color { return dark.Mix(light, rng.Ease(0.25, 0.75, n.Tiled(u, v, 12, 2, 3))) })
}

// BirchBark is white with dark scars across it.
func BirchBark(rnd *rng.Rand) *image.NRGBA {
	n := rnd.Noise()
	return Render(64, 64, func(u, v float32) Color {
		return Hex(0xE4E0D4).Mix(Hex(0x3A3632), rng.Ease(0.6, 0.72, n.Tiled(u, v, 3, 12, 2)))
	})
}

// Foliage is a solid mass of leaves that tiles.
func Foliage(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	picture := Plain(plantSize, dark.Shade(0.75, 0.75, 0))
	const leaves = 900
	for i := range leaves {
		c := dark.Mix(light, rnd.Between(0, float32(i)/leaves))
		stroke{rnd.Between(0, 1), rnd.Between(0, 1), rnd.Between(90, 270), 0.075, 0.045, c}.draw(picture)
	}
	return picture
}

// Sprig is a round cluster of leaves with holes between them.
func Sprig(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	picture := Plain(plantSize, dark.Faded(0))
	const leaves = 330
	for i := range leaves {
		degrees := rnd.Between(0, 360)
		u, v := stroke{u: 0.5, v: 0.5, degrees: degrees, length: exact.Mul(0.4, exact.Sqrt(rnd.Between(0, 1)))}.tip()
		c := dark.Mix(light, rnd.Between(float32(i)/leaves*0.5, 1))
		stroke{u, v, degrees + rnd.Between(-60, 60), 0.085, 0.05, c}.draw(picture)
	}
	return picture
}

// Needles is the boughs of a conifer, which end raggedly at the bottom. It tiles sideways.
func Needles(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	picture := Render(plantSize, plantSize, func(_, v float32) Color {
		if v > 0.66 {
			return dark.Faded(0)
		}
		return dark
	})
	for range 22 {
		u, reach := rnd.Between(0, 1), rnd.Between(0.7, 0.87)
		for v := reach; v > 0.02; v -= 0.035 {
			for _, degrees := range []float32{150, 180, 210} {
				stroke{u, v, degrees + rnd.Between(-12, 12), 0.12, 0.022, dark.Mix(light, rnd.Between(v*0.4, v))}.draw(picture)
			}
		}
	}
	return picture
}

// Frond is a palm leaf that grows from the bottom of the picture.
func Frond(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	picture := Plain(plantSize, dark.Faded(0))
	for v := float32(0.94); v > 0.16; v -= 0.04 {
		for _, degrees := range []float32{-68, 68} {
			stroke{0.5, v, degrees, min(0.5, v), 0.04, dark.Mix(light, rnd.Between(0, 1))}.draw(picture)
		}
	}
	stroke{0.5, 0.99, 0, 0.95, 0.04, light}.draw(picture)
	return picture
}

// Tuft is a clump of stems, each with a blossom in one of the colours, if any are given.
func Tuft(rnd *rng.Rand, dark, light Color, blossoms ...Color) *image.NRGBA {
	picture := Plain(plantSize, dark.Faded(0))
	stem := func(shortest, longest float32) stroke {
		u := rnd.Between(0.28, 0.72)
		s := stroke{u, 0.99, exact.MulAdd(u-0.5, 44, rnd.Between(-5, 5)), rnd.Between(shortest, longest), 0.03, dark.Mix(light, rnd.Between(0, 1))}
		s.draw(picture)
		return s
	}
	for range 44 {
		stem(0.3, 0.72)
	}
	for i := range 6 * min(2, len(blossoms)) {
		u, v := stem(0.45, 0.84).tip()
		for petal := range 6 {
			stroke{u, v, float32(petal * 60), 0.065, 0.05, blossoms[i%len(blossoms)]}.draw(picture)
		}
		stroke{u, v + 0.02, 0, 0.04, 0.04, Hex(0xF0C030)}.draw(picture)
	}
	return picture
}
