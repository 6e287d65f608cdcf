// Package portrait draws one standing figure into an image, with no GL and no world around it.
package portrait

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Figure is a posed model with its textures decoded.
type Figure struct {
	triangles           []triangle
	bottom, top, radius float32

	depth []float32 // kept between drawings
}

type triangle struct {
	corners [3]cache.Vertex
	texture *image.NRGBA
}

// Load poses a model as its motion table has it stand. A model that the cache lacks gives an empty figure.
func Load(c *cache.Cache, setup, motions space.ID, looks appearance.Desc) (*Figure, error) {
	f := new(Figure)
	model, err := appearance.NewModel(c, setup, looks)
	if model == nil {
		return f, err
	}
	pose := model.Pose(appearance.Resting)
	table, err := motion.LoadTable(c, motions)
	if err != nil {
		return nil, err
	}
	if a := motion.NewAnimator(table); a != nil {
		a.Snap()
		a.Pose(pose)
	}
	for i := range model.Parts {
		if err := f.addPart(c, model, &model.Parts[i], pose[i]); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *Figure) addPart(c *cache.Cache, model *appearance.Model, part *appearance.Part, frame space.Frame) error {
	baked, err := c.BestMesh(part.Model)
	if baked == nil {
		return err
	}
	for surface, batch := range baked.Mesh.Drawn(baked.Surfaces) {
		texture, err := textureOf(c, surface, model, part)
		if err != nil {
			return err
		}
		indices := cache.In(baked.Mesh.Indices, batch.Indices)
		for ; texture != nil && len(indices) >= 3; indices = indices[3:] {
			if int(max(indices[0], indices[1], indices[2])) >= len(baked.Mesh.Vertices) {
				continue
			}
			t := triangle{texture: texture}
			for i := range t.corners {
				v := baked.Mesh.Vertices[indices[i]]
				v.Position = frame.Apply(mgl32.Vec3{v.Position[0] * part.Scale[0], v.Position[1] * part.Scale[1], v.Position[2] * part.Scale[2]})
				v.Normal = frame.Orientation.Rotate(v.Normal)
				t.corners[i], f.bottom, f.top = v, min(f.bottom, v.Position[2]), max(f.top, v.Position[2])
				f.radius = max(f.radius, v.Position.Vec2().Len())
			}
			f.triangles = append(f.triangles, t)
		}
	}
	return nil
}

// textureOf gives a plain colour as one pixel, and nil for a surface that does not show.
func textureOf(c *cache.Cache, id space.ID, model *appearance.Model, part *appearance.Part) (*image.NRGBA, error) {
	surface, err := cache.Lookup[cache.Surface](c, id)
	if surface == nil || surface.Opacity() == 0 {
		return nil, err
	}
	if surface.Texture == 0 {
		plain := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		plain.SetNRGBA(0, 0, color.NRGBA{uint8(surface.Color >> 16), uint8(surface.Color >> 8), uint8(surface.Color), 255})
		return plain, nil
	}
	stored, err := c.BestImage(part.Texture(surface.Texture))
	if stored == nil {
		return nil, err
	}
	if !part.Dyed || !stored.Pixels.Format.Paletted() {
		return c.Decode(stored, surface)
	}
	colors := model.Colors
	if surface.Flags&cache.SurfaceClipMap != 0 {
		colors = pixels.WithHoles(colors)
	}
	picture, _ := pixels.Decode(stored.Pixels, colors) // one bad image costs only itself
	return picture, nil
}
