package cache

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// This file holds the rules of what is drawn that the window, maps and exports share.

// Levels returns the levels of detail of a GfxObj, nearest first. Without a table it is its own only level, and an
// editor's marker has none.
func (c *Cache) Levels(id, table space.ID) ([]Level, error) {
	degrade, err := Lookup[Degrade](c, table)
	switch {
	case err != nil:
		return nil, err
	case degrade == nil || len(degrade.Degrades) == 0:
		return []Level{{ID: id, MaxDist: math.MaxFloat32}}, nil
	case degrade.IsMarker():
		return nil, nil
	}
	return degrade.Degrades, nil
}

// BestMesh returns what a GfxObj shows from close by, which need not be the GfxObj itself. It returns nil for one that
// is missing or shows nothing.
func (c *Cache) BestMesh(id space.ID) (*Model, error) {
	own, err := Lookup[Model](c, id)
	if own == nil {
		return nil, err
	}
	levels, err := c.Levels(id, own.Degrade)
	if len(levels) == 0 || levels[0].ID == 0 {
		return nil, err
	}
	if levels[0].ID == id {
		return own, nil
	}
	best, err := Lookup[Model](c, levels[0].ID)
	return cmp.Or(best, own), err // the bake has warned of a level that is missing
}

// AnyTextured reports whether one of the surfaces has a texture.
//
// The game leaves out the untextured polygons of buildings and rooms, which are its portals. Sketches are built in
// plain colours throughout and would be invisible, so that rule holds only where something has a texture.
func (c *Cache) AnyTextured(surfaces []space.ID) (bool, error) {
	for _, id := range surfaces {
		surface, err := Lookup[Surface](c, id)
		if err != nil {
			return false, err
		}
		if surface != nil && surface.Texture != 0 {
			return true, nil
		}
	}
	return false, nil
}

// HidesPlainPolygons reports whether a building is drawn without its untextured polygons: if it has a texture, or a
// room of its landblock has.
func (c *Cache) HidesPlainPolygons(block space.Landblock, building space.ID) (bool, error) {
	parts, err := c.Parts(building)
	if err != nil {
		return false, err
	}
	for _, part := range parts {
		model, err := c.BestMesh(part.Model)
		if err != nil {
			return false, err
		}
		if model == nil {
			continue
		}
		var drawn []space.ID
		for surface := range model.Mesh.Drawn(model.Surfaces) {
			drawn = append(drawn, surface)
		}
		textured, err := c.AnyTextured(drawn)
		if textured || err != nil {
			return textured, err
		}
	}
	rooms, err := Lookup[Cells](c, block)
	if rooms == nil {
		return false, err
	}
	return c.AnyTextured(rooms.Surfaces)
}

// GroundPicture is Picture for a texture or mask of the terrain, whose alpha means nothing and is made opaque.
func (c *Cache) GroundPicture(texture space.ID) (*image.NRGBA, error) {
	picture, err := c.Picture(&Surface{Texture: texture})
	if picture == nil {
		return nil, err
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture, nil
}

// SmallestImage returns the last of a texture's images that was baked, which is the reduced one if it has two, or nil.
func (c *Cache) SmallestImage(id space.ID) (*Image, error) {
	texture, err := Lookup[Texture](c, id)
	if texture == nil {
		return nil, err
	}
	for _, imageID := range slices.Backward(texture.Images) {
		stored, err := Lookup[Image](c, imageID)
		if stored != nil || err != nil {
			return stored, err
		}
	}
	return nil, nil
}
