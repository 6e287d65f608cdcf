package toolkit

import (
	"slices"
	"time"
)

const (
	// longestKept is how long the picture of a Lazy window may wait for its turn.
	longestKept = 150 * time.Millisecond
	// longestUnchanged is for how many frames a Revision is trusted, which is before what a window remembers is forgotten.
	longestUnchanged = pictureLifetime * 3 / 4
)

// keptPicture tells when a window's painter can be shown again as it is.
type keptPicture struct {
	atlas    *atlas        // that it was drawn with; nil if it cannot be kept
	revision int           // that it shows; 0 if it waits for its turn to be built
	builtIn  int           // the frame
	since    time.Duration // when it was built, or began to wait
}

// Hurry says that the frame is running late, so that no Lazy window gets its turn in it unless it has waited its longest.
// It comes between Begin and End.
func (u *UI) Hurry() { u.isHurried = true }

// IsHurried reports whether work that can wait should be left for another frame.
func (u *UI) IsHurried() bool { return u.isHurried }

// keepWindow shows a window as it was last built, if it may, and reports whether it did.
func (u *UI) keepWindow(i id, o *Window) bool {
	w := u.windows[i]
	if !u.isQuiet || w == nil || w == u.dueWindow || w.pass != u.pass-1 {
		return false
	}
	if kept := &w.kept; kept.revision != 0 && (kept.revision != o.Revision || u.frame-kept.builtIn > longestUnchanged) {
		kept.revision, kept.since = 0, u.now
	}
	if !u.canKeep(w) || w.kept.revision == 0 && !o.Lazy {
		return false
	}
	w.usedIn, w.pass, w.nextTargets = u.frame, u.pass, append(w.nextTargets[:0], w.targets...)
	u.building = append(u.building, w)
	return true
}

func (u *UI) canKeep(w *window) bool {
	return w.kept.atlas == u.atlas && w != u.over && (w.kept.revision != 0 || u.now-w.kept.since < longestKept)
}

// isLeftAlone reports whether the user is doing nothing that any window may have to follow. Tests see all as it is now.
func (u *UI) isLeftAlone() bool {
	isPressed := u.held != 0 && !u.inWorld
	return !u.stale && !isPressed && !u.drag.moving && u.capturing == 0 && len(u.popups) == 0 && u.inspection == nil
}

// oldestKept returns the window whose turn it is to be built, or nil. With one a frame, no frame has to build them all.
func (u *UI) oldestKept() (oldest *window) {
	if u.isHurried {
		return nil
	}
	for _, w := range u.shown {
		if w.kept.revision == 0 && u.canKeep(w) && (oldest == nil || w.kept.since < oldest.kept.since) {
			oldest = w
		}
	}
	return oldest
}

// outsideDrawing counts what has been built apart from a window's own picture. A window that adds to it cannot be kept.
func (u *UI) outsideDrawing() int {
	return len(u.building) + len(u.overlay.quads) + len(u.foreground.quads) + len(u.reserved)
}

// KeepRefreshing says that what the window being built shows may change though its Revision does not, as a countdown does.
func (u *UI) KeepRefreshing() {
	if u.window != nil {
		u.window.kept.revision = 0
	}
}

// noteBuilt lets a window's picture be kept, unless it shows the pointer or the focus.
func (u *UI) noteBuilt(w *window, isLazy bool) {
	hasFocus := slices.ContainsFunc(u.fields, func(f field) bool { return f.window == w && f.id == u.focus })
	if (isLazy || w.kept.revision != 0) && !hasFocus && w != u.over {
		w.kept.atlas = u.atlas
	}
}
