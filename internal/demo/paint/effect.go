package paint

import (
	"image"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// Flame is a tongue of fire, for an additive surface.
func Flame() *image.NRGBA {
	return Render(32, 32, func(u, v float32) Color {
		heat := rng.Ease(1, 0, exact.Hypot((u-0.5)/exact.Lerp(0.1, 0.48, v), max((0.66-v)/0.64, (v-0.66)/0.32)))
		return Hex(0xF0400C).Mix(Hex(0xFFB848), heat).Faded(heat * 0.85)
	})
}

// Puff is a ragged ball of vapour.
func Puff(rnd *rng.Rand, c Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(32, 32, func(u, v float32) Color {
		billow := n.Tiled(u, v, 4, 4, 3)
		return c.Shade(0.8, 1.1, billow).Faded(rng.Ease(0.48, 0.05, exact.Hypot(u-0.5, v-0.5)) * rng.Ease(0, 0.7, billow))
	})
}

// Bolt is forked lightning in a lit cloud, for an additive surface. It is twice as tall as it is wide.
func Bolt(rnd *rng.Rand) *image.NRGBA {
	const width, height = 128, 256
	jags := rnd.Noise()
	path := func(fork int, v float32) float32 { return jags.Fractal(float32(40*fork), v, 0.2, 4) }
	// across is, for each row, where the trunk and its forks are and how bright.
	type strand struct{ u, brightness float32 }
	var across [height][]strand
	for row := range across {
		v := centre(row, height)
		trunk := func(v float32) float32 { return exact.Lerp(0.28, 0.72, path(0, v)) }
		across[row] = []strand{{trunk(v), 1}}
		for fork, from := range []float32{0.2, 0.34, 0.52, 0.66} {
			if run := v - from; run > 0 && run < 0.3 {
				wander := exact.Mul(path(fork+1, v)-path(fork+1, from), 0.3)
				across[row] = append(across[row], strand{exact.MulAdd(run, float32(fork%2*2-1), trunk(from)) + wander, exact.Mul(0.7, rng.Ease(0.3, 0.05, run))})
			}
		}
	}
	return Render(width, height, func(u, v float32) Color {
		var core float32
		halo := exact.Mul(0.6, rng.Ease(0.5, 0, exact.Hypot(u-0.5, (v-0.14)/0.28)))
		for _, s := range across[int(v*height)] {
			off := exact.Abs(u - s.u)
			strength := exact.Mul(s.brightness, rng.Ease(0.06, 0.16, v)*rng.Ease(1, 0.93, v))
			core, halo = max(core, strength*rng.Ease(0.016, 0.004, off)), max(halo, strength*0.35*rng.Ease(0.1, 0, off))
		}
		return Hex(0x9CA8FF).Mix(Hex(0xFFFFFF), core).Faded(max(core, halo))
	})
}

// Ripples is running water, in streaks that run down the picture. It tiles.
func Ripples(rnd *rng.Rand) *image.NRGBA {
	n := rnd.Noise()
	return Render(64, 64, func(u, v float32) Color {
		return Hex(0x3C8CC8).Mix(Hex(0xF0FAFF), rng.Ease(0.42, 0.72, n.Tiled(u, v, 12, 3, 2)))
	})
}

// Rose is tracery of six rings within a seventh. It is opaque, and the ground that it lies on is transparent.
func Rose(tracery, ground Color) *image.NRGBA {
	return Render(128, 128, func(u, v float32) Color {
		off := exact.Abs(exact.Hypot(u-0.5, v-0.5) - 0.45)
		for petal := range 6 {
			x, y := stroke{u: 0.5, v: 0.5, degrees: float32(60 * petal), length: 0.225}.tip()
			off = min(off, exact.Abs(exact.Hypot(u-x, v-y)-0.225))
		}
		cover := rng.Ease(0.026, 0.014, off)
		return ground.Mix(tracery, rng.Ease(0, 0.5, cover)).Faded(cover)
	})
}
