package cache

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Land is what the terrain of all landblocks shares.
type Land struct {
	Textures []LandTexture // indexed by Paint.Base and Layer.Texture
	Masks    []space.ID    // Textures, indexed by Layer.Mask: the corner masks, the side masks, the road masks
	Types    []LandType    // indexed by space.Sample.Type

	// The fine grain that is laid over walls. Its Tiling counts repeats across the wall's own texture.
	BuildingDetail, RoomDetail LandTexture
}

// LandTexture is a Texture and how often it repeats across a cell.
type LandTexture struct {
	Texture space.ID
	Tiling  uint32
}

// LandType is a type of terrain.
type LandType struct {
	Name  string
	Color pixels.Color
}

// Terrain is the ground of one landblock. It goes to the GPU as it is, and the vertex shader reads the mesh out of it.
type Terrain struct {
	space.Ground
	Normals [space.BlockVertices]PackedNormal
	Splits  [2]uint32                                  // bit x*8+y is set where cell (x, y) is cut south-west to north-east
	Cells   [space.BlockCells * space.BlockCells]Paint // index x*8 + y
}

// PackedNormal is a unit vector in 127ths, and a spare byte.
type PackedNormal [4]int8

// Vec3 unpacks the normal.
func (n PackedNormal) Vec3() mgl32.Vec3 {
	return mgl32.Vec3{float32(n[0]) / 127, float32(n[1]) / 127, float32(n[2]) / 127}
}

// Paint is a cell's textures, from the bottom up.
type Paint struct {
	Base     uint8
	Overlays [3]Layer
	Roads    [2]Layer
}

// Layer is a texture that shows where a mask is black. The zero Layer shows nothing.
type Layer struct {
	Texture, Mask uint8
	Shape         uint8 // the corners covered, and above those four bits the mask's turns
}

// NewLayer returns a layer whose mask is given so many counter-clockwise quarter turns.
func NewLayer(texture, mask uint8, corners space.Corners, turns int) Layer {
	return Layer{texture, mask, uint8(corners) | uint8(turns)<<4}
}

// Corners returns the corners that the layer covers.
func (l Layer) Corners() space.Corners { return space.Corners(l.Shape) & space.AllCorners }

// Turns returns how many counter-clockwise quarter turns the mask gets.
func (l Layer) Turns() int { return int(l.Shape >> 4) }

// PaletteCode packs the road bits and terrain types of a cell's corners, which alone decide its Paint.
func PaletteCode(g *space.Ground, x, y int) uint32 {
	var roads, types uint32
	for _, v := range space.CornerVertices(x, y) {
		roads = roads<<2 | uint32(g.Samples[v].Road())
		types = types<<5 | uint32(g.Samples[v].Type())
	}
	return 1<<28 | roads<<20 | types
}

// Scenery is what the game scatters over one landblock, in the order in which it does so.
type Scenery struct{ Spawns []Spawn }

// MaxSceneObjects is how many objects of one scene a SpawnID can tell apart.
const MaxSceneObjects = 1 << 16 / space.BlockVertices

// SpawnID is unique across the world and survives edits to the terrain. Only the client knows it.
type SpawnID uint32

// NewSpawnID names the object with the given index in the scene at one vertex.
func NewSpawnID(block space.Landblock, vertex, index int) SpawnID {
	return SpawnID(block)<<16 | SpawnID(vertex*MaxSceneObjects+index)
}

// MarshalText writes the id as other ids are written.
func (id SpawnID) MarshalText() ([]byte, error) { return space.ID(id).MarshalText() }

// Spawn is one piece of scenery.
type Spawn struct {
	ID SpawnID
	Placed
	Scale float32
}

// Placed is a Model in the frame of its landblock.
type Placed struct {
	Model space.ID
	space.Frame
}

// Objects is what was put on one landblock by hand.
type Objects struct {
	Statics   []Placed
	Buildings []Building
	Barriers  []Pair[space.CellID, uint32] // the squares of land that belong to a house, with its object
}

// Building is a shell with doors and windows into the landblock's Cells.
type Building struct {
	Placed
	Portals []BuildingPortal
}

// BuildingPortal is a way into a building.
type BuildingPortal struct {
	Flags       PortalFlags
	Cell        CellNumber
	OtherPortal uint16
	Visible     []CellNumber
}

// Outdoors is all that a landblock has outside. A part that it lacks is empty.
type Outdoors struct {
	Terrain Terrain
	Scenery Scenery
	Objects Objects
}

// Standing yields every model that stands on the landblock, with its scale.
func (o *Outdoors) Standing(yield func(Placed, float32) bool) {
	for _, b := range o.Objects.Buildings {
		if !yield(b.Placed, 1) {
			return
		}
	}
	for _, p := range o.Objects.Statics {
		if !yield(p, 1) {
			return
		}
	}
	for _, s := range o.Scenery.Spawns {
		if !yield(s.Placed, s.Scale) {
			return
		}
	}
}

// TextureAt returns the Texture that a cell's index names, or 0.
func (l *Land) TextureAt(index uint8) space.ID {
	if int(index) >= len(l.Textures) {
		return 0
	}
	return l.Textures[index].Texture
}

// MaskAt returns the Texture that a layer's mask names, or 0.
func (l *Land) MaskAt(index uint8) space.ID {
	if int(index) >= len(l.Masks) {
		return 0
	}
	return l.Masks[index]
}

// Layers returns the overlays and then the roads.
func (p Paint) Layers() [5]Layer {
	return [...]Layer{p.Overlays[0], p.Overlays[1], p.Overlays[2], p.Roads[0], p.Roads[1]}
}
