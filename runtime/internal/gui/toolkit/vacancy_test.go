package toolkit_test

import (
	"testing"

	tk "github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

func TestAWindowKeepsOffOneThatFitsItsContentAndOpensInTheSameFrame(t *testing.T) {
	u := tk.New()
	d := uitest.New(t, u, func() {
		u.Window(tk.Window{Name: "Bar", Frame: tk.Panel, W: 400, Anchor: tk.BottomRight}, func() {
			for range 4 {
				u.Button("Press")
			}
		})
		u.Window(tk.Window{Name: "Pack", W: 300, H: 300, Resizable: true, Anchor: tk.BottomRight, Offset: tk.Point{0, -40}}, func() {})
	})
	bar, pack := d.Find("Bar", "").Rect, d.Find("Pack", "").Rect
	if !bar.Intersect(pack).Empty() {
		t.Errorf("the window at %v covers the bar at %v", pack, bar)
	}
}

func TestOfWindowsThatOpenTogetherTheFirstGetsItsPlace(t *testing.T) {
	u := tk.New()
	d := uitest.New(t, u, func() {
		u.Window(tk.Window{Name: "First", W: 300, H: 300, Resizable: true, Anchor: tk.TopLeft, Offset: tk.Point{20, 20}}, func() {})
		u.Window(tk.Window{Name: "Second", W: 1100, H: 600, Resizable: true}, func() {})
	})
	if first := d.Find("First", "").Rect; first != (tk.Rect{X: 20, Y: 20, W: 300, H: 300}) {
		t.Errorf("the first window is at %v", first)
	}
}
