package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Creature is a creature as an obstacle. Unlike a Solid it is listed in no cell, so moving it costs next to nothing.
// It is solid by its cylinders or spheres, and never holds a body that it has walked into.
type Creature struct {
	shape  *Shape
	scale  float32
	object object
}

// AddCreature puts a creature into the world. It is in nobody's way until it is moved.
func (w *World) AddCreature(shape *Shape, scale float32) *Creature {
	r := &Creature{shape: shape, scale: scale, object: object{
		creature: true, ethereal: true,
		cylinders: make([]cylinder, len(shape.cylinders)), spheres: make([]sphere, len(shape.spheres)),
	}}
	w.roamers = append(w.roamers, r)
	return r
}

// RemoveCreature takes a creature out of the world, if it is in it.
func (w *World) RemoveCreature(r *Creature) {
	w.roamers = slices.DeleteFunc(w.roamers, func(other *Creature) bool { return other == r })
}

// Move puts the creature at a position, solid or not.
func (r *Creature) Move(at space.Position, solid bool) {
	o := &r.object
	o.ethereal = !solid || checkPosition(at) != nil
	if o.ethereal {
		return
	}
	o.block, o.pose, o.bounds = at.Cell.Landblock(), newPose(at.Frame, r.scale), box{at.Origin, at.Origin}
	for i, baked := range r.shape.cylinders {
		o.cylinders[i] = cylinder{o.pose.toBlock(baked.Origin), baked.Radius * r.scale, baked.Height * r.scale}
		o.bounds = o.bounds.union(o.cylinders[i].box())
	}
	for i, baked := range r.shape.spheres {
		o.spheres[i] = sphere{o.pose.toBlock(baked.Origin), baked.Radius * r.scale}
		o.bounds = o.bounds.union(o.spheres[i].box())
	}
}

// IgnoringCreatures returns the figure as one that passes through Roamers, for a body whose place a server decides.
func (f *Collider) IgnoringCreatures() *Collider {
	aloof := *f
	aloof.aloof = true
	return &aloof
}

func (s *sweep) collideRoamers() verdict {
	if s.figure.aloof || s.query == queryView || s.query == queryPushOut {
		return unhindered
	}
	for _, r := range s.world.roamers {
		if o := &r.object; !o.ethereal && s.reaches(o) && !s.startsIn(o) {
			if v := s.collideObject(o); v != unhindered {
				s.hasContact = s.hasContact && v != slid
				return v
			}
		}
	}
	return unhindered
}

// startsIn reports whether the last accepted position overlaps an object already.
func (s *sweep) startsIn(o *object) bool {
	trial, outer := s.trial, s.query
	s.trial, s.query = s.at, queryFit
	v := s.collideObject(o)
	s.trial, s.query = trial, outer
	return v != unhindered
}
