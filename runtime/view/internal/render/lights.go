//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/view/internal/sight"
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

func lightsOf(model *cache.Model, at space.Frame) (lights []light) {
	for _, l := range model.Lights {
		if c := l.Color.NRGBA(); l.Falloff > 0 && l.Intensity > 0 {
			lights = append(lights, light{at.Apply(l.Origin), l.Falloff, rgb([3]uint8{c.R, c.G, c.B}).Vec3(), l.Intensity})
		}
	}
	return lights
}

// gatherLights gives a room the lights that reach it, from itself and the cells that it sees.
func (in *interior) gatherLights(index sight.RoomIndex, visible []cache.CellNumber, carried []cache.Span) {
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
	for _, number := range visible {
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

// lightIn adds to the frame the lights of a room that reach some bounds, which are in the frame of its landblock.
func (q *queue) lightIn(in *interior, r *room, kind lightingKind, bounds sphere, offset mgl32.Vec3) lighting {
	first := len(q.lights)
	for _, i := range r.lights {
		if l := in.lights[i]; kind == asWalls || len(q.lights)-first < maxThingLights && l.reaches(bounds) {
			l.at = l.at.Add(offset)
			q.lights = append(q.lights, l)
		}
	}
	return lighting{kind, cache.Span{First: uint32(first), Count: uint32(len(q.lights) - first)}}
}
