//go:build cgo

package view

import (
	"image"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
)

func TestAWindowFitsTheWorkAreaAtAnyScale(t *testing.T) {
	room := image.Rect(11, 45, 1909, 997) // a 1920 by 1080 screen, less a task bar and the window's frame
	for scale, want := range map[float64]image.Point{1: {1280, 720}, 1.25: {1600, 900}, 1.5: {1692, 952}, 3: {1692, 952}} {
		if got := fit(image.Pt(1280, 720), scale, room); got.Size() != want || !got.In(room) {
			t.Errorf("at %v the window is %v, not of size %v within %v", scale, got, want, room)
		}
	}
	if got := fit(image.Pt(1280, 720), 1.5, image.Rectangle{}); got.Size() != image.Pt(1920, 1080) {
		t.Errorf("with no known work area the window is %v", got)
	}
}

func TestFramesAreCappedWithAndWithoutVsync(t *testing.T) {
	for _, c := range []struct {
		vsync, focused bool
		refreshRate    int
		want           time.Duration
	}{
		{false, true, 240, time.Second / 120}, {true, true, 240, time.Second / 480}, {true, true, 0, time.Second / 120},
		{true, false, 60, time.Second / 10},
	} {
		chosen := settings.Default()
		chosen.VSync = c.vsync
		w := &watchedWindow{width: 1, height: 1, focused: c.focused, refreshRate: c.refreshRate}
		if got := w.shortestFrame(&chosen); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
