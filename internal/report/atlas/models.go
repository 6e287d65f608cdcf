package atlas

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// maxFaces ends a model whose parts repeat a large mesh many times.
const maxFaces = 1 << 18

// face is a triangle in the mean colour of its surface.
type face struct {
	corners [3]mgl32.Vec3
	color   mgl32.Vec3
}

// models remembers each model's faces in its resting pose.
type models struct {
	cache     *cache.Cache
	faces     map[modelKey][]face
	materials map[space.ID]material // by surface
}

type modelKey struct {
	id         space.ID
	hidesPlain bool
}

// material is what a map needs of a surface.
type material struct {
	color            mgl32.Vec3
	plain, invisible bool
}

func newModels(c *cache.Cache) *models {
	return &models{c, map[modelKey][]face{}, map[space.ID]material{}}
}

func (m *models) facesOf(key modelKey) ([]face, error) {
	faces, known := m.faces[key]
	if known {
		return faces, nil
	}
	parts, err := m.cache.Parts(key.id)
	for i := 0; i < len(parts) && len(faces) < maxFaces && err == nil; i++ {
		faces, err = m.appendPart(faces, parts[i], key.hidesPlain)
	}
	m.faces[key] = faces
	return faces, err
}

func (m *models) appendPart(faces []face, part cache.Part, hidesPlain bool) ([]face, error) {
	model, err := m.cache.BestMesh(part.Model)
	if model == nil {
		return faces, err
	}
	for surface, batch := range model.Mesh.Drawn(model.Surfaces) {
		p, err := m.materialOf(surface)
		if err != nil {
			return nil, err
		}
		if p.invisible || p.plain && hidesPlain {
			continue
		}
		f := face{color: p.color}
		for triangle := range slices.Chunk(cache.In(model.Mesh.Indices, batch.Indices), 3) {
			for i, index := range triangle {
				f.corners[i] = part.Apply(exact.Stretch(model.Mesh.Vertices[index].Position, part.Scale))
			}
			faces = append(faces, f)
		}
	}
	return faces, nil
}

func (m *models) materialOf(id space.ID) (material, error) {
	if known, ok := m.materials[id]; ok {
		return known, nil
	}
	surface, err := cache.Lookup[cache.Surface](m.cache, id)
	if surface == nil {
		return material{color: mgl32.Vec3{144, 144, 144}}, err
	}
	plain := surface.Color.NRGBA()
	mean := mgl32.Vec3{float32(plain.R), float32(plain.G), float32(plain.B)}
	picture, err := m.cache.Picture(surface)
	if picture != nil {
		var sum [3]int
		weight := 1
		for pixel := range slices.Chunk(picture.Pix, 4) {
			alpha := int(pixel[3])
			sum, weight = [3]int{sum[0] + alpha*int(pixel[0]), sum[1] + alpha*int(pixel[1]), sum[2] + alpha*int(pixel[2])}, weight+alpha
		}
		mean = mgl32.Vec3{float32(sum[0] / weight), float32(sum[1] / weight), float32(sum[2] / weight)}
	}
	m.materials[id] = material{color: mean, plain: surface.Texture == 0, invisible: surface.Opacity() <= 0}
	return m.materials[id], err
}

// canvas is a picture with the height of what each pixel shows.
type canvas struct {
	picture *image.RGBA
	heights []float32
}

func (a *Atlas) drawModels(ctx context.Context, picture *image.RGBA, area space.Area) error {
	c := canvas{picture, slices.Repeat([]float32{-math.MaxFloat32}, len(picture.Pix)/4)}
	perMetre := float32(a.side) / space.CellSize
	for block := range area.Landblocks() {
		outdoors, err := a.cache.Outdoors(block)
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		square := Square(area, a.side, block)
		if outdoors == nil {
			continue
		}
		buildings := len(outdoors.Objects.Buildings) // which come first
		for placed, scale := range outdoors.Standing {
			key := modelKey{id: placed.Model}
			if buildings > 0 {
				buildings--
				key.hidesPlain, err = a.cache.HidesPlainPolygons(block, placed.Model)
				if err != nil {
					return err
				}
			}
			faces, err := a.models.facesOf(key)
			if err != nil {
				return err
			}
			turn := exact.Unit(placed.Orientation).Mat4().Mat3().Mul(scale)
			for _, f := range faces {
				var world, pixels [3]mgl32.Vec3
				for i, corner := range f.corners {
					world[i] = turn.Mul3x1(corner).Add(placed.Origin)
					pixels[i] = mgl32.Vec3{float32(square.Min.X) + world[i][0]*perMetre, float32(square.Max.Y) - world[i][1]*perMetre, world[i][2]}
				}
				if normal := world[1].Sub(world[0]).Cross(world[2].Sub(world[0])); normal[2] > 0 {
					c.fill(pixels, f.color, shade(normal.Normalize()))
				}
			}
		}
	}
	return nil
}

// fill draws a triangle whose corners are pixels and a height.
func (c canvas) fill(p [3]mgl32.Vec3, color mgl32.Vec3, brightness float32) {
	if !(p[0].Len()+p[1].Len()+p[2].Len() < 1e7) {
		return
	}
	box := image.Rect(int(min(p[0][0], p[1][0], p[2][0])), int(min(p[0][1], p[1][1], p[2][1])),
		int(max(p[0][0], p[1][0], p[2][0]))+1, int(max(p[0][1], p[1][1], p[2][1]))+1).Intersect(c.picture.Rect)
	side := func(a, b mgl32.Vec3, x, y float32) float32 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	whole := side(p[0], p[1], p[2][0], p[2][1])
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			px, py := float32(x)+0.5, float32(y)+0.5
			w0, w1 := side(p[1], p[2], px, py)/whole, side(p[2], p[0], px, py)/whole
			z, top := w0*p[0][2]+w1*p[1][2]+(1-w0-w1)*p[2][2], &c.heights[y*c.picture.Rect.Dx()+x]
			if w0 >= 0 && w1 >= 0 && w0+w1 <= 1 && z > *top {
				*top = z
				setPixel(c.picture, x, y, color, brightness)
			}
		}
	}
}
