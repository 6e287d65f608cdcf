// Package views draws the same thing from two caches, before and after a change, without a GPU: places from the street
// and from above, plans of rooms, models, textures and the colours of the sky.
package views

import (
	"cmp"
	"image"
	"sync"

	"golang.org/x/image/font"

	"github.com/derethkit/derethkit/internal/cache"
)

// Pair is a picture from before and one from after. One is nil where that side has no cache or lacks the thing.
type Pair [2]*image.RGBA

// Empty reports whether neither side has a picture.
func (p Pair) Empty() bool { return p[0] == nil && p[1] == nil }

// Painter draws pairs of pictures. It belongs to one goroutine.
type Painter struct {
	sides [2]*library

	face font.Face // made on first use
}

// New returns a painter of two caches, either of which may be nil.
func New(before, after *cache.Cache) *Painter {
	p, textures := new(Painter), new(sharedTextures)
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

// pair draws with each side that has a cache, both at once. Each call must keep to its own side.
func (p *Painter) pair(draw func(i int, side *library) *image.RGBA) (pictures Pair) {
	var drawing sync.WaitGroup
	for i, side := range p.each {
		drawing.Go(func() { pictures[i] = draw(i, side) })
	}
	drawing.Wait()
	return pictures
}

// differs reports whether a pixel plainly differs in two pictures of one size.
func (p Pair) differs(x, y int) bool {
	const threshold = 18 // summed over red, green and blue
	offset, sum := p[0].PixOffset(x, y), 0
	for channel := offset; channel < offset+3; channel++ {
		a, b := p[0].Pix[channel], p[1].Pix[channel]
		sum += int(max(a, b) - min(a, b))
	}
	return sum > threshold
}

// markDifference draws brackets around the pixels that differ and that count, and reports whether there are any.
func (p Pair) markDifference(counts func(x, y int) bool) bool {
	var bounds image.Rectangle
	for y := range p[0].Rect.Dy() {
		for x := range p[0].Rect.Dx() {
			if p.differs(x, y) && counts(x, y) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if bounds.Empty() {
		return false
	}
	markCorners(p[0], bounds)
	markCorners(p[1], bounds)
	return true
}
