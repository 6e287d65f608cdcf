//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/motion"
)

// mover is a static object whose Setup has a default animation. Its pose depends only on the time.
type mover struct {
	*routine
	placement mgl32.Mat4
	bounds    sphere
	sealed    bool
}

// routine is what the movers of one model share.
type routine struct {
	animation *motion.Animation
	parts     []cache.Part
	looks     []*look
	pose      []space.Frame
	reach     float32 // how far from its origin the model can be seen
}

// routineOf returns nil for a model that keeps still. The crowd must have the looks of its parts.
func (a *assets) routineOf(c *crowd, id space.ID, shell bool) (*routine, error) {
	if r, known := c.routines[id]; known || c.routines == nil || cache.IsMesh(id) {
		return r, nil
	}
	c.routines[id] = nil
	model, err := cache.Lookup[cache.Model](a.cache, id)
	if model == nil || model.Defaults.Animation == 0 {
		return nil, err
	}
	animation, err := motion.LoadAnimation(a.cache, model.Defaults.Animation)
	if animation == nil {
		return nil, err
	}
	r := &routine{animation: animation, parts: model.Parts}
	var widest, farthest float32
	for _, part := range model.Parts {
		l := c.looks[lookKey{id: part.Model, shell: shell}]
		r.looks, r.pose = append(r.looks, l), append(r.pose, part.Frame)
		scale := mgl32.ExtractMaxScale(frameMatrix(space.Frame{}, part.Scale))
		widest, farthest = max(widest, scale*(l.bounds.centre.Len()+l.bounds.radius)), max(farthest, part.Origin.Len())
	}
	r.reach, c.routines[id] = widest+max(farthest, animation.Reach()), r
	return r, nil
}

// addMovers queues those of a landblock's movers that are in view, from the sealed rooms or from everywhere else.
func (p *objectPass) addMovers(c *crowd, sealed bool, seconds float64, offset mgl32.Vec3, inView *frustum) {
	for i := range c.movers {
		m := &c.movers[i]
		if m.sealed != sealed || !inView.sees(m.bounds, offset) {
			continue
		}
		m.animation.Loop(seconds, m.pose)
		whole := mgl32.Translate3D(offset.Elem()).Mul4(m.placement)
		for part, l := range m.looks {
			p.queue(l, transformOf(whole.Mul4(frameMatrix(m.pose[part], m.parts[part].Scale))))
		}
	}
}
