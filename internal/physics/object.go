package physics

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// object is a Shape at its place, in the frame of its landblock.
type object struct {
	bounds    box
	block     space.Landblock
	building  bool
	ethereal  bool
	creature  bool
	parts     []part
	cylinders []cylinder
	spheres   []sphere
	entrances []*cell // the rooms that a building's portals lead to
	pose      pose
	shape     *Shape // keeps it in the library
}

// part is a BSP at its place.
type part struct {
	pose
	tree *bspNode
}

// cylinder stands upright on its base, however its object is turned.
type cylinder struct {
	base           vec
	radius, height float32
}

func (c *cylinder) box() box {
	return boxAround(c.base.Sub(vec{c.radius, c.radius, 0}), c.base.Add(vec{c.radius, c.radius, c.height}))
}

// minScale keeps a flattened part from blowing the body up to infinity in its own space.
const minScale = 1e-4

// newObject also returns a hull around each of the object's pieces, from which to find the cells that it overlaps.
func newObject(shape *Shape, block space.Landblock, frame space.Frame, scale float32) (*object, []hull) {
	o := &object{block: block, pose: newPose(frame, scale), shape: shape}
	var hulls []hull
	add := func(h hull, reach box) {
		if len(hulls) == 0 {
			o.bounds = reach
		}
		o.bounds, hulls = o.bounds.union(reach), append(hulls, h)
	}
	if !(scale >= minScale) {
		return o, nil
	}
	for _, p := range shape.parts {
		placed := space.Frame{Origin: o.pose.toBlock(p.frame.Origin), Orientation: exact.Compose(frame.Orientation, p.frame.Orientation)}
		if at := newPose(placed, p.scale*scale); at.scale >= minScale {
			o.parts = append(o.parts, part{at, p.tree})
			add(at.hull(p.bounds), sphere{at.toBlock(p.tree.bounds.centre), p.tree.bounds.radius * at.scale}.box())
		}
	}
	for _, baked := range shape.cylinders {
		c := cylinder{o.pose.toBlock(baked.Origin), baked.Radius * scale, baked.Height * scale}
		o.cylinders = append(o.cylinders, c)
		add(c.box().hull(), c.box())
	}
	for _, baked := range shape.spheres {
		s := sphere{o.pose.toBlock(baked.Origin), baked.Radius * scale}
		o.spheres = append(o.spheres, s)
		add(s.box().hull(), s.box())
	}
	return o, hulls
}
