//go:build cgo

package render

import "github.com/derethkit/derethkit/internal/platform/prefetch"

// recentModels is the levels of detail that a frame has queued. The next frame queues nearly the same, and fetching them
// all at once is much quicker than following three pointers to each in turn.
type recentModels struct {
	frame  uint32
	levels []recentLevel
}

type recentLevel struct {
	model      *model
	levels     []lod
	primitives []primitive
}

// note lists a level, once in a frame.
func (r *recentModels) note(mdl *model, l *lod) {
	if l.queuedIn != r.frame {
		l.queuedIn = r.frame
		r.levels = append(r.levels, recentLevel{mdl, mdl.lods, l.primitives})
	}
}

// beginFrame prefetches what the last frame has listed, and starts a new list.
func (r *recentModels) beginFrame() {
	for i := range r.levels {
		recent := &r.levels[i]
		prefetch.FirstFields(recent.model)
		prefetch.Slice(recent.levels)
		for j := range recent.primitives {
			prefetch.FirstFields(&recent.primitives[j])
		}
	}
	clear(r.levels)
	r.frame, r.levels = r.frame+1, r.levels[:0]
}
