package record

import "github.com/derethkit/derethkit/formats/space"

// RegionID is the Region that the game uses.
const RegionID space.ID = 0x13000000

// The optional parts of a Region.
const (
	RegionHasSound RegionParts = 0x1
	RegionHasScene RegionParts = 0x2
	RegionHasSky   RegionParts = 0x10
	RegionHasMisc  RegionParts = 0x200
)

// Region holds the rules of the world: heights, calendar, sky, ambient sound, scenery and terrain textures.
type Region struct {
	Header
	RegionNumber, Version uint32
	RegionName            string
	LandDefs              LandDefs
	GameTime              GameTime
	PartsMask             RegionParts
	SkyInfo               *SkyDesc
	SoundInfo             *SoundDesc
	SceneInfo             *SceneDesc
	TerrainInfo           TerrainDesc
	RegionMisc            *RegionMisc
}

func (r *Region) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.RegionNumber, &r.Version)
	c.paddedText(&r.RegionName)
	r.LandDefs.code(c)
	r.GameTime.code(c)
	u32(c, &r.PartsMask)
	if r.PartsMask&RegionHasSky != 0 {
		part(c, &r.SkyInfo, "sky_info", each)
	}
	if r.PartsMask&RegionHasSound != 0 {
		part(c, &r.SoundInfo, "sound_info", each)
	}
	if r.PartsMask&RegionHasScene != 0 {
		part(c, &r.SceneInfo, "scene_info", each)
	}
	r.TerrainInfo.code(c)
	if r.PartsMask&RegionHasMisc != 0 {
		part(c, &r.RegionMisc, "region_misc", each)
	}
}

// LandDefs is the measures of the land.
type LandDefs struct {
	NumBlockLength, NumBlockWidth      int32
	SquareLength                       float32
	LBlockLength, VertexPerCell        int32
	MaxObjHeight, SkyHeight, RoadWidth float32
	LandHeightTable                    [256]float32 // metres for each of a LandBlock's height bytes
}

func (d *LandDefs) code(c *coder) {
	u32(c, &d.NumBlockLength, &d.NumBlockWidth)
	c.f32(&d.SquareLength)
	u32(c, &d.LBlockLength, &d.VertexPerCell)
	c.f32(&d.MaxObjHeight, &d.SkyHeight, &d.RoadWidth)
	for i := range d.LandHeightTable {
		c.f32(&d.LandHeightTable[i])
	}
}

// SoundDesc holds the groups of ambient sounds.
type SoundDesc struct{ STBDesc []AmbientGroup }

func (d *SoundDesc) code(c *coder) { list(c, &d.STBDesc, each) }

// AmbientGroup is the sounds of one kind of country, all from one SoundTable.
type AmbientGroup struct {
	STBID         space.ID `field:"name=stb_id"`
	AmbientSounds []AmbientSound
}

func (g *AmbientGroup) code(c *coder) {
	u32(c, &g.STBID)
	list(c, &g.AmbientSounds, each)
}

// AmbientSound plays without a break if its BaseChance is 0. Rates are in seconds.
type AmbientSound struct {
	SType                                SoundType
	Volume, BaseChance, MinRate, MaxRate float32
}

func (s *AmbientSound) code(c *coder) {
	u32(c, &s.SType)
	c.f32(&s.Volume, &s.BaseChance, &s.MinRate, &s.MaxRate)
}

// SceneDesc holds the lists of scenes that terrain types index.
type SceneDesc struct{ SceneTypes []SceneType }

func (d *SceneDesc) code(c *coder) { list(c, &d.SceneTypes, each) }

// SceneType is the scenes of which a vertex gets one, and the index of its AmbientGroup.
type SceneType struct {
	StbIndex uint32
	Scenes   []space.ID
}

func (t *SceneType) code(c *coder) {
	u32(c, &t.StbIndex)
	list(c, &t.Scenes, word32)
}

// RegionMisc is ids that no known client feature uses.
type RegionMisc struct {
	Version, GameMapID, AutotestMapID, AutotestMapSize, ClearCellID, ClearMonsterID uint32
}

func (m *RegionMisc) code(c *coder) {
	u32(c, &m.Version, &m.GameMapID, &m.AutotestMapID, &m.AutotestMapSize, &m.ClearCellID, &m.ClearMonsterID)
}

// SceneTypeOf returns the scenes and ambient sound of a terrain vertex, or nil if the Region gives it none.
func (r *Region) SceneTypeOf(s space.Sample) *SceneType {
	if r.SceneInfo == nil || s.Type() >= len(r.TerrainInfo.TerrainTypes) {
		return nil
	}
	slots := r.TerrainInfo.TerrainTypes[s.Type()].SceneTypes
	if s.Scene() >= len(slots) || slots[s.Scene()] >= uint32(len(r.SceneInfo.SceneTypes)) {
		return nil
	}
	return &r.SceneInfo.SceneTypes[slots[s.Scene()]]
}
