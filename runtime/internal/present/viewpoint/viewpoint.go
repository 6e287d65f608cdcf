// Package viewpoint keeps a camera on the player of a scene, and out of its walls.
package viewpoint

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

const eyeRadius = 0.3

// Viewpoint is a camera and where it is.
type Viewpoint struct {
	*camera.Rig
	View    camera.View // in the frame of the player's landblock
	EyeCell space.CellID

	solids  *physics.World
	objects *entity.Table
	player  player.Pose // as it was last followed
}

// New returns a camera that is on a scene's player.
func New(s *scene.Scene) *Viewpoint {
	v := &Viewpoint{Rig: camera.NewRig(), solids: s.Solids, player: s.Player}
	v.Follow(s, camera.Adjustment{}, 0)
	return v
}

// Follow places the camera after dt real seconds: in the head of a flying player, and otherwise where the rig puts it.
func (v *Viewpoint) Follow(s *scene.Scene, look camera.Adjustment, dt float64) {
	before, now := v.player, s.Player
	v.player, v.objects = now, s.Objects
	if now.Flying || now.Jumps != before.Jumps {
		v.Snap()
		before = now
	}
	eye := now.At
	if now.Flying {
		v.View = camera.View{Eye: camera.Pivot(eye.Origin), Forward: camera.Direction(now.Heading, now.Pitch)}
	} else {
		played := dt * max(1, s.Pace) // or the camera would fall behind a fast replay
		shift := space.Offset(now.At.Cell.Landblock(), before.At.Cell.Landblock())
		subject := camera.Subject{Feet: now.At.Origin, Heading: now.Heading, Ground: s.Ground}
		if played > 0 {
			subject.Velocity = now.At.Origin.Sub(before.At.Origin.Add(shift)).Mul(float32(1 / played))
		}
		v.Shift(shift)
		v.Adjust(look, dt)
		v.View = v.Update(subject, v.clearance, played)
	}
	eye.Origin = v.View.Eye
	v.EyeCell = eye.Cell
	if found, err := v.solids.Locate(eye); err == nil {
		v.EyeCell = found.Cell
	}
}

func (v *Viewpoint) clearance(pivot, wanted mgl32.Vec3) mgl32.Vec3 {
	from := v.player.At
	from.Origin = pivot
	eye, err := physics.SweepSphere(v.solids, from, wanted.Sub(pivot), eyeRadius)
	if err != nil {
		return wanted // the ground is not loaded, so nothing is known to be in the way
	}
	return v.Nearby(eye)
}

// Player returns where the player is drawn.
func (v *Viewpoint) Player() space.Position { return v.player.At }

// Nearby returns a position in the frame of the View.
func (v *Viewpoint) Nearby(at space.Position) mgl32.Vec3 {
	if at.Cell.Landblock() == v.player.At.Cell.Landblock() {
		return at.Origin
	}
	return at.Origin.Add(space.Offset(v.player.At.Cell.Landblock(), at.Cell.Landblock()))
}

// Heading returns where the camera looks, from 0 up to 360 degrees.
func (v *Viewpoint) Heading() float64 { return camera.Heading(v.View.Forward) }

// PlayerOpacity fades the player out as the camera comes close.
func (v *Viewpoint) PlayerOpacity() float32 {
	return camera.Opacity(v.View.Eye.Sub(camera.Pivot(v.player.At.Origin)).Len())
}

// Sees reports whether the eye has a clear line to within some metres of a point in the frame of the View.
func (v *Viewpoint) Sees(point mgl32.Vec3, within float32) bool {
	// A sweep takes a step for each radius. So a wide sphere goes as far as it can, and a narrow one goes on from there.
	const wide, narrow = 0.9, 0.15
	shift := space.Offset(v.EyeCell.Landblock(), v.player.At.Cell.Landblock())
	at := space.Position{Cell: v.EyeCell, Frame: space.Frame{Origin: v.View.Eye.Add(shift), Orientation: mgl32.QuatIdent()}}
	for _, radius := range [...]float32{wide, narrow} {
		var err error
		at, err = physics.SweepSphere(v.solids, at, point.Sub(v.Nearby(at)), radius)
		if err != nil || v.Nearby(at).Sub(point).Len() <= within {
			return true
		}
	}
	return false
}

// Bounds is the upright cylinder around an object as it is drawn, in the frame of the View.
type Bounds struct {
	Feet           mgl32.Vec3
	Radius, Height float32
	Lies           bool // it is on the ground, so its depth shows as much as its height
}

// BoundsOf returns false for an object that is not known.
func (v *Viewpoint) BoundsOf(id wire.ObjectID) (Bounds, bool) {
	o := v.objects.Get(id)
	if o == nil {
		return Bounds{}, false
	}
	if o.IsCorpse() {
		return v.boundsOfCorpse(o), true
	}
	return v.standingBounds(o), true
}

func (v *Viewpoint) standingBounds(o *entity.Object) Bounds {
	return Bounds{Feet: v.Nearby(o.Drawn()), Radius: o.Radius(), Height: o.Height()}
}

// boundsOfCorpse follows the pose, since a corpse has the Setup of the creature that stood there.
func (v *Viewpoint) boundsOfCorpse(o *entity.Object) Bounds {
	b, figure := v.standingBounds(o), o.Figure()
	if figure == nil || len(figure.Pose) < 2 { // one part's origin tells nothing of its extent
		return b
	}
	low, high := figure.Pose[0].Origin, figure.Pose[0].Origin
	for _, part := range figure.Pose {
		for axis, at := range part.Origin {
			low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
		}
	}
	low, high = low.Mul(o.Physics.Scale), high.Mul(o.Physics.Scale)
	centre := low.Add(high).Mul(0.5).Vec2().Vec3(0)
	return Bounds{
		Feet:   b.Feet.Add(o.Drawn().Orientation.Rotate(centre)),
		Radius: high.Sub(low).Vec2().Len()/2 + b.Radius,
		Height: high.Z() + b.Radius,
		Lies:   true,
	}
}

// IsInHead reports whether the camera is fixed in the head of a player that has no body, as in flight.
func (v *Viewpoint) IsInHead() bool { return v.player.Flying }
