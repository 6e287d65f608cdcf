package physics

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Creature is a creature as an obstacle. Unlike a Solid it is linked to no cell, so moving it is cheap. It collides by
// its cylinders or spheres, and does not block a body that already overlaps it.
type Creature struct {
	at    space.Position
	solid bool
	reach float32 // of its shape, from its origin
	scale float32
	shape *Shape
}

// AddCreature puts a creature into the world. It blocks nothing until its first Move.
func (w *World) AddCreature(shape *Shape, scale float32) *Creature {
	c := &Creature{shape: shape, scale: scale}
	var reach float32
	for _, baked := range shape.cylinders {
		reach = max(reach, exact.Len(baked.Origin)+exact.Abs(baked.Radius)+exact.Abs(baked.Height))
	}
	for _, baked := range shape.spheres {
		reach = max(reach, exact.Len(baked.Origin)+exact.Abs(baked.Radius))
	}
	c.reach = reach * exact.Abs(scale)
	w.creatures = append(w.creatures, c)
	return c
}

// RemoveCreature takes a creature out of the world, if it is in it.
func (w *World) RemoveCreature(c *Creature) {
	w.creatures = slices.DeleteFunc(w.creatures, func(other *Creature) bool { return other == c })
}

// Move puts the creature at a position, solid or not.
func (c *Creature) Move(at space.Position, solid bool) { c.at, c.solid = at, solid }

// usualPieces is how many cylinders or spheres a creature may have before placing it allocates.
const usualPieces = 8

// place returns the creature as an object, with its pieces appended to the given memory. Few of a crowd are ever near
// enough to a body to need that.
func (c *Creature) place(cylinders []cylinder, spheres []sphere) object {
	o := object{creature: true, block: c.at.Cell.Landblock(), pose: newPose(c.at.Frame, c.scale), bounds: box{c.at.Origin, c.at.Origin}}
	for _, baked := range c.shape.cylinders {
		placed := cylinder{o.pose.toBlock(baked.Origin), baked.Radius * c.scale, baked.Height * c.scale}
		cylinders, o.bounds = append(cylinders, placed), o.bounds.union(placed.box())
	}
	for _, baked := range c.shape.spheres {
		placed := sphere{o.pose.toBlock(baked.Origin), baked.Radius * c.scale}
		spheres, o.bounds = append(spheres, placed), o.bounds.union(placed.box())
	}
	o.cylinders, o.spheres = cylinders, spheres
	return o
}

// Overlaps reports whether the creature is solid, and a body is in its way.
func (c *Creature) Overlaps(b Body) bool {
	return c.solid && b.Collider != nil && new(fitTest(b)).collideCreature(c) != noCollision
}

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
		if !c.solid || !s.isNear(c) || s.startsIn(c) {
			continue
		}
		if res := s.collideCreature(c); res != noCollision {
			s.hasContact = s.hasContact && res != slid
			return res
		}
	}
	return noCollision
}

// isNear reports whether the trial may touch a creature.
func (s *sweep) isNear(c *Creature) bool {
	const slack = 0.01
	for i := range s.collider.count {
		x, y, z := s.centreAxes(&s.trial, i, c.at.Cell.Landblock())
		reach := c.reach + s.radius() + s.spheres[i].radius + slack
		if exact.Abs(x-c.at.Origin[0]) <= reach && exact.Abs(y-c.at.Origin[1]) <= reach && exact.Abs(z-c.at.Origin[2]) <= reach {
			return true
		}
	}
	return false
}

func (s *sweep) collideCreature(c *Creature) result {
	if checkPosition(c.at) != nil {
		return noCollision
	}
	var cylinders [usualPieces]cylinder
	var spheres [usualPieces]sphere
	o := c.place(cylinders[:0], spheres[:0])
	if !s.overlapsBounds(&o) {
		return noCollision
	}
	return s.collideRound(&o)
}

// startsIn reports whether the last accepted position overlaps a creature already.
func (s *sweep) startsIn(c *Creature) bool {
	trial, outer := s.trial, s.query
	s.trial, s.query = s.current, queryFit
	res := s.collideCreature(c)
	s.trial, s.query = trial, outer
	return res != noCollision
}
