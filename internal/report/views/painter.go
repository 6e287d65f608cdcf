// Package views draws the same thing from two caches, before and after a change, without a GPU: places from the street
// and from above, plans of rooms, models, textures and the colours of the sky.
package views

import (
	"cmp"
	"image"

	"golang.org/x/image/font"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

// Pair is a picture from before and one from after. One is nil where that side has no cache or lacks the thing.
type Pair [2]*image.RGBA

// Empty reports whether neither side has a picture.
func (p Pair) Empty() bool { return p[0] == nil && p[1] == nil }

// Painter draws pairs of pictures. It belongs to one goroutine.
type Painter struct {
	sides    [2]*library
	renderer raster.Renderer
	face     font.Face // made on first use
}

// New returns a painter of two caches, either of which may be nil.
func New(before, after *cache.Cache) *Painter {
	p, textures := new(Painter), map[textureKey]*raster.Texture{}
	for i, c := range []*cache.Cache{before, after} {
		if c != nil {
			p.sides[i] = newLibrary(c, textures)
		}
	}
	return p
}

// Err returns the first error in reading a cache. What could not be read is missing from the pictures.
func (p *Painter) Err() (err error) {
	for _, side := range p.each {
		err = cmp.Or(err, side.err)
	}
	return err
}

// each yields the sides that have a cache.
func (p *Painter) each(yield func(int, *library) bool) {
	for i, side := range p.sides {
		if side != nil && !yield(i, side) {
			return
		}
	}
}

// pair draws with each side that has a cache.
func (p *Painter) pair(draw func(side *library) *image.RGBA) (pictures Pair) {
	for i, side := range p.each {
		pictures[i] = draw(side)
	}
	return pictures
}

// differences counts the pixels of an area that plainly differ in two pictures of one size, and gives their bounds.
func differences(pictures Pair, area image.Rectangle) (count int, bounds image.Rectangle) {
	const threshold = 18 // summed over red, green and blue
	area = area.Intersect(pictures[0].Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			offset, sum := pictures[0].PixOffset(x, y), 0
			for channel := offset; channel < offset+3; channel++ {
				a, b := pictures[0].Pix[channel], pictures[1].Pix[channel]
				sum += int(max(a, b) - min(a, b))
			}
			if sum > threshold {
				count, bounds = count+1, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, bounds
}
