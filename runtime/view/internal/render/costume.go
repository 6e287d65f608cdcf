//go:build cgo

package render

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/pixels"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
)

// largestPalette is a width of texture that every OpenGL 4.1 driver allows.
const largestPalette = 16384

// costume is a Body on the GPU. All that it does not share with others is its recoloured palette.
type costume struct {
	parts   []costumePart
	palette uint32 // 0 if nothing is recoloured
	skins   []skinKey
	meshes  []space.ID
	worn    bool // in the frame being drawn
}

type costumePart struct {
	mesh    *figureMesh
	patches []patch
}

// patch is the triangles of a part that have one skin.
type patch struct {
	skin    *skin
	picture uint32 // the skin's own picture or palette, or the costume's palette
	indices cache.Span
}

type figureMesh struct {
	look
	model *cache.Model // nil if the cache lacks it
}

// skinKey is a surface with the texture that a figure shows on it.
type skinKey struct{ surface, texture space.ID }

// skin is a material. If its image is paletted, the image and the palette stay apart.
type skin struct {
	*material
	indices, palette uint32   // 0 unless it is paletted
	paletteID        space.ID // likewise
}

// costumes shares meshes, indices and palettes between the bodies that are being drawn. It needs the GL context.
type costumes struct {
	cache             *cache.Cache
	byBody            map[*appearance.Body]*costume
	meshes            pool[space.ID, *figureMesh]
	skins             pool[skinKey, *skin]
	indices, palettes pool[space.ID, uint32]
}

// of returns a body's costume, which is incomplete if there is an error.
func (cs *costumes) of(body *appearance.Body) (c *costume, err error) {
	if c = cs.byBody[body]; c == nil {
		c = &costume{parts: make([]costumePart, len(body.Parts)), palette: uploadPalette(body.Colors)}
		cs.byBody[body] = c
		for i := 0; i < len(body.Parts) && err == nil; i++ {
			err = cs.loadPart(c, body, i)
		}
	}
	c.worn = true
	return c, err
}

func (cs *costumes) loadPart(c *costume, body *appearance.Body, index int) error {
	from, part := &body.Parts[index], &c.parts[index]
	mesh, err := cs.meshes.take(from.Model, func() (m *figureMesh, err error) {
		m = new(figureMesh)
		if m.model, err = cache.Lookup[cache.Model](cs.cache, from.Model); m.model != nil {
			m.mesh = &m.model.Mesh
			m.upload()
		}
		return m, err
	})
	if part.mesh, c.meshes = mesh, append(c.meshes, from.Model); mesh.model == nil {
		return err
	}
	for id, indices := range mesh.model.Mesh.Drawn(mesh.model.Surfaces) {
		key := skinKey{surface: id}
		surface, err := cache.Lookup[cache.Surface](cs.cache, id)
		if err != nil {
			return err
		}
		if surface != nil {
			surface.Texture = from.Texture(surface.Texture)
			key.texture = surface.Texture
		}
		s, err := cs.skins.take(key, func() (*skin, error) { return cs.loadSkin(surface) })
		if c.skins = append(c.skins, key); err != nil {
			return err
		}
		picture := cmp.Or(s.palette, s.texture)
		if s.palette != 0 && s.paletteID == body.Recolored {
			picture = c.palette
		}
		part.patches = append(part.patches, patch{s, picture, indices})
	}
	return nil
}

func (cs *costumes) loadSkin(surface *cache.Surface) (*skin, error) {
	if surface != nil {
		if s, err := cs.loadPaletted(surface); s != nil || err != nil {
			return s, err
		}
	}
	m, err := materialOf(cs.cache, surface)
	m.upload()
	return &skin{material: m}, err
}

// loadPaletted returns nil unless the surface has a sound paletted image and a palette for it.
func (cs *costumes) loadPaletted(surface *cache.Surface) (*skin, error) {
	stored, err := cs.cache.BestImage(surface.Texture)
	if stored == nil || !stored.Pixels.Format.Paletted() {
		return nil, err
	}
	s := &skin{material: &material{Surface: *surface, blend: surface.Blend()}, paletteID: cmp.Or(surface.Palette, stored.Palette)}
	palette, err := cache.Lookup[cache.Palette](cs.cache, s.paletteID)
	if _, unsound := stored.Pixels.Checked(); palette == nil || len(palette.Colors) == 0 || unsound != nil {
		return nil, err
	}
	if s.blend == cache.BlendClip {
		s.clip = palettedClip
	}
	s.indices, _ = cs.indices.take(surface.Texture, func() (uint32, error) { return uploadIndices(stored.Pixels), nil })
	s.palette, _ = cs.palettes.take(s.paletteID, func() (uint32, error) { return uploadPalette(palette.Colors), nil })
	return s, nil
}

// sweep ends a frame, and frees the costumes that nobody wore in it.
func (cs *costumes) sweep() {
	for body, c := range cs.byBody {
		if !c.worn {
			delete(cs.byBody, body)
			cs.free(c)
		}
		c.worn = false
	}
}

func (cs *costumes) free(c *costume) {
	gl.DeleteTextures(1, &c.palette)
	for _, id := range c.meshes {
		if m, last := cs.meshes.giveBack(id); last {
			gl.DeleteVertexArrays(1, &m.array)
			gl.DeleteBuffers(2, &m.buffers[0])
		}
	}
	for _, key := range c.skins {
		s, last := cs.skins.giveBack(key)
		if !last || s == nil {
			continue
		}
		if gl.DeleteTextures(1, &s.texture); s.indices != 0 {
			giveBackTexture(&cs.indices, key.texture)
			giveBackTexture(&cs.palettes, s.paletteID)
		}
	}
}

func giveBackTexture(p *pool[space.ID, uint32], id space.ID) {
	if texture, last := p.giveBack(id); last {
		gl.DeleteTextures(1, &texture)
	}
}

// newUnfiltered binds a new texture whose texels are read one at a time.
func newUnfiltered() (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	return texture
}

func uploadIndices(m pixels.Image) uint32 {
	texture, format, kind := newUnfiltered(), int32(gl.R16UI), uint32(gl.UNSIGNED_SHORT)
	if m.Format == pixels.P8 {
		format, kind = gl.R8UI, gl.UNSIGNED_BYTE
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, m.Width, m.Height, 0, gl.RED_INTEGER, kind, unsafe.Pointer(unsafe.SliceData(m.Data)))
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	return texture
}

// uploadPalette returns 0 if there are no colours.
func uploadPalette(colors []pixels.Color) uint32 {
	if len(colors) == 0 {
		return 0
	}
	texture, width := newUnfiltered(), int32(min(len(colors), largestPalette))
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, 1, 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, unsafe.Pointer(&colors[0]))
	return texture
}
