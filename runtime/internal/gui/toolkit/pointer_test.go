package toolkit_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	tk "github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !cmp.Equal(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// inWindow shows widgets in the window "W".
func inWindow(t *testing.T, body func(u *tk.UI)) (*uitest.Driver, *tk.UI) {
	u := tk.New()
	return uitest.New(t, u, func() { u.Window(tk.Window{Name: "W", W: 320, H: 300}, func() { body(u) }) }), u
}

func count(events []tk.Event, kind tk.EventKind) (n int) {
	for _, e := range events {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

func click(at tk.Point) []tk.Event {
	return []tk.Event{{Kind: tk.ButtonDown, At: at}, {Kind: tk.ButtonUp, At: at}}
}

func TestEverythingBetweenTwoFramesCountsInOrder(t *testing.T) {
	var text string
	var sent []string
	d, _ := inWindow(t, func(u *tk.UI) {
		u.Field("Text", &text, tk.Field{})
		if u.Button("Send").Clicked {
			sent = append(sent, text)
		}
	})
	field, send := click(d.Centre("W", "Text")), click(d.Centre("W", "Send"))
	typed := []tk.Event{{Kind: tk.TextInput, Text: "a"}}
	d.Frame(slices.Concat(field, typed, send, send, click(tk.Point{5, 5}), field, typed, send)...)
	want(t, "sent", sent, []string{"a", "a", "aa"})
	want(t, "the world's events", d.World, click(tk.Point{5, 5}))
}

func TestNoClickOnAWindowReachesTheWorld(t *testing.T) {
	for _, frame := range []tk.Frame{tk.Titled, tk.Panel, tk.Bare} {
		u := tk.New()
		d := uitest.New(t, u, func() { u.Window(tk.Window{Name: "W", Frame: frame, Fixed: true}, func() { u.Label("Text") }) })
		d.Click("W", "Text")
		d.RightClick("W", "")
		d.Scroll("W", "Text", 1)
		want(t, "over the window, WantsPointer", u.WantsPointer(), true)
		d.DragBetween(d.Centre("W", ""), tk.Point{5, 5})
		want(t, "buttons and wheel", count(d.World, tk.ButtonDown)+count(d.World, tk.ButtonUp)+count(d.World, tk.Wheel), 0)
		want(t, "off the window, WantsPointer", u.WantsPointer(), false)
	}
}

func TestAPressInTheWorldStaysThere(t *testing.T) {
	d, u := inWindow(t, func(u *tk.UI) { want(t, "clicked", u.Button("B").Clicked, false) })
	d.MoveTo(tk.Point{5, 5})
	d.Down(tk.LeftButton)
	d.MoveTo(d.Centre("W", "B"))
	want(t, "WantsPointer", u.WantsPointer(), false)
	d.Up(tk.LeftButton)
	want(t, "releases", count(d.World, tk.ButtonUp), 1)
}

func TestWindowsStackAndClose(t *testing.T) {
	u, a, b := tk.New(), true, true
	d := uitest.New(t, u, func() {
		u.Window(tk.Window{Name: "A", Open: &a, W: 200, H: 200}, func() {})
		u.Window(tk.Window{Name: "B", Open: &b, W: 200, H: 100}, func() {})
		u.Window(tk.Window{Name: "HUD", Frame: tk.Panel, W: 400, H: 400}, func() {})
	})
	middle := u.Screen().Centre()
	want(t, "at first", u.WindowAt(middle), "B")
	d.Click("A", "")
	d.Click("HUD", "")
	want(t, "after clicks", u.WindowAt(middle), "A")
	u.Raise("B")
	d.Frame()
	want(t, "after Raise", u.WindowAt(middle), "B")
	u.CloseFront()
	want(t, "B is open", b, false)
	d.Click("A", "Close")
	want(t, "A is shown", d.Has("A", ""), false)
}

func TestPlacementSurvivesSavingAndAnotherScreen(t *testing.T) {
	start := func() (*uitest.Driver, *tk.UI) {
		u := tk.New()
		return uitest.New(t, u, func() { u.Window(tk.Window{Name: "W", W: 200, H: 100, Resizable: true}, func() {}) }), u
	}
	d, u := start()
	grip := d.Centre("W", "Resize")
	d.DragBetween(grip, grip.Add(tk.Point{-500, 50}))
	d.DragBetween(d.Centre("W", ""), tk.Point{5000, 5000})
	want(t, "dragged off the screen", d.Find("W", "").Rect, tk.Rect{X: 1140, Y: 570, W: 140, H: 150})
	u.Locked = true
	d.DragBetween(d.Centre("W", ""), tk.Point{})
	file, err := json.Marshal(u.Placements())
	want(t, "saving", err, nil)

	d, u = start()
	var saved map[string]tk.Placement
	want(t, "loading", json.Unmarshal(file, &saved), nil)
	u.SetPlacements(saved)
	d.Input.Width, d.Input.Height = 1920, 1080
	want(t, "on a larger screen", d.Find("W", "").Rect, tk.Rect{X: 1780, Y: 930, W: 140, H: 150})
	u.SetPlacements(map[string]tk.Placement{"W": {Anchor: 200, X: -1e9, Y: 1e9, W: 1e9, H: 1}})
	if r := d.Find("W", "").Rect; r.Intersect(u.Screen()) != r {
		t.Errorf("a damaged placement gives %v", r)
	}
}

func TestDragAndDrop(t *testing.T) {
	type item int
	u, items := tk.New(), []item{1, 2, 3}
	var sold []item
	d := uitest.New(t, u, func() {
		u.Window(tk.Window{Name: "Pack", Anchor: tk.Left}, func() {
			u.Grid("Items", tk.Grid{Count: len(items)}, func(i int) {
				res := u.Slot(tk.Item{Name: fmt.Sprint(items[i])}).Drag(items[i], gem(i), "")
				want(t, "a drag is a click", res.Clicked, false)
			})
		})
		u.Window(tk.Window{Name: "Shop", Anchor: tk.Right}, func() {
			list := u.List("Sell", tk.List{}, nil)
			_, wrongType := tk.Drop[string](list, nil)
			want(t, "dropped as another type", wrongType, false)
			if it, dropped := tk.Drop(list, func(it item) bool { return it != 2 }); dropped {
				sold = append(sold, it)
			}
		})
	})
	d.Drag("Pack", "1", "Shop", "Sell")
	d.Drag("Pack", "2", "Shop", "Sell")
	d.Drag("Pack", "3", "Shop", "")
	want(t, "sold", sold, []item{1})

	d.MoveTo(d.Centre("Pack", "1"))
	d.Down(tk.LeftButton)
	d.MoveTo(tk.Point{600, 50})
	d.Press(tk.KeyEscape, 0)
	d.Up(tk.LeftButton)
	want(t, "drops after refusals and Escape", len(d.Drops), 0)

	d.MoveTo(d.Centre("Pack", "3"))
	d.Down(tk.LeftButton)
	items = items[:1]
	d.MoveTo(tk.Point{600, 50})
	d.Up(tk.LeftButton)
	want(t, "drops", d.Drops, []tk.WorldDrop{{Payload: item(3), At: tk.Point{600, 50}}})

	d.Down(tk.LeftButton)
	u.StartDrag(item(9), tk.Image{}, "Sword")
	d.MoveTo(d.Centre("Shop", "Sell"))
	d.Up(tk.LeftButton)
	want(t, "sold from the ground", sold, []item{1, 9})
}

func TestAListBuildsOnlyWhatIsInView(t *testing.T) {
	var built, reveal int
	var sort tk.Sort
	var did []string
	d, _ := inWindow(t, func(u *tk.UI) {
		built = 0
		u.List("L", tk.List{Count: 100000, Columns: []tk.Column{{Title: "Name"}}, Sort: &sort, Reveal: &reveal}, func(i int) {
			built++
			res := u.Item(tk.Item{Name: fmt.Sprint(i)})
			for what, happened := range map[string]bool{"double": res.DoubleClicked, "right": res.RightClicked} {
				if happened {
					did = append(did, fmt.Sprint(what, i))
				}
			}
		})
		u.Button("Below")
	})
	want(t, "the last widget ends at the margin", d.Find("W", "Below").Rect.Bottom(), d.Find("W", "").Rect.Bottom()-10)
	d.Scroll("W", "L", -4)
	want(t, "the first row is in view", d.Has("W", "0"), false)
	d.Click("W", "12")
	d.DoubleClick("W", "12")
	reveal = 70000
	d.RightClick("W", "70000")
	want(t, "clicks", did, []string{"double12", "right70000"})
	want(t, "few rows are built", built < 12, true)
	d.DragBetween(d.Centre("W", "Scroll bar"), tk.Point{0, 720})
	want(t, "the last row is in view", d.Has("W", "99999"), true)
	d.Click("W", "Name")
	want(t, "sort", sort, tk.Sort{Descending: true})
}

func TestTheInnermostAreaScrolls(t *testing.T) {
	d, _ := inWindow(t, func(u *tk.UI) {
		u.Scroll("Inner", 100, func() {
			for i := range 20 {
				u.Label(fmt.Sprint("inner ", i))
			}
		})
		for i := range 20 {
			u.Label(fmt.Sprint("outer ", i))
		}
	})
	d.Scroll("W", "Inner", -100)
	d.WantText("W", "inner 19\nouter 0")
	d.Scroll("W", "outer 0", -100)
	d.WantText("W", "outer 19")
}

func TestMenus(t *testing.T) {
	var chosen, given int
	var on bool
	d, _ := inWindow(t, func(u *tk.UI) {
		u.Choice("Size", &chosen, "Small", "Large")
		u.Label("Sword").Menu(func() {
			u.MenuCheck("Keep", &on)
			u.Submenu("Give", func() {
				if u.MenuItem("Mira").Clicked {
					given++
				}
			})
		})
	})
	d.Choose("W", "Size", "Large")
	want(t, "chosen", chosen, 1)
	d.RightClick("W", "Sword")
	d.Click(tk.MenuWindow, "Keep")
	want(t, "checked", d.Find(tk.MenuWindow, "Keep").Selected, true)
	d.Click(tk.MenuWindow, "Give")
	d.Click(tk.MenuWindow, "Mira")
	want(t, "given", given, 1)
	want(t, "open after a command", d.Has(tk.MenuWindow, ""), false)
	d.Click("W", "Size")
	d.ClickAt(tk.Point{5, 5}, tk.LeftButton)
	want(t, "open after a click outside", d.Has(tk.MenuWindow, ""), false)
	want(t, "presses in the world", count(d.World, tk.ButtonDown), 0)
}

func TestDisabledWidgetsOnlyExplainThemselves(t *testing.T) {
	var on bool
	d, _ := inWindow(t, func(u *tk.UI) { u.Disabled(true, func() { u.Checkbox("Box", &on).Tooltip("Not now") }) })
	d.Click("W", "Box")
	want(t, "checked", on, false)
	want(t, "tooltip at once", d.Text(tk.TooltipWindow), "")
	want(t, "tooltip after a rest", d.Hover("W", "Box"), "Not now")
}

func TestEqualLabelsAreDifferentWidgets(t *testing.T) {
	var on [2]bool
	d, _ := inWindow(t, func(u *tk.UI) {
		u.Toggle("Same", &on[0])
		u.Toggle("Same", &on[1])
	})
	d.Click("W", "Same")
	want(t, "toggles", on, [2]bool{false, true})
}

func TestSliderAndTabs(t *testing.T) {
	value, tab, released := 0, 0, 0
	d, _ := inWindow(t, func(u *tk.UI) {
		u.Tabs(&tab, "One", "Two")
		if tab == 1 && u.IntSlider("S", &value, 10, 20).Submitted {
			released++
		}
	})
	d.Click("W", "Two")
	d.Click("W", "S")
	want(t, "in the middle", value, 15)
	d.DragBetween(d.Centre("W", "S"), tk.Point{1279, 0})
	want(t, "past the end", value, 20)
	want(t, "releases", released, 2)
}

func TestAnAreaPansAndZoomsAboutThePointer(t *testing.T) {
	var view tk.View
	var clicks int
	d, _ := inWindow(t, func(u *tk.UI) {
		if u.Area("Map", tk.Area{View: &view}, func(*tk.Painter, tk.Rect) {}).Clicked {
			clicks++
		}
	})
	box := d.Find("W", "Map").Rect
	at := box.Centre().Add(tk.Point{40, 20})
	d.DragBetween(box.Centre(), at)
	want(t, "centre", view.Centre, tk.Point{-40, -20})
	d.Frame(tk.Event{Kind: tk.Wheel, At: at, Notches: 1})
	want(t, "zoom", view.Zoom, 1.25)
	want(t, "what is under the pointer stays", view.FromScreen(box, at).Len() < 1e-3, true)
	d.Click("W", "Map")
	want(t, "clicks", clicks, 1)
}

func TestARadarMovesItsWindow(t *testing.T) {
	d, _ := inWindow(t, func(u *tk.UI) { u.Area("Radar", tk.Area{MovesWindow: true}, func(*tk.Painter, tk.Rect) {}) })
	before, at := d.Find("W", "").Rect, d.Centre("W", "Radar")
	d.DragBetween(at, at.Add(tk.Point{100, 0}))
	want(t, "moved by", d.Find("W", "").Rect.X-before.X, 100)
}

func TestALabelsMenuWinsOverItsWindows(t *testing.T) {
	u := tk.New()
	d := uitest.New(t, u, func() {
		u.Window(tk.Window{Name: "W"}, func() {
			u.Label("L").Menu(func() { u.MenuItem("Of the label") })
		}).Menu(func() { u.MenuItem("Of the window") })
	})
	d.RightClick("W", "L")
	want(t, "on the label", d.Text(tk.MenuWindow), "Of the label")
	d.Press(tk.KeyEscape, 0)
	d.RightClick("W", "")
	want(t, "on the window", d.Text(tk.MenuWindow), "Of the window")
}
