package imageimport

import (
	"image"
	"math/bits"
)

// Resize averages where it shrinks and interpolates where it enlarges. It uses integers, unlike x/image/draw, so the
// result is the same on every CPU.
func Resize(picture *image.NRGBA, size image.Point) *image.NRGBA {
	if picture.Rect.Size() == size {
		return picture
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	columns := footprints(picture.Rect.Dx(), size.X)
	for y, row := range footprints(picture.Rect.Dy(), size.Y) {
		for x, column := range columns {
			var sums [4]int64
			var area, colorWeights int64
			for _, v := range row {
				for _, u := range column {
					pixel, weight := picture.Pix[picture.PixOffset(u.at, v.at):], u.weight*v.weight
					// Transparent pixels give their colour only where there is no other.
					colorWeight := weight * (int64(pixel[3]) + 1)
					for channel := range 3 {
						sums[channel] += colorWeight * int64(pixel[channel])
					}
					sums[3] += weight * int64(pixel[3])
					area, colorWeights = area+weight, colorWeights+colorWeight
				}
			}
			for channel, total := range [4]int64{colorWeights, colorWeights, colorWeights, area} {
				out.Pix[out.PixOffset(x, y)+channel] = uint8((sums[channel] + total/2) / total)
			}
		}
	}
	return out
}

// tap is a source pixel's part in a new one, along one axis.
type tap struct {
	at     int
	weight int64
}

// footprints lists the source pixels that each new pixel covers, taking it to be at least as wide as one of them.
func footprints(from, to int) [][]tap {
	pixel, halfWidth := 2*to, max(from, to) // in units that make every edge a whole number
	all := make([][]tap, to)
	for i := range all {
		centre := (2*i + 1) * from
		low, high := max(centre-halfWidth, 0), min(centre+halfWidth, from*pixel)
		for at := low / pixel; at*pixel < high; at++ {
			all[i] = append(all[i], tap{at, int64(min(high, (at+1)*pixel) - max(low, at*pixel))})
		}
	}
	return all
}

// PowersOfTwo returns the nearest size whose sides are powers of two, as those of textures are.
func PowersOfTwo(size image.Point) image.Point {
	nearest := func(side int) int { return 1 << (bits.Len(uint(side+side/3)) - 1) }
	return image.Pt(nearest(size.X), nearest(size.Y))
}
