//go:build cgo

package render

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// The game leaves out the untextured polygons of buildings and rooms, which are its portals. Test worlds and sketches
// are built in plain colours throughout, and by that rule would be invisible, so it holds only where a room has a texture.

// anyTextured reports whether one of the surfaces has a texture.
func (a *assets) anyTextured(surfaces []space.ID) (bool, error) {
	for _, id := range surfaces {
		if s, err := cache.Lookup[cache.Surface](a.cache, id); err != nil || s != nil && s.Texture != 0 {
			return true, err
		}
	}
	return false, nil
}

// placeBuilding adds a shell, in plain colours if neither it nor any room of its landblock has a texture.
func (c *crowd) placeBuilding(block space.Landblock, p cache.Placed) error {
	first := len(c.instances)
	if err := c.place(p, 1, true); err != nil || slices.ContainsFunc(c.instances[first:], func(in instance) bool { return in.kit.vanishes() > 0 }) {
		return err
	}
	rooms, err := cache.Lookup[cache.Cells](c.assets.cache, block)
	textured := false
	if rooms != nil {
		textured, err = c.assets.anyTextured(rooms.Surfaces)
	}
	if textured || err != nil {
		return err
	}
	return c.place(p, 1, false)
}
