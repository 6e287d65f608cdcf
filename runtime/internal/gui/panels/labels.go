package panels

import (
	"maps"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
)

// Distances in metres, and times in seconds.
const (
	nameDistance, pickDistance = 30, 60
	visibilityLasts            = 0.3
	doubleClick                = 0.4
)

// Labels names the objects in the world, and finds the one under the pointer.
type Labels struct {
	visible   map[wire.ObjectID]visibility
	clickedAt float64
}

// visibility is whether an object could be seen when that was last tested, which takes a sweep.
type visibility struct {
	seen  bool
	until float64
}

// Click returns the action for a click at a pixel, or nil. It selects what is there. A second click uses that, or in
// combat attacks it.
func (l *Labels) Click(e *Env, pixel mgl32.Vec2) client.Action {
	if e.Canvas.Font == nil {
		return nil
	}
	at := pixel.Mul(1 / e.Canvas.Scale())
	if chatBox(e).Contains(at) {
		return nil
	}
	picked, combat := pick(e, at), e.Client.Combat()
	again := e.Now-l.clickedAt < doubleClick && picked.ID == e.Client.Selection().Object
	l.clickedAt = e.Now
	switch {
	case picked.ID == 0 || !again:
		return client.Select{Object: picked.ID}
	case picked.Attackable && combat.Mode != client.ModePeace:
		return client.Attack{Object: picked.ID, Height: wire.AttackMedium, Power: combat.Power}
	}
	return client.Use{Object: picked.ID}
}

func pick(e *Env, at mgl32.Vec2) (nearest client.Object) {
	lens, least := lensOf(e), float32(pickDistance)
	for _, o := range e.Client.Objects() {
		box, away := boxOf(e, o.ID, &lens)
		if away > 0 && away < least && box.Contains(at) && inSight(e, o.ID) {
			nearest, least = o, away
		}
	}
	return nearest
}

func lensOf(e *Env) mgl32.Mat4 { return e.View.View.Lens(e.Canvas.W/e.Canvas.H, 1, 2) }

// project returns where a point is on the screen, and its distance, which is negative behind the eye.
func project(e *Env, point mgl32.Vec3, lens *mgl32.Mat4) (at mgl32.Vec2, away float32) {
	clip := lens.Mul4x1(point.Sub(e.View.View.Eye).Vec4(1))
	if !(clip[3] >= 0.2) {
		return at, -1
	}
	return mgl32.Vec2{(1 + clip[0]/clip[3]) * e.Canvas.W / 2, (1 - clip[1]/clip[3]) * e.Canvas.H / 2}, clip[3]
}

// boundsOf keeps an object large enough to click, and small enough to click past.
func boundsOf(e *Env, id wire.ObjectID) viewpoint.Bounds {
	b, _ := e.View.BoundsOf(id)
	b.Radius, b.Height = mgl32.Clamp(b.Radius, 0.3, 3), mgl32.Clamp(b.Height, 0.4, 12)
	return b
}

// boxOf returns about where an object is on the screen, and its distance, which is negative behind the eye.
func boxOf(e *Env, id wire.ObjectID, lens *mgl32.Mat4) (ui.Rect, float32) {
	b := boundsOf(e, id)
	feet, away := project(e, b.Feet, lens)
	head, headAway := project(e, b.Feet.Add(mgl32.Vec3{0, 0, b.Height}), lens)
	if min(away, headAway) < 0 {
		return ui.Rect{}, -1
	}
	half := b.Radius * lens.Row(0).Vec3().Len() / away * e.Canvas.W / 2
	return ui.Rect{X: head[0] - half, Y: head[1], W: 2 * half, H: max(feet[1]-head[1], half)}, away
}

func inSight(e *Env, id wire.ObjectID) bool {
	b := boundsOf(e, id)
	return e.View.Sees(b.Feet.Add(mgl32.Vec3{0, 0, 0.75 * b.Height}), b.Radius+0.3)
}

// draw names the creatures and portals that are near and in sight, and marks what is selected.
func (l *Labels) draw(e *Env, objects []client.Object) {
	if l.visible == nil {
		l.visible = map[wire.ObjectID]visibility{}
	}
	maps.DeleteFunc(l.visible, func(_ wire.ObjectID, last visibility) bool { return last.until < e.Now-1 })
	lens, sweeps := lensOf(e), 6
	for _, o := range objects {
		selected := o.ID == e.Client.Selection().Object
		if !selected && (o.Kind == client.KindOther || o.Kind == client.KindDoor || o.Kind == client.KindCorpse) {
			continue
		}
		box, away := boxOf(e, o.ID, &lens)
		if away < 0 || away > nameDistance && !selected || box.X > e.Canvas.W || box.X+box.W < 0 {
			continue
		}
		if l.visible[o.ID].until < e.Now && sweeps > 0 && !selected {
			l.visible[o.ID] = visibility{inSight(e, o.ID), e.Now + visibilityLasts}
			sweeps--
		}
		if selected {
			drawCorners(e, box, colorOf(o))
		}
		if selected || l.visible[o.ID].seen {
			label(e, box.X+box.W/2, box.Y-ui.LineHeight-4, o.Name, colorOf(o))
		}
	}
}

// label writes over the world, with a shadow.
func label(e *Env, x, y float32, text string, color ui.Color) {
	text = e.Canvas.Head(text, 240)
	e.Canvas.Centred(x+1, y+1, text, ui.Color{0, 0, 0, 220})
	e.Canvas.Centred(x, y, text, color)
}

func drawCorners(e *Env, box ui.Rect, color ui.Color) {
	const arm, thick = 8, 2
	for corner := range 4 {
		right, below := float32(corner%2), float32(corner/2)
		x, y := box.X+right*box.W, box.Y+below*box.H
		e.Canvas.Fill(ui.Rect{X: x - right*arm, Y: y - below*thick, W: arm, H: thick}, color)
		e.Canvas.Fill(ui.Rect{X: x - right*thick, Y: y - below*arm, W: thick, H: arm}, color)
	}
}
