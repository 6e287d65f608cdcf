// Package camera places the eye. It is pure maths.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/exact"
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

const (
	pivotHeight              = 1.5
	minDistance, maxDistance = 2, 40
)

// Follow is a camera that hangs rigidly behind a character.
type Follow struct {
	Distance     float32
	Orbit, Pitch float64 // degrees: from straight behind, and of the view above the horizon
}

// NewFollow returns the camera as a player first meets it.
func NewFollow() Follow { return Follow{Distance: 6, Pitch: -8} }

// Adjust swings the camera by degrees, and brings it nearer by notches of the wheel.
func (f *Follow) Adjust(orbit, pitch, notches float64) {
	f.Orbit = math.Mod(f.Orbit+orbit, 360)
	f.Pitch = mgl64.Clamp(f.Pitch+pitch, -80, 40)
	f.Distance = mgl32.Clamp(f.Distance*float32(math.Pow(0.85, notches)), minDistance, maxDistance)
}

// Pivot returns the point that the camera looks at.
func Pivot(feet mgl32.Vec3) mgl32.Vec3 { return feet.Add(mgl32.Vec3{0, 0, pivotHeight}) }

// View returns the view of a character.
func (f Follow) View(feet mgl32.Vec3, heading float64) View {
	forward := Direction(heading+f.Orbit, f.Pitch)
	return View{Pivot(feet).Sub(forward.Mul(f.Distance)), forward}
}
