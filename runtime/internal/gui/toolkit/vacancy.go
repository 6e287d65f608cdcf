package toolkit

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// windowGap is the space that a window leaves around itself when it chooses its place.
const windowGap = 8

// Reserve keeps the windows that open later in this frame off the place of one that is hidden. That must have a size.
func (u *UI) Reserve(o Window) {
	u.reserved = append(u.reserved, u.onScreen(u.placementOf(o).rect(Point{o.W, o.H}, u.screen)))
}

// choosesItsPlace reports whether a window looks for room when it opens. One that the user has placed stays there.
func (u *UI) choosesItsPlace(o Window, w *window) bool {
	_, placed := u.placements[o.Name]
	return w.layer == layerWindow && o.Resizable && o.W > 0 && o.H > 0 && !o.Fixed && !placed
}

// obstacle is a box that an opening window would rather not cover.
type obstacle struct {
	Rect
	cost float32 // of covering a square point, in points of distance
}

func (u *UI) obstaclesFor(opening *window, wanted Rect) (obstacles []obstacle) {
	// What has a title can be closed or brought to the front, and the rest cannot.
	const titledCost, untitledCost = 1, 3
	var seen []*window
	for _, w := range slices.Concat(u.shown, u.building) {
		choosesLater := w.chosenIn == u.frame && w.pass != u.pass
		if w == opening || choosesLater || w.clickThrough || w.layer > layerWindow || slices.Contains(seen, w) {
			continue
		}
		seen = append(seen, w)
		if w.layer == layerHUD {
			obstacles = append(obstacles, obstacle{w.rect, untitledCost})
		} else {
			obstacles = append(obstacles, obstacle{w.rect, titledCost})
		}
	}
	for _, r := range u.reserved {
		obstacles = append(obstacles, obstacle{r, titledCost})
	}
	// A window that belongs at the side keeps off the middle, where the player looks.
	const middleCost = 0.1
	middle := u.screen.Inset(0.45*u.screen.W, 0.25*u.screen.H)
	if wanted.Intersect(middle).Empty() {
		obstacles = append(obstacles, obstacle{middle, middleCost})
	}
	return obstacles
}

// findRoom returns the box that covers the least of some obstacles, and then differs the least from the wanted one. It
// is as wide as that, and at least leastHeight high.
func findRoom(wanted, screen Rect, leastHeight float32, obstacles []obstacle) Rect {
	costOf := func(r Rect) float32 {
		cost := mgl32.Abs(r.X-wanted.X) + mgl32.Abs(r.Y-wanted.Y) + 2*(wanted.H-r.H)
		for _, o := range obstacles {
			if covered := r.Intersect(o.Rect); !covered.Empty() {
				cost += covered.W * covered.H * o.cost
			}
		}
		return cost
	}
	lefts := []float32{wanted.X, windowGap, screen.W - windowGap - wanted.W}
	tops, bottoms := []float32{wanted.Y, windowGap}, []float32{screen.H - windowGap}
	for _, o := range obstacles {
		lefts = append(lefts, o.Right()+windowGap, o.X-windowGap-wanted.W)
		tops, bottoms = append(tops, o.Bottom()+windowGap, o.Y-windowGap-wanted.H), append(bottoms, o.Y-windowGap)
	}
	best, leastCost := wanted, costOf(wanted)
	for _, left := range lefts {
		for _, top := range tops {
			for _, bottom := range bottoms {
				r := Rect{left, top, wanted.W, clamp(bottom-top, smaller(leastHeight, wanted.H), wanted.H)}
				isOnScreen := r.X >= 0 && r.Y >= 0 && r.Right() <= screen.W && r.Bottom() <= screen.H
				if cost := costOf(r); isOnScreen && cost < leastCost {
					best, leastCost = r, cost
				}
			}
		}
	}
	return best
}

// vacantPlace returns where a window goes that chooses its place. It chooses when it opens or the screen changes size.
func (u *UI) vacantPlace(o Window, w *window, wanted Rect) Rect {
	const shortest = 0.7 // of its own height
	if w.chosenOn != u.screen {
		w.chosenOn, w.chosenIn = u.screen, u.frame
	}
	if w.chosenIn == u.frame { // in each pass, since another window that is new may not have had its size before
		w.chosen = u.onScreen(findRoom(wanted, u.screen, larger(o.minSize()[1], shortest*o.H), u.obstaclesFor(w, wanted)))
	}
	return w.chosen
}
