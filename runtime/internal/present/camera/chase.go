package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Source is where the chase camera takes its heading from.
type Source string

// The sources.
const (
	Facing   Source = "facing"   // the character's facing, tilted onto the ground
	Velocity Source = "velocity" // the way in which the character has lately moved
)

// Tuning is what a player can set.
type Tuning struct {
	Source                      Source
	AlignToSlope, Collide       bool
	EyeStiffness, LookStiffness float64
	FilterWindow                float64 // seconds
	AdjustSpeed                 float64 // of a held zoom key, in metres a second
}

// DefaultTuning returns the game's values.
func DefaultTuning() Tuning {
	return Tuning{
		Source: Facing, AlignToSlope: true, Collide: true, EyeStiffness: 0.45, LookStiffness: 0.45, FilterWindow: 0.25, AdjustSpeed: 40,
	}
}

// Subject is the character that a camera follows.
type Subject struct {
	Feet     mgl32.Vec3
	Heading  float64    // degrees
	Velocity mgl32.Vec3 // walking included
	Ground   mgl32.Vec3 // the normal of what it touches; zero in the air
}

// Clearance returns how far an eye can go from the pivot towards where it is wanted.
type Clearance func(pivot, wanted mgl32.Vec3) mgl32.Vec3

// Boom is where the eye hangs from the pivot. The chase and follow cameras share one.
type Boom struct {
	Distance     float64
	Pitch, Orbit float64 // radians: of the eye above the pivot, and of the view clockwise from the heading
}

// The limits of a boom.
const (
	minDistance, maxDistance = 2, 40
	minPitch, maxPitch       = -0.7, 1.4
)

// DefaultBoom returns the boom as the game first has it.
func DefaultBoom() Boom { return Boom{Distance: 2.61, Pitch: 0.291} }

func (b Boom) clamped() Boom {
	return Boom{mgl64.Clamp(b.Distance, minDistance, maxDistance), mgl64.Clamp(b.Pitch, minPitch, maxPitch), math.Remainder(b.Orbit, 2*math.Pi)}
}

// local returns the eye's offset to the right, ahead and up.
func (b Boom) local() (right, ahead, up float32) {
	back := b.Distance * math.Cos(b.Pitch)
	return float32(-back * math.Sin(b.Orbit)), float32(-back * math.Cos(b.Orbit)), float32(b.Distance * math.Sin(b.Pitch))
}

// offset returns the eye's offset from the pivot for a heading. A heading too near the vertical has no right-hand
// side of its own, and takes that of the flat facing.
func (b Boom) offset(heading, facing mgl32.Vec3) mgl32.Vec3 {
	const nearVertical = 0.99
	side := facing.Cross(worldUp())
	if exact.Abs(heading[2]) <= nearVertical {
		side = heading.Cross(worldUp()).Normalize()
	}
	right, ahead, up := b.local()
	return side.Mul(right).Add(heading.Mul(ahead)).Add(side.Cross(heading).Mul(up))
}

// velocities is a ring buffer of the latest five velocities.
type velocities struct {
	samples [5]mgl32.Vec3
	count   int
}

func (v *velocities) add(sample mgl32.Vec3) {
	v.samples[v.count%len(v.samples)] = sample
	v.count++
}

func (v *velocities) mean() (sum mgl32.Vec3) {
	for _, sample := range v.samples {
		sum = sum.Add(sample)
	}
	return sum.Mul(1 / float32(max(1, min(v.count, len(v.samples)))))
}

// chase is the camera that lags behind. Its zero value snaps on the first frame.
type chase struct {
	view   View
	recent velocities
}

// easing returns the fraction of the remaining distance that one frame covers.
func easing(stiffness, dt float64) float32 { return float32(mgl64.Clamp(stiffness*dt*10, 0, 1)) }

func (c *chase) update(s Subject, boom Boom, t Tuning, clearance Clearance, dt float64) {
	c.recent.add(s.Velocity)
	facing, pivot := Direction(s.Heading, 0), Pivot(s.Feet)
	offset := boom.offset(headingOf(s, c.recent.mean(), boom, t), facing)
	wanted := View{pivot.Add(offset), offset.Mul(-1).Normalize()}
	if c.recent.count > 1 {
		wanted.Eye = lerp(c.view.Eye, wanted.Eye, easing(t.EyeStiffness, dt))
		wanted.Forward = exact.Normalize(lerp(c.view.Forward, wanted.Forward, easing(t.LookStiffness, dt)))
	}
	// The next frame eases from the eye as the walls left it, so it is pushed in at once and drifts back out.
	c.view = View{clearance(pivot, wanted.Eye), wanted.Forward}
}

func headingOf(s Subject, velocity mgl32.Vec3, boom Boom, t Tuning) mgl32.Vec3 {
	const epsilon, leastSquare, widestOrbit = 0.0002, 1e-4, 1
	facing := Direction(s.Heading, 0)
	if !t.AlignToSlope {
		return facing
	}
	if t.Source == Velocity {
		if velocity.LenSqr() <= leastSquare {
			return facing
		}
		return velocity.Normalize()
	}
	direction := exact.Normalize(velocity)
	right, ahead, _ := boom.local()
	if velocity.Len() < epsilon || exact.Abs(direction[0]) < epsilon || exact.Abs(direction[1]) < epsilon || ahead > 0 || exact.Abs(right) > widestOrbit {
		return facing
	}
	normal := s.Ground
	if normal == (mgl32.Vec3{}) { // a jump tilts the view only slightly
		aim := mgl32.Vec3{direction[0], direction[1], 0.1 * direction[2]}
		normal = aim.Cross(worldUp()).Cross(aim).Normalize()
	}
	return exact.Normalize(facing.Sub(normal.Mul(facing.Dot(normal))))
}
