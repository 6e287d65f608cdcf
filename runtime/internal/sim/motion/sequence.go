package motion

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxKeyframesPerAdvance bounds the work of one advance, whatever the rate. The time that is then left is dropped.
const maxKeyframesPerAdvance = 4096

// clip is a stretch of an animation, from low to high inclusive.
type clip struct {
	animation *Animation
	low, high int
	framerate float64
}

func newClip(a *Animation, c cache.Clip) clip {
	last := a.keyframes - 1
	low, high := min(max(int(c.LowFrame), 0), last), min(int(c.HighFrame), last)
	if high < 0 {
		high = last
	}
	return clip{a, low, max(low, high), float64(c.Framerate)}
}

// queuedClip is a clip in a sequence, with its speed.
type queuedClip struct {
	clip
	speed float64
	// goal is the command that queued a link. It is zero for the clips of a cycle.
	goal request
	// stances are what the body is seen to be in during each half of the clip.
	stances [2]Command
}

// rate is in keyframes a second.
func (c *queuedClip) rate() float64 {
	if rate := c.framerate * c.speed; exact.Finite(rate) {
		return rate
	}
	return 0
}

// first returns the keyframe that the clip starts in.
func (c *queuedClip) first() int {
	if c.rate() < 0 {
		return c.high
	}
	return c.low
}

// last returns the keyframe that the clip ends in.
func (c *queuedClip) last() int { return c.low + c.high - c.first() }

// sequence plays its clips in order, and loops the last.
type sequence struct {
	queue  []queuedClip
	played float64 // keyframes since the start of the first clip, in whichever direction it runs
	hooks  []*cache.Hook
}

// at returns the keyframe being played, and how much of it has been.
func (s *sequence) at() (keyframe int, fraction float64) {
	c := &s.queue[0]
	whole, fraction := math.Modf(s.played)
	if c.rate() < 0 {
		return c.high - int(whole), fraction
	}
	return c.low + int(whole), fraction
}

// advance returns the root motion of the time that passes, and collects the hooks of the keyframes left behind.
func (s *sequence) advance(seconds float64) space.Frame {
	// slack absorbs rounding, so that times which add up to a whole keyframe finish it.
	const slack = 1e-9
	moved := identityFrame()
	for n := 0; n < maxKeyframesPerAdvance && seconds > 0 && len(s.queue) > 0 && s.queue[0].rate() != 0; n++ {
		c := &s.queue[0]
		keyframe, fraction := s.at()
		rate := math.Abs(c.rate())
		if reached := fraction + seconds*rate; reached < 1-slack {
			s.played += seconds * rate
			return c.addRootMotion(moved, keyframe, fraction, reached)
		}
		moved, seconds = c.addRootMotion(moved, keyframe, fraction, 1), seconds-(1-fraction)/rate
		s.collectHooks(c, keyframe)
		s.played = math.Floor(s.played) + 1
		if s.played > float64(c.high-c.low) {
			s.played = 0
			if len(s.queue) > 1 || c.goal.command != 0 { // a link never loops, even if the cycle after it is missing
				s.drop(0, 1)
			}
		}
	}
	return moved
}

// addRootMotion adds the part of a keyframe's root motion that lies between two fractions of it. The game applies all
// of it on leaving the keyframe; spreading it reaches the same place smoothly.
func (c *queuedClip) addRootMotion(moved space.Frame, keyframe int, from, to float64) space.Frame {
	if keyframe >= len(c.animation.root) {
		return moved
	}
	if c.rate() < 0 {
		from, to = 1-from, 1-to
	}
	whole := c.animation.root[keyframe]
	if identity := identityFrame().Orientation; whole.Orientation == identity && moved.Orientation == identity { // as nearly all are
		moved.Origin = moved.Origin.Add(exact.Scale(whole.Origin, float32(to-from)))
		return moved
	}
	start := identityFrame()
	var before, after space.Frame
	lerpFrame(&before, &start, &whole, float32(from))
	lerpFrame(&after, &start, &whole, float32(to))
	axes := exact.Compose(moved.Orientation, before.Orientation.Conjugate())
	return space.Frame{
		Origin:      moved.Origin.Add(exact.Rotate(axes, exact.Scale(whole.Origin, float32(to-from)))),
		Orientation: exact.Compose(axes, after.Orientation),
	}
}

// collectHooks collects the hooks of a keyframe that has been played. It skips a clip's last keyframe, from which the
// game jumps straight to the next clip.
func (s *sequence) collectHooks(c *queuedClip, keyframe int) {
	if keyframe == c.last() {
		return
	}
	hooks := c.animation.hooks[keyframe]
	for i := range hooks {
		if h := &hooks[i]; h.Direction == 0 || float64(h.Direction) == math.Copysign(1, c.rate()) {
			s.hooks = append(s.hooks, h)
		}
	}
}

// drop removes the clips from first up to end.
func (s *sequence) drop(first, end int) {
	if first == 0 && end > 0 {
		s.played = 0
	}
	s.queue = slices.Delete(s.queue, first, end)
}

// pose blends the keyframe being played towards the one that will follow it.
func (s *sequence) pose(pose []space.Frame) {
	if len(s.queue) == 0 {
		return
	}
	c := &s.queue[0]
	keyframe, fraction := s.at()
	following, next := c, keyframe+int(math.Copysign(1, c.rate()))
	if next < c.low || next > c.high {
		following = &s.queue[min(1, len(s.queue)-1)]
		next = following.first()
	}
	blend(pose, c.animation.keyframe(keyframe), following.animation.keyframe(next), float32(fraction))
}
