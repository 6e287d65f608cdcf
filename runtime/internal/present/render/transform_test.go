//go:build cgo

package render

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

func TestAPartIsPlacedAsByItsFrameAndThenTheRoot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyVector := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(4)
	}
	anyFrame := func() space.Frame { // a Setup's orientations need not be of unit length
		return space.Frame{Origin: anyVector(), Orientation: mgl32.Quat{W: random.Float32(), V: anyVector()}}
	}
	for range 100 {
		root, frame, scale, point := transformOf(anyFrame(), anyVector()), anyFrame(), anyVector(), anyVector()
		var part transform
		part.setPart(&root, &frame, &scale)
		scaled := mgl32.Vec3{point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]}
		want := root.apply(frame.Orientation.Normalize().Rotate(scaled).Add(frame.Origin))
		if got := part.apply(point); got.Sub(want).Len() > 1e-4 {
			t.Fatalf("the point is at %v, not %v", got, want)
		}
	}
}
