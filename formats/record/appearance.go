package record

import "github.com/derethkit/derethkit/formats/space"

// ObjDesc changes how a Setup looks.
type ObjDesc struct {
	UnknownByte     uint8
	PaletteID       space.ID // stored only with sub-palettes
	SubPalettes     []SubPalette
	TextureChanges  []TextureChange
	AnimPartChanges []PartChange
}

func (d *ObjDesc) code(c *coder) {
	c.align()
	u8(c, &d.UnknownByte)
	palettes, textures := c.count(1, len(d.SubPalettes)), c.count(1, len(d.TextureChanges))
	parts := c.count(1, len(d.AnimPartChanges))
	if palettes > 0 {
		c.packedID(&d.PaletteID, TypePalette)
	}
	items(c, &d.SubPalettes, palettes, each)
	items(c, &d.TextureChanges, textures, each)
	items(c, &d.AnimPartChanges, parts, each)
	c.align()
}

// SubPalette replaces a range of colours. Both numbers count eights, and a NumColors of 0 means all 2048.
type SubPalette struct {
	SubID             space.ID
	Offset, NumColors uint8
}

func (p *SubPalette) code(c *coder) {
	c.packedID(&p.SubID, TypePalette)
	u8(c, &p.Offset)
	u8(c, &p.NumColors)
}

// TextureChange swaps a texture on one part.
type TextureChange struct {
	PartIndex              uint8
	OldTexture, NewTexture space.ID
}

func (t *TextureChange) code(c *coder) {
	u8(c, &t.PartIndex)
	c.packedID(&t.OldTexture, TypeSurfaceTexture)
	c.packedID(&t.NewTexture, TypeSurfaceTexture)
}

// PartChange swaps one part's GfxObj.
type PartChange struct {
	PartIndex uint8
	PartID    space.ID
}

func (p *PartChange) code(c *coder) {
	u8(c, &p.PartIndex)
	c.packedID(&p.PartID, TypeGfxObj)
}

// ClothingTable says how a garment changes each Setup that can wear it, and how it can be dyed.
type ClothingTable struct {
	Header
	ClothingBaseEffects   Table[space.ID, []ClothingPart]
	ClothingSubPalEffects Table[uint32, ClothingDye]
}

func (r *ClothingTable) code(c *coder) {
	u32(c, &r.ID)
	packedTable(c, &r.ClothingBaseEffects, word32, func(c *coder, parts *[]ClothingPart) { list(c, parts, each) })
	packedTable(c, &r.ClothingSubPalEffects, word32, each)
}

// ClothingPart replaces one part of the wearer.
type ClothingPart struct {
	Index             uint32
	ModelID           space.ID
	CloTextureEffects []ClothingTexture
}

func (p *ClothingPart) code(c *coder) {
	u32(c, &p.Index)
	u32(c, &p.ModelID)
	list(c, &p.CloTextureEffects, each)
}

// ClothingTexture swaps a texture on a ClothingPart.
type ClothingTexture struct{ OldTexture, NewTexture space.ID }

func (t *ClothingTexture) code(c *coder) { u32(c, &t.OldTexture, &t.NewTexture) }

// ClothingDye is one colour scheme of a garment.
type ClothingDye struct {
	Icon           space.ID
	CloSubPalettes []ClothingPalette
}

func (d *ClothingDye) code(c *coder) {
	u32(c, &d.Icon)
	list(c, &d.CloSubPalettes, each)
}

// ClothingPalette takes ranges of colours from a palette of a PalSet.
type ClothingPalette struct {
	Ranges     []ColorRange
	PaletteSet space.ID
}

func (p *ClothingPalette) code(c *coder) {
	list(c, &p.Ranges, each)
	u32(c, &p.PaletteSet)
}

// ColorRange is a stretch of a palette.
type ColorRange struct{ Offset, NumColors uint32 }

func (r *ColorRange) code(c *coder) { u32(c, &r.Offset, &r.NumColors) }
