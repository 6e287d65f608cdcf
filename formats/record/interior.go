package record

import "github.com/derethkit/derethkit/formats/space"

// The flags of an EnvCell.
const (
	CellSeenOutside       EnvCellFlags = 1
	CellHasStaticObjects  EnvCellFlags = 2
	CellHasRestrictionObj EnvCellFlags = 8
)

// The flags of a portal.
const (
	PortalExactMatch   PortalFlags = 1
	PortalSide         PortalFlags = 2
	PortalLeadsOutside PortalFlags = 4 // on a cell's portal to the outdoors
)

// Outside stands in a portal for the cell on its other side when that is the open air.
const Outside = 0xFFFF

// EnvCell is a room of a building or a dungeon. Other cells are given by the low word of their id.
type EnvCell struct {
	Header
	Flags          EnvCellFlags
	Surfaces       []uint16 // low words; see SurfaceIDs
	EnvironmentID  uint16   // low word; see Environment
	CellStructure  uint16
	Position       space.Frame
	CellPortals    []CellPortal
	VisibleCells   []uint16
	StaticObjects  []Stab
	RestrictionObj uint32
}

func (r *EnvCell) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Flags)
	repeat(c, r.ID, "id")
	surfaces, portals := c.count(1, len(r.Surfaces)), c.count(1, len(r.CellPortals))
	visible := c.count(2, len(r.VisibleCells))
	c.shorts(&r.Surfaces, surfaces)
	u16(c, &r.EnvironmentID)
	u16(c, &r.CellStructure)
	c.frame(&r.Position)
	items(c, &r.CellPortals, portals, each)
	c.shorts(&r.VisibleCells, visible)
	if r.Flags&CellHasStaticObjects != 0 {
		list(c, &r.StaticObjects, each)
	}
	if r.Flags&CellHasRestrictionObj != 0 {
		u32(c, &r.RestrictionObj)
	}
}

// Environment returns the id of the record that holds the cell's shape.
func (r *EnvCell) Environment() space.ID {
	return TypeEnvironment.info().first | space.ID(r.EnvironmentID)
}

// SurfaceIDs returns the ids of the surfaces that the shape's polygons index.
func (r *EnvCell) SurfaceIDs() []space.ID {
	ids := make([]space.ID, len(r.Surfaces))
	for i, low := range r.Surfaces {
		ids[i] = TypeSurface.info().first | space.ID(low)
	}
	return ids
}

// CellPortal is an opening from one cell to another.
type CellPortal struct {
	Flags                                 PortalFlags
	PolygonID, OtherCellID, OtherPortalID uint16
}

func (p *CellPortal) code(c *coder) {
	u16(c, &p.Flags)
	u16(c, &p.PolygonID)
	u16(c, &p.OtherCellID)
	u16(c, &p.OtherPortalID)
}

// Environment is a library of room shapes.
type Environment struct {
	Header
	Cells Entries[uint32, CellStruct]
}

func (r *Environment) code(c *coder) {
	u32(c, &r.ID)
	dictionary(c, &r.Cells, each)
}

// CellStruct is the shape of a room.
type CellStruct struct {
	VertexArray     VertexArray
	Polygons        Entries[uint16, Polygon]
	Portals         []uint16 // ids of polygons
	CellBSP         *BSPNode // says whether a point is in the room
	PhysicsPolygons Entries[uint16, Polygon]
	PhysicsBSP      *BSPNode
	DrawingBSP      *BSPNode // may be nil
}

func (s *CellStruct) code(c *coder) {
	polygons, solid, portals := c.count(4, len(s.Polygons)), c.count(4, len(s.PhysicsPolygons)), c.count(4, len(s.Portals))
	s.VertexArray.code(c)
	entries(c, &s.Polygons, polygons, u16, each)
	items(c, &s.Portals, portals, u16)
	c.align()
	part(c, &s.CellBSP, "cell_bsp", cellBSP)
	entries(c, &s.PhysicsPolygons, solid, u16, each)
	part(c, &s.PhysicsBSP, "physics_bsp", physicsBSP)
	drawn := s.DrawingBSP != nil
	c.bool32(&drawn)
	if drawn {
		part(c, &s.DrawingBSP, "drawing_bsp", drawingBSP)
	}
	c.align()
}
