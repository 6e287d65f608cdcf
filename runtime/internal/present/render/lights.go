//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/portals"
)

// The game's limits on how many point lights shine on a room's walls, and on an object in it.
const (
	maxWallLights    = 40
	maxObjectLights  = 8
	lightRangeFactor = 1.5 // times a light's falloff
)

// light is a point light, as shaders/object.glsl reads it.
type light struct {
	position  mgl32.Vec3
	falloff   float32
	color     mgl32.Vec3
	intensity float32
}

func (l *light) reaches(s sphere) bool {
	reach := l.falloff*lightRangeFactor + s.radius
	return l.position.Sub(s.centre).LenSqr() < reach*reach
}

// newLight places a Setup's light, and reports whether it emits anything.
func newLight(baked *cache.Light, at mgl32.Vec3) (light, bool) {
	c := baked.Color.NRGBA()
	return light{at, baked.Falloff, rgb([3]uint8{c.R, c.G, c.B}).Vec3(), baked.Intensity}, baked.Falloff > 0 && baked.Intensity > 0
}

func lightsOf(setup *cache.Model, at space.Frame) (lights []light) {
	for i := range setup.Lights {
		if l, emits := newLight(&setup.Lights[i], at.Apply(setup.Lights[i].Origin)); emits {
			lights = append(lights, l)
		}
	}
	return lights
}

// gatherLights gives a room the lights that reach it, from itself and the cells that it sees.
func (in *interior) gatherLights(index portals.RoomIndex, roomLights []cache.Span) {
	if len(in.lights) == 0 {
		return
	}
	r := &in.rooms[index]
	addFrom := func(from cache.Span) {
		for i := from.First; i < from.First+from.Count; i++ {
			if in.lights[i].reaches(r.walls.bounds) {
				r.lights = append(r.lights, int32(i))
			}
		}
	}
	addFrom(roomLights[index])
	for _, number := range r.visible {
		if other, found := in.find(r.id.Landblock().Cell(uint16(number))); found {
			addFrom(roomLights[other])
		}
	}
	distance2 := func(i int32) float32 { return in.lights[i].position.Sub(r.walls.bounds.centre).LenSqr() }
	slices.SortFunc(r.lights, func(a, b int32) int { return cmp.Or(cmp.Compare(distance2(a), distance2(b)), cmp.Compare(a, b)) })
	r.lights = slices.Compact(r.lights)
	r.lights = r.lights[:min(len(r.lights), maxWallLights)]
}

// lighting says what lights an instance.
type lighting struct {
	kind   lightingKind
	lights cache.Span // in queue.lights
}

// lightingKind is numbered as in shaders/object.glsl.
type lightingKind uint8

const (
	sunLighting lightingKind = iota
	wallLighting
	indoorObjectLighting
)

// dynamicLight is a light of an entity that is indoors, in the frame of its landblock.
type dynamicLight struct {
	light
	cell space.CellID
}

// maxDynamicLights is the most dynamic lights in a frame. The nearest are kept.
const maxDynamicLights = 64

// gatherDynamicLights finds the lights of the entities that are indoors, and of what they hold. Outdoors only the sun
// counts.
func (b *frameBuilder) gatherDynamicLights(entities []Entity, origin space.Landblock) {
	b.dynamicLights = b.dynamicLights[:0]
	for i := range entities {
		e := &entities[i]
		if e.PosedModel == nil || !e.At.Cell.Indoors() {
			continue
		}
		lit := e.Lit
		if e.Actor != nil {
			lit = e.Actor.Lights().Or(lit)
		}
		root := e.transform(e.At.Cell.Landblock())
		if lit {
			b.addDynamicLights(e.Model.Setup.Lights, &root, e.At.Cell)
		}
		for j := range e.Held {
			item := &e.Held[j]
			if held, ok := heldTransform(e.PosedModel, item); ok && item.Lit {
				held = root.mul(held)
				b.addDynamicLights(item.Model.Setup.Lights, &held, e.At.Cell)
			}
		}
	}
	distance2 := func(l *dynamicLight) float32 {
		return l.position.Add(space.Offset(origin, l.cell.Landblock())).Sub(b.queue.eye).LenSqr()
	}
	slices.SortStableFunc(b.dynamicLights, func(a, b dynamicLight) int { return cmp.Compare(distance2(&a), distance2(&b)) })
	b.dynamicLights = b.dynamicLights[:min(len(b.dynamicLights), maxDynamicLights)]
}

func (b *frameBuilder) addDynamicLights(lights []cache.Light, root *transform, cell space.CellID) {
	for i := range lights {
		if l, emits := newLight(&lights[i], root.apply(lights[i].Origin)); emits {
			b.dynamicLights = append(b.dynamicLights, dynamicLight{l, cell})
		}
	}
}

// lightIn adds to the frame the lights of a room that reach some bounds, which are in the frame of its landblock.
func (b *frameBuilder) lightIn(view *interiorView, r *room, kind lightingKind, bounds sphere) lighting {
	q, upperLimit := b.queue, maxObjectLights
	if kind == wallLighting {
		upperLimit = maxWallLights
	}
	first := len(q.lights)
	add := func(l light) {
		if len(q.lights)-first < upperLimit {
			l.position = l.position.Add(view.offset)
			q.lights = append(q.lights, l)
		}
	}
	for i := range b.dynamicLights {
		if l := &b.dynamicLights[i]; l.cell.Landblock() == view.block && l.reaches(bounds) && r.sees(l.cell) {
			add(l.light)
		}
	}
	for _, i := range r.lights {
		if l := &view.lights[i]; l.reaches(bounds) {
			add(*l)
		}
	}
	return lighting{kind, cache.Span{First: uint32(first), Count: uint32(len(q.lights) - first)}}
}
