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
			lerpFrame(&pose[i], &from[i], &to[i], fraction)
		} else {
			pose[i] = from[i]
		}
	}
}

// lerpFrame interpolates between two frames, rotating the shorter way round. It works number by number, since a crowd
// has thousands of parts and mathgl's arrays are copied through memory.
func lerpFrame(result, from, to *space.Frame, fraction float32) {
	a, b := &from.Orientation, &to.Orientation
	rest, share := 1-fraction, fraction
	if exact.Mul(a.W, b.W)+exact.Mul(a.V[0], b.V[0])+exact.Mul(a.V[1], b.V[1])+exact.Mul(a.V[2], b.V[2]) < 0 {
		share = -share
	}
	mix := func(x, y float32) float32 { return exact.Mul(x, rest) + exact.Mul(y, share) }
	w, x, y, z := mix(a.W, b.W), mix(a.V[0], b.V[0]), mix(a.V[1], b.V[1]), mix(a.V[2], b.V[2])
	scale := 1 / exact.Sqrt(exact.Mul(w, w)+exact.Mul(x, x)+exact.Mul(y, y)+exact.Mul(z, z))
	if !(scale > 0 && scale <= math.MaxFloat32) { // neither is a rotation
		w, x, y, z, scale = 1, 0, 0, 0, 1
	}
	for axis := range result.Origin {
		result.Origin[axis] = exact.Lerp(from.Origin[axis], to.Origin[axis], fraction)
	}
	q := &result.Orientation
	q.W, q.V[0], q.V[1], q.V[2] = w*scale, x*scale, y*scale, z*scale
}
