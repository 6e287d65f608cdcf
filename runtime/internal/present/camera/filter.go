package camera

import "github.com/go-gl/mathgl/mgl64"

// MouseFilter smooths the movements of a mouse that follow one another closely.
type MouseFilter struct {
	last    mgl64.Vec2
	movedAt float64
	moved   bool
}

// Apply filters a movement that came at a time in seconds. No movement gives none and changes nothing.
func (f *MouseFilter) Apply(raw mgl64.Vec2, now, window float64) mgl64.Vec2 {
	const weight = 0.5
	if raw == (mgl64.Vec2{}) {
		return raw
	}
	average := raw
	if f.moved && now-f.movedAt < window {
		average = f.last.Add(raw).Mul(0.5)
	}
	*f = MouseFilter{raw.Mul(1 - weight).Add(average.Mul(weight)), now, true}
	return f.last
}
