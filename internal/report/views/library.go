package views

import (
	"cmp"
	"encoding/binary"
	"image/color"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

const maxTextureSide = 256

// missingPaint stands in for a surface or a texture that cannot be read.
var missingPaint = raster.ColorOf(color.Gray{144})

// library reads and draws one cache, and remembers what it has read. Its first error sticks.
type library struct {
	cache     *cache.Cache
	err       error
	renderer  raster.Renderer // knows what the last picture of this side shows
	textures  *sharedTextures
	materials map[materialKey]*raster.Material
	meshes    map[modelKey]*raster.Mesh
	parts     map[space.ID][]cache.Part
	shapes    map[space.ID]*cache.Environment
	rooms     map[string]*raster.Mesh
	blocks    map[space.Landblock]*block
	ground    *groundTextures
}

// sharedTextures lets both sides use one decoding of a texture that did not change. It is safe for concurrent use.
type sharedTextures struct{ decoders sync.Map }

func (s *sharedTextures) get(key textureKey, decode func() *raster.Texture) *raster.Texture {
	first, _ := s.decoders.LoadOrStore(key, sync.OnceValue(decode))
	return first.(func() *raster.Texture)()
}

// textureKey is all that decides a texture's colours.
type textureKey struct {
	format        pixels.Format
	width, height int32
	data, palette uint64
	flags         cache.SurfaceFlags
}

type materialKey struct {
	surface space.ID
	clamped bool
}

type modelKey struct {
	id    space.ID
	shell bool // without its untextured polygons, which are the portals of a building
}

func newLibrary(c *cache.Cache, textures *sharedTextures) *library {
	return &library{
		cache: c, textures: textures, materials: map[materialKey]*raster.Material{}, meshes: map[modelKey]*raster.Mesh{},
		parts: map[space.ID][]cache.Part{}, shapes: map[space.ID]*cache.Environment{}, rooms: map[string]*raster.Mesh{},
		blocks: map[space.Landblock]*block{},
	}
}

func (l *library) fail(err error) { l.err = cmp.Or(l.err, err) }

func lookup[T any](l *library, id space.ID) *T {
	value, err := cache.Lookup[T](l.cache, id)
	l.fail(err)
	return value
}

func memoise[K comparable, V any](known map[K]V, key K, load func() V) V {
	value, found := known[key]
	if !found {
		value = load()
		known[key] = value
	}
	return value
}

// lazyPaint reads its texture when a pixel first shows it.
type lazyPaint struct {
	load  func() raster.Sampler
	paint raster.Sampler
}

func (p *lazyPaint) Sample(u, v, area float32) raster.Color {
	if p.paint == nil {
		p.paint = p.load()
	}
	return p.paint.Sample(u, v, area)
}

func (l *library) paintOf(surface *cache.Surface, clamped bool) raster.Sampler {
	return &lazyPaint{load: func() raster.Sampler {
		switch texture := l.texture(surface); {
		case texture == nil:
			return missingPaint
		case clamped:
			return texture.Clamped()
		default:
			return texture
		}
	}}
}

func (l *library) texture(surface *cache.Surface) *raster.Texture {
	stored, err := l.cache.BestImage(surface.Texture)
	l.fail(err)
	if stored == nil {
		return nil
	}
	m := stored.Pixels
	key := textureKey{format: m.Format, width: m.Width, height: m.Height, data: xxh3.Hash(m.Data), flags: surface.Flags}
	var palette []pixels.Color
	if m.Format.Paletted() {
		palette = cmp.Or(lookup[cache.Palette](l, cmp.Or(surface.Palette, stored.Palette)), new(cache.Palette)).Colors
		if surface.Flags&cache.SurfaceClipMap != 0 {
			palette = pixels.WithHoles(palette)
		}
		var colors []byte
		for _, c := range palette {
			colors = binary.LittleEndian.AppendUint32(colors, uint32(c))
		}
		key.palette = xxh3.Hash(colors)
	}
	return l.textures.get(key, func() *raster.Texture { // either side may run this
		picture, err := pixels.Decode(m, palette)
		if err != nil {
			return nil // one bad image costs only itself
		}
		return raster.NewTexture(picture, surface.Blend().Opaque(), maxTextureSide)
	})
}

func (l *library) material(key materialKey) *raster.Material {
	return memoise(l.materials, key, func() *raster.Material {
		surface := lookup[cache.Surface](l, key.surface)
		if surface == nil {
			return &raster.Material{Paint: missingPaint}
		}
		m := &raster.Material{Blend: blendOf(surface.Blend()), Opacity: surface.Opacity(), Luminosity: surface.Luminosity}
		if surface.Texture == 0 {
			m.Paint = raster.ColorOf(surface.PlainColor().NRGBA())
		} else {
			m.Paint = l.paintOf(surface, key.clamped)
		}
		return m
	})
}

func blendOf(b cache.Blend) raster.Blend {
	switch {
	case b.Opaque():
		return raster.Opaque
	case b.Masked():
		return raster.Cutout
	case b.Destination == cache.FactorOne:
		return raster.Additive
	}
	return raster.Translucent
}

func (l *library) meshOf(baked *cache.Mesh, surfaces []space.ID, clamped cache.Clamped, shell bool) *raster.Mesh {
	vertices := make([]raster.Vertex, len(baked.Vertices))
	for i, v := range baked.Vertices {
		vertices[i] = raster.Vertex(v)
	}
	var batches []raster.Batch
	for surface, batch := range baked.Drawn(surfaces) {
		m := l.material(materialKey{surface, slices.Contains(clamped, batch.Surface)})
		if _, textured := m.Paint.(*lazyPaint); textured || !shell {
			batches = append(batches, raster.Batch{Material: m, Indices: cache.In(baked.Indices, batch.Indices)})
		}
	}
	return raster.NewMesh(vertices, batches)
}

// model returns the parts of a model in its resting pose, moved by a transform.
func (l *library) model(key modelKey, transform mgl32.Mat4) (instances []raster.Instance) {
	parts := memoise(l.parts, key.id, func() []cache.Part {
		parts, err := l.cache.Parts(key.id)
		l.fail(err)
		return parts
	})
	for _, part := range parts {
		mesh := memoise(l.meshes, modelKey{part.Model, key.shell}, func() *raster.Mesh {
			best, err := l.cache.BestMesh(part.Model)
			l.fail(err)
			if best == nil {
				return nil
			}
			return l.meshOf(&best.Mesh, best.Surfaces, best.Clamped, key.shell)
		})
		if mesh != nil {
			instances = append(instances, raster.Instance{Mesh: mesh, Transform: transform.Mul4(transformOf(part.Frame, part.Scale))})
		}
	}
	return instances
}

func transformOf(f space.Frame, scale mgl32.Vec3) mgl32.Mat4 {
	return raster.Transform(f.Origin, f.Orientation, scale)
}

func uniform(scale float32) mgl32.Vec3 { return mgl32.Vec3{scale, scale, scale} }
