package toolkit

import (
	"cmp"
	"time"
)

const tooltipDelay = 450 * time.Millisecond

// The names of the windows that the toolkit opens itself.
const (
	MenuWindow    = "Menu"
	TooltipWindow = "Tooltip"
	// ForegroundWindow is the name under which an Inspection lists the texts of the Foreground.
	ForegroundWindow = "Foreground"
)

// popup is an open menu.
type popup struct {
	owner  id
	beside Rect // what it must not cover
	side   bool // it opens to the side, not below
	pass   int  // the last that showed it
}

type tooltip struct {
	owner id
	since time.Duration
	pass  int
}

func (u *UI) openPopup(owner id, beside Rect, side bool) {
	u.popups = append(u.popups[:min(u.depth, len(u.popups))], popup{owner, beside, side, u.pass})
}

func (u *UI) popupOpen(owner id) bool {
	return u.depth < len(u.popups) && u.popups[u.depth].owner == owner
}

func (u *UI) showPopup(owner id, minWidth float32, body func()) {
	if !u.popupOpen(owner) {
		return
	}
	p := &u.popups[u.depth]
	p.pass = u.pass
	u.floating(u.openWindow(owner.with(4), MenuWindow, layerPopup), p.beside, p.side, minWidth, 4, body)
}

// floating shows a window that fits its content, next to a box and on the screen.
func (u *UI) floating(w *window, beside Rect, side bool, minWidth, margin float32, body func()) {
	margin = u.snap(margin)
	r := Rect{beside.X, beside.Bottom(), larger(w.content[0]+2*margin, minWidth), w.content[1] + 2*margin}
	switch {
	case side:
		r.X, r.Y = beside.Right(), beside.Y-margin
		if r.Right() > u.screen.W {
			r.X = beside.X - r.W
		}
	case r.Bottom() > u.screen.H && beside.Y >= r.H:
		r.Y = beside.Y - r.H
	}
	w.rect = u.onScreen(r)
	outer := u.context
	u.context = context{window: w, painter: &w.painter, scope: w.id, depth: outer.depth + 1}
	u.noteWindow(w)
	u.drawPanel(w.rect)
	u.windowBody(w, w.rect, margin, true, body)
	u.context = outer
}

// closeOrphanedPopups closes the menus whose widgets have gone.
func (u *UI) closeOrphanedPopups() {
	for i, p := range u.popups {
		if p.pass != u.pass {
			u.popups = u.popups[:i]
			return
		}
	}
}

// Menu gives the widget a menu that opens on a right click. Body holds MenuItems, or any other widgets.
func (r Response) Menu(body func()) Response {
	u := r.ui
	onPassive := !r.takesClicks && r.under && u.event.Kind == ButtonUp && u.button == RightButton && !u.disabled
	if (r.RightClicked || onPassive) && !u.taken { // so that a label's menu wins over its window's
		u.taken = true
		u.openPopup(r.id, Rect{u.at[0], u.at[1], 0, 0}, false)
	}
	u.showPopup(r.id, 120, body)
	return r
}

// MenuButton is a button that opens a menu.
func (u *UI) MenuButton(label string, body func()) Response {
	res := u.dropButton(label, label, u.placeCompact(u.TextWidth(label, Regular)+36, ControlHeight))
	u.showPopup(res.id, res.Rect.W, body)
	return res
}

func (u *UI) dropButton(name, label string, r Rect) Response {
	res := u.interact(u.newID(name), name, r)
	if res.Clicked {
		u.openPopup(res.id, r.Inset(0, -2), false)
	}
	u.drawButton(res, false)
	u.painter.Text(Rect{r.X + 8, r.Y, r.W - 28, r.H}, label, Style{})
	u.painter.arrow(Point{r.Right() - 12, r.Centre()[1]}, Point{0, 1}, ColorAccent)
	return res
}

// Choice is a drop-down list that sets the index of one option.
func (u *UI) Choice(name string, chosen *int, options ...string) Response {
	var widest float32
	var label string
	for i, option := range options {
		widest = larger(widest, u.TextWidth(option, Regular))
		if i == *chosen {
			label = option
		}
	}
	res := u.dropButton(name, label, u.placeCompact(widest+36, ControlHeight))
	u.showPopup(res.id, res.Rect.W, func() {
		for i, option := range options {
			if u.menuRow(option, i == *chosen).Clicked {
				res.Changed = i != *chosen
				*chosen, u.popups = i, u.popups[:u.depth-1]
			}
		}
	})
	return res
}

// MenuItem is a command in a menu, which closes when it is clicked.
func (u *UI) MenuItem(label string) Response {
	res := u.menuRow(label, false)
	if res.Clicked {
		u.popups = nil
	}
	return res
}

// MenuCheck is a switch in a menu, which stays open.
func (u *UI) MenuCheck(label string, on *bool) Response {
	return flip(u.menuRow(label, *on), on)
}

// Submenu is a row of a menu that opens another.
func (u *UI) Submenu(label string, body func()) {
	res := u.menuRow(label, false)
	if res.lit() && !u.popupOpen(res.id) {
		u.openPopup(res.id, res.Rect.Inset(-4, 0), true)
	}
	u.painter.arrow(Point{res.Rect.Right() - 10, res.Rect.Centre()[1]}, Point{1, 0}, ColorMuted)
	u.showPopup(res.id, 120, body)
}

func (u *UI) menuRow(label string, checked bool) Response {
	// The rows reach over the spacing between them.
	r := u.place(u.TextWidth(label, Regular)+48, ControlHeight)
	u.layout.y -= u.snap(spacing)
	res := u.interact(u.newID(label), label, r)
	u.noteSelected(res, label, checked)
	if res.Hovered && !u.popupOpen(res.id) && len(u.popups) > u.depth {
		u.popups = u.popups[:u.depth]
	}
	if res.lit() || u.popupOpen(res.id) {
		u.painter.Rounded(r, cornerSize, colorSelection, colorSelection)
	}
	if checked {
		u.painter.tick(Point{r.X + 12, r.Centre()[1]}, ColorAccent)
	}
	u.painter.Text(Rect{r.X + 24, r.Y, r.W - 28, r.H}, label, Style{})
	return res
}

// Tooltip shows a text once the pointer has rested on the widget. An empty text shows nothing.
func (r Response) Tooltip(text string) Response {
	if text == "" || !r.Hovered {
		return r
	}
	return r.TooltipWith(func() { r.ui.Text(text) })
}

// TooltipWith is Tooltip with any widgets. Body runs only while the tooltip shows.
func (r Response) TooltipWith(body func()) Response {
	u := r.ui
	t := &u.tooltip
	if !r.Hovered || u.held != 0 || t.pass == u.pass || len(u.popups) > u.depth {
		return r
	}
	if t.owner != r.id || t.pass != u.pass-1 {
		t.owner, t.since = r.id, u.now
	}
	t.pass = u.pass
	if u.now-t.since >= tooltipDelay {
		w := u.openWindow(r.id.with(5), TooltipWindow, layerTooltip)
		w.clickThrough = true
		u.floating(w, Rect{u.at[0] + 10, u.at[1] - 6, 0, 26}, false, 0, 7, body)
	}
	return r
}

// Dialog describes a question that must be answered before anything else.
type Dialog struct {
	Title      string // also the name of its window
	Text       string
	Accept     string // the label of the button that Enter presses; "OK" if empty
	Cancel     string // the label of the button that Escape presses; none if empty, though Escape still cancels
	Incomplete bool   // it cannot be accepted yet
}

// Answer is what the user has said to a dialog.
type Answer uint8

// The answers.
const (
	Unanswered Answer = iota
	Accepted
	Cancelled
)

// Dialog shows a modal dialog for as long as it is called. Body adds widgets under the text, and may be nil.
func (u *UI) Dialog(d Dialog, body func()) (answer Answer) {
	u.showWindow(Window{Name: d.Title, W: 340, Fixed: true}, layerDialog, func() {
		if u.modal() == nil {
			u.popups, u.drag = nil, drag{} // the dialog has just appeared
		}
		if d.Text != "" {
			u.Text(d.Text)
		}
		if body != nil {
			body()
		}
		u.Space(2)
		widths := Widths{Flex(1), Fit, Fit}
		if d.Cancel == "" {
			widths = widths[:2]
		}
		front := u.modal() == u.window && u.capturing == 0
		u.Row(widths, func() {
			u.Space(0)
			u.Disabled(d.Incomplete, func() {
				if u.textButton(cmp.Or(d.Accept, "OK"), 80, true).Clicked || front && !d.Incomplete && u.takeKey(KeyEnter) {
					answer = Accepted
				}
			})
			if d.Cancel != "" && u.textButton(d.Cancel, 80, false).Clicked || front && u.takeKey(KeyEscape) {
				answer = Cancelled
			}
		})
	})
	return answer
}
