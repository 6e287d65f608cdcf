//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// composer puts what the eye can see into a queue. It knows no GL.
type composer struct {
	outlook
	queue    *queue
	lender   *lender
	builtins builtins
	carried  []carriedLight // by the frame's figures
	turn     uint32         // counts the walks whose rooms have been added
}

func (c *composer) addCrowd(crowd *crowd, offset mgl32.Vec3) {
	if len(crowd.instances) == 0 || !c.inOutside.sees(crowd.bounds, offset) {
		return
	}
	q := c.queue
	viewer := q.viewer.Sub(offset)
	nearest := crowd.bounds.centre.Sub(viewer).Vec2().Len() - crowd.bounds.radius
	allInView := c.inOutside.sees(sphere{crowd.bounds.centre, -crowd.bounds.radius}, offset)
	var how look
	for i := range crowd.instances {
		in := &crowd.instances[i]
		if !q.fromAbove {
			reach := in.reach * q.levelScale
			if reach < nearest {
				break
			}
			how.cellDistance = cellDistance(&viewer, &in.cellCentre)
			if how.cellDistance > reach {
				continue
			}
		}
		if allInView || c.inOutside.sees(in.bounds, offset) {
			q.add(zoneOutside, in.kit, in.transform.moved(offset), &how)
		}
	}
}

func (c *composer) addRooms(s *site, z zone) {
	c.turn++
	for _, index := range s.walks[z].Rooms {
		r := &s.rooms[index]
		c.queue.add(z, r.walls.kit, r.walls.transform.moved(s.offset), &look{lighting: c.lightIn(s, r, asWalls, r.walls.bounds)})
		for _, i := range r.instances {
			if in := &s.instances[i]; s.added[i] != c.turn && c.inView.sees(in.bounds, s.offset) {
				s.added[i] = c.turn
				c.queue.add(z, in.kit, in.transform.moved(s.offset), &look{lighting: c.lightIn(s, &s.rooms[s.homes[i]], asThingIndoors, in.bounds)})
			}
		}
	}
}

// placing returns the zones in which something is seen, and what lights it.
func (c *composer) placing(cell space.CellID, bounds sphere) (zoneSet, lighting) {
	set, s, index := c.zonesOf(cell, bounds)
	if s == nil {
		return set, lighting{}
	}
	bounds.centre = bounds.centre.Sub(s.offset)
	return set, c.lightIn(s, &s.rooms[index], asThingIndoors, bounds)
}

func (c *composer) addTo(set zoneSet, k *kit, t transform, how *look) {
	for z := range zoneSky {
		if set.has(z) {
			c.queue.add(z, k, t, how)
		}
	}
}

// Visible is for effects.Viewer.
func (c *composer) Visible(cell space.CellID, centre mgl32.Vec3, radius float32) bool {
	set, _, _ := c.zonesOf(cell, sphere{centre, radius})
	return set != 0
}

// Draw is for effects.Viewer.
func (c *composer) Draw(p *effects.DrawItem) {
	if k := c.lender.mesh(p.Mesh); k != nil {
		t := transformOf(p.Frame, p.Scale)
		set, light := c.placing(p.Cell, t.around(k.bounds))
		c.addTo(set, k, t, &look{lighting: light, MaterialOverride: p.MaterialOverride, cellDistance: c.queue.cellDistanceOf(p.Cell, p.Owner)})
	}
}

// addFigure draws one that stands in a doorway on both sides of it.
func (c *composer) addFigure(f *Entity, origin space.Landblock) {
	whole := f.transform(origin)
	bounds := whole.around(c.reachOf(f.PosedModel))
	set, light := c.placing(f.At.Cell, bounds)
	set |= c.acrossDoorways(bounds)
	if set == 0 {
		return
	}
	how := look{
		lighting: light, MaterialOverride: effects.MaterialOverride{Translucency: f.Translucency}, fadesWhole: true,
		cellDistance: c.queue.cellDistanceOf(f.At.Cell, whole.axis(3)),
	}
	if f.PosedModel == nil {
		c.addTo(set, c.builtins.standIn, whole, &how)
	} else {
		c.addParts(set, f.PosedModel, f.Actor, whole, &how)
	}
}

// reachOf returns a sphere around a figure in any pose near its present one, with what it holds.
func (c *composer) reachOf(f *appearance.PosedModel) sphere {
	const heldReach = 1
	reach := c.builtins.standIn.bounds
	if f == nil {
		return reach
	}
	kits := c.lender.costume(f)
	for i, k := range kits[:min(len(kits), len(f.Pose), len(f.Model.Parts))] {
		scale := f.Model.Parts[i].Scale
		reach = reach.including(sphere{f.Pose[i].Origin, (k.bounds.centre.Len() + k.bounds.radius) * max(scale[0], scale[1], scale[2])})
	}
	if len(f.Held) > 0 {
		reach.radius += heldReach
	}
	return reach
}

func (c *composer) addParts(set zoneSet, f *appearance.PosedModel, actor *effects.Actor, whole transform, how *look) {
	kits := c.lender.costume(f)
	for i, k := range kits[:min(len(kits), len(f.Pose), len(f.Model.Parts))] {
		part := *how
		if actor != nil {
			hooked := actor.PartState(i)
			if hooked.Mesh != 0 {
				k = c.lender.mesh(hooked.Mesh)
			}
			if hooked.Hidden || k == nil {
				continue
			}
			part.MaterialOverride = hooked.MaterialOverride
			part.Translucency = 1 - (1-hooked.Translucency)*(1-how.Translucency)
		}
		c.addTo(set, k, whole.after(transformOf(f.Pose[i], f.Model.Parts[i].Scale)), &part)
	}
	for i := range f.Held {
		if held, ok := heldTransform(f, &f.Held[i]); ok {
			c.addParts(set, &f.Held[i].PosedModel, nil, whole.after(held), how)
		}
	}
}

// heldTransform places an item in its holder's own space, or returns false if that has nowhere to hold it.
func heldTransform(holder *appearance.PosedModel, item *appearance.Attachment) (transform, bool) {
	at, ok := holder.AttachmentFrame(item.Location)
	return transformOf(at, unscaled().Mul(cmp.Or(item.Scale, 1))), ok
}
