//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/platform/prefetch"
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
	batches       []batchView
	traversalID   uint32 // goes up with each portal traversal that is queued
}

// batchView is a static batch as the current frame sees it.
type batchView struct {
	*staticBatch
	offset  mgl32.Vec3
	viewer  vector  // in the frame of its landblock
	nearest float32 // no instance is nearer to the viewer
}

// chooseBatch lists a batch unless all of it is out of view or too far away.
func (b *frameBuilder) chooseBatch(batch *staticBatch, offset mgl32.Vec3) {
	const usuallyRead = 12 // instances, since those with the greatest draw distances come first
	q := b.queue
	viewer := q.viewer.sub(vectorOf(&offset))
	nearest := exact.Hypot(batch.bounds.centre[0]-viewer.x, batch.bounds.centre[1]-viewer.y) - batch.bounds.radius
	if !q.overhead && batch.drawDistance*q.lodScale < nearest || !b.outsideFrustum.intersects(batch.bounds, offset) {
		return
	}
	prefetch.Slice(batch.instances[:min(len(batch.instances), usuallyRead)])
	b.batches = append(b.batches, batchView{batch, offset, viewer, nearest})
}

func (b *frameBuilder) addStaticBatch(batch *batchView) {
	q, offset := b.queue, batch.offset
	allInView := b.outsideFrustum.intersects(sphere{batch.bounds.centre, -batch.bounds.radius}, offset)
	params := drawParams{offset: offset}
	for i := range batch.instances {
		in := &batch.instances[i]
		if !q.overhead {
			reach := in.drawDistance * q.lodScale
			if reach < batch.nearest {
				break
			}
			params.cellDistance = cellDistance(batch.viewer, in.cellCentre)
			if params.cellDistance > reach {
				continue
			}
		}
		if allInView || b.outsideFrustum.intersects(in.bounds, offset) {
			q.add(zoneOutside, in.model, &in.transform, &params)
		}
	}
}

func (b *frameBuilder) addRooms(view *interiorView, z zone) {
	b.traversalID++
	for _, index := range view.traversals[z].Rooms {
		r := &view.rooms[index]
		b.queue.add(z, r.walls.model, &r.walls.transform, &drawParams{offset: view.offset, lighting: b.lightIn(view, r, wallLighting, r.walls.bounds)})
		for _, i := range r.instances {
			if in := &view.instances[i]; view.queuedIn[i] != b.traversalID && b.viewFrustum.intersects(in.bounds, view.offset) {
				view.queuedIn[i] = b.traversalID
				b.queue.add(z, in.model, &in.transform, &drawParams{offset: view.offset, lighting: b.lightIn(view, &view.rooms[view.instanceRooms[i]], indoorObjectLighting, in.bounds)})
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
	mdl := b.modelCache.mesh(item.Mesh)
	if mdl == nil {
		return
	}
	var t transform
	t.set(&item.Frame, &item.Scale)
	params := drawParams{MaterialOverride: item.MaterialOverride}
	if item.Cell.Indoors() {
		var set zoneSet
		set, params.lighting = b.zonesAndLighting(item.Cell, t.applySphere(mdl.bounds))
		b.addTo(set, mdl, &t, &params)
		return
	}
	// Its emitter or object has passed Visible, and culling each piece again would cost more than it saves.
	params.cellDistance = b.queue.cellDistanceOf(item.Cell, vectorOf(&item.Owner))
	b.queue.add(zoneOutside, mdl, &t, &params)
}

func (b *frameBuilder) addEntities(entities []Entity, origin space.Landblock) {
	const lookAhead = 2
	for i := range entities {
		if ahead := i + lookAhead; ahead < len(entities) && entities[ahead].PosedModel != nil {
			prefetch.Slice(entities[ahead].Pose)
		}
		b.addEntity(&entities[i], origin)
	}
}

// addEntity queues an entity. One that stands in a doorway is queued in the zones on both sides.
func (b *frameBuilder) addEntity(e *Entity, origin space.Landblock) {
	root := e.transform(origin)
	bounds, entry := b.builtins.placeholder.bounds, &noParts
	if e.PosedModel != nil {
		entry = b.modelCache.parts(e.PosedModel)
		bounds = entry.boundsOf(e.PosedModel, bounds)
	}
	bounds = root.applySphere(bounds)
	set, light := b.zonesAndLighting(e.At.Cell, bounds)
	set |= b.acrossDoorways(bounds)
	if set == 0 {
		return
	}
	params := drawParams{
		lighting: light, MaterialOverride: effects.MaterialOverride{Translucency: e.Translucency}, depthPrepass: true,
		cellDistance: b.queue.cellDistanceOf(e.At.Cell, root.column(3)),
	}
	if e.PosedModel == nil {
		b.addTo(set, b.builtins.placeholder, &root, &params)
		return
	}
	for z := range zoneSky {
		if set.has(z) {
			b.addParts(z, e.PosedModel, entry, e.Actor, &root, &params)
		}
	}
}

// boundsOf widens a sphere to hold the parts in their pose, and what they hold.
func (entry *cacheEntry) boundsOf(f *appearance.PosedModel, least sphere) sphere {
	const heldRadius = 1
	centre, radius := vectorOf(&least.centre), least.radius
	for i := range min(len(entry.parts), len(f.Pose)) {
		farthest := exact.Sqrt(vectorOf(&f.Pose[i].Origin).sub(centre).lenSqr()) + entry.parts[i].radius
		if farthest > radius {
			radius = farthest
		}
	}
	if len(f.Held) > 0 {
		radius += heldRadius
	}
	return sphere{least.centre, radius}
}

func (b *frameBuilder) addParts(z zone, f *appearance.PosedModel, entry *cacheEntry, actor *effects.Actor, root *transform, params *drawParams) {
	own := *params
	own.dyeRow = entry.dyeRow
	hasOverrides := actor.HasOverrides()
	for i := range min(len(entry.parts), len(f.Pose)) {
		if hasOverrides {
			b.addOverriddenPart(z, entry.parts[i], root, &f.Pose[i], own, actor.PartState(i))
		} else {
			b.queue.addPart(z, &entry.parts[i], root, &f.Pose[i], &own)
		}
	}
	var placed transform // declared in the loop, it would go on the heap
	for i := range f.Held {
		item := &f.Held[i]
		if held, ok := heldTransform(f, item); ok {
			placed = root.mul(held)
			b.addParts(z, &item.PosedModel, b.modelCache.parts(&item.PosedModel), actor.Held(f.AttachmentPart(item.Location)), &placed, params)
		}
	}
}

func (b *frameBuilder) addOverriddenPart(z zone, part cachedPart, root *transform, pose *space.Frame, params drawParams, overrides effects.PartState) {
	if overrides.Mesh != 0 {
		part.model = b.modelCache.mesh(overrides.Mesh)
	}
	if overrides.Hidden || part.model == nil {
		return
	}
	overrides.Translucency = 1 - (1-overrides.Translucency)*(1-params.Translucency)
	params.MaterialOverride = overrides.MaterialOverride
	b.queue.addPart(z, &part, root, pose, &params)
}

// heldTransform returns an item's transform in its holder's space, or false if the holder lacks the holding location.
func heldTransform(holder *appearance.PosedModel, item *appearance.Attachment) (transform, bool) {
	at, ok := holder.AttachmentFrame(item.Location)
	return transformOf(at, unitScale().Mul(cmp.Or(item.Scale, 1))), ok
}
