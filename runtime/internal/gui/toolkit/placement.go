package toolkit

import (
	"cmp"
	"maps"
)

// Anchor is a part of the screen that a window keeps its distance from when the screen changes size.
type Anchor uint8

// The anchors.
const (
	Centre Anchor = iota
	TopLeft
	Top
	TopRight
	Left
	Right
	BottomLeft
	Bottom
	BottomRight
)

// anchorPoints are fractions of the screen and of the window.
var anchorPoints = [...]Point{
	TopLeft: {0, 0}, Top: {0.5, 0}, TopRight: {1, 0},
	Left: {0, 0.5}, Centre: {0.5, 0.5}, Right: {1, 0.5},
	BottomLeft: {0, 1}, Bottom: {0.5, 1}, BottomRight: {1, 1},
}

// Placement is where the user has put a window, in points. A size of 0 is the window's own.
type Placement struct {
	Anchor Anchor  `json:"anchor" toml:"anchor"`
	X      float32 `json:"x" toml:"x"`
	Y      float32 `json:"y" toml:"y"`
	W      float32 `json:"w,omitempty" toml:"w,omitempty"`
	H      float32 `json:"h,omitempty" toml:"h,omitempty"`
}

// Placements returns the placement of each window that the user has moved or resized, by name, for saving.
func (u *UI) Placements() map[string]Placement { return maps.Clone(u.placements) }

// SetPlacements replaces all placements. Nil puts every window back where it began.
func (u *UI) SetPlacements(saved map[string]Placement) {
	clear(u.placements)
	maps.Copy(u.placements, saved)
}

func (u *UI) placementOf(o Window) Placement {
	p, saved := u.placements[o.Name]
	if !saved || o.Fixed {
		p.Anchor, p.X, p.Y = o.Anchor, o.Offset[0], o.Offset[1]
	}
	if o.Resizable && p.W > 0 && p.H > 0 {
		least := o.minSize()
		p.W, p.H = larger(p.W, least[0]), larger(p.H, least[1])
	} else {
		p.W, p.H = o.W, o.H
	}
	return p
}

func (o Window) minSize() Point { return Point{cmp.Or(o.MinW, 140), cmp.Or(o.MinH, 90)} }

func (p Placement) rect(size Point, screen Rect) Rect {
	a := anchorPoints[int(p.Anchor)%len(anchorPoints)]
	size = Point{smaller(size[0], screen.W), smaller(size[1], screen.H)}
	return Rect{a[0]*(screen.W-size[0]) + p.X, a[1]*(screen.H-size[1]) + p.Y, size[0], size[1]}
}

// setPlacement ties a window to the anchor that it lies nearest to.
func (u *UI) setPlacement(name string, r Rect, resized bool) {
	p := u.placements[name]
	if resized {
		p.W, p.H = r.W, r.H
	}
	nearest := float32(unbounded)
	for a := range Anchor(len(anchorPoints)) {
		home := Placement{Anchor: a}.rect(Point{r.W, r.H}, u.screen)
		if offset := (Point{r.X - home.X, r.Y - home.Y}); offset.Len() < nearest {
			nearest, p.Anchor, p.X, p.Y = offset.Len(), a, offset[0], offset[1]
		}
	}
	if p != u.placements[name] {
		u.unsettled = true
	}
	u.placements[name] = p
}

func (u *UI) moveWindow(o Window, w *window, background Response) {
	if background.Pressed {
		w.grabbed = w.rect
	}
	if background.Held && u.strayed {
		r, by := w.grabbed, u.at.Sub(u.pressedAt)
		r.X, r.Y = r.X+by[0], r.Y+by[1]
		shortened := u.choosesItsPlace(o, w) && r.H < o.H
		u.setPlacement(o.Name, u.onScreen(r), shortened)
	}
}

// resizeWindow lets each edge and corner be dragged.
func (u *UI) resizeWindow(o Window, w *window) {
	const edge, corner = 4, 8
	r := w.rect
	for i, h := range [...]struct {
		name   string
		box    Rect
		x, y   int // which edges move
		cursor Cursor
	}{
		{"", Rect{r.X, r.Y, edge, r.H}, -1, 0, CursorResizeX},
		{"", Rect{r.Right() - 2, r.Y, 2, r.H}, 1, 0, CursorResizeX}, // narrow, to leave the scroll bar free
		{"", Rect{r.X, r.Y, r.W, edge}, 0, -1, CursorResizeY},
		{"", Rect{r.X, r.Bottom() - edge, r.W, edge}, 0, 1, CursorResizeY},
		{"", Rect{r.X, r.Y, corner, corner}, -1, -1, CursorResizeCorner},
		{"", Rect{r.Right() - edge, r.Y, edge, edge}, 1, -1, CursorResizeCorner},
		{"", Rect{r.X, r.Bottom() - corner, corner, corner}, -1, 1, CursorResizeCorner},
		{"Resize", Rect{r.Right() - 12, r.Bottom() - 12, 12, 12}, 1, 1, CursorResizeCorner},
	} {
		handle := u.interact(w.id.with(uint64(10+i)), h.name, h.box)
		handle.showCursor(h.cursor)
		if handle.Pressed {
			w.grabbed = r
		}
		if handle.Held && u.at != u.pressedAt {
			to, by, least := w.grabbed, u.at.Sub(u.pressedAt), o.minSize()
			to.X, to.W = moveEdge(to.X, to.W, h.x, by[0], least[0], u.screen.W)
			to.Y, to.H = moveEdge(to.Y, to.H, h.y, by[1], least[1], u.screen.H)
			u.setPlacement(o.Name, u.onScreen(to), true)
		}
	}
	tip := Point{r.Right() - 3, r.Bottom() - 3}
	u.painter.Triangle(tip, tip.Sub(Point{6, 0}), tip.Sub(Point{0, 6}), colorFrame)
}

func moveEdge(start, length float32, side int, by, least, screen float32) (newStart, newLength float32) {
	switch side {
	case -1:
		end := start + length
		start = clamp(start+by, 0, end-least)
		return start, end - start
	case 1:
		return start, clamp(length+by, least, screen-start)
	}
	return start, length
}
