//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// frameBuilder culls the scene and puts what is visible into a queue. It makes no GL calls.
type frameBuilder struct {
	visibility
	queue         *queue
	modelCache    *modelCache
	builtins      builtins
	dynamicLights []dynamicLight // of this frame's entities
	traversalID   uint32         // goes up with each portal traversal that is queued
}

func (c *frameBuilder) addStaticBatch(batch *staticBatch, offset mgl32.Vec3) {
	if len(batch.instances) == 0 || !c.outsideFrustum.intersects(batch.bounds, offset) {
		return
	}
	q := c.queue
	viewer := q.viewer.Sub(offset)
	nearest := batch.bounds.centre.Sub(viewer).Vec2().Len() - batch.bounds.radius
	allInView := c.outsideFrustum.intersects(sphere{batch.bounds.centre, -batch.bounds.radius}, offset)
	var params drawParams
	for i := range batch.instances {
		in := &batch.instances[i]
		if !q.overhead {
			reach := in.drawDistance * q.lodScale
			if reach < nearest {
				break
			}
			params.cellDistance = cellDistance(&viewer, &in.cellCentre)
			if params.cellDistance > reach {
				continue
			}
		}
		if allInView || c.outsideFrustum.intersects(in.bounds, offset) {
			q.add(zoneOutside, in.model, in.transform.translated(offset), &params)
		}
	}
}

func (c *frameBuilder) addRooms(s *interiorView, z zone) {
	c.traversalID++
	for _, index := range s.traversals[z].Rooms {
		r := &s.rooms[index]
		c.queue.add(z, r.walls.model, r.walls.transform.translated(s.offset), &drawParams{lighting: c.lightIn(s, r, wallLighting, r.walls.bounds)})
		for _, i := range r.instances {
			if in := &s.instances[i]; s.queuedIn[i] != c.traversalID && c.viewFrustum.intersects(in.bounds, s.offset) {
				s.queuedIn[i] = c.traversalID
				c.queue.add(z, in.model, in.transform.translated(s.offset), &drawParams{lighting: c.lightIn(s, &s.rooms[s.instanceRooms[i]], indoorObjectLighting, in.bounds)})
			}
		}
	}
}

// zonesAndLighting returns the zones in which a sphere in a cell is visible, and its lighting.
func (c *frameBuilder) zonesAndLighting(cell space.CellID, bounds sphere) (zoneSet, lighting) {
	set, s, index := c.zonesOf(cell, bounds)
	if s == nil {
		return set, lighting{}
	}
	bounds.centre = bounds.centre.Sub(s.offset)
	return set, c.lightIn(s, &s.rooms[index], indoorObjectLighting, bounds)
}

func (c *frameBuilder) addTo(set zoneSet, mdl *model, t transform, params *drawParams) {
	for z := range zoneSky {
		if set.has(z) {
			c.queue.add(z, mdl, t, params)
		}
	}
}

// Visible implements effects.DrawSink.
func (c *frameBuilder) Visible(cell space.CellID, centre mgl32.Vec3, radius float32) bool {
	set, _, _ := c.zonesOf(cell, sphere{centre, radius})
	return set != 0
}

// Draw implements effects.DrawSink.
func (c *frameBuilder) Draw(p *effects.DrawItem) {
	if mdl := c.modelCache.mesh(p.Mesh); mdl != nil {
		t := transformOf(p.Frame, p.Scale)
		set, light := c.zonesAndLighting(p.Cell, t.applySphere(mdl.bounds))
		c.addTo(set, mdl, t, &drawParams{lighting: light, MaterialOverride: p.MaterialOverride, cellDistance: c.queue.cellDistanceOf(p.Cell, p.Owner)})
	}
}

// addEntity queues an entity. One that stands in a doorway is queued in the zones on both sides.
func (c *frameBuilder) addEntity(f *Entity, origin space.Landblock) {
	root := f.transform(origin)
	bounds := root.applySphere(c.boundsOf(f.PosedModel))
	set, light := c.zonesAndLighting(f.At.Cell, bounds)
	set |= c.acrossDoorways(bounds)
	if set == 0 {
		return
	}
	params := drawParams{
		lighting: light, MaterialOverride: effects.MaterialOverride{Translucency: f.Translucency}, depthPrepass: true,
		cellDistance: c.queue.cellDistanceOf(f.At.Cell, root.axis(3)),
	}
	if f.PosedModel == nil {
		c.addTo(set, c.builtins.placeholder, root, &params)
	} else {
		c.addParts(set, f.PosedModel, f.Actor, root, &params)
	}
}

// boundsOf returns a sphere around an entity and what it holds, with some slack for poses near the present one.
func (c *frameBuilder) boundsOf(f *appearance.PosedModel) sphere {
	const heldRadius = 1
	reach := c.builtins.placeholder.bounds
	if f == nil {
		return reach
	}
	models := c.modelCache.parts(f)
	for i, mdl := range models[:min(len(models), len(f.Pose), len(f.Model.Parts))] {
		scale := f.Model.Parts[i].Scale
		reach = reach.expanded(sphere{f.Pose[i].Origin, (mdl.bounds.centre.Len() + mdl.bounds.radius) * max(scale[0], scale[1], scale[2])})
	}
	if len(f.Held) > 0 {
		reach.radius += heldRadius
	}
	return reach
}

func (c *frameBuilder) addParts(set zoneSet, f *appearance.PosedModel, actor *effects.Actor, root transform, params *drawParams) {
	models := c.modelCache.parts(f)
	for i, mdl := range models[:min(len(models), len(f.Pose), len(f.Model.Parts))] {
		part := *params
		if actor != nil {
			overrides := actor.PartState(i)
			if overrides.Mesh != 0 {
				mdl = c.modelCache.mesh(overrides.Mesh)
			}
			if overrides.Hidden || mdl == nil {
				continue
			}
			part.MaterialOverride = overrides.MaterialOverride
			part.Translucency = 1 - (1-overrides.Translucency)*(1-params.Translucency)
		}
		c.addTo(set, mdl, root.mul(transformOf(f.Pose[i], f.Model.Parts[i].Scale)), &part)
	}
	for i := range f.Held {
		if held, ok := heldTransform(f, &f.Held[i]); ok {
			c.addParts(set, &f.Held[i].PosedModel, nil, root.mul(held), params)
		}
	}
}

// heldTransform returns an item's transform in its holder's space, or false if the holder lacks the holding location.
func heldTransform(holder *appearance.PosedModel, item *appearance.Attachment) (transform, bool) {
	at, ok := holder.AttachmentFrame(item.Location)
	return transformOf(at, unitScale().Mul(cmp.Or(item.Scale, 1))), ok
}
