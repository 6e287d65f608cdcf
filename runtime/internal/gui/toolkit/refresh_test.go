package toolkit_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	tk "github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// lazyWindows is three Lazy windows side by side, each with a button. It has no uitest.Driver, which keeps no picture.
type lazyWindows struct {
	ui             *tk.UI
	now            time.Duration
	builds, clicks [3]int
	buttons        [3]tk.Rect
	revision       int
	isHurried      bool
	isEager        bool   // they are not Lazy after all
	extra          func() // more for the first window
}

func newLazyWindows() *lazyWindows {
	l := &lazyWindows{ui: tk.New(), extra: func() {}}
	l.frame()
	return l
}

func (l *lazyWindows) frame(events ...tk.Event) []tk.Quad {
	l.now += time.Second / 60
	l.builds = [3]int{}
	build := func() {
		for i := range l.builds {
			window := tk.Window{Name: fmt.Sprint(i), W: 200, H: 200, Anchor: tk.TopLeft, Offset: tk.Point{250 * float32(i), 0}}
			window.Lazy, window.Revision = !l.isEager, l.revision
			l.ui.Window(window, func() {
				l.builds[i]++
				button := l.ui.Button("Press")
				l.buttons[i] = button.Rect
				if button.Clicked {
					l.clicks[i]++
				}
				if i == 0 {
					l.extra()
				}
			})
		}
	}
	l.ui.Begin(tk.Input{Width: 800, Height: 600, Time: l.now})
	for _, e := range events {
		l.ui.Feed(e, build)
	}
	if l.isHurried {
		l.ui.Hurry()
	}
	return l.ui.End(build).DrawList.Quads()
}

func (l *lazyWindows) buildsIn(frames int) (total [3]int) {
	for range frames {
		l.frame()
		for i, n := range l.builds {
			total[i] += n
		}
	}
	return total
}

func TestLazyWindowsTakeTurnsAndLookTheSame(t *testing.T) {
	l := newLazyWindows()
	first := l.frame()
	var total [3]int
	for range 9 {
		if !slices.Equal(l.frame(), first) {
			t.Fatal("the picture has changed")
		}
		for i, n := range l.builds {
			total[i] += n
		}
	}
	if total != [3]int{3, 3, 3} {
		t.Errorf("in nine frames they were built %v times", total)
	}
	l.now += 150 * time.Millisecond
	l.frame()
	if l.builds != [3]int{1, 1, 1} {
		t.Errorf("after a slow frame they were built %v times", l.builds)
	}
}

func TestALazyWindowFollowsThePointerAtOnce(t *testing.T) {
	l := newLazyWindows()
	for i := range l.buttons {
		resting, at := l.frame(), l.buttons[i].Centre()
		if slices.Equal(l.frame(tk.Event{Kind: tk.PointerMove, At: at}), resting) {
			t.Errorf("button %d does not light up", i)
		}
		if !slices.Equal(l.frame(tk.Event{Kind: tk.PointerMove, At: tk.Point{400, 500}}), resting) {
			t.Errorf("button %d stays lit", i)
		}
		l.frame(tk.Event{Kind: tk.ButtonDown, At: at}, tk.Event{Kind: tk.ButtonUp, At: at})
		l.frame(tk.Event{Kind: tk.PointerMove, At: tk.Point{400, 500}})
	}
	if l.clicks != [3]int{1, 1, 1} {
		t.Errorf("the clicks are %v", l.clicks)
	}
}

func TestALazyWindowIsNotKeptWithTheFocusOrADialog(t *testing.T) {
	var text string
	for name, extra := range map[string]func(*tk.UI){
		"the focus": func(u *tk.UI) { u.Field("Name", &text, tk.Field{}).Focus() },
		"a dialog":  func(u *tk.UI) { u.Dialog(tk.Dialog{Title: "Sure?"}, nil) },
	} {
		l := newLazyWindows()
		l.extra = func() { extra(l.ui) }
		l.now += time.Second
		for frame := range 6 {
			l.frame()
			if l.builds[0] == 0 {
				t.Errorf("with %s it was kept in frame %d", name, frame)
			}
		}
	}
}

func TestAWindowWithARevisionIsBuiltWhenThatChangesAndRarelyOtherwise(t *testing.T) {
	l := newLazyWindows()
	l.revision = 1
	l.buildsIn(9)
	if total := l.buildsIn(60); total != [3]int{} {
		t.Errorf("with no change they were built %v times", total)
	}
	l.revision++
	if total := l.buildsIn(9); total != [3]int{1, 1, 1} {
		t.Errorf("after a change they were built %v times", total)
	}
	if total := l.buildsIn(100); total != [3]int{1, 1, 1} {
		t.Errorf("in a long time they were built %v times", total)
	}

	l.isEager = true
	l.revision++
	if total := l.buildsIn(1); total != [3]int{1, 1, 1} {
		t.Errorf("windows that are not Lazy were built %v times in the frame of a change", total)
	}
	if total := l.buildsIn(60); total != [3]int{} {
		t.Errorf("windows that are not Lazy were built %v times with no change", total)
	}
}

func TestARevisionIsNotTrustedWithACountdownOrAMissingImage(t *testing.T) {
	missing := tk.Image{Key: "missing", Load: func() image.Image { return nil }}
	area := tk.Area{W: 32, H: 32}
	for name, extra := range map[string]func(*tk.UI){
		"a countdown": func(u *tk.UI) { u.KeepRefreshing() },
		"an icon":     func(u *tk.UI) { u.Area("", area, func(p *tk.Painter, r tk.Rect) { p.Icon(r, missing, tk.White) }) },
		"a picture":   func(u *tk.UI) { u.Area("", area, func(p *tk.Painter, r tk.Rect) { p.Picture(r, missing, tk.White) }) },
	} {
		l := newLazyWindows()
		l.revision, l.extra = 1, func() { extra(l.ui) }
		for range 9 {
			l.frame()
		}
		l.frame()
		if l.builds != [3]int{1, 0, 0} {
			t.Errorf("with %s in the first, the windows were built %v times", name, l.builds)
		}
	}
}

func TestHurriedFramesBuildOnlyTheWindowsThatHaveWaitedTheirLongest(t *testing.T) {
	l := newLazyWindows()
	l.buildsIn(3)
	l.isHurried = true
	if total := l.buildsIn(6); total != [3]int{} {
		t.Errorf("in a tenth of a second they were built %v times", total)
	}
	if total := l.buildsIn(6); total != [3]int{1, 1, 1} {
		t.Errorf("in the next they were built %v times", total)
	}
}
