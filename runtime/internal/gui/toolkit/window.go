package toolkit

import (
	"cmp"
	"hash/maphash"
	"slices"
)

// Frame is how much of a window's own is drawn.
type Frame uint8

// The frames. Windows without a title lie under those with one, and are moved by their background.
const (
	Titled Frame = iota
	Panel        // a translucent ground
	Bare         // only the widgets
)

// Window describes a window. One that is Titled and Resizable opens clear of the others, until the user has placed it.
type Window struct {
	Name         string // identifies it, also in saved placements
	Title        string // if not the name
	Open         *bool  // if given, the window shows only while it is true, and has a button that closes it
	Frame        Frame
	W, H         float32 // at first; 0 fits the content
	Anchor       Anchor  // where it is at first
	Offset       Point   // from the anchor, to the right and down
	Resizable    bool
	MinW, MinH   float32 // for resizing
	Fixed        bool    // the user cannot move it
	ClickThrough bool    // it takes no input, as for passing notices
	// Lazy windows take turns to be built, one a frame, while the user leaves them alone. The others give an empty response.
	Lazy bool
	// Revision, unless 0, is changed whenever the content may have. Until then the window is only built now and then.
	Revision int
}

type layer uint8

const (
	layerHUD layer = iota
	layerWindow
	layerDialog
	layerPopup
	layerTooltip
)

type window struct {
	id           id
	name         string
	layer        layer
	order        int // within the layer
	usedIn, pass int
	rect         Rect
	content      Point // as last measured
	clickThrough bool
	open         *bool
	painter      Painter
	kept         keptPicture
	targets      []target // of the last pass, from back to front
	nextTargets  []target
	grabbed      Rect // when a move or a resize began
	chosen       Rect // where it found room
	chosenOn     Rect // the screen at that time; empty until it has chosen
	chosenIn     int  // the frame
}

// Window shows a window, with the widgets of body from top to bottom. They scroll if they do not fit. The response is
// that of its background, for a menu or a drop anywhere in it.
func (u *UI) Window(o Window, body func()) Response {
	if o.Open != nil && !*o.Open {
		return Response{ui: u}
	}
	l := layerWindow
	if o.Frame != Titled {
		l = layerHUD
	}
	return u.showWindow(o, l, body)
}

func (u *UI) showWindow(o Window, l layer, body func()) Response {
	outer := u.context
	u.scope = id(l)
	i := u.newID(o.Name)
	if u.keepWindow(i, &o) {
		u.context = outer
		return Response{ui: u}
	}
	w := u.openWindow(i, o.Name, l)
	outside := u.outsideDrawing()
	w.clickThrough, w.open = o.ClickThrough, o.Open
	w.kept = keptPicture{revision: o.Revision, builtIn: u.frame, since: u.now}
	u.context = context{window: w, painter: &w.painter, scope: w.id}

	margin, top := u.snap([...]float32{Titled: padding, Panel: spacing, Bare: 0}[o.Frame]), float32(0)
	if o.Frame == Titled {
		top = u.snap(titleHeight)
	}
	placement := u.placementOf(o)
	size := Point{placement.W, placement.H}
	if size[0] == 0 {
		size[0] = w.content[0] + 2*margin
		if o.Frame == Titled {
			size[0] = larger(size[0], u.TextWidth(cmp.Or(o.Title, o.Name), Bold)+2*titleHeight+padding)
		}
	}
	if size[1] == 0 {
		size[1] = w.content[1] + 2*margin + top
	}
	w.rect = u.onScreen(placement.rect(size, u.screen))
	if u.choosesItsPlace(o, w) {
		w.rect = u.vacantPlace(o, w, w.rect)
	}
	u.noteWindow(w)

	if l == layerDialog {
		u.painter.Fill(u.screen, Black.Fade(0.5))
	}
	background := u.interact(w.id, "", w.rect)
	u.drawFrame(o, w)
	u.windowBody(w, Rect{w.rect.X, w.rect.Y + top, w.rect.W, w.rect.H - top}, margin, placement.H == 0, body)
	if !o.Fixed && !u.Locked {
		u.moveWindow(o, w, background)
	}
	if o.Resizable && !u.Locked {
		u.resizeWindow(o, w)
	}
	if u.outsideDrawing() == outside {
		u.noteBuilt(w, o.Lazy)
	}
	background.Clicked = background.Clicked && !u.strayed
	u.context = outer
	return background
}

func (u *UI) openWindow(i id, name string, l layer) *window {
	w := u.windows[i]
	if w == nil {
		w = &window{id: i, name: name, layer: l, pass: -1}
		u.windows[i] = w
	}
	if w.pass < u.pass-1 {
		u.raise(w)
		u.unsettled, w.chosenOn = true, Rect{}
	}
	w.usedIn, w.pass, w.nextTargets = u.frame, u.pass, w.nextTargets[:0]
	w.painter.begin(u, name)
	u.building = append(u.building, w)
	return w
}

func (u *UI) windowBody(w *window, box Rect, margin float32, fitsHeight bool, body func()) {
	content := u.scrolled(w.id.with(1), box, margin, fitsHeight, func() {
		u.layout.stretch = w.layer == layerPopup
		body()
	})
	u.remember(&w.content[0], content[0])
	u.remember(&w.content[1], content[1])
}

func (u *UI) onScreen(r Rect) Rect {
	r.W, r.H = u.snap(clamp(r.W, 0, u.screen.W)), u.snap(clamp(r.H, 0, u.screen.H))
	r.X, r.Y = u.snap(clamp(r.X, 0, u.screen.W-r.W)), u.snap(clamp(r.Y, 0, u.screen.H-r.H))
	return r
}

func (u *UI) drawFrame(o Window, w *window) {
	p, r := u.painter, w.rect
	switch o.Frame {
	case Bare:
		return
	case Panel:
		p.Rounded(r, 5, colorPanelTop.Fade(0.88), colorPanelBottom.Fade(0.88))
		p.Outline(r, 5, colorFrame.Fade(0.7))
		return
	}
	u.drawPanel(r)
	front := u.frontWindow() == w
	bar := Rect{r.X, r.Y, r.W, u.snap(titleHeight)}
	top, text := colorTitleTop, ColorAccent
	if !front {
		top, text = top.Mix(colorTitleBottom, 0.5), ColorAccent.Mix(ColorMuted, 0.6)
	}
	p.Rounded(bar.Inset(u.hairline, u.hairline), 4, top, colorTitleBottom)
	rule := Rect{r.X + u.hairline, bar.Bottom() - u.hairline, r.W - 2*u.hairline, u.hairline}
	p.Fill(rule, colorFrame)
	mid := rule.Centre()
	p.Polygon(colorFrame.Mix(text, 0.6), mid.Add(Point{-6, 0}), mid.Add(Point{0, -3}), mid.Add(Point{6, 0}), mid.Add(Point{0, 3}))
	p.Text(Rect{bar.X, bar.Y, bar.W, bar.H - 2}.Inset(titleHeight, 0), cmp.Or(o.Title, o.Name), Style{Color: text, Font: Bold, Align: AlignCentre})
	if o.Open == nil {
		return
	}
	box := square(Point{r.Right() - bar.H/2, bar.Y + bar.H/2}, 18)
	closer := u.interact(w.id.with(2), "Close", box)
	c := ColorMuted
	if closer.lit() {
		p.Rounded(box, cornerSize, ColorHealth, ColorHealth.Mix(Black, 0.3))
		c = White
	}
	p.Line(box.Centre().Add(Point{-4, -4}), box.Centre().Add(Point{4, 4}), 1.6, c)
	p.Line(box.Centre().Add(Point{-4, 4}), box.Centre().Add(Point{4, -4}), 1.6, c)
	if closer.Clicked {
		*o.Open = false
	}
}

// drawPanel draws an opaque ground with its border and shadow.
func (u *UI) drawPanel(r Rect) {
	p := u.painter
	for i, opacity := range [...]float32{0.6, 0.2, 0.08} {
		grow := u.hairline * float32(i+1)
		p.Outline(r.Inset(-grow, -grow), 5+grow, Black.Fade(opacity))
	}
	p.Rounded(r, 5, colorPanelTop, colorPanelBottom)
	p.Outline(r, 5, colorFrame)
}

func (u *UI) raise(w *window) {
	if w.layer == layerPopup && w.pass == u.pass {
		return // a menu stays under its submenu
	}
	u.raises++
	w.order = u.raises
}

// Raise brings a window to the front.
func (u *UI) Raise(name string) {
	if w := u.windows[id(layerWindow).with(maphash.String(u.seed, name)).with(0)]; w != nil {
		u.raise(w)
	}
}

// CloseFront closes the front window of those that can be closed, as Escape does in most games. It reports whether
// there was one.
func (u *UI) CloseFront() bool {
	for _, w := range slices.Backward(u.shown) {
		if w.layer == layerWindow && w.open != nil && *w.open {
			*w.open = false
			return true
		}
	}
	return false
}

func (u *UI) stackWindows() {
	front := u.frontWindow()
	u.shown, u.building = u.building, u.shown[:0]
	slices.SortFunc(u.shown, func(a, b *window) int { return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.order, b.order)) })
	for _, w := range u.shown {
		w.targets, w.nextTargets = w.nextTargets, w.targets
	}
	u.unsettled = u.unsettled || front != u.frontWindow()
}

func (u *UI) frontWindow() *window {
	for _, w := range slices.Backward(u.shown) {
		if w.layer <= layerDialog {
			return w
		}
	}
	return nil
}

// modal returns the dialog that has the input, if there is one.
func (u *UI) modal() *window {
	if w := u.frontWindow(); w != nil && w.layer == layerDialog {
		return w
	}
	return nil
}
