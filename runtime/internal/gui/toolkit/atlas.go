package toolkit

import (
	"image"
	"image/draw"
)

const (
	firstAtlasSide   = 1024
	largestAtlasSide = 4096
	solidTexel       = 2 // the middle of the atlas's white corner, from which plain shapes are drawn
)

// sprite is a box of texels.
type sprite struct{ x, y, w, h float32 }

// atlas packs glyphs, corners and icons on shelves. Once full it is replaced by an empty one, which evicts whatever is
// no longer drawn.
type atlas struct {
	*Texture
	shelves []shelf
	used    int // rows of texels
	full    bool
	changed image.Rectangle // in this frame
	icons   map[iconKey]icon
	corners map[cornerKey]sprite
}

type shelf struct{ y, height, used int }

func newAtlas(side int) *atlas {
	a := &atlas{
		Texture: &Texture{Pixels: image.NewRGBA(image.Rect(0, 0, side, side))},
		icons:   map[iconKey]icon{},
		corners: map[cornerKey]sprite{},
	}
	a.add(image.White, image.Rect(0, 0, 2*solidTexel, 2*solidTexel))
	return a
}

func (a *atlas) side() int { return a.Pixels.Rect.Dx() }

// add copies a part of an image in. The sprite is empty if there is no room.
func (a *atlas) add(source image.Image, part image.Rectangle) sprite {
	at, found := a.reserve(part.Dx()+1, part.Dy()+1)
	if !found {
		a.full = true
		return sprite{}
	}
	box := part.Sub(part.Min).Add(at)
	draw.Draw(a.Pixels, box, source, part.Min, draw.Src)
	a.changed = a.changed.Union(box)
	return sprite{float32(at.X), float32(at.Y), float32(box.Dx()), float32(box.Dy())}
}

func (a *atlas) reserve(width, height int) (image.Point, bool) {
	height = (height + 3) &^ 3 // so that similar heights share a shelf
	for i := range a.shelves {
		s := &a.shelves[i]
		if s.height == height && s.used+width <= a.side() {
			s.used += width
			return image.Pt(s.used-width, s.y), true
		}
	}
	if a.used+height > a.side() || width > a.side() {
		return image.Point{}, false
	}
	a.shelves = append(a.shelves, shelf{a.used, height, width})
	a.used += height
	return image.Pt(0, a.used-height), true
}

// publish makes the frame's additions one new version of the texture.
func (a *atlas) publish() {
	if !a.changed.Empty() {
		a.markChanged(a.changed)
		a.changed = image.Rectangle{}
	}
}

type cornerKey struct{ radius, thickness float32 }

// ring returns a circle whose quarters are the corners of rounded boxes. Sizes are in pixels.
func (a *atlas) ring(radius, thickness float32) sprite {
	key := cornerKey{radius, thickness}
	s, found := a.corners[key]
	if found {
		return s
	}
	side := 2 * int(radius)
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	for i := range mask.Pix {
		distance := Point{float32(i%side) + 0.5 - radius, float32(i/side) + 0.5 - radius}.Len()
		cover := clamp(radius-distance+0.5, 0, 1)
		if thickness < radius {
			cover -= clamp(radius-thickness-distance+0.5, 0, 1)
		}
		mask.Pix[i] = uint8(255 * cover)
	}
	s = a.add(mask, mask.Rect)
	a.corners[key] = s
	return s
}
