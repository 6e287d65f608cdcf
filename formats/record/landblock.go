package record

import "github.com/derethkit/derethkit/formats/space"

// LandBlock is the terrain of one landblock. Vertex (x, y) has index x*9 + y.
type LandBlock struct {
	Header
	HasObjects bool // whether there is a LandBlockInfo
	Terrain    [space.BlockVertices]space.Sample
	Heights    [space.BlockVertices]uint8 // indices into the Region's LandHeightTable
}

func (r *LandBlock) code(c *coder) {
	u32(c, &r.ID)
	c.bool32(&r.HasObjects)
	u16s(c, r.Terrain[:])
	c.fill(r.Heights[:])
	c.align()
}

// LandBlockInfo lists what stands on a landblock.
type LandBlockInfo struct {
	Header
	NumCells         uint32 // of EnvCells; retail has more in some landblocks
	Objects          []Stab
	PackMask         uint16 // bit 0 says that RestrictionTable is stored
	Buildings        []Building
	RestrictionTable Table[uint32, uint32]
}

func (r *LandBlockInfo) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.NumCells)
	list(c, &r.Objects, each)
	buildings := c.count(2, len(r.Buildings))
	u16(c, &r.PackMask)
	items(c, &r.Buildings, buildings, each)
	if r.PackMask&1 != 0 {
		packedTable(c, &r.RestrictionTable, word32, word32)
	}
}

// Stab is a static object: a GfxObj or a Setup, placed in its landblock's frame.
type Stab struct {
	ID    space.ID
	Frame space.Frame
}

func (s *Stab) code(c *coder) {
	u32(c, &s.ID)
	c.frame(&s.Frame)
}

// Building is a shell whose portals lead to EnvCells.
type Building struct {
	ModelID   space.ID
	Frame     space.Frame
	NumLeaves uint32
	Portals   []BuildingPortal
}

func (b *Building) code(c *coder) {
	u32(c, &b.ModelID)
	c.frame(&b.Frame)
	u32(c, &b.NumLeaves)
	list(c, &b.Portals, each)
}

// BuildingPortal is a door or window. Cells are given by the low word of their id.
type BuildingPortal struct {
	Flags                      PortalFlags
	OtherCellID, OtherPortalID uint16
	StabList                   []uint16 // the cells that can be seen through it
}

func (p *BuildingPortal) code(c *coder) {
	u16(c, &p.Flags)
	u16(c, &p.OtherCellID)
	u16(c, &p.OtherPortalID)
	items(c, &p.StabList, c.count(2, len(p.StabList)), u16)
	c.align()
}

// Scene is a set of objects that the game scatters around a terrain vertex.
type Scene struct {
	Header
	Objects []SceneObject
}

func (r *Scene) code(c *coder) {
	u32(c, &r.ID)
	list(c, &r.Objects, each)
}

// SceneObject is one kind of scenery and the rules for placing it.
type SceneObject struct {
	ObjectID             space.ID
	BaseLoc              space.Frame
	Frequency            float32
	DisplaceX, DisplaceY float32
	MinScale, MaxScale   float32
	MaxRotation          float32 // degrees
	MinSlope, MaxSlope   float32 // limits on the Z of the ground's normal
	Align, Orient        int32
	WeenieObj            uint32 // if set, the client places nothing
}

func (o *SceneObject) code(c *coder) {
	u32(c, &o.ObjectID)
	c.frame(&o.BaseLoc)
	c.f32(&o.Frequency, &o.DisplaceX, &o.DisplaceY, &o.MinScale, &o.MaxScale, &o.MaxRotation, &o.MinSlope, &o.MaxSlope)
	u32(c, &o.Align, &o.Orient)
	u32(c, &o.WeenieObj)
}
