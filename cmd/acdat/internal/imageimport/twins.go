package imageimport

import (
	"image"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// target is a record that is to show the picture.
type target struct {
	key    catalog.Key
	old    *stored // nil for a new id
	format record.PixelFormat
	size   image.Point
}

// oldSize is zero if it is not known.
func (t target) oldSize() image.Point {
	if t.old == nil || t.old.picture == nil {
		return image.Point{}
	}
	return t.old.picture.Rect.Size()
}

func (c *conversion) twinsOf(key catalog.Key) (twins []target) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(c.usage.versions[key.ID]))) {
		if id == key.ID {
			continue
		}
		twin := target{key: c.records.AssetKey(id)}
		twin.old = readStored(c.records, twin.key)
		if twin.old == nil {
			c.warn("its twin %v is not in these dats, so players who have it see the old picture; add %s to the dats",
				id, dat.Highres.FileName())
			continue
		}
		twins = append(twins, twin)
	}
	return twins
}

// chooseSizes keeps the targets' sizes if the picture has one of them. Otherwise the first target takes the picture's
// size, and the others keep their proportion to it.
func (c *conversion) chooseSizes(targets []target) {
	given, named := c.picture.Rect.Size(), targets[0]
	old, size := named.oldSize(), given
	_, isTexture := c.usage.versions[named.key.ID]
	switch {
	case old != image.Point{} && slices.ContainsFunc(targets, func(t target) bool { return t.oldSize() == given }):
		size = old
	case isTexture:
		size = PowersOfTwo(given)
	case pixels.Format(named.format).Compressed(): // Direct3D takes only whole blocks
		size = image.Pt((given.X+3)&^3, (given.Y+3)&^3)
	}
	switch {
	case size != old && size != given:
		c.warn("its %dx%d pixels are stretched to %dx%d, since its use or format needs such sides", given.X, given.Y, size.X, size.Y)
	case size != old && old != image.Point{}:
		c.warn("it is %dx%d, and the image that it replaces is %dx%d", size.X, size.Y, old.X, old.Y)
	}
	for i := range targets {
		t := &targets[i]
		t.size = size
		if own := t.oldSize(); own != (image.Point{}) && old != (image.Point{}) {
			t.size = image.Pt(max(1, min(pixels.MaxSide, size.X*own.X/old.X)), max(1, min(pixels.MaxSide, size.Y*own.Y/old.Y)))
		}
		if t.size.X > size.X && t.size.X > given.X {
			c.warn("it is enlarged to %dx%d for its twin %v; for full detail, export and edit that one", t.size.X, t.size.Y, t.key.ID)
		}
	}
}
