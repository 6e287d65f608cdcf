package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

const eyeRadius = 0.3

// snapCamera starts the camera afresh where the player is.
func (g *Game) snapCamera() {
	g.followed = g.Player
	g.Camera.Snap()
	g.aim(camera.Adjustment{}, 0)
}

// aim places the camera: in the head when flying, and otherwise where the rig puts it.
func (g *Game) aim(look camera.Adjustment, dt float64) {
	shift := space.Offset(g.Player.Cell.Landblock(), g.followed.Cell.Landblock())
	subject := camera.Subject{Feet: g.Player.Origin, Heading: g.heading}
	if dt > 0 {
		subject.Velocity = g.Player.Origin.Sub(g.followed.Origin.Add(shift)).Mul(float32(1 / dt))
	}
	pivot := g.Player
	g.followed, pivot.Origin = g.Player, camera.Pivot(pivot.Origin)
	if g.Flying {
		g.Camera.Snap()
		g.View, g.EyeCell = camera.View{Eye: pivot.Origin, Forward: camera.Direction(g.heading, g.flyPitch)}, g.cellOf(pivot)
		return
	}
	subject.Ground = groundOf(g.walker.Body())
	g.Camera.Shift(shift)
	g.Camera.Adjust(look, dt)
	g.View = g.Camera.Update(subject, g.clearance, dt)

	eye := pivot
	eye.Origin = g.View.Eye
	g.EyeCell = g.cellOf(eye)
}

// cellOf returns the cell that holds a point, or failing that the one that it names.
func (g *Game) cellOf(point space.Position) space.CellID {
	if found, err := g.solids.Locate(point); err == nil {
		return found.Cell
	}
	return point.Cell
}

func (g *Game) clearance(pivot, wanted mgl32.Vec3) mgl32.Vec3 {
	from := g.Player
	from.Origin = pivot
	eye, err := physics.SweepSphere(&g.solids, from, wanted.Sub(pivot), eyeRadius)
	if err != nil {
		return wanted // the ground is not loaded, so nothing is known to be in the way
	}
	return eye.Origin.Add(space.Offset(from.Cell.Landblock(), eye.Cell.Landblock()))
}

// PlayerOpacity fades the player out as the camera comes close.
func (g *Game) PlayerOpacity() float32 {
	return camera.Opacity(g.View.Eye.Sub(camera.Pivot(g.Player.Origin)).Len())
}

// Sees reports whether the eye has a clear line to within some metres of a point in the player's landblock.
func (g *Game) Sees(point mgl32.Vec3, within float32) bool {
	const rayRadius = 0.15
	shift := space.Offset(g.EyeCell.Landblock(), g.Player.Cell.Landblock())
	from := space.Position{Cell: g.EyeCell, Frame: space.Frame{Origin: g.View.Eye.Add(shift), Orientation: mgl32.QuatIdent()}}
	end, err := physics.SweepSphere(&g.solids, from, point.Sub(g.View.Eye), rayRadius)
	return err != nil || end.Origin.Add(space.Offset(g.Player.Cell.Landblock(), end.Cell.Landblock())).Sub(point).Len() <= within
}
