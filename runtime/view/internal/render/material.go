//go:build cgo

package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/pixels"
)

// The game's limits for the holes of clip-mapped surfaces.
const (
	palettedClip = 100.0 / 255
	directClip   = 200.0 / 255
)

// material is a surface with its picture. A plain colour is a picture of one pixel.
type material struct {
	cache.Surface
	missing bool
	blend   cache.Blend
	clip    float32
	picture *image.NRGBA // until it is uploaded
	texture uint32
}

func plainMaterial(c pixels.Color) *material {
	m := &material{Surface: cache.Surface{Color: c, Diffuse: 1}, picture: image.NewNRGBA(image.Rect(0, 0, 1, 1))}
	m.picture.SetNRGBA(0, 0, (c | 0xFF000000).NRGBA())
	return m
}

// loadMaterial makes what is missing grey. The bake has warned of it.
func loadMaterial(c *cache.Cache, id space.ID) (*material, error) {
	surface, errSurface := cache.Lookup[cache.Surface](c, id)
	m, err := materialOf(c, surface)
	return m, cmp.Or(errSurface, err)
}

func materialOf(c *cache.Cache, surface *cache.Surface) (*material, error) {
	m := plainMaterial(0x909090)
	if m.missing = surface == nil; m.missing {
		return m, nil
	}
	if surface.Texture == 0 {
		m = plainMaterial(surface.Color)
	}
	m.Surface, m.blend = *surface, surface.Blend()
	stored, err := c.BestImage(surface.Texture)
	if stored == nil {
		return m, err
	}
	picture, err := c.Decode(stored, surface)
	if picture == nil {
		return m, err
	}
	if m.picture = picture; m.blend == cache.BlendClip {
		if m.clip = directClip; stored.Pixels.Format.Paletted() {
			m.clip = palettedClip
		}
		fillHoles(picture)
	}
	return m, nil
}

// fillHoles gives clear pixels the picture's mean colour, so that filtering leaves no dark fringe.
func fillHoles(picture *image.NRGBA) {
	var sum [3]int
	solid := 0
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[3] != 0 {
			sum[0], sum[1], sum[2], solid = sum[0]+int(pixel[0]), sum[1]+int(pixel[1]), sum[2]+int(pixel[2]), solid+1
		}
	}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[3] == 0 && solid > 0 {
			pixel[0], pixel[1], pixel[2] = uint8(sum[0]/solid), uint8(sum[1]/solid), uint8(sum[2]/solid)
		}
	}
}

func (m *material) upload() {
	if m.picture == nil {
		return
	}
	gl.GenTextures(1, &m.texture)
	gl.BindTexture(gl.TEXTURE_2D, m.texture)
	size := m.picture.Rect.Size()
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(m.picture.Pix))
	finishTexture(gl.TEXTURE_2D, gl.REPEAT)
	m.picture = nil
}
