package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Creature is a creature as an obstacle. Unlike a Solid it is linked to no cell, so moving it is cheap. It collides by
// its cylinders or spheres, and does not block a body that already overlaps it.
type Creature struct {
	shape  *Shape
	scale  float32
	object object
}

// AddCreature puts a creature into the world. It blocks nothing until its first Move.
func (w *World) AddCreature(shape *Shape, scale float32) *Creature {
	c := &Creature{shape: shape, scale: scale, object: object{
		creature: true, ethereal: true,
		cylinders: make([]cylinder, len(shape.cylinders)), spheres: make([]sphere, len(shape.spheres)),
	}}
	w.creatures = append(w.creatures, c)
	return c
}

// RemoveCreature takes a creature out of the world, if it is in it.
func (w *World) RemoveCreature(c *Creature) {
	w.creatures = slices.DeleteFunc(w.creatures, func(other *Creature) bool { return other == c })
}

// Move puts the creature at a position, solid or not.
func (c *Creature) Move(at space.Position, solid bool) {
	o := &c.object
	o.ethereal = !solid || checkPosition(at) != nil
	if o.ethereal {
		return
	}
	o.block, o.pose, o.bounds = at.Cell.Landblock(), newPose(at.Frame, c.scale), box{at.Origin, at.Origin}
	for i, baked := range c.shape.cylinders {
		o.cylinders[i] = cylinder{o.pose.toBlock(baked.Origin), baked.Radius * c.scale, baked.Height * c.scale}
		o.bounds = o.bounds.union(o.cylinders[i].box())
	}
	for i, baked := range c.shape.spheres {
		o.spheres[i] = sphere{o.pose.toBlock(baked.Origin), baked.Radius * c.scale}
		o.bounds = o.bounds.union(o.spheres[i].box())
	}
}

// Overlaps reports whether the creature is solid, and a body is in its way.
func (c *Creature) Overlaps(b Body) bool { return !c.object.ethereal && c.object.overlaps(b) }

// IgnoringCreatures returns a copy of the collider that passes through Creatures, for a body whose position the server
// decides.
func (collider *Collider) IgnoringCreatures() *Collider {
	copied := *collider
	copied.ignoresCreatures = true
	return &copied
}

func (s *sweep) collideCreatures() result {
	if s.collider.ignoresCreatures || s.query == queryCamera || s.query == queryPushOut {
		return noCollision
	}
	for _, c := range s.world.creatures {
		if o := &c.object; !o.ethereal && s.overlapsBounds(o) && !s.startsIn(o) {
			if res := s.collideObject(o); res != noCollision {
				s.hasContact = s.hasContact && res != slid
				return res
			}
		}
	}
	return noCollision
}

// startsIn reports whether the last accepted position overlaps an object already.
func (s *sweep) startsIn(o *object) bool {
	trial, outer := s.trial, s.query
	s.trial, s.query = s.current, queryFit
	res := s.collideObject(o)
	s.trial, s.query = trial, outer
	return res != noCollision
}
