package views

import (
	"slices"

	"github.com/derethkit/derethkit/internal/codec/aabb"
)

// Merge joins the foci of a landblock's outdoor objects where one picture serves for them all.
func Merge(foci []Focus) []Focus {
	for count := 0; count != len(foci); { // a focus that has grown may reach another
		count = len(foci)
		var merged []Focus
		for _, next := range foci {
			switch i := slices.IndexFunc(merged, next.sharesPictureWith); {
			case i < 0:
				merged = append(merged, next)
			case next.carries(merged[i]):
				next.absorb(&merged[i])
				merged[i] = next
			default:
				merged[i].absorb(&next)
			}
		}
		foci = merged
	}
	return foci
}

func (f *Focus) sharesPictureWith(other Focus) bool {
	if f.Subject != Object || other.Subject != Object || f.Cell.Indoors() || other.Cell.Indoors() {
		return false
	}
	return f.Cell.Landblock() == other.Cell.Landblock() && (f.carries(other) || other.carries(*f) || f.adjoins(other))
}

// carries reports whether all of another focus is high up on a thing of this one, as a chimney pot is on its house.
// What stands at its foot, such as a barrel by the door, may be in a player's way and keeps its own picture.
func (f *Focus) carries(other Focus) bool {
	const margin, overhead = 1, 2 // metres
	return other.largest < f.largest && slices.ContainsFunc(f.things, func(thing aabb.Box) bool {
		isHigh := other.box.Min[2] > thing.Min[2]+overhead
		return isHigh && thing.Contains(other.box.Min, margin) && thing.Contains(other.box.Max, margin)
	})
}

// adjoins reports whether two foci touch, as those along a fence do, and one picture would still show every object.
// Objects of unlike sizes stay apart, since the larger could hide the smaller.
func (f *Focus) adjoins(other Focus) bool {
	const (
		widest = 24 // metres of radius
		spread = 14 // times the smallest object, which then is about 30 pixels wide
		unlike = 3  // times the smallest object
	)
	smallest := min(f.smallest, other.smallest)
	touch := other.box.Centre().Sub(f.box.Centre()).Len() <= other.box.Radius()+f.box.Radius()
	return touch && max(f.largest, other.largest) <= unlike*smallest && f.box.Union(other.box).Radius() <= min(widest, spread*smallest)
}
