package record

import "github.com/derethkit/derethkit/formats/space"

// TerrainRoad is the kind under which TexMerge lists the road's texture.
const TerrainRoad TerrainKind = 32

// TerrainDesc describes the terrain types and how they are painted.
type TerrainDesc struct {
	TerrainTypes []TerrainType
	LandSurfaces LandSurf
}

func (d *TerrainDesc) code(c *coder) {
	list(c, &d.TerrainTypes, each)
	u32(c, &d.LandSurfaces.Type)
	if d.LandSurfaces.Type != 0 {
		c.fail(ErrUnsupported, "its land surface type is %d, and only 0 is known", d.LandSurfaces.Type)
	}
	d.LandSurfaces.TexMerge.code(c)
}

// TerrainType is one of the 32 types that a vertex can have.
type TerrainType struct {
	TerrainName  string
	TerrainColor Color
	SceneTypes   []uint32 // indices into SceneDesc, by the vertex's scene bits
}

func (t *TerrainType) code(c *coder) {
	c.paddedText(&t.TerrainName)
	u32(c, &t.TerrainColor)
	list(c, &t.SceneTypes, word32)
}

// LandSurf is the way in which terrain is painted.
type LandSurf struct {
	Type     uint32
	TexMerge TexMerge
}

// TexMerge holds the terrain's textures and the masks that blend them.
type TexMerge struct {
	BaseTexSize       uint32
	CornerTerrainMaps []AlphaMap
	SideTerrainMaps   []AlphaMap
	RoadMaps          []AlphaMap
	TerrainDesc       Entries[TerrainKind, TerrainTex]
}

func (m *TexMerge) code(c *coder) {
	u32(c, &m.BaseTexSize)
	list(c, &m.CornerTerrainMaps, each)
	list(c, &m.SideTerrainMaps, each)
	list(c, &m.RoadMaps, each)
	dictionary(c, &m.TerrainDesc, each)
}

// AlphaMap is a mask that, unturned, shows an overlay at the corners in Code (see [space.Corners]).
type AlphaMap struct {
	Code      uint32
	TextureID space.ID
}

func (m *AlphaMap) code(c *coder) {
	u32(c, &m.Code)
	u32(c, &m.TextureID)
}

// TerrainTex is the texture of one terrain type.
type TerrainTex struct {
	TextureID                        space.ID
	TexTiling                        uint32 // repeats per cell
	MaxVertBright, MinVertBright     uint32
	MaxVertSaturate, MinVertSaturate uint32
	MaxVertHue, MinVertHue           uint32
	DetailTexTiling                  uint32
	DetailTextureID                  space.ID
}

func (t *TerrainTex) code(c *coder) {
	u32(c, &t.TextureID)
	u32(c, &t.TexTiling, &t.MaxVertBright, &t.MinVertBright, &t.MaxVertSaturate, &t.MinVertSaturate,
		&t.MaxVertHue, &t.MinVertHue, &t.DetailTexTiling)
	u32(c, &t.DetailTextureID)
}
