package camera

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

const frame = 1.0 / 60

func open(_, wanted mgl32.Vec3) mgl32.Vec3 { return wanted }

func standing(feet mgl32.Vec3) Subject { return Subject{Feet: feet, Ground: worldUp()} }

func near(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() <= 2e-3) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTheFirstFrameAndATeleportSnap(t *testing.T) {
	r := NewRig()
	view := r.Update(standing(mgl32.Vec3{}), open, frame)
	near(t, "eye", view.Eye, mgl32.Vec3{0, -2.5, 2.249})
	near(t, "a look at the pivot", view.Eye.Add(view.Forward.Mul(2.61)), mgl32.Vec3{0, 0, 1.5})
	r.Snap()
	near(t, "after a teleport", r.Update(standing(mgl32.Vec3{100, 0, 0}), open, frame).Eye, mgl32.Vec3{100, -2.5, 2.249})
}

func TestEyeAndLookEaseSeparately(t *testing.T) {
	if easing(0.45, frame) != 0.075 || easing(0.45, 1) != 1 {
		t.Errorf("got %v and %v", easing(0.45, frame), easing(0.45, 1))
	}
	r := NewRig()
	first := r.Update(standing(mgl32.Vec3{}), open, frame)
	jumped := r.Update(Subject{Feet: mgl32.Vec3{0, 0, 1}, Velocity: mgl32.Vec3{0, 0, 5}}, open, frame)
	near(t, "the eye in a jump", jumped.Eye.Sub(first.Eye), mgl32.Vec3{0, 0, 0.075})
	near(t, "the look in a jump, so that the character is seen to rise", jumped.Forward, first.Forward)

	r.LookStiffness = 6
	turned := r.Update(Subject{Feet: mgl32.Vec3{0, 0, 1}, Heading: 90}, open, frame)
	near(t, "a stiff look", turned.Forward, Direction(90, -mgl64.RadToDeg(0.291)))
	if moved := turned.Eye.Sub(jumped.Eye).Len(); moved > 0.3 {
		t.Errorf("the eye moved %v with it", moved)
	}
}

func TestCrossingALandblockBorderDoesNotJolt(t *testing.T) {
	r := NewRig()
	before := r.Update(standing(mgl32.Vec3{192, 0, 0}), open, frame)
	r.Shift(mgl32.Vec3{-192, 0, 0})
	near(t, "eye", r.Update(standing(mgl32.Vec3{}), open, frame).Eye, before.Eye.Sub(mgl32.Vec3{192, 0, 0}))
}

func TestMeanOfTheLastFiveVelocities(t *testing.T) {
	var v velocities
	for i, want := range []float32{1, 1, 4.0 / 3, 1.5, 1.8, 3.6} {
		v.add(mgl32.Vec3{[]float32{1, 1, 2, 2, 3, 10}[i], 0, 0})
		near(t, fmt.Sprint("after ", i+1), v.mean(), mgl32.Vec3{want, 0, 0})
	}
}

func TestHeadings(t *testing.T) {
	north, slope := mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, -0.5, 0.866}
	facing, velocity, flat := DefaultTuning(), DefaultTuning(), DefaultTuning()
	velocity.Source, flat.AlignToSlope = Velocity, false
	for name, c := range map[string]struct {
		tuning                 Tuning
		velocity, ground, want mgl32.Vec3
		orbit                  float64
	}{
		"uphill":                 {facing, mgl32.Vec3{1, 3, 1}, slope, mgl32.Vec3{0, 0.866, 0.5}, 0},
		"backing down":           {facing, mgl32.Vec3{-1, -3, -1}, slope, mgl32.Vec3{0, 0.866, 0.5}, 0},
		"standing on a slope":    {facing, mgl32.Vec3{}, slope, north, 0},
		"exactly along an axis":  {facing, mgl32.Vec3{0, 3, 1}, slope, north, 0},
		"orbited to the side":    {facing, mgl32.Vec3{1, 3, 1}, slope, north, 0.5},
		"orbited in front":       {facing, mgl32.Vec3{1, 3, 1}, slope, north, 3.1},
		"a running jump":         {facing, mgl32.Vec3{0.01, 4, 4}, mgl32.Vec3{}, mgl32.Vec3{0, 0.995, 0.0995}, 0},
		"switched off":           {flat, mgl32.Vec3{1, 3, 1}, slope, north, 0},
		"by velocity":            {velocity, mgl32.Vec3{4, 0, 3}, slope, mgl32.Vec3{0.8, 0, 0.6}, 0},
		"by velocity, too slow":  {velocity, mgl32.Vec3{0.0099, 0, 0}, slope, north, 0},
		"by velocity, just fast": {velocity, mgl32.Vec3{0.0101, 0, 0}, slope, mgl32.Vec3{1, 0, 0}, 0},
	} {
		boom := DefaultBoom()
		boom.Orbit = c.orbit
		near(t, name, headingOf(Subject{Ground: c.ground}, c.velocity, boom, c.tuning), c.want)
	}
}

func TestAVerticalHeadingKeepsAHorizon(t *testing.T) {
	r := NewRig()
	r.Source, r.Boom.Pitch = Velocity, 0
	view := r.Update(Subject{Velocity: mgl32.Vec3{0, 0, -9}}, open, frame)
	near(t, "eye", view.Eye, mgl32.Vec3{0, 0, 1.5 + 2.61})
	near(t, "look", view.Forward, Direction(0, -MaxPitch))
}

func TestKeysWheelAndLimits(t *testing.T) {
	for name, c := range map[string]struct {
		adjustment Adjustment
		dt         float64
		want       Boom
	}{
		"zoom out": {Adjustment{Out: 1}, 0.1, Boom{6.61, 0.291, 0}},
		"raise":    {Adjustment{Raise: 1}, 0.5, Boom{2.61, 0.691, 0}},
		"wheel":    {Adjustment{Notches: -1}, frame, Boom{3.132, 0.291, 0}},
		"mouse":    {Adjustment{Right: 90, Up: 10}, frame, Boom{2.61, 0.1165, math.Pi / 2}},
		"farthest": {Adjustment{Out: 1, Raise: 1}, 9, Boom{40, 1.4, 0}},
		"nearest":  {Adjustment{Out: -1, Raise: -1}, 9, Boom{2, -0.7, 0}},
	} {
		r := NewRig()
		r.Adjust(c.adjustment, c.dt)
		r.Adjust(Adjustment{}, 5) // it stays after the release
		if b := r.Boom; math.Abs(b.Distance-c.want.Distance)+math.Abs(b.Pitch-c.want.Pitch)+math.Abs(b.Orbit-c.want.Orbit) > 1e-4 {
			t.Errorf("%s: got %+v, want %+v", name, b, c.want)
		}
	}
	r := NewRig()
	r.Adjust(Adjustment{Right: 90}, frame)
	near(t, "turned to look east", r.Update(standing(mgl32.Vec3{}), open, frame).Eye, mgl32.Vec3{-2.5, 0, 2.249})
}

func TestMouseFilter(t *testing.T) {
	var f MouseFilter
	for _, step := range []struct{ raw, now, want float64 }{{8, 0, 8}, {0, 0.1, 0}, {16, 0.2, 14}, {2, 0.44, 5}, {2, 0.7, 2}} {
		if got := f.Apply(mgl64.Vec2{step.raw, 0}, step.now, 0.25); got[0] != step.want {
			t.Errorf("%+v: got %v", step, got[0])
		}
	}
}

func TestOpacity(t *testing.T) {
	for distance, want := range map[float32]float32{3: 1, 0.45: 1, 0.325: 0.5, 0.2: 0, 0: 0} {
		if got := Opacity(distance); exact.Abs(got-want) > 1e-6 {
			t.Errorf("at %v: got %v", distance, got)
		}
	}
}

func TestAWallPushesInAtOnceAndTheEyeDriftsBack(t *testing.T) {
	wall := func(pivot, wanted mgl32.Vec3) mgl32.Vec3 { return lerp(pivot, wanted, min(1, -0.5/wanted[1])) }
	r, s := NewRig(), standing(mgl32.Vec3{})
	r.Update(s, open, frame)
	pushed, drifting := r.Update(s, wall, frame).Eye[1], r.Update(s, open, frame).Eye[1]
	r.Collide = false
	r.Snap()
	near(t, "pushed, drifting, switched off", mgl32.Vec3{pushed, drifting, r.Update(s, wall, frame).Eye[1]}, mgl32.Vec3{-0.5, -0.65, -2.5})
}

func TestTheFollowCameraIsRigidAndHoldsItsHeight(t *testing.T) {
	r := NewRig()
	r.Use(Follow)
	r.Update(standing(mgl32.Vec3{}), open, frame)
	near(t, "in a jump", r.Update(Subject{Feet: mgl32.Vec3{0, 3, 2}}, open, frame).Eye, mgl32.Vec3{0, 0.5, 2.249})
	near(t, "in a fall", r.Update(Subject{Feet: mgl32.Vec3{0, 3, -4}}, open, frame).Eye, mgl32.Vec3{0, 0.5, -1.751})
}

func TestSwitchingCamerasNeverJolts(t *testing.T) {
	r, s := NewRig(), Subject{Ground: worldUp(), Velocity: mgl32.Vec3{0, 9.5, 0}}
	var last View
	for i := range 400 {
		if i%100 == 99 {
			r.Use([]Kind{Follow, Chase, FirstPerson, Chase}[i/100])
		}
		s.Feet[1] += 9.5 * frame
		view := r.Update(s, open, frame)
		if step := view.Eye.Sub(last.Eye).Len(); i > 0 && step > 0.6 {
			t.Fatalf("frame %d: the eye jumped %v m", i, step)
		}
		last = view
		if i == 398 {
			near(t, "first person", view.Eye.Sub(s.Feet), mgl32.Vec3{0, 0.18, 1.5})
		}
	}
}
