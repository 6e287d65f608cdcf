package motion

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// mostKeyframes bounds the work of one advance, whatever the rate. The time that is then left is dropped.
const mostKeyframes = 4096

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

// cue is a clip that is queued.
type cue struct {
	clip
	speed float64
	// goal is the command that queued a link. It is zero for the clips of a cycle.
	goal order
	// stances are what the body is seen to be in during each half of the clip.
	stances [2]Command
}

// rate is in keyframes a second.
func (c *cue) rate() float64 {
	if rate := c.framerate * c.speed; exact.Finite(rate) {
		return rate
	}
	return 0
}

// first returns the keyframe that the clip starts in.
func (c *cue) first() int {
	if c.rate() < 0 {
		return c.high
	}
	return c.low
}

// last returns the keyframe that the clip ends in.
func (c *cue) last() int { return c.low + c.high - c.first() }

// sequence plays its cues in order, and loops the last.
type sequence struct {
	cues   []cue
	played float64 // keyframes since the start of the first cue, in whichever direction it runs
	hooks  []*cache.Hook
}

// at returns the keyframe being played, and how much of it has been.
func (s *sequence) at() (keyframe int, share float64) {
	c := &s.cues[0]
	whole, share := math.Modf(s.played)
	if c.rate() < 0 {
		return c.high - int(whole), share
	}
	return c.low + int(whole), share
}

// advance returns the root motion of the time that passes, and collects the hooks of the keyframes left behind.
func (s *sequence) advance(seconds float64) space.Frame {
	// slack lets times that add up to a whole keyframe leave it, however they were rounded.
	const slack = 1e-9
	moved := unmoved()
	for n := 0; n < mostKeyframes && seconds > 0 && len(s.cues) > 0 && s.cues[0].rate() != 0; n++ {
		c := &s.cues[0]
		keyframe, share := s.at()
		pace := math.Abs(c.rate())
		if reached := share + seconds*pace; reached < 1-slack {
			s.played += seconds * pace
			return c.carry(moved, keyframe, share, reached)
		}
		moved, seconds = c.carry(moved, keyframe, share, 1), seconds-(1-share)/pace
		s.fire(c, keyframe)
		s.played = math.Floor(s.played) + 1
		if s.played > float64(c.high-c.low) {
			s.played = 0
			if len(s.cues) > 1 || c.goal.command != 0 { // a link never loops, even if the cycle after it is missing
				s.drop(0, 1)
			}
		}
	}
	return moved
}

// carry adds the part of a keyframe's root motion that lies between two shares of it. The game applies all of it on
// leaving the keyframe; spreading it comes to the same place without jerks.
func (c *cue) carry(moved space.Frame, keyframe int, from, to float64) space.Frame {
	if keyframe >= len(c.animation.root) {
		return moved
	}
	if c.rate() < 0 {
		from, to = 1-from, 1-to
	}
	whole := c.animation.root[keyframe]
	if level := unmoved().Orientation; whole.Orientation == level && moved.Orientation == level { // as nearly all are
		moved.Origin = moved.Origin.Add(exact.Scale(whole.Origin, float32(to-from)))
		return moved
	}
	before, after := between(unmoved(), whole, float32(from)), between(unmoved(), whole, float32(to))
	axes := exact.Compose(moved.Orientation, before.Orientation.Conjugate())
	return space.Frame{
		Origin:      moved.Origin.Add(exact.Rotate(axes, exact.Scale(whole.Origin, float32(to-from)))),
		Orientation: exact.Compose(axes, after.Orientation),
	}
}

// fire passes over the keyframe that a clip ends on. The game jumps from that one to the next clip without leaving it.
func (s *sequence) fire(c *cue, keyframe int) {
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

// drop removes the cues from first up to end.
func (s *sequence) drop(first, end int) {
	if first == 0 && end > 0 {
		s.played = 0
	}
	s.cues = slices.Delete(s.cues, first, end)
}

// pose blends the keyframe being played towards the one that will follow it.
func (s *sequence) pose(pose []space.Frame) {
	if len(s.cues) == 0 {
		return
	}
	c := &s.cues[0]
	keyframe, share := s.at()
	following, next := c, keyframe+int(math.Copysign(1, c.rate()))
	if next < c.low || next > c.high {
		following = &s.cues[min(1, len(s.cues)-1)]
		next = following.first()
	}
	blend(pose, c.animation.keyframe(keyframe), following.animation.keyframe(next), float32(share))
}
