package motion

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// defaultFramerate is that of a Setup's default animation, which no table describes.
const defaultFramerate = 30

// Loop is a clip that plays for ever. It has no state, since its pose follows from the time alone.
type Loop struct{ queuedClip }

// Loop returns the animation as a Setup plays its default one. A nil animation gives nil.
func (a *Animation) Loop() *Loop {
	if a == nil {
		return nil
	}
	return &Loop{queuedClip{clip: clip{a, 0, a.keyframes - 1, defaultFramerate}, speed: 1}}
}

// DefaultLoop returns the clip that the table's default state ends up repeating, or nil. A nil table gives nil.
func (t *Table) DefaultLoop() *Loop {
	if t == nil {
		return nil
	}
	cycle := t.cycle(t.defaultStance, t.defaults[t.defaultStance])
	if cycle == nil || len(cycle.clips) == 0 {
		return nil
	}
	return &Loop{queuedClip{clip: cycle.clips[len(cycle.clips)-1], speed: 1}}
}

func (l *Loop) length() int { return l.high - l.low + 1 }

// keyframeAfter returns the keyframe that is reached after so many have been played.
func (l *Loop) keyframeAfter(played int) int {
	if l.rate() < 0 {
		return l.high - played%l.length()
	}
	return l.low + played%l.length()
}

// Pose sets a pose to what is shown after so many seconds. Parts that the animation lacks are left as they are.
func (l *Loop) Pose(seconds float64, pose []space.Frame) {
	cursor := math.Mod(seconds*math.Abs(l.rate()), float64(l.length()))
	if !(cursor >= 0) {
		cursor = 0
	}
	played := int(cursor)
	from, to := l.animation.keyframe(l.keyframeAfter(played)), l.animation.keyframe(l.keyframeAfter(played+1))
	blend(pose, from, to, float32(cursor-float64(played)))
}

// AppendHooks appends the hooks of the keyframes that are left behind between two times, each at most once.
// As in any clip, those of the last keyframe are not raised.
func (l *Loop) AppendHooks(hooks []*cache.Hook, from, to float64) []*cache.Hook {
	rate, direction := l.rate(), int32(1)
	if rate < 0 {
		rate, direction = -rate, -1
	}
	first := math.Floor(from * rate)
	passed := min(math.Floor(to*rate)-first, float64(min(l.length(), maxKeyframesPerAdvance)))
	if l.animation.hooks == nil || !(first >= 0 && passed > 0) {
		return hooks
	}
	start := int(math.Mod(first, float64(l.length())))
	for n := range int(passed) {
		keyframe := l.keyframeAfter(start + n)
		if keyframe == l.last() {
			continue
		}
		due := l.animation.hooks[keyframe]
		for i := range due {
			if due[i].Direction == 0 || due[i].Direction == direction {
				hooks = append(hooks, &due[i])
			}
		}
	}
	return hooks
}

// Radius returns how far from the model's origin any part's origin goes.
func (l *Loop) Radius() (metres float32) {
	for _, f := range l.animation.frames {
		metres = max(metres, f.Origin.Len())
	}
	return metres
}
