package views

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

// Subject is what has changed at a Spot.
type Subject uint8

// The subjects.
const (
	Object  Subject = iota // what has its origin there: a building, an object, a room or what stands in one
	Ground                 // the terrain around it
	Scenery                // a plant or a rock, of which many share a picture
)

// Spot is a place where something differs.
type Spot struct {
	space.Position
	Subject Subject
}

// Focus is spots that lie near enough for one picture.
type Focus struct {
	Spot          // the first one
	box  aabb.Box // around them all, measured from that one's landblock
	// things holds the bounds of the first few objects, so that a picture can be chosen to show each.
	things []aabb.Box
	// smallest and largest are the radii of the extremes among all its things.
	smallest, largest float32
}

// Group adds a spot to a focus that it fits, or else to the list as a new one. It passes over an object that is not
// drawn, such as the source of a sound, since its picture could only show something else.
func (p *Painter) Group(foci []Focus, spot Spot) []Focus {
	box := p.boxAround(spot)
	if box.Empty() {
		return foci
	}
	own := Focus{Spot: spot, box: box, things: []aabb.Box{box}, smallest: box.Radius(), largest: box.Radius()}
	for i := range foci {
		f := &foci[i]
		if f.Cell.Indoors() != spot.Cell.Indoors() {
			continue
		}
		moved := box.Moved(space.Offset(f.Cell.Landblock(), spot.Cell.Landblock()))
		if f.Subject == spot.Subject && f.box.Union(moved).Radius() <= f.widestWith(moved) {
			f.absorb(&own)
			return foci
		}
	}
	return append(foci, own)
}

const maxThings = 16

func (f *Focus) absorb(other *Focus) {
	offset := space.Offset(f.Cell.Landblock(), other.Cell.Landblock())
	f.box = f.box.Union(other.box.Moved(offset))
	f.smallest, f.largest = min(f.smallest, other.smallest), max(f.largest, other.largest)
	for _, thing := range other.things {
		if thing = thing.Moved(offset); len(f.things) < maxThings && !slices.Contains(f.things, thing) {
			f.things = append(f.things, thing)
		}
	}
}

// widestWith returns the radius in metres up to which a focus takes one more thing. Small things need a closer look.
func (f *Focus) widestWith(thing aabb.Box) float32 {
	const spread = 2.2
	bySize := spread * min(thing.Radius(), f.things[0].Radius())
	switch {
	case f.Subject == Ground:
		return 170
	case f.Subject == Scenery:
		return 50
	case f.Cell.Indoors():
		return max(4, bySize)
	}
	return max(8, bySize)
}

// thingAt returns which of a focus's things a point lies on, or -1. Terrain and scenery count as one.
func (f *Focus) thingAt(point mgl32.Vec3) int {
	const margin, treeHeight = 0.1, 15
	switch {
	case f.Subject == Ground && f.box.Contains(point, treeHeight), f.Subject == Scenery && f.box.Contains(point, margin):
		return 0
	case f.Subject != Object || !f.box.Contains(point, margin):
		return -1
	case len(f.things) == maxThings: // there may be more
		return 0
	}
	return slices.IndexFunc(f.things, func(box aabb.Box) bool { return box.Contains(point, margin) })
}

// boxAround returns the bounds of what either side has at a spot, or some metres around it if neither has anything. They
// are empty if what is there is not drawn.
func (p *Painter) boxAround(spot Spot) (box aabb.Box) {
	occupied := false
	for _, l := range p.each {
		own, found := l.boxAround(spot)
		box, occupied = box.Union(own), occupied || found
	}
	if occupied {
		return box
	}
	const half = 4 // metres
	return box.Including(spot.Origin.Sub(uniform(half)), spot.Origin.Add(uniform(half)))
}

func (l *library) boxAround(spot Spot) (box aabb.Box, found bool) {
	b := l.block(spot.Cell.Landblock())
	include := func(instances ...raster.Instance) {
		found = true
		for _, instance := range instances {
			box = box.Union(instance.Bounds())
		}
	}
	switch r := b.room(spot.Cell); {
	case r != nil && r.Origin == spot.Origin:
		include(r.walls)
	case r != nil:
		statics := cache.In(b.Interior.Statics, r.Statics)
		for _, placed := range statics {
			if placed.Origin == spot.Origin && box.Empty() {
				include(l.placed(placed, 1)...)
			}
		}
	case spot.Subject == Ground:
		at, half := spot.Origin, mgl32.Vec3{space.CellSize * 0.75, space.CellSize * 0.75, 0}
		at[2], _ = l.groundHeight(b.id, at)
		return aabb.Around(at.Sub(half), at.Add(half)), true
	case !spot.Cell.Indoors():
		for placed, scale := range b.Standing {
			if placed.Origin == spot.Origin && box.Empty() { // a flame that is not drawn may come before its brazier
				include(l.placed(placed, scale)...)
			}
		}
	}
	return box, found
}
