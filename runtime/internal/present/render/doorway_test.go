//go:build cgo && linux

package render

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

func TestThePictureDoesNotJumpAsTheEyeCrossesAThreshold(t *testing.T) {
	const width, height, innDoor = 64, 48, 88.5 // which faces east
	s := newFixture(t, worldtest.Village(t))
	for heading := 0.0; heading < 360; heading += 45 {
		var last *image.NRGBA
		for _, out := range [...]float32{0.06, 0.04, 0.02, 0.005, 0.0005, 0, -0.0005, -0.005, -0.02, -0.04, -0.06} {
			at := space.Position{Cell: 0xA9B4001D}
			at.Origin = (mgl32.Vec3{innDoor + out, 109, 49.6})
			if out < 0 {
				at.Cell = 0xA9B40100
			}
			if err := s.WaitLoaded(t.Context(), at.Cell.Landblock(), at.Cell); err != nil {
				t.Fatal(err)
			}
			img := s.capture(&Scene{
				Width: width, Height: height, Player: at, EyeCell: at.Cell, Group: s.Group, Sky: &s.Sky,
				View: camera.View{Eye: at.Origin, Forward: camera.Direction(heading, 0)},
			})
			if last != nil {
				if n := differing(last, img, 40); n > width*height/10 {
					t.Errorf("heading %v, %v m outside the door: %d of %d pixels changed in one small step", heading, out, n, width*height)
				}
			}
			last = img
		}
	}
}
