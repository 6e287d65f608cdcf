package portals

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Rect is a part of the screen, whose sides run from -1 to 1.
type Rect struct{ Left, Bottom, Right, Top float32 }

// Screen returns the whole screen.
func Screen() Rect { return Rect{-1, -1, 1, 1} }

// Empty reports whether the rectangle has no area, as one with a side that is not a number has none.
func (r Rect) Empty() bool { return !(r.Left < r.Right && r.Bottom < r.Top) }

// Union returns the least rectangle around both.
func (r Rect) Union(other Rect) Rect {
	switch {
	case other.Empty():
		return r
	case r.Empty():
		return other
	}
	return Rect{min(r.Left, other.Left), min(r.Bottom, other.Bottom), max(r.Right, other.Right), max(r.Top, other.Top)}
}

func (r Rect) intersect(other Rect) Rect {
	return Rect{max(r.Left, other.Left), max(r.Bottom, other.Bottom), min(r.Right, other.Right), min(r.Top, other.Top)}
}

// Crop returns a projection that stretches the rectangle over the whole screen.
func (r Rect) Crop(projection mgl32.Mat4) mgl32.Mat4 {
	return mgl32.Ortho(r.Left, r.Right, r.Bottom, r.Top, 1, -1).Mul4(projection)
}

// screenBounds returns the rectangle around the part of a polygon that lies ahead of the eye.
func screenBounds(corners []mgl32.Vec3, projection *mgl32.Mat4) Rect {
	const ahead = 0.001 // metres
	r := Rect{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}
	include := func(p mgl32.Vec4) {
		x, y := p[0]/p[3], p[1]/p[3]
		r = Rect{min(r.Left, x), min(r.Bottom, y), max(r.Right, x), max(r.Top, y)}
	}
	if len(corners) == 0 {
		return r
	}
	last := projection.Mul4x1(corners[len(corners)-1].Vec4(1))
	for _, corner := range corners {
		next := projection.Mul4x1(corner.Vec4(1))
		if (last[3] >= ahead) != (next[3] >= ahead) {
			crossing := last.Add(next.Sub(last).Mul((ahead - last[3]) / (next[3] - last[3])))
			crossing[3] = ahead
			include(crossing)
		}
		last = next
		if next[3] >= ahead {
			include(next)
		}
	}
	return r
}
