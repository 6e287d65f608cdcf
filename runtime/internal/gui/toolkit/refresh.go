package toolkit

import (
	"slices"
	"time"
)

// longestKept is how old the picture of a Lazy window may get.
const longestKept = 150 * time.Millisecond

// keptPicture tells when a window's painter can be shown again as it is.
type keptPicture struct {
	atlas   *atlas // that it was drawn with; nil if it cannot be kept
	builtAt time.Duration
}

// keepWindow shows a Lazy window as it was last built, if it may, and reports whether it did.
func (u *UI) keepWindow(i id) bool {
	w := u.windows[i]
	if !u.isQuiet || w == nil || w == u.dueWindow || w.pass != u.pass-1 || !u.canKeep(w) {
		return false
	}
	w.usedIn, w.pass, w.nextTargets = u.frame, u.pass, append(w.nextTargets[:0], w.targets...)
	u.building = append(u.building, w)
	return true
}

func (u *UI) canKeep(w *window) bool {
	return w.kept.atlas == u.atlas && w != u.over && u.now-w.kept.builtAt < longestKept
}

// isLeftAlone reports whether the user is doing nothing that any window may have to follow. Tests see all as it is now.
func (u *UI) isLeftAlone() bool {
	isPressed := u.held != 0 && !u.inWorld
	return !u.stale && !isPressed && !u.drag.moving && u.capturing == 0 && len(u.popups) == 0 && u.inspection == nil
}

// oldestKept returns the window whose turn it is to be built, or nil. With one a frame, no frame has to build them all.
func (u *UI) oldestKept() (oldest *window) {
	for _, w := range u.shown {
		if u.canKeep(w) && (oldest == nil || w.kept.builtAt < oldest.kept.builtAt) {
			oldest = w
		}
	}
	return oldest
}

// outsideDrawing counts what has been built apart from a window's own picture. A window that adds to it cannot be kept.
func (u *UI) outsideDrawing() int {
	return len(u.building) + len(u.overlay.quads) + len(u.foreground.quads) + len(u.reserved)
}

// noteBuilt lets a Lazy window's picture be kept, unless it shows the pointer or the focus.
func (u *UI) noteBuilt(w *window, isLazy bool) {
	hasFocus := slices.ContainsFunc(u.fields, func(f field) bool { return f.window == w && f.id == u.focus })
	w.kept = keptPicture{builtAt: u.now}
	if isLazy && !hasFocus && w != u.over {
		w.kept.atlas = u.atlas
	}
}
