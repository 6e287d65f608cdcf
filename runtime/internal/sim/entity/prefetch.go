package entity

import "github.com/derethkit/derethkit/internal/platform/prefetch"

// prefetchStep asks for the memory that stepping and posing the object will read, beyond its first fields.
func (o *Object) prefetchStep() {
	prefetch.Value(o.body)
	prefetch.Value(o.animator)
	prefetch.Value(&o.age)
	prefetch.Value(&o.order)
	prefetch.Value(&o.setup.Radius)
	prefetch.Value(o.creature)
	prefetch.Slice(o.figure.Pose)
}

// prefetchDrawn asks for the memory that each frame reads of an object that is drawn, whether or not it is stepped.
func (o *Object) prefetchDrawn() {
	if !o.inWorld {
		return
	}
	prefetch.Value(&o.Physics)
	prefetch.FirstFields(o.body)
}
