//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
	"github.com/derethkit/derethkit/runtime/internal/effects"
)

// composer puts what the eye can see into a queue. It knows no GL.
type composer struct {
	outlook
	queue    *queue
	lender   *lender
	builtins builtins
	turn     uint32 // counts the walks whose rooms have been added
}

func (c *composer) addCrowd(crowd *crowd, offset mgl32.Vec3) {
	if len(crowd.instances) == 0 || !c.inOutside.sees(crowd.bounds, offset) {
		return
	}
	eye, sunlit := c.queue.eye.Sub(offset), look{}
	nearest, whole := crowd.bounds.centre.Sub(eye).Len()-crowd.bounds.radius, c.inOutside.sees(sphere{crowd.bounds.centre, -crowd.bounds.radius}, offset)
	for i := range crowd.instances {
		in := &crowd.instances[i]
		if !c.queue.fromAbove {
			if in.reach < nearest {
				break
			}
			if x, y, z := in.bounds.centre[0]-eye[0], in.bounds.centre[1]-eye[1], in.bounds.centre[2]-eye[2]; x*x+y*y+z*z > in.reach*in.reach {
				continue
			}
		}
		if whole || c.inOutside.sees(in.bounds, offset) {
			c.queue.add(zoneOutside, in.kit, in.transform.moved(offset), &sunlit)
		}
	}
}

func (c *composer) addRooms(s *site, z zone) {
	c.turn++
	for _, index := range s.walks[z].Rooms {
		r := &s.rooms[index]
		c.queue.add(z, r.walls.kit, r.walls.transform.moved(s.offset), &look{lighting: c.queue.lightIn(s.interior, r, asWalls, r.walls.bounds, s.offset)})
		for _, i := range r.instances {
			if in := &s.instances[i]; s.added[i] != c.turn && c.inView.sees(in.bounds, s.offset) {
				s.added[i] = c.turn
				c.queue.add(z, in.kit, in.transform.moved(s.offset), &look{lighting: c.queue.lightIn(s.interior, &s.rooms[s.homes[i]], asThingIndoors, in.bounds, s.offset)})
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
	return set, c.queue.lightIn(s.interior, &s.rooms[index], asThingIndoors, bounds, s.offset)
}

func (c *composer) addTo(set zoneSet, k *kit, t transform, how *look) {
	for z := range zoneSky {
		if set.has(z) {
			c.queue.add(z, k, t, how)
		}
	}
}

// Sees is for effects.Viewer.
func (c *composer) Sees(cell space.CellID, centre mgl32.Vec3, radius float32) bool {
	set, _, _ := c.zonesOf(cell, sphere{centre, radius})
	return set != 0
}

// Draw is for effects.Viewer.
func (c *composer) Draw(p *effects.Piece) {
	if k := c.lender.mesh(p.Mesh); k != nil {
		t := transformOf(p.Frame, p.Scale)
		set, light := c.placing(p.Cell, t.around(k.bounds))
		c.addTo(set, k, t, &look{lighting: light, Tint: p.Tint})
	}
}

// addFigure draws one that stands in a doorway on both sides of it.
func (c *composer) addFigure(f *Figure, origin space.Landblock) {
	whole := transformOf(f.At.Frame, unscaled().Mul(f.Scale)).moved(space.Offset(origin, f.At.Cell.Landblock()))
	bounds := whole.around(c.reachOf(f.Figure))
	set, light := c.placing(f.At.Cell, bounds)
	if set |= c.acrossDoorways(bounds); set == 0 {
		return
	}
	how := look{light, effects.Tint{Translucency: f.Translucency}, true}
	if f.Figure == nil {
		c.addTo(set, c.builtins.standIn, whole, &how)
	} else {
		c.addParts(set, f.Figure, f.Actor, whole, &how)
	}
}

// reachOf returns a sphere around a figure in any pose near its present one, with what it holds.
func (c *composer) reachOf(f *appearance.Figure) sphere {
	const heldReach = 1
	reach := c.builtins.standIn.bounds
	if f == nil {
		return reach
	}
	kits := c.lender.costume(f)
	for i, k := range kits[:min(len(kits), len(f.Pose), len(f.Body.Parts))] {
		scale := f.Body.Parts[i].Scale
		reach = reach.including(sphere{f.Pose[i].Origin, (k.bounds.centre.Len() + k.bounds.radius) * max(scale[0], scale[1], scale[2])})
	}
	if len(f.Held) > 0 {
		reach.radius += heldReach
	}
	return reach
}

func (c *composer) addParts(set zoneSet, f *appearance.Figure, actor *effects.Actor, whole transform, how *look) {
	kits := c.lender.costume(f)
	for i, k := range kits[:min(len(kits), len(f.Pose), len(f.Body.Parts))] {
		part := *how
		if actor != nil {
			hooked := actor.Look(i)
			if hooked.Mesh != 0 {
				k = c.lender.mesh(hooked.Mesh)
			}
			if hooked.Hidden || k == nil {
				continue
			}
			part.Tint = hooked.Tint
			part.Translucency = 1 - (1-hooked.Translucency)*(1-how.Translucency)
		}
		c.addTo(set, k, whole.after(transformOf(f.Pose[i], f.Body.Parts[i].Scale)), &part)
	}
	for i := range f.Held {
		if at, ok := f.Holds(f.Held[i].Location); ok {
			c.addParts(set, &f.Held[i].Figure, nil, whole.after(transformOf(at, unscaled().Mul(cmp.Or(f.Held[i].Scale, 1)))), how)
		}
	}
}
