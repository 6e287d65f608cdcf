//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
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

func (b *frameBuilder) addStaticBatch(batch *staticBatch, offset mgl32.Vec3) {
	if len(batch.instances) == 0 || !b.outsideFrustum.intersects(batch.bounds, offset) {
		return
	}
	q := b.queue
	viewer := q.viewer.Sub(offset)
	nearest := batch.bounds.centre.Sub(viewer).Vec2().Len() - batch.bounds.radius
	allInView := b.outsideFrustum.intersects(sphere{batch.bounds.centre, -batch.bounds.radius}, offset)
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
		if allInView || b.outsideFrustum.intersects(in.bounds, offset) {
			q.add(zoneOutside, in.model, new(in.transform.translated(offset)), &params)
		}
	}
}

func (b *frameBuilder) addRooms(view *interiorView, z zone) {
	b.traversalID++
	for _, index := range view.traversals[z].Rooms {
		r := &view.rooms[index]
		b.queue.add(z, r.walls.model, new(r.walls.transform.translated(view.offset)), &drawParams{lighting: b.lightIn(view, r, wallLighting, r.walls.bounds)})
		for _, i := range r.instances {
			if in := &view.instances[i]; view.queuedIn[i] != b.traversalID && b.viewFrustum.intersects(in.bounds, view.offset) {
				view.queuedIn[i] = b.traversalID
				b.queue.add(z, in.model, new(in.transform.translated(view.offset)), &drawParams{lighting: b.lightIn(view, &view.rooms[view.instanceRooms[i]], indoorObjectLighting, in.bounds)})
			}
		}
	}
}

// zonesAndLighting returns the zones in which a sphere in a cell is visible, and its lighting.
func (b *frameBuilder) zonesAndLighting(cell space.CellID, bounds sphere) (zoneSet, lighting) {
	set, view, index := b.zonesOf(cell, bounds)
	if view == nil {
		return set, lighting{}
	}
	bounds.centre = bounds.centre.Sub(view.offset)
	return set, b.lightIn(view, &view.rooms[index], indoorObjectLighting, bounds)
}

func (b *frameBuilder) addTo(set zoneSet, mdl *model, t *transform, params *drawParams) {
	for z := range zoneSky {
		if set.has(z) {
			b.queue.add(z, mdl, t, params)
		}
	}
}

// Visible implements effects.DrawSink.
func (b *frameBuilder) Visible(cell space.CellID, centre mgl32.Vec3, radius float32) bool {
	set, _, _ := b.zonesOf(cell, sphere{centre, radius})
	return set != 0
}

// Draw implements effects.DrawSink.
func (b *frameBuilder) Draw(item *effects.DrawItem) {
	if mdl := b.modelCache.mesh(item.Mesh); mdl != nil {
		var t transform
		t.set(&item.Frame, &item.Scale)
		set, light := b.zonesAndLighting(item.Cell, t.applySphere(mdl.bounds))
		b.addTo(set, mdl, &t, &drawParams{lighting: light, MaterialOverride: item.MaterialOverride, cellDistance: b.queue.cellDistanceOf(item.Cell, item.Owner)})
	}
}

// addEntity queues an entity. One that stands in a doorway is queued in the zones on both sides.
func (b *frameBuilder) addEntity(e *Entity, origin space.Landblock) {
	root := e.transform(origin)
	bounds := root.applySphere(b.boundsOf(e.PosedModel))
	set, light := b.zonesAndLighting(e.At.Cell, bounds)
	set |= b.acrossDoorways(bounds)
	if set == 0 {
		return
	}
	params := drawParams{
		lighting: light, MaterialOverride: effects.MaterialOverride{Translucency: e.Translucency}, depthPrepass: true,
		cellDistance: b.queue.cellDistanceOf(e.At.Cell, root.axis(3)),
	}
	if e.PosedModel == nil {
		b.addTo(set, b.builtins.placeholder, &root, &params)
	} else {
		b.addParts(set, e.PosedModel, e.Actor, root, &params)
	}
}

// boundsOf returns a sphere around an entity and what it holds, with some slack for poses near the present one.
func (b *frameBuilder) boundsOf(f *appearance.PosedModel) sphere {
	const heldRadius = 1
	reach := b.builtins.placeholder.bounds
	if f == nil {
		return reach
	}
	radii := b.modelCache.parts(f).radii
	for i, size := range radii[:min(len(radii), len(f.Pose))] {
		at := &f.Pose[i].Origin
		x, y, z := at[0]-reach.centre[0], at[1]-reach.centre[1], at[2]-reach.centre[2]
		if farthest := exact.Sqrt(x*x+y*y+z*z) + size; farthest > reach.radius {
			reach.radius = farthest
		}
	}
	if len(f.Held) > 0 {
		reach.radius += heldRadius
	}
	return reach
}

func (b *frameBuilder) addParts(set zoneSet, f *appearance.PosedModel, actor *effects.Actor, root transform, params *drawParams) {
	models := b.modelCache.parts(f).models
	part, hasOverrides := *params, actor.HasOverrides()
	var local, placed transform
	for i, mdl := range models[:min(len(models), len(f.Pose), len(f.Model.Parts))] {
		if hasOverrides {
			overrides := actor.PartState(i)
			if overrides.Mesh != 0 {
				mdl = b.modelCache.mesh(overrides.Mesh)
			}
			if overrides.Hidden || mdl == nil {
				continue
			}
			part.MaterialOverride = overrides.MaterialOverride
			part.Translucency = 1 - (1-overrides.Translucency)*(1-params.Translucency)
		}
		local.set(&f.Pose[i], &f.Model.Parts[i].Scale)
		placed.setProduct(&root, &local)
		b.addTo(set, mdl, &placed, &part)
	}
	for i := range f.Held {
		if held, ok := heldTransform(f, &f.Held[i]); ok {
			b.addParts(set, &f.Held[i].PosedModel, actor.Held(f.AttachmentPart(f.Held[i].Location)), root.mul(held), params)
		}
	}
}

// heldTransform returns an item's transform in its holder's space, or false if the holder lacks the holding location.
func heldTransform(holder *appearance.PosedModel, item *appearance.Attachment) (transform, bool) {
	at, ok := holder.AttachmentFrame(item.Location)
	return transformOf(at, unitScale().Mul(cmp.Or(item.Scale, 1))), ok
}
