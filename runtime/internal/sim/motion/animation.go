package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Animation is keyframes that are safe to play: there is at least one, and every number is finite.
type Animation struct {
	parts, keyframes int
	frames, root     []space.Frame
	hooks            map[int][]cache.Hook // by keyframe
}

// LoadAnimation returns nil if the cache lacks the animation or it has no keyframes.
func LoadAnimation(c *cache.Cache, id space.ID) (*Animation, error) {
	baked, err := cache.Lookup[cache.Animation](c, id)
	if baked == nil {
		return nil, err
	}
	return newAnimation(baked), nil
}

// newAnimation takes ownership of the baked frames. It returns nil if there are too few.
func newAnimation(baked *cache.Animation) *Animation {
	if baked.Keyframes == 0 || baked.Keyframes > math.MaxInt32 || uint64(len(baked.Frames)) < uint64(baked.Parts)*uint64(baked.Keyframes) {
		return nil
	}
	a := &Animation{parts: int(baked.Parts), keyframes: int(baked.Keyframes), frames: sanitized(baked.Frames), root: sanitized(baked.RootMotion)}
	if len(baked.Hooks) > 0 {
		a.hooks = map[int][]cache.Hook{}
	}
	for _, h := range baked.Hooks {
		a.hooks[int(h.Key)] = append(a.hooks[int(h.Key)], h.Value)
	}
	return a
}

func sanitized(frames []space.Frame) []space.Frame {
	for i, f := range frames {
		if exact.Finite(f.Origin.LenSqr(), f.Orientation.Dot(f.Orientation)) {
			frames[i].Orientation = exact.Unit(f.Orientation)
		} else {
			frames[i] = identityFrame()
		}
	}
	return frames
}

func (a *Animation) keyframe(index int) []space.Frame { return a.frames[index*a.parts:][:a.parts] }

func identityFrame() space.Frame { return space.Frame{Orientation: mgl32.QuatIdent()} }

// blend interpolates between two poses. The result may alias either of them.
func blend(pose, from, to []space.Frame, fraction float32) {
	for i := range min(len(pose), len(from)) {
		if i < len(to) {
			pose[i] = lerpFrame(from[i], to[i], fraction)
		} else {
			pose[i] = from[i]
		}
	}
}

// lerpFrame interpolates between two frames, rotating the shorter way round.
func lerpFrame(from, to space.Frame, fraction float32) space.Frame {
	if from.Orientation.Dot(to.Orientation) < 0 {
		to.Orientation = to.Orientation.Scale(-1)
	}
	return space.Frame{
		Origin:      from.Origin.Add(exact.Scale(to.Origin.Sub(from.Origin), fraction)),
		Orientation: exact.Unit(mgl32.QuatLerp(from.Orientation, to.Orientation, fraction)),
	}
}
