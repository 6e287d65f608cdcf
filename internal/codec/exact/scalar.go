// Package exact is floating-point maths that gives the same bits on every CPU.
//
// Go may fuse x*y+z into one instruction on arm64 and amd64 v3, and the math package picks its code by CPU. An
// explicit conversion forces a rounding and so forbids fusing, which is why every product here is wrapped in one.
// Addition, division, math.Sqrt and math.Floor are exact by IEEE 754 and need no stand-in.
package exact

import "math"

// Float is either floating-point type.
type Float interface{ ~float32 | ~float64 }

// Mul returns a*b, rounded before any sum can absorb it.
func Mul[T Float](a, b T) T { return T(a * b) }

// MulAdd returns a*b+c with both roundings.
func MulAdd[T Float](a, b, c T) T { return T(a*b) + c }

// Lerp returns the point t of the way from a to b.
func Lerp[T Float](a, b, t T) T { return a + T((b-a)*t) }

// Sqrt returns the square root of x.
func Sqrt[T Float](x T) T { return T(math.Sqrt(float64(x))) }

// Abs returns the magnitude of x.
func Abs[T Float](x T) T { return T(math.Abs(float64(x))) }

// Hypot returns the length of (x, y).
func Hypot[T Float](x, y T) T { return Sqrt(T(x*x) + T(y*y)) }

// Finite reports whether no value is NaN or infinite.
func Finite[T Float](values ...T) bool {
	for _, v := range values {
		if !(math.Abs(float64(v)) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// maxCoordinate is far beyond any place in the world, and far below where products overflow.
const maxCoordinate = 1e6

// Sane reports whether numbers from a dat are fit to compute with.
func Sane(values ...float32) bool {
	for _, v := range values {
		if !(Abs(v) < maxCoordinate) {
			return false
		}
	}
	return true
}

// Radians converts from degrees.
func Radians[T Float](degrees T) T { return T(degrees * (math.Pi / 180)) }

// SinCos returns the sine and cosine of an angle in radians, to about 1e-11 for angles of a few turns.
func SinCos(angle float64) (sin, cos float64) {
	if !(math.Abs(angle) < 1e15) {
		return 0, 1 // no digit of the angle is left
	}
	quarters := math.Floor(MulAdd(angle, 2/math.Pi, 0.5))
	x := angle - Mul(quarters, math.Pi/2)
	xx := Mul(x, x)
	sin = Mul(x, horner(xx, -1.0/39916800, 1.0/362880, -1.0/5040, 1.0/120, -1.0/6, 1))
	cos = MulAdd(horner(xx, 1.0/479001600, -1.0/3628800, 1.0/40320, -1.0/720, 1.0/24, -1.0/2), xx, 1)
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Exp returns e to the power x, to about 1e-11 of the result.
func Exp(x float64) float64 {
	x = max(-700, min(700, x))
	twos := math.Floor(MulAdd(x, 1/math.Ln2, 0.5))
	r := x - Mul(twos, math.Ln2)
	high := horner(r, 1.0/362880, 1.0/40320, 1.0/5040, 1.0/720, 1.0/120, 1.0/24)
	return Mul(horner(r, 0, high, 1.0/6, 1.0/2, 1, 1), math.Float64frombits(uint64(int64(twos)+1023)<<52))
}

// Log returns the natural logarithm of a positive x.
func Log(x float64) float64 {
	mantissa, twos := math.Frexp(x)
	s := (mantissa - 1) / (mantissa + 1)
	ss := Mul(s, s)
	sum := 0.0
	for n := 31.0; n >= 1; n -= 2 { // the series of atanh
		sum = MulAdd(sum, ss, 1/n)
	}
	return Mul(s+s, sum) + Mul(float64(twos), math.Ln2)
}

func horner(x, c5, c4, c3, c2, c1, c0 float64) float64 {
	return float64((float64((float64((float64((float64(c5*x)+c4)*x)+c3)*x)+c2)*x)+c1)*x) + c0
}
