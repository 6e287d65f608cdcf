package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Kind is one of the cameras on a character.
type Kind string

// The kinds.
const (
	Chase       Kind = "chase"
	Follow      Kind = "follow" // rigid, and holds its height during a jump
	FirstPerson Kind = "first_person"
	Orbit       Kind = "orbit"     // free of the character's heading and of walls, and can go far out
	LookDown    Kind = "look_down" // from just above
	Map         Kind = "map"       // from high above
)

// Kinds lists the cameras that a player cycles through.
func Kinds() []Kind { return []Kind{Chase, Follow, FirstPerson, Orbit} }

// Adjustment is what the player does to the camera in one frame.
type Adjustment struct {
	Right, Up          float64 // degrees that the mouse turns the view
	Notches            float64 // of the wheel, towards the character
	Out, Raise, Around float64 // held keys, from -1 to 1; Around turns the view clockwise
	Reset              bool
}

// Rig runs all the cameras side by side, so that it can blend from one to another.
type Rig struct {
	Tuning
	Boom Boom
	// Aside swings the chase and follow cameras out, so that they see what stands just ahead of the character.
	Aside bool

	swung       float64 // how far that has come, from 0 to 1
	kind        Kind
	chase       chase
	heldHeight  float32 // of the follow camera's pivot
	orbit       Boom    // whose Orbit is measured from north
	firstPerson Boom    // in first person, where Pitch looks up
	shown       View    // measured from the pivot, as is blendFrom
	blendFrom   View
	blendLeft   float64 // seconds left
}

const (
	blendTime        = 0.3
	pitchPerZoom     = 0.02 // held raise and lower keys turn by this share of AdjustSpeed
	orbitPerZoom     = 0.05
	maxOrbitDistance = 2000
)

// NewRig returns the cameras with their default settings.
func NewRig() *Rig {
	r := &Rig{Tuning: DefaultTuning(), kind: Chase}
	r.Adjust(Adjustment{Reset: true}, 0)
	return r
}

// Kind returns the camera in use.
func (r *Rig) Kind() Kind { return r.kind }

// Use switches to another camera.
func (r *Rig) Use(kind Kind) {
	if kind != r.kind && r.chase.recent.count > 0 {
		r.blendFrom, r.blendLeft = r.shown, blendTime
	}
	r.kind = kind
}

// Snap makes the next frame start afresh, as after a teleport.
func (r *Rig) Snap() { r.chase, r.blendLeft = chase{}, 0 }

// Shift follows the character into the frame of another landblock.
func (r *Rig) Shift(by mgl32.Vec3) { r.chase.view.Eye = r.chase.view.Eye.Add(by) }

// Adjust moves the camera in use. What it is given stays when the keys and buttons are let go.
func (r *Rig) Adjust(a Adjustment, dt float64) {
	if a.Reset {
		r.Boom, r.orbit, r.firstPerson = DefaultBoom(), Boom{Distance: 25, Pitch: 0.6}, Boom{}
	}
	held := r.AdjustSpeed * dt
	turn, raise := mgl64.DegToRad(a.Right)+a.Around*held*orbitPerZoom, a.Raise*held*pitchPerZoom-mgl64.DegToRad(a.Up)
	moved := func(b Boom) Boom {
		return Boom{b.Distance*math.Pow(1.2, -a.Notches) + a.Out*held, b.Pitch + raise, b.Orbit + turn}
	}
	switch r.kind {
	case Chase, Follow:
		r.Boom = moved(r.Boom).clamped()
	case Orbit:
		distance := mgl64.Clamp(moved(r.orbit).Distance, minDistance, maxOrbitDistance)
		r.orbit = moved(r.orbit).clamped()
		r.orbit.Distance = distance
	case FirstPerson:
		r.firstPerson = Boom{Pitch: mgl64.Clamp(r.firstPerson.Pitch-raise, -maxPitch, maxPitch), Orbit: r.firstPerson.Orbit + mgl64.DegToRad(a.Right)}
	}
}

// Update advances every camera by a frame and returns the view of the one in use.
func (r *Rig) Update(s Subject, clearance Clearance, dt float64) View {
	if !r.Collide {
		clearance = func(_, wanted mgl32.Vec3) mgl32.Vec3 { return wanted }
	}
	r.holdHeight(s, dt)
	r.swing(dt)
	r.chase.update(s, r.swungBoom(), r.Tuning, clearance, dt)

	pivot, view := Pivot(s.Feet), r.viewOf(s, clearance)
	r.shown = View{view.Eye.Sub(pivot), view.Forward}
	r.blendLeft = max(0, r.blendLeft-dt)
	if r.blendLeft > 0 {
		left := float32(r.blendLeft / blendTime)
		left = left * left * (3 - 2*left)
		r.shown = View{lerp(r.shown.Eye, r.blendFrom.Eye, left), exact.Normalize(lerp(r.shown.Forward, r.blendFrom.Forward, left))}
	}
	return View{pivot.Add(r.shown.Eye), offVertical(r.shown.Forward, s.Heading)}
}

func (r *Rig) swing(dt float64) {
	const swingTime = 0.7 // seconds
	if r.Aside {
		r.swung = min(r.swung+dt/swingTime, 1)
	} else {
		r.swung = max(r.swung-dt/swingTime, 0)
	}
}

// swungBoom is the player's own boom, which stays as it is, with the swing added.
func (r *Rig) swungBoom() Boom {
	const orbit, pitch, distance = -0.75, 0.14, 0.7
	if r.swung == 0 {
		return r.Boom
	}
	share := r.swung * r.swung * (3 - 2*r.swung)
	return Boom{r.Boom.Distance + share*distance, r.Boom.Pitch + share*pitch, r.Boom.Orbit + share*orbit}.clamped()
}

// holdHeight keeps the follow camera where it was while the character is above that, and catches up after a landing.
func (r *Rig) holdHeight(s Subject, dt float64) {
	const catchUp = 1.5 // a stiffness
	switch height := Pivot(s.Feet)[2]; {
	case r.chase.recent.count == 0 || height < r.heldHeight:
		r.heldHeight = height
	case s.Ground != (mgl32.Vec3{}):
		r.heldHeight = exact.Lerp(r.heldHeight, height, easing(catchUp, dt))
	}
}

func (r *Rig) viewOf(s Subject, clearance Clearance) View {
	const eyesAhead, lookDownDistance, mapDistance = 0.18, 2, 450
	pivot, facing := Pivot(s.Feet), Direction(s.Heading, 0)
	towardsPivot := func(eye mgl32.Vec3) View { return View{eye, exact.Normalize(pivot.Sub(eye))} }
	down := facing.Mul(0.5).Add(mgl32.Vec3{0, 0, -1.8}).Normalize()
	switch r.kind {
	case Follow:
		view := towardsPivot(mgl32.Vec3{pivot[0], pivot[1], r.heldHeight}.Add(r.swungBoom().offset(facing, facing)))
		return View{clearance(pivot, view.Eye), view.Forward}
	case FirstPerson:
		return View{pivot.Add(facing.Mul(eyesAhead)), Direction(s.Heading+mgl64.RadToDeg(r.firstPerson.Orbit), mgl64.RadToDeg(r.firstPerson.Pitch))}
	case Orbit:
		return towardsPivot(pivot.Add(r.orbit.offset(Direction(0, 0), Direction(0, 0))))
	case LookDown:
		return View{clearance(pivot, pivot.Sub(down.Mul(lookDownDistance))), down}
	case Map:
		return View{pivot.Sub(down.Mul(mapDistance)), down}
	}
	return r.chase.view
}

// offVertical keeps a view from pointing straight up or down, where it would have no horizon to keep level.
func offVertical(forward mgl32.Vec3, heading float64) mgl32.Vec3 {
	if forward.Vec2().Len() < 0.01 {
		return Direction(heading, math.Copysign(MaxPitch, float64(forward[2])))
	}
	return forward
}

// Opacity returns how solid the character is drawn when the eye is so far from the pivot.
func Opacity(distance float32) float32 {
	const invisible, opaque = 0.20, 0.45
	return mgl32.Clamp((distance-invisible)/(opaque-invisible), 0, 1)
}

func worldUp() mgl32.Vec3 { return mgl32.Vec3{0, 0, 1} }

func lerp(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
