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

// The game's limits on the point lights of a room's walls, and of a thing in it.
const (
	maxWallLights  = 40
	maxThingLights = 8
	longestReach   = 1.5 // times a light's falloff
)

// light is a point light, as shaders/object.glsl reads it.
type light struct {
	at        mgl32.Vec3
	falloff   float32
	color     mgl32.Vec3
	intensity float32
}

func (l *light) reaches(s sphere) bool {
	reach := l.falloff*longestReach + s.radius
	return l.at.Sub(s.centre).LenSqr() < reach*reach
}

// newLight puts a model's light somewhere, and reports whether it gives any.
func newLight(baked *cache.Light, at mgl32.Vec3) (light, bool) {
	c := baked.Color.NRGBA()
	return light{at, baked.Falloff, rgb([3]uint8{c.R, c.G, c.B}).Vec3(), baked.Intensity}, baked.Falloff > 0 && baked.Intensity > 0
}

func lightsOf(model *cache.Model, at space.Frame) (lights []light) {
	for i := range model.Lights {
		if l, shines := newLight(&model.Lights[i], at.Apply(model.Lights[i].Origin)); shines {
			lights = append(lights, l)
		}
	}
	return lights
}

// gatherLights gives a room the lights that reach it, from itself and the cells that it sees.
func (in *interior) gatherLights(index portals.RoomIndex, carried []cache.Span) {
	if len(in.lights) == 0 {
		return
	}
	r := &in.rooms[index]
	gather := func(from cache.Span) {
		for i := from.First; i < from.First+from.Count; i++ {
			if in.lights[i].reaches(r.walls.bounds) {
				r.lights = append(r.lights, int32(i))
			}
		}
	}
	gather(carried[index])
	for _, number := range r.visible {
		if other, found := in.find(r.id.Landblock().Cell(uint16(number))); found {
			gather(carried[other])
		}
	}
	away := func(i int32) float32 { return in.lights[i].at.Sub(r.walls.bounds.centre).LenSqr() }
	slices.SortFunc(r.lights, func(a, b int32) int { return cmp.Or(cmp.Compare(away(a), away(b)), cmp.Compare(a, b)) })
	r.lights = slices.Compact(r.lights)
	r.lights = r.lights[:min(len(r.lights), maxWallLights)]
}

// lighting says what lights an instance.
type lighting struct {
	kind   lightingKind
	lights cache.Span // among the frame's
}

// lightingKind is numbered as in shaders/object.glsl.
type lightingKind uint8

const (
	bySun lightingKind = iota
	asWalls
	asThingIndoors
)

// carriedLight is a light of a figure that is indoors, in the frame of its landblock.
type carriedLight struct {
	light
	cell space.CellID
}

// maxCarriedLights is how many lights of figures a frame has. The nearest are kept.
const maxCarriedLights = 64

// gatherCarried finds the lights of the figures that are indoors, and of what they hold. Outdoors only the sun counts.
func (c *composer) gatherCarried(figures []Entity, origin space.Landblock) {
	c.carried = c.carried[:0]
	for i := range figures {
		f := &figures[i]
		if f.PosedModel == nil || !f.At.Cell.Indoors() {
			continue
		}
		lit := f.Lit
		if f.Actor != nil {
			lit = f.Actor.Lights().Or(lit)
		}
		whole := f.transform(f.At.Cell.Landblock())
		if lit {
			c.carry(f.Model.Setup.Lights, &whole, f.At.Cell)
		}
		for j := range f.Held {
			item := &f.Held[j]
			if held, ok := heldTransform(f.PosedModel, item); ok && item.Lit {
				held = whole.after(held)
				c.carry(item.Model.Setup.Lights, &held, f.At.Cell)
			}
		}
	}
	away := func(l *carriedLight) float32 {
		return l.at.Add(space.Offset(origin, l.cell.Landblock())).Sub(c.queue.eye).LenSqr()
	}
	slices.SortStableFunc(c.carried, func(a, b carriedLight) int { return cmp.Compare(away(&a), away(&b)) })
	c.carried = c.carried[:min(len(c.carried), maxCarriedLights)]
}

func (c *composer) carry(lights []cache.Light, whole *transform, cell space.CellID) {
	for i := range lights {
		if l, shines := newLight(&lights[i], whole.apply(lights[i].Origin)); shines {
			c.carried = append(c.carried, carriedLight{l, cell})
		}
	}
}

// lightIn adds to the frame the lights of a room that reach some bounds, which are in the frame of its landblock.
func (c *composer) lightIn(s *site, r *room, kind lightingKind, bounds sphere) lighting {
	q, most := c.queue, maxThingLights
	if kind == asWalls {
		most = maxWallLights
	}
	first := len(q.lights)
	add := func(l light) {
		if len(q.lights)-first < most {
			l.at = l.at.Add(s.offset)
			q.lights = append(q.lights, l)
		}
	}
	for i := range c.carried {
		if l := &c.carried[i]; l.cell.Landblock() == s.block && l.reaches(bounds) && r.sees(l.cell) {
			add(l.light)
		}
	}
	for _, i := range r.lights {
		if l := &s.lights[i]; l.reaches(bounds) {
			add(*l)
		}
	}
	return lighting{kind, cache.Span{First: uint32(first), Count: uint32(len(q.lights) - first)}}
}
