// Package camera places the eye. It is pure maths.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// View is an eye and where it looks, in the frame of some landblock.
type View struct {
	Eye, Forward mgl32.Vec3
}

// Direction returns the unit vector for a heading and a pitch above the horizon, both in degrees.
func Direction(heading, pitch float64) mgl32.Vec3 {
	east, north := exact.SinCos(exact.Radians(heading))
	up, level := exact.SinCos(exact.Radians(pitch))
	return mgl32.Vec3{float32(east * level), float32(north * level), float32(up)}
}

// MaxPitch keeps the view from passing the vertical.
const MaxPitch = 89

const pivotHeight = 1.5

// Pivot returns the point that the camera looks at.
func Pivot(feet mgl32.Vec3) mgl32.Vec3 { return feet.Add(mgl32.Vec3{0, 0, pivotHeight}) }

// Heading returns a direction's heading, from 0 up to 360 degrees.
func Heading(direction mgl32.Vec3) float64 {
	return math.Mod(mgl64.RadToDeg(math.Atan2(float64(direction[0]), float64(direction[1])))+360, 360)
}

// Lens returns the projection for a screen's aspect ratio, of what is measured from the eye.
func (v View) Lens(aspect, near, far float32) mgl32.Mat4 {
	const fieldOfView = 90 // the game's vertical angle is this many degrees divided by the aspect ratio less a tenth
	angle := mgl32.DegToRad(mgl32.Clamp(fieldOfView/max(aspect-0.1, 0.1), 10, 100))
	return mgl32.Perspective(angle, aspect, near, far).Mul4(mgl32.LookAtV(mgl32.Vec3{}, v.Forward, mgl32.Vec3{0, 0, 1}))
}
