package panels

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
)

const (
	pickDistance    = 60  // metres
	doubleClickTime = 0.4 // seconds
)

// ClickObject is what a click on an object does, wherever it is shown: it selects it, unless a panel takes the click.
// It reports whether it selected.
func (e *Env) ClickObject(id wire.ObjectID) bool {
	if e.IsReplay() || ask(e, func(p ClickTaker) bool { return p.TakeClick(e, id) }) {
		return false
	}
	e.Do(client.Select{Object: id})
	return true
}

// UseObject is what a double click does: it uses an object, or in melee or with missiles attacks it.
func (e *Env) UseObject(id wire.ObjectID) {
	o, _ := e.Client.Object(id)
	combat := e.Client.Combat()
	if o.Attackable && (combat.Mode == client.ModeMelee || combat.Mode == client.ModeMissile) {
		e.Do(client.Attack{Object: id, Height: wire.AttackMedium, Power: combat.Power})
	} else {
		Find[*itemPointer](e).use(e, id)
	}
}

// Examine is what a right click does: it selects an object, and has a panel describe it.
func (e *Env) Examine(id wire.ObjectID) {
	if e.IsReplay() {
		return
	}
	e.Do(client.Select{Object: id})
	each(e, func(p Examiner) { p.Examine(e, id) })
}

// ObjectClicks gives a widget that stands for an object the three clicks.
func (e *Env) ObjectClicks(r toolkit.Response, id wire.ObjectID) toolkit.Response {
	switch {
	case id == 0:
	case r.DoubleClicked:
		e.UseObject(id)
	case r.Clicked:
		e.ClickObject(id)
	case r.RightClicked:
		e.Examine(id)
	}
	return r
}

func (e *Env) canPoint() bool { return e.Client.State() == client.Playing && !e.IsReplay() }

// ClickWorld is a press of the selecting button where the pointer is.
func (e *Env) ClickWorld() {
	if !e.canPoint() {
		return
	}
	w, picked := &e.world, e.ObjectAt(e.Pointer())
	again := picked.ID != 0 && picked.ID == w.clicked && e.Now-w.clickedAt < doubleClickTime
	w.clicked, w.clickedAt = 0, e.Now
	switch {
	case again:
		e.UseObject(picked.ID)
	case e.ClickObject(picked.ID) && picked.ID != 0:
		w.clicked = picked.ID
		ask(e, func(p DragStarter) bool { return p.DragFromWorld(e, picked) })
	}
}

// ExamineWorld is a right click where the pointer is.
func (e *Env) ExamineWorld() {
	if picked := e.ObjectAt(e.Pointer()); picked.ID != 0 && e.canPoint() {
		e.Examine(picked.ID)
	}
}

// DropOnWorld offers the end of a drag to the panels.
func (e *Env) DropOnWorld(drop toolkit.WorldDrop) {
	target := e.ObjectAt(drop.At.Mul(1 / e.Scale()))
	ask(e, func(p DropTaker) bool { return p.DropOnWorld(e, drop.Payload, target) })
}

// ObjectAt returns the nearest object in sight at a point of the screen, or one with the ID 0.
func (e *Env) ObjectAt(at toolkit.Point) (nearest client.Object) {
	lens, least := lensOf(e), float32(pickDistance)
	for _, o := range e.Client.Objects() {
		bounds := boundsOf(e, o.ID)
		box, away := lens.box(bounds)
		rank := away
		if bounds.Lies { // its box is loose, so what stands or was dropped within it comes first
			rank += 2 * bounds.Radius
		}
		if away > 0 && rank < least && box.Contains(at) && inSight(e, o.ID) {
			nearest, least = o, rank
		}
	}
	return nearest
}

// BoxOf returns about where an object is on the screen, or false if it is behind the eye.
func (e *Env) BoxOf(id wire.ObjectID) (toolkit.Rect, bool) {
	lens := lensOf(e)
	box, away := lens.box(boundsOf(e, id))
	return box, away > 0
}

// lens takes points in the frame of the view to the screen.
type lens struct {
	matrix mgl32.Mat4
	eye    mgl32.Vec3
	screen toolkit.Rect
}

func lensOf(e *Env) lens {
	screen := e.Screen()
	return lens{e.View.View.Lens(screen.W/screen.H, 1, 2), e.View.View.Eye, screen}
}

// project returns where a point is on the screen, and its distance, which is negative behind the eye.
func (l *lens) project(point mgl32.Vec3) (at toolkit.Point, away float32) {
	clip := l.matrix.Mul4x1(point.Sub(l.eye).Vec4(1))
	if !(clip[3] >= 0.2) {
		return at, -1
	}
	return toolkit.Point{(1 + clip[0]/clip[3]) * l.screen.W / 2, (1 - clip[1]/clip[3]) * l.screen.H / 2}, clip[3]
}

// box is project for an upright cylinder.
func (l *lens) box(b viewpoint.Bounds) (toolkit.Rect, float32) {
	feet, away := l.project(b.Feet)
	head, headAway := l.project(b.Feet.Add(mgl32.Vec3{0, 0, b.Height}))
	if min(away, headAway) < 0 {
		return toolkit.Rect{}, -1
	}
	half := b.Radius * l.matrix.Row(0).Vec3().Len() / away * l.screen.W / 2
	box := toolkit.Rect{X: head[0] - half, Y: head[1], W: 2 * half, H: max(feet[1]-head[1], half)}
	if b.Lies {
		steepness := b.Feet.Sub(l.eye).Normalize().Z()
		depth := half * mgl32.Abs(steepness) // of the ground that it covers, on the screen
		box.H = max(feet[1]-head[1], 0)
		box = box.Inset(0, -depth)
	}
	return box, away
}

// boundsOf keeps an object large enough to click, and small enough to click past.
func boundsOf(e *Env, id wire.ObjectID) viewpoint.Bounds {
	b, _ := e.View.BoundsOf(id)
	b.Radius, b.Height = mgl32.Clamp(b.Radius, 0.3, 3), mgl32.Clamp(b.Height, 0.4, 12)
	return b
}

func inSight(e *Env, id wire.ObjectID) bool {
	b := boundsOf(e, id)
	return e.View.Sees(b.Feet.Add(mgl32.Vec3{0, 0, 0.75 * b.Height}), b.Radius+0.3)
}
