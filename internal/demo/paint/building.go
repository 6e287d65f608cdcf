package paint

import (
	"image"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

const wallSize = 128

// course finds a point among rows of bricks, every other row shifted by half a brick. It returns the place within the
// brick, from 0 to 1, and a value that is constant over the brick.
func course(n rng.Noise, u, v float32, across, down int) (s, t, shade float32) {
	row, t := rng.Split(v * float32(down))
	column, s := rng.Split(exact.Mul(u, float32(across)) + exact.Mul(float32(row%2), 0.5))
	return s, t, n.Lattice(column%across, row)
}

// margin is how far a coordinate from 0 to 1 is from the nearer end.
func margin(t float32) float32 { return min(t, 1-t) }

// Masonry is courses of bricks or dressed stone. The number of rows must be even.
func Masonry(rnd *rng.Rand, size, across, down int, dark, light, mortar Color) *image.NRGBA {
	bricks, wear := rnd.Noise(), rnd.Noise()
	return Render(size, size, func(u, v float32) Color {
		s, t, shade := course(bricks, u, v, across, down)
		joint := min(margin(s)*float32(down)/float32(across), margin(t))
		brick := dark.Mix(light, shade).Shade(1.07, 0.9, t)
		return mortar.Mix(brick, rng.Ease(0.03, 0.11, joint)).Shade(0.8, 1.2, wear.Tiled(u, v, 8, 8, 4))
	})
}

// Tiles is a roof of overlapping tiles with rounded ends.
func Tiles(rnd *rng.Rand, dark, light Color) *image.NRGBA {
	tiles, wear := rnd.Noise(), rnd.Noise()
	return Render(wallSize, wallSize, func(u, v float32) Color {
		s, t, shade := course(tiles, u, v, 8, 8)
		edge := exact.Hypot(s-0.5, max(0, t-0.5))
		return dark.Mix(light, shade).Shade(0.66, 1.08, rng.Ease(0, 0.6, t)).Shade(1, 0.66, rng.Ease(0.4, 0.56, edge)).
			Shade(0.85, 1.15, wear.Tiled(u, v, 4, 4, 4))
	})
}

// Thatch is a roof of straw in ragged layers.
func Thatch(rnd *rng.Rand) *image.NRGBA {
	straws := rnd.Noise()
	return Render(wallSize, wallSize, func(u, v float32) Color {
		straw := straws.Tiled(u, v, 48, 4, 2)
		_, layer := rng.Split(exact.Mul(v, 4) + exact.Mul(straw, 0.4))
		return Hex(0x8F7038).Mix(Hex(0xDDBE72), straw).Shade(0.74, 1.04, rng.Ease(0, 0.5, layer))
	})
}

func plank(n rng.Noise, u, v float32, count int, wood Color) Color {
	board, s := rng.Split(u * float32(count))
	grain := (n + rng.Noise(board)).Tiled(u, v, 40, 3, 2)
	return wood.Shade(0.86, 1.12, n.Lattice(board, 0)).Shade(0.8, 1.2, grain).Shade(0.55, 1, rng.Ease(0, 0.1, margin(s)))
}

// Planks is upright boards.
func Planks(rnd *rng.Rand, count int, wood Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(wallSize, wallSize, func(u, v float32) Color { return plank(n, u, v, count, wood) })
}

// Plaster is a mottled wall, or cloth.
func Plaster(rnd *rng.Rand, c Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(wallSize, wallSize, func(u, v float32) Color { return c.Shade(0.86, 1.1, n.Tiled(u, v, 4, 4, 5)) })
}

// Detail is a detail texture. The game multiplies a wall by colour + 1 - alpha, so both are low and about equal. Their
// means are 42 and 34, as in the game's own.
func Detail(rnd *rng.Rand) *image.NRGBA {
	specks, pits := rnd.Noise(), rnd.Noise()
	return Render(256, 256, func(u, v float32) Color {
		grey := exact.Lerp(0, 84, rng.Ease(0.1, 0.9, specks.Tiled(u, v, 16, 16, 4)))
		return Color{grey, grey, grey, exact.Lerp(22, 46, pits.Tiled(u, v, 32, 32, 2))}
	})
}

// Stripes is the canvas of an awning.
func Stripes(rnd *rng.Rand, first, second Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(64, 64, func(u, v float32) Color {
		return first.Mix(second, float32(int(u*8)%2)).Shade(0.9, 1.08, n.Tiled(u, v, 4, 4, 3))
	})
}

// Door is a boarded door in its frame, with iron straps and a ring.
func Door(rnd *rng.Rand, wood Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(64, 128, func(u, v float32) Color {
		ring := exact.Hypot(u-0.76, exact.Mul(v-0.54, 1.7))
		switch {
		case margin(u) < 0.09 || v < 0.055:
			return Hex(0x4A3423).Shade(0.8, 1.2, n.Tiled(u, v, 16, 4, 2))
		case exact.Abs(margin(v)-0.22) < 0.016 && u < 0.72, exact.Abs(ring-0.05) < 0.018:
			return Hex(0x2A2A2E)
		}
		return plank(n, u, v, 6, wood)
	})
}

// ShutterShare is how much of a Window's width each shutter takes.
const ShutterShare = 0.23

// Window is leaded panes between two open shutters. Their glass runs from one colour to another.
func Window(rnd *rng.Rand, shutter, frame, light, dark Color) *image.NRGBA {
	n := rnd.Noise()
	return Render(128, 64, func(u, v float32) Color {
		_, slat := rng.Split(v * 9)
		switch fromMiddle := exact.Abs(u - 0.5); {
		case fromMiddle > 0.5-ShutterShare && (margin(v) < 0.08 || exact.Abs(fromMiddle-0.385) > 0.085):
			return shutter.Shade(0.8, 1, n.Tiled(u, v, 32, 4, 1))
		case fromMiddle > 0.5-ShutterShare:
			return shutter.Shade(0.65, 1.1, slat)
		case fromMiddle > 0.23 || margin(v) < 0.07 || fromMiddle < 0.012 || exact.Abs(margin(v)-0.36) < 0.016:
			return frame
		}
		return light.Mix(dark, rng.Ease(0.2, 1.2, u+v))
	})
}
