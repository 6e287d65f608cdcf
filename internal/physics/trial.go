package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// A trial walk goes in strides of a run at low skill. It may brush a door frame, but not be led round anything.
const (
	trialStride   = 0.25
	trialDrift    = 0.12 // metres to either side of its line
	trialAccuracy = 0.01
)

// Toward returns the vector from one position to another, which may be in different landblocks.
func Toward(from, to space.Position) mgl32.Vec3 {
	a, b := from.Cell.Landblock(), to.Cell.Landblock()
	east, north := float32((b.X()-a.X())*space.BlockSize), float32((b.Y()-a.Y())*space.BlockSize)
	return vec{to.Origin[0] - from.Origin[0] + east, to.Origin[1] - from.Origin[1] + north, to.Origin[2] - from.Origin[2]}
}

// Bearing returns the degrees clockwise from north of a direction on the level, from -180 to 180.
func Bearing(way mgl32.Vec2) float64 {
	return mgl64.RadToDeg(math.Atan2(float64(way[0]), float64(way[1])))
}

// Stride moves a grounded body by a level offset, and reports whether it is then still standing.
func Stride(w *World, b Body, east, north float32) (_ Body, standing bool) {
	b, swept, err := Sweep(w, b, vec{east, north, 0})
	return b, err == nil && !swept.Failed && b.GroundState == Grounded && !b.Contact.artificial
}

// TryWalk walks a grounded body in a straight line to the point over or under a position. If it cannot get there, it
// returns the body where it last stood on that line.
func TryWalk(w *World, b Body, to space.Position) (_ Body, arrived bool) {
	return TryLevelWalk(w, b, to, math.MaxFloat32)
}

// SureStep is the height in metres of a step that a body climbs at any speed. Whether it climbs a higher one depends on
// where its stride ends.
const SureStep = 0.55

// TryLevelWalk is TryWalk that climbs no step higher than some metres.
func TryLevelWalk(w *World, b Body, to space.Position, highest float32) (_ Body, arrived bool) {
	way := Toward(b.Position, to)
	length := exact.Hypot(way[0], way[1])
	if !(length > trialAccuracy) {
		return b, length <= trialAccuracy
	}
	along := vec{way[0] / length, way[1] / length, 0}
	b.slideNormal = vec{}
	for left, stalls := length, 0; stalls < 2; {
		// Each stride aims at the line, since a slope turns it aside.
		stride := func(metres float32) (Body, bool) {
			aim := way.Sub(scaled(along, max(0, left-metres)))
			return Stride(w, b, aim[0], aim[1])
		}
		next, standing := stride(trialStride)
		if next.Origin[2]-b.Origin[2] > highest { // it may have taken two stairs at once
			next, standing = stride(trialStride / 3)
		}
		way = Toward(next.Position, to)
		nowLeft, aside := dot(way, along), cross(way, along)[2]
		if !standing || exact.Abs(aside) > trialDrift || next.Origin[2]-b.Origin[2] > highest {
			return b, false
		}
		if exact.Hypot(way[0], way[1]) <= trialAccuracy {
			return next, true
		}
		stalls++
		if left-nowLeft > min(left, trialStride)/5+epsilon {
			stalls = 0
		}
		b, left = next, nowLeft
	}
	return b, exact.Hypot(way[0], way[1]) <= trialDrift
}

// The height in metres of a jump at full power is jumpRange*skill/(skill+jumpHalfSkill) + jumpBase.
const jumpRange, jumpHalfSkill, jumpBase = 22.2, 1300, 0.05

// LowestJump is how many metres any jump rises, however little skill or power it has.
const LowestJump = 0.35

// JumpHeight returns how far a skill lifts an unburdened body at full power, before LowestJump is applied.
func JumpHeight(skill int) float64 {
	return jumpRange*float64(skill)/float64(skill+jumpHalfSkill) + jumpBase
}

// JumpSkill returns the least skill with which an unburdened body rises so far.
func JumpSkill(height float64) int {
	if height <= LowestJump {
		return 0
	}
	gain := min(height, jumpRange) - jumpBase
	return int(math.Ceil(jumpHalfSkill * gain / (jumpRange - gain)))
}

// AirTime returns the seconds of a jump that rises to a height, and lands so much higher than it began.
func AirTime(height, rise float64) float64 {
	return math.Sqrt(exact.Mul(height, 2/Gravity)) + math.Sqrt(exact.Mul(max(0, height-rise), 2/Gravity))
}

// TryJump has a body jump so high and at a level speed towards a position. It returns the body where that
// lands, and reports false if it does not.
func TryJump(w *World, b Body, towards space.Position, height, speed float32) (_ Body, landed bool) {
	const tick, longest = 1.0 / 30, 6 * 30
	way := Toward(b.Position, towards)
	direction, _ := unit(vec{way[0], way[1], 0})
	in := Input{Jump: scaled(direction, speed)}
	in.Jump[2] = exact.Sqrt(2 * Gravity * height)
	for range longest {
		var err error
		if b, err = Step(w, b, in, tick); err != nil {
			return b, false
		}
		if b.GroundState == Grounded {
			b.Velocity = vec{}
			return b, !b.Contact.artificial
		}
		in = Input{}
	}
	return b, false
}

// Approach moves a body towards a position by up to a stride, until it touches something. From there it climbs a high
// step with its first stride.
func Approach(w *World, b Body, towards space.Position) Body {
	const inch = 0.02
	way := Toward(b.Position, towards)
	along, _ := unit(vec{way[0], way[1], 0})
	for range int(trialStride/inch + 0.5) {
		next, swept, err := Sweep(w, b, scaled(along, inch))
		if err != nil || swept.Collided || exact.Abs(next.Origin[2]-b.Origin[2]) > inch*2 {
			break
		}
		b = next
	}
	return b
}
