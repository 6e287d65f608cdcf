package toolkit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Point is a position or a size, with x to the right and y down.
type Point = mgl32.Vec2

// Rect is a box.
type Rect struct{ X, Y, W, H float32 }

// Right returns the x of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Centre returns the middle of the box.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether the box has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether a point lies in the box.
func (r Rect) Contains(p Point) bool {
	return p[0] >= r.X && p[0] < r.Right() && p[1] >= r.Y && p[1] < r.Bottom()
}

// Inset moves the left and right edges inwards by x, and the others by y.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Intersect returns what two boxes share, which may be empty.
func (r Rect) Intersect(o Rect) Rect {
	x, y := larger(r.X, o.X), larger(r.Y, o.Y)
	return Rect{x, y, smaller(r.Right(), o.Right()) - x, smaller(r.Bottom(), o.Bottom()) - y}
}

func square(centre Point, side float32) Rect {
	return Rect{centre[0] - side/2, centre[1] - side/2, side, side}
}

// smaller and larger are several times faster than min and max, which must order NaNs and signed zeros.
func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// clamp gives low for a NaN, and when the range is empty.
func clamp(v, low, high float32) float32 { return larger(smaller(high, v), low) }

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }

// round takes a half upwards even when arithmetic left it a hair short, so that equal lengths give equal pixels.
func round(v float32) float32 {
	const whole = 3 << 22 // a float32 this large has no fraction
	return float32(float32(v+0.01)+whole) - whole
}

func near(a, b float32) bool { return a-b < 0.05 && b-a < 0.05 }
