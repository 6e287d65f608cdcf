package exact

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAgreesWithStandardLibrary(t *testing.T) {
	for x := -20.0; x < 20; x += 0.0137 {
		sin, cos := SinCos(x)
		if math.Abs(sin-math.Sin(x)) > 1e-10 || math.Abs(cos-math.Cos(x)) > 1e-10 {
			t.Fatalf("SinCos(%v) = %v, %v", x, sin, cos)
		}
		if got := Exp(x); math.Abs(got/math.Exp(x)-1) > 1e-10 {
			t.Fatalf("Exp(%v) = %v", x, got)
		}
		if got := Log(math.Exp(x)); math.Abs(got-x) > 1e-12 {
			t.Fatalf("Log(e^%v) = %v", x, got)
		}
	}
}

func TestRotationsAgreeWithMathgl(t *testing.T) {
	a, b := Turn(Normalize(mgl32.Vec3{1, 2, 3}), 50), Heading(135)
	v := mgl32.Vec3{3, -4, 5}
	if got, want := Rotate(Compose(a, b), v), a.Mul(b).Rotate(v); got.Sub(want).Len() > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
	if east := Rotate(Heading(90), mgl32.Vec3{0, 1, 0}); east.Sub(mgl32.Vec3{1, 0, 0}).Len() > 1e-6 {
		t.Errorf("heading 90 faces %v", east)
	}
}
