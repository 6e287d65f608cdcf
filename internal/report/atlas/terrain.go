package atlas

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	xdraw "golang.org/x/image/draw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// tile is a texture or a mask as one cell shows it, north row first, with channels from 0 to 255.
type tile []mgl32.Vec3

// tiles holds a tile for every index that a cell's layers can have.
type tiles struct {
	side            int
	textures, masks [256]tile
}

func loadTiles(c *cache.Cache, side int) (*tiles, error) {
	land, err := cache.Get[cache.Land](c, cache.RegionID)
	if err != nil {
		return nil, err
	}
	t := &tiles{side: side}
	grey, white := tile(slices.Repeat([]mgl32.Vec3{{128, 128, 128}}, side*side)), tile(slices.Repeat([]mgl32.Vec3{{255, 255, 255}}, side*side))
	for i := range t.textures {
		t.textures[i], t.masks[i] = grey, white
		if i < len(land.Textures) {
			tiling := int(min(max(land.Textures[i].Tiling, 1), 64))
			if err := loadTile(c, &t.textures[i], land.Textures[i].Texture, side, tiling); err != nil {
				return nil, err
			}
		}
		if i < len(land.Masks) {
			if err := loadTile(c, &t.masks[i], land.Masks[i], side, 1); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

// loadTile leaves the tile alone if the texture is missing.
func loadTile(c *cache.Cache, into *tile, texture space.ID, side, repeats int) error {
	picture, err := c.GroundPicture(texture)
	if picture == nil {
		return err
	}
	once := (side + repeats - 1) / repeats
	small := image.NewRGBA(image.Rect(0, 0, once, once))
	xdraw.BiLinear.Scale(small, small.Rect, (*image.RGBA)(picture), picture.Rect, xdraw.Src, nil)
	*into = make(tile, side*side)
	for i := range *into {
		p := small.RGBAAt(i%side*repeats%side*once/side, i/side*repeats%side*once/side)
		(*into)[i] = mgl32.Vec3{float32(p.R), float32(p.G), float32(p.B)}
	}
	return nil
}

func (t *tiles) paint(picture *image.RGBA, square image.Rectangle, terrain *cache.Terrain, relief bool) {
	for cell, paint := range terrain.Cells {
		cx, cy := cell/space.BlockCells, cell%space.BlockCells
		var light [4]float32
		for corner, vertex := range space.CornerVertices(cx, cy) {
			light[corner] = shade(terrain.Normals[vertex].Vec3())
		}
		layers := paint.Layers()
		for i, blended := range t.textures[paint.Base] {
			u, v := i%t.side, i/t.side
			for _, layer := range layers {
				if layer.Corners() != 0 {
					keep := t.masks[layer.Mask][t.turned(u, v, layer.Turns())][0] / 255
					blended = blended.Mul(keep).Add(t.textures[layer.Texture][i].Mul(1 - keep))
				}
			}
			brightness := float32(1)
			if relief { // smooth light alone would hide a single raised vertex, so the triangle's own has a share
				east, south := (float32(u)+0.5)/float32(t.side), (float32(v)+0.5)/float32(t.side)
				_, face := terrain.At((float32(cx)+east)*space.CellSize, (float32(cy+1)-south)*space.CellSize)
				smooth := exact.Lerp(exact.Lerp(light[3], light[2], east), exact.Lerp(light[0], light[1], east), south)
				brightness = (smooth + shade(face)) / 2
			}
			setPixel(picture, square.Min.X+cx*t.side+u, square.Max.Y-(cy+1)*t.side+v, blended, brightness)
		}
	}
}

// turned returns the index in a mask that shows at (u, v) once the mask is turned.
func (t *tiles) turned(u, v, turns int) int {
	for range turns {
		u, v = t.side-1-v, u
	}
	return v*t.side + u
}
