//go:build cgo

package render

import (
	"image"
	"image/color"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/internal/cache"
)

// detail selects a detail texture, the fine grain that the game lays over walls. Its value is the layer plus one.
type detail uint8

const (
	noDetail detail = iota
	buildingDetail
	roomDetail
)

// details holds the detail textures.
type details struct {
	landArray
	tiling [2]float32
}

// loadDetails loads both detail textures. One that the cache lacks is transparent, and so has no effect.
func loadDetails(c *cache.Cache, land *cache.Land, s *staging) (*details, error) {
	d := &details{landArray: landArray{missing: color.Transparent}}
	var images []*image.NRGBA
	var sizes []cache.Swatch
	for i, described := range [...]cache.LandTexture{land.BuildingDetail, land.RoomDetail} {
		img, err := c.Picture(&cache.Surface{Texture: described.Texture})
		if err != nil {
			return nil, err
		}
		if img != nil {
			sizes = append(sizes, cache.Swatch{Side: uint32(max(img.Rect.Dx(), img.Rect.Dy()))})
		}
		images = append(images, img)
		d.ids = append(d.ids, described.Texture)
		d.tiling[i] = float32(described.Tiling)
	}
	d.allocate(sizes, gl.RGBA8, gl.REPEAT)
	for layer, img := range images {
		s.fillLandArray(d.texture, int32(layer), d.side, landMipmaps(d.stretch(img), d.side, d.levels()))
	}
	return d, nil
}
