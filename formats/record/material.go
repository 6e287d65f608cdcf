package record

import (
	"fmt"
	"image/color"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Color is 0xAARRGGBB.
type Color uint32

// NRGBA returns the colour's channels.
func (c Color) NRGBA() color.NRGBA { return pixels.Color(c).NRGBA() }

func (c Color) String() string { return pixels.Color(c).String() }

// MarshalText writes the colour as String does.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads hex digits, with or without 0x.
func (c *Color) UnmarshalText(text []byte) error {
	if (*space.ID)(c).UnmarshalText(text) != nil {
		return fmt.Errorf("%q is not a colour: write 0xAARRGGBB", text)
	}
	return nil
}

// The ways in which a Surface is drawn.
const (
	SurfaceSolid       SurfaceType = 0x1
	SurfaceImage       SurfaceType = 0x2
	SurfaceClipMap     SurfaceType = 0x4
	SurfaceTranslucent SurfaceType = 0x10
	SurfaceDiffuse     SurfaceType = 0x20
	SurfaceLuminous    SurfaceType = 0x40
	SurfaceAlpha       SurfaceType = 0x100
	SurfaceInvAlpha    SurfaceType = 0x200
	SurfaceAdditive    SurfaceType = 0x10000
)

// Surface is the material of a polygon: a texture or a colour, and how it is blended.
type Surface struct {
	Header
	Type                              SurfaceType
	OrigTextureID, OrigPaletteID      space.ID
	ColorValue                        Color
	Translucency, Luminosity, Diffuse float32
}

// Textured reports whether the surface has a texture rather than a colour.
func (r *Surface) Textured() bool { return r.Type&(SurfaceImage|SurfaceClipMap) != 0 }

func (r *Surface) code(c *coder) {
	u32(c, &r.Type)
	if r.Textured() {
		u32(c, &r.OrigTextureID, &r.OrigPaletteID)
	} else {
		u32(c, &r.ColorValue)
	}
	c.f32(&r.Translucency, &r.Luminosity, &r.Diffuse)
}

// Texture2D is the type of an ordinary texture.
const Texture2D TextureType = 2

// SurfaceTexture lists the images of a texture, best first. The first of two is usually in the highres dat.
type SurfaceTexture struct {
	Header
	DataCategory uint32
	Type         TextureType
	Textures     []space.ID
}

func (r *SurfaceTexture) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.DataCategory)
	u8(c, &r.Type)
	list(c, &r.Textures, word32)
}

// RenderTexture lists the images of a texture of the later material system.
type RenderTexture struct {
	Header
	DataCategory uint32
	TextureType  TextureType
	SourceLevels []space.ID
}

func (r *RenderTexture) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.DataCategory)
	u8(c, &r.TextureType)
	list(c, &r.SourceLevels, word32)
}

// RenderMaterial has no known layout, so its bytes are kept.
type RenderMaterial struct {
	Header
	Unknown []byte
}

func (r *RenderMaterial) code(c *coder) {
	u32(c, &r.ID)
	c.rest(&r.Unknown)
}

// MaterialModifier has a layout that nobody has checked against a retail file. A record that does not fit it keeps
// all that follows its id in Unknown.
type MaterialModifier struct {
	Header
	MaterialProperties []MaterialProperty
	Unknown            []byte `field:"optional"`
}

func (r *MaterialModifier) code(c *coder) {
	u32(c, &r.ID)
	fits := len(r.Unknown) == 0
	if !c.writing {
		trial := *c
		list(&trial, new([]MaterialProperty), each)
		fits = c.left() == 0 || trial.err == nil && trial.left() == 0
	}
	if fits {
		list(c, &r.MaterialProperties, each)
	} else {
		c.rest(&r.Unknown)
	}
}

// MaterialProperty is one setting of a MaterialModifier.
type MaterialProperty struct {
	NameID                  uint32
	DataType                MaterialDataType
	DataLength, DataLength2 uint32
	DataLength3             uint16
	DataLength4             uint8
}

func (p *MaterialProperty) code(c *coder) {
	u32(c, &p.NameID)
	u16(c, &p.DataType)
	c.align()
	u32(c, &p.DataLength, &p.DataLength2)
	u16(c, &p.DataLength3)
	u8(c, &p.DataLength4)
}

// MaterialInstance is a RenderMaterial with its modifiers.
type MaterialInstance struct {
	Header
	MaterialID                               space.ID
	MaterialType                             uint32
	ModifierRefs                             []space.ID
	AllowStencilShadows, WantDiscardGeometry bool
}

func (r *MaterialInstance) code(c *coder) {
	u32(c, &r.ID, &r.MaterialID)
	u32(c, &r.MaterialType)
	list(c, &r.ModifierRefs, word32)
	c.bool8(&r.AllowStencilShadows, &r.WantDiscardGeometry)
}
