package portrait

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Draw replaces a picture with the figure on a clear ground. At 0 degrees it faces the viewer. A zoom of 0 shows all of
// it, and 1 its head.
func (f *Figure) Draw(picture *image.RGBA, degrees, zoom float64) {
	const wholeShare, headShare, headCentre = 1.12, 0.26, 0.91 // of the figure's height
	clear(picture.Pix)
	size := picture.Rect.Size()
	if len(f.depth) != size.X*size.Y {
		f.depth = make([]float32, size.X*size.Y)
	}
	for i := range f.depth {
		f.depth[i] = -math.MaxFloat32
	}
	mix := func(from, to float32) float32 { return from + (to-from)*float32(min(max(zoom, 0), 1)) }
	height := max(f.top-f.bottom, 0.01)
	whole := max(height*wholeShare, 2*f.radius*float32(size.Y)/float32(max(size.X, 1))) // a broad figure must fit too
	centre, scale := f.bottom+height*mix(0.5, headCentre), float32(size.Y)/mix(whole, height*headShare)
	turn := mgl32.Rotate3DZ(float32(degrees * math.Pi / 180))
	light := mgl32.Vec3{0.4, 0.8, 0.45}.Normalize()
	for _, t := range f.triangles {
		var corners [3]corner
		for i, v := range t.corners {
			p := turn.Mul3x1(v.Position) // the viewer is at +y, so +x is on its left
			lit := 0.55 + 0.5*max(0, turn.Mul3x1(v.Normal).Dot(light))
			corners[i] = corner{float32(size.X)/2 - p[0]*scale, float32(size.Y)/2 - (p[2]-centre)*scale, p[1], v.UV[0], v.UV[1], min(lit, 1)}
		}
		f.fill(picture, corners, t.texture)
	}
}

// corner is in pixels, with a depth that grows towards the viewer.
type corner struct{ x, y, depth, u, v, light float32 }

func (f *Figure) fill(picture *image.RGBA, corners [3]corner, texture *image.NRGBA) {
	a, b, c := corners[0], corners[1], corners[2]
	area := (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
	if !(area < 0) { // it faces away, or is not a number
		return
	}
	size := picture.Rect.Size()
	clamp := func(x float32, most int) int { return int(min(max(x, 0), float32(most))) }
	for y := clamp(min(a.y, b.y, c.y), size.Y); y < clamp(max(a.y, b.y, c.y)+1, size.Y); y++ {
		for x := clamp(min(a.x, b.x, c.x), size.X); x < clamp(max(a.x, b.x, c.x)+1, size.X); x++ {
			dx, dy := float32(x)+0.5-a.x, float32(y)+0.5-a.y
			s, t := (dx*(c.y-a.y)-dy*(c.x-a.x))/area, (dy*(b.x-a.x)-dx*(b.y-a.y))/area
			at := func(p, q, r float32) float32 { return p + s*(q-p) + t*(r-p) }
			depth := at(a.depth, b.depth, c.depth)
			if !(s >= 0 && t >= 0 && s+t <= 1) || depth <= f.depth[y*size.X+x] {
				continue
			}
			texel := sample(texture, at(a.u, b.u, c.u), at(a.v, b.v, c.v))
			if texel[3] < 128 {
				continue
			}
			f.depth[y*size.X+x] = depth
			light, pixel := at(a.light, b.light, c.light), picture.Pix[y*picture.Stride+4*x:]
			pixel[0], pixel[1], pixel[2], pixel[3] = uint8(texel[0]*light), uint8(texel[1]*light), uint8(texel[2]*light), 255
		}
	}
}

// sample blends the four nearest texels of a texture that repeats.
func sample(texture *image.NRGBA, u, v float32) (texel [4]float32) {
	size := texture.Rect.Size()
	if size.X == 0 || size.Y == 0 {
		return texel
	}
	split := func(at float32, n int) (first, second int, share float32) {
		x := float64(at)*float64(n) - 0.5
		floor := math.Floor(x)
		first = (int(floor)%n + n) % n
		return first, (first + 1) % n, float32(x - floor)
	}
	left, right, across := split(u, size.X)
	top, bottom, down := split(v, size.Y)
	for i := range texel {
		row := func(y int) float32 {
			pixels := texture.Pix[y*texture.Stride+i:]
			return float32(pixels[4*left])*(1-across) + float32(pixels[4*right])*across
		}
		texel[i] = row(top)*(1-down) + row(bottom)*down
	}
	return texel
}
