// Package uitest drives an interface without a display, finding widgets by their window and name.
//
// It acts only through input events, as a user does: a widget that is out of view or covered fails the test.
package uitest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// FrameTime is how much time each frame lets pass.
const FrameTime = time.Second / 60

// Driver is a screen, a mouse, a keyboard and a clipboard.
type Driver struct {
	Input     toolkit.Input       // the screen's size and scale may be changed between frames
	Output    toolkit.Output      // of the last frame
	World     []toolkit.Event     // all that the interface did not take
	Drops     []toolkit.WorldDrop // all drags that ended on the world
	Clipboard string
	Mods      toolkit.Mods // held during clicks

	t     testing.TB
	ui    *toolkit.UI
	frame func(toolkit.Input) toolkit.Output
	shown *toolkit.Inspection
	at    toolkit.Point // pixels
}

// New shows an interface on a screen of 1280 by 720.
func New(t testing.TB, ui *toolkit.UI, build func()) *Driver {
	return Around(t, ui, func(in toolkit.Input) toolkit.Output { return ui.Frame(in, build) })
}

// Around is New for a program that runs the frames of its interface itself.
func Around(t testing.TB, ui *toolkit.UI, frame func(toolkit.Input) toolkit.Output) *Driver {
	d := &Driver{Input: toolkit.Input{Width: 1280, Height: 720, Scale: 1}, t: t, ui: ui, frame: frame, shown: ui.Inspect()}
	d.Frame()
	return d
}

// Frame runs one frame with some events.
func (d *Driver) Frame(events ...toolkit.Event) {
	d.Input.Time += FrameTime
	d.Input.Events = events
	d.Output = d.frame(d.Input)
	d.World = append(d.World, d.Output.Events...)
	d.Drops = append(d.Drops, d.Output.Drops...)
	if d.Output.Copied != "" {
		d.Clipboard = d.Output.Copied
	}
}

// Wait lets time pass.
func (d *Driver) Wait(duration time.Duration) {
	d.Input.Time += duration
	d.Frame()
}

func (d *Driver) lookUp(window, name string) (toolkit.WidgetInfo, bool) {
	d.Frame() // the test may have changed what is shown
	// The last of a name is the one on top, as an item is on its list.
	for _, w := range slices.Backward(d.shown.Widgets) {
		if w.Window == window && w.Name == name {
			return w, true
		}
	}
	return toolkit.WidgetInfo{}, false
}

// Has reports whether a widget is in view. The name "" is the window itself.
func (d *Driver) Has(window, name string) bool {
	_, found := d.lookUp(window, name)
	return found
}

// Find returns a widget that is in view, the last if several share the name. The name "" is the window itself.
func (d *Driver) Find(window, name string) toolkit.WidgetInfo {
	d.t.Helper()
	w, found := d.lookUp(window, name)
	if !found {
		var names []string
		for _, w := range d.shown.Widgets {
			if w.Window == window || w.Name == "" {
				names = append(names, fmt.Sprintf("%s/%s", w.Window, w.Name))
			}
		}
		d.t.Fatalf("window %q shows no %q; in view are %q", window, name, names)
	}
	return w
}

// Centre returns the middle of a widget in points, and fails if another window covers it. For the name "", it is a
// point at the top of the window by which that can be moved.
func (d *Driver) Centre(window, name string) toolkit.Point {
	d.t.Helper()
	box := d.Find(window, name).Rect
	at := box.Centre()
	if name == "" {
		at[1] = box.Y + 5
	}
	if top := d.ui.WindowAt(at); top != window {
		d.t.Fatalf("%q in window %q cannot be reached: window %q is on top there", name, window, top)
	}
	return at
}

// Text returns what a window shows, a line for each piece of text. The window "" is the overlay.
func (d *Driver) Text(window string) string {
	d.Frame()
	var lines []string
	for _, t := range d.shown.Texts {
		if t.Window == window {
			lines = append(lines, t.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// WantText fails the test unless a window shows a text.
func (d *Driver) WantText(window, want string) {
	d.t.Helper()
	if got := d.Text(window); !strings.Contains(got, want) {
		d.t.Fatalf("window %q does not show %q, but:\n%s", window, want, got)
	}
}

// MoveTo moves the pointer to a position in points.
func (d *Driver) MoveTo(at toolkit.Point) {
	d.at = at.Mul(d.ui.Scale())
	d.Frame(toolkit.Event{Kind: toolkit.PointerMove, At: d.at})
}

// Down presses a button where the pointer is.
func (d *Driver) Down(b toolkit.Button) {
	d.Frame(toolkit.Event{Kind: toolkit.ButtonDown, At: d.at, Button: b, Mods: d.Mods})
}

// Up releases a button where the pointer is.
func (d *Driver) Up(b toolkit.Button) {
	d.Frame(toolkit.Event{Kind: toolkit.ButtonUp, At: d.at, Button: b, Mods: d.Mods})
}

// ClickAt clicks a button at a position in points, long enough after the last click not to make a double one.
func (d *Driver) ClickAt(at toolkit.Point, b toolkit.Button) {
	d.Input.Time += time.Second / 2
	d.MoveTo(at)
	d.Down(b)
	d.Up(b)
}

// Click clicks a widget.
func (d *Driver) Click(window, name string) {
	d.t.Helper()
	d.ClickAt(d.Centre(window, name), toolkit.LeftButton)
}

// RightClick clicks a widget with the right button.
func (d *Driver) RightClick(window, name string) {
	d.t.Helper()
	d.ClickAt(d.Centre(window, name), toolkit.RightButton)
}

// DoubleClick clicks a widget twice.
func (d *Driver) DoubleClick(window, name string) {
	d.t.Helper()
	d.Click(window, name)
	d.Down(toolkit.LeftButton)
	d.Up(toolkit.LeftButton)
}

// Choose opens a drop-down list or a menu button, and clicks one of its rows.
func (d *Driver) Choose(window, name, option string) {
	d.t.Helper()
	d.Click(window, name)
	d.Click(toolkit.MenuWindow, option)
}

// Hover rests the pointer on a widget, and returns its tooltip's text.
func (d *Driver) Hover(window, name string) string {
	d.t.Helper()
	d.MoveTo(d.Centre(window, name))
	d.Wait(time.Second)
	return d.Text(toolkit.TooltipWindow)
}

// Drag drags one widget onto another.
func (d *Driver) Drag(fromWindow, fromName, toWindow, toName string) {
	d.t.Helper()
	d.DragBetween(d.Centre(fromWindow, fromName), d.Centre(toWindow, toName))
}

// DragBetween drags with the left button between two positions in points.
func (d *Driver) DragBetween(from, to toolkit.Point) {
	d.Input.Time += time.Second / 2
	d.MoveTo(from)
	d.Down(toolkit.LeftButton)
	d.MoveTo(from.Add(to).Mul(0.5))
	d.MoveTo(to)
	d.Up(toolkit.LeftButton)
}

// Scroll turns the wheel over a widget. Positive notches scroll up, or zoom in.
func (d *Driver) Scroll(window, name string, notches float32) {
	d.t.Helper()
	d.MoveTo(d.Centre(window, name))
	d.Frame(toolkit.Event{Kind: toolkit.Wheel, At: d.at, Notches: notches, Mods: d.Mods})
}

// Type types characters, all within one frame.
func (d *Driver) Type(text string) {
	var events []toolkit.Event
	for _, r := range text {
		events = append(events, toolkit.Event{Kind: toolkit.TextInput, Text: string(r)})
	}
	d.Frame(events...)
}

// Fill clicks a field and replaces its text.
func (d *Driver) Fill(window, name, text string) {
	d.t.Helper()
	d.Click(window, name)
	d.Command(toolkit.SelectAll)
	d.Press(toolkit.KeyDelete, 0)
	d.Type(text)
}

// Press presses and releases a key.
func (d *Driver) Press(key toolkit.Key, mods toolkit.Mods) {
	d.Frame(toolkit.Event{Kind: toolkit.KeyDown, Key: key, Mods: mods}, toolkit.Event{Kind: toolkit.KeyUp, Key: key, Mods: mods})
}

// Command gives an editing command.
func (d *Driver) Command(c toolkit.Command) {
	e := toolkit.Event{Kind: toolkit.KeyDown, Mods: toolkit.Ctrl, Command: c}
	if c == toolkit.Paste {
		e.Text = d.Clipboard
	}
	d.Frame(e)
}
