package panels

import (
	"maps"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

const (
	nameDistance    = 30  // metres
	visibilityLasts = 0.5 // seconds
	visibilityKept  = 5   // seconds more, in which even a slow frame rate gets round to every name
	mostNames       = 30  // in a crowd, those of the nearest
	widestName      = 240 // points
)

// world names the objects in the world, and remembers the last click on one.
type world struct {
	visible   map[wire.ObjectID]visibility
	taken     []toolkit.Rect // by the player's figure, and by the names so far
	nearby    []nearObject   // the memory that findNearby reuses
	clicked   wire.ObjectID
	clickedAt float64
}

// nearObject is an index into Env.objects, below the bits of a distance. Plain numbers sort several times as fast as structs.
type nearObject uint64

func (n nearObject) index() uint32 { return uint32(n) }

// visibility is whether an object could be seen when that was last tested, which takes a sweep.
type visibility struct {
	seen  bool
	until float64
}

func (w *world) Draw(e *Env) {
	switch {
	case !e.IsOnline():
	case e.Client.Player().InPortalSpace:
		e.Overlay(func(p *toolkit.Painter) {
			p.Gradient(e.Screen(), toolkit.RGB(0x2A0C55).Fade(0.94), toolkit.RGB(0x0E0420).Fade(0.94))
		})
	default:
		e.Overlay(func(p *toolkit.Painter) { w.drawNames(e, p) })
	}
}

// drawNames gives the selection the first choice of a place, and then the nearest.
func (w *world) drawNames(e *Env, p *toolkit.Painter) {
	lens := lensOf(e)
	figure := playerBox(e, &lens)
	w.taken = append(w.taken[:0], figure)
	selected, _ := e.Client.Object(e.Client.Selection().Object)
	if box, away := lens.box(boundsOf(e, selected.ID)); selected.ID != 0 && away > 0 {
		drawCorners(p, box, colorOf(selected.Color))
		w.drawName(p, &selected, w.placeName(e, selected.Name, box, toolkit.Bold), toolkit.Bold)
	}
	if !e.Settings.Names {
		return
	}
	if w.visible == nil {
		w.visible = map[wire.ObjectID]visibility{}
	}
	maps.DeleteFunc(w.visible, func(_ wire.ObjectID, last visibility) bool { return last.until < e.Now-visibilityKept })
	// A test of sight is a long sweep, so a pass makes only the one that is the most overdue.
	overdue, due, candidates := wire.ObjectID(0), e.Now, 0
	for _, near := range w.findNearby(e, &lens) {
		o := &e.objects[near.index()]
		if o.ID == selected.ID {
			continue
		}
		box, away := lens.box(boundsOf(e, o.ID))
		if away < 0 || away > nameDistance || box.Intersect(lens.screen).Empty() {
			continue
		}
		candidates++
		if candidates > mostNames {
			break
		}
		label := w.placeName(e, o.Name, box, toolkit.Regular)
		if label.Empty() {
			continue
		}
		last := w.visible[o.ID]
		if last.until < due {
			overdue, due = o.ID, last.until
		}
		if last.seen {
			w.drawName(p, o, label, toolkit.Regular)
		}
	}
	if overdue != 0 && !e.IsHurried() {
		w.visible[overdue] = visibility{inSight(e, overdue), e.Now + visibilityLasts}
	}
}

// findNearby returns the objects that are near enough to the view to need a name, the nearest to the player first.
func (w *world) findNearby(e *Env, l *lens) []nearObject {
	const slack = 6 // metres, for an object's size and for how far its figure lags
	here := e.View.Player()
	farthest := nameDistance + l.eye.Sub(here.Origin).Len()
	w.nearby = w.nearby[:0]
	for i := range e.objects {
		o := &e.objects[i]
		distance := client.Distance(here, o.Position)
		if distance <= farthest && isNamed(o.Kind) && e.View.Nearby(o.Position).Sub(l.eye).Dot(e.View.View.Forward) > -slack {
			w.nearby = append(w.nearby, nearObject(math.Float32bits(distance))<<32|nearObject(i))
		}
	}
	slices.Sort(w.nearby)
	return w.nearby
}

// nameColorOf is paler than the radar's colour, since thin letters in purple or green are hard to read.
func nameColorOf(o client.Object) toolkit.Color { return colorOf(o.Color).Mix(toolkit.White, 0.3) }

func isNamed(kind client.Kind) bool {
	return kind == client.KindPlayer || kind == client.KindCreature || kind == client.KindPortal || kind == client.KindLifestone
}

// playerBox is empty while the player's figure is not seen.
func playerBox(e *Env, l *lens) toolkit.Rect {
	if e.View.PlayerOpacity() == 0 {
		return toolkit.Rect{}
	}
	b := boundsOf(e, e.Client.Player().ID)
	b.Feet, b.Radius = e.View.Player().Origin, b.Radius/2 // a body is about half as wide as what it collides with
	box, _ := l.box(b)
	return box
}

// placeName returns a place for a name over its object, or higher if that is taken. It is empty if none is near enough.
func (w *world) placeName(e *Env, name string, box toolkit.Rect, font toolkit.Font) toolkit.Rect {
	const mostRises = 3
	width := min(e.TextWidth(name, font), widestName) + 6
	label := toolkit.Rect{X: box.Centre()[0] - width/2, Y: box.Y - toolkit.LineHeight - 2, W: width, H: toolkit.LineHeight}
	for range mostRises + 1 {
		i := slices.IndexFunc(w.taken, func(r toolkit.Rect) bool { return !r.Intersect(label).Empty() })
		if i < 0 {
			return label
		}
		label.Y = w.taken[i].Y - label.H - 0.1
	}
	return toolkit.Rect{}
}

func (w *world) drawName(p *toolkit.Painter, o *client.Object, label toolkit.Rect, font toolkit.Font) {
	if !label.Empty() {
		w.taken = append(w.taken, label)
		p.Text(label, o.Name, toolkit.Style{Color: nameColorOf(*o), Font: font, Align: toolkit.AlignCentre, Outlined: true})
	}
}

func drawCorners(p *toolkit.Painter, box toolkit.Rect, color toolkit.Color) {
	const thick = 2
	arm := min(10, box.W/3, box.H/3)
	for corner := range 4 {
		right, below := float32(corner%2), float32(corner/2)
		x, y := box.X+right*box.W, box.Y+below*box.H
		p.Fill(toolkit.Rect{X: x - right*arm, Y: y - below*thick, W: arm, H: thick}, color)
		p.Fill(toolkit.Rect{X: x - right*thick, Y: y - below*arm, W: thick, H: arm}, color)
	}
}
