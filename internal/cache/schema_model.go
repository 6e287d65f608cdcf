package cache

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Model is how something looks. One from a GfxObj (0x01) has a Mesh; one from a Setup (0x02) has Parts instead.
type Model struct {
	Mesh       Mesh
	Surfaces   []space.ID // indexed by the batches
	SortCenter mgl32.Vec3
	Degrade    space.ID
	Openings   []Opening

	Parts                []Part // in the resting pose
	Poses                []Pose
	Holding, Connections []Socket
	Lights               []Light
	Selection            Sphere
	Defaults             ModelDefaults

	Clamped Clamped // of the Mesh
}

// Clamped lists the surfaces of a Mesh, as its batches number them, whose textures do not repeat.
type Clamped []int32

// IsMesh reports whether an id names a Model with a Mesh of its own.
func IsMesh(id space.ID) bool { return id>>24 == 0x01 }

// Mesh is triangles, counter-clockwise from the front, as GL takes them.
type Mesh struct {
	Bounds   Box
	Vertices []Vertex
	Indices  []uint32
	Batches  []Batch
}

// Drawn yields each batch with its surface, leaving out those that name none of the given ones.
func (m *Mesh) Drawn(surfaces []space.ID) iter.Seq2[space.ID, Batch] {
	return func(yield func(space.ID, Batch) bool) {
		for _, b := range m.Batches {
			if b.Surface >= 0 && int(b.Surface) < len(surfaces) && In(m.Indices, b.Indices) != nil && !yield(surfaces[b.Surface], b) {
				return
			}
		}
	}
}

// Vertex is one corner of a Mesh.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
}

// Batch is the indices that share a surface.
type Batch struct {
	Surface int32 // an index, which may be out of range in damaged data
	Indices Span
}

// Box is aligned with the axes.
type Box struct{ Min, Max mgl32.Vec3 }

// Part is a Model with a Mesh, placed in a Setup: scaled, then turned, then moved.
type Part struct {
	Placed
	Scale  mgl32.Vec3
	Index  int32 // among all of the Setup's parts
	Parent int32 // -1 for none
}

// Pose is one of a Setup's placements.
type Pose struct {
	Placement uint32
	Frames    []space.Frame
	Hooks     []Hook
}

// Socket is a place on a part where another model attaches.
type Socket struct {
	Location uint32
	Part     int32
	space.Frame
}

// Light is a light that a model carries.
type Light struct {
	space.Frame
	Color                         pixels.Color
	Intensity, Falloff, ConeAngle float32
}

// ModelDefaults is what a model does when nothing tells it otherwise.
type ModelDefaults struct{ Animation, Script, MotionTable, SoundTable, ScriptTable space.ID }

// Degrade is a mesh's levels of detail, nearest first.
type Degrade struct{ Degrades []Level }

// FullDetail is how many metres the game takes off a distance before it picks a level of detail.
const FullDetail = 50

// IsMarker reports whether the table belongs to something that only the world's editors saw. It is never drawn.
func (d *Degrade) IsMarker() bool {
	hasEmptyLevel := slices.ContainsFunc(d.Degrades, func(l Level) bool { return l.ID == 0 })
	return hasEmptyLevel && d.Degrades[0].MaxDist == 0
}

// Level is one level of detail. With no ID it draws nothing.
type Level struct {
	ID                          space.ID
	DegradeMode                 uint32
	MinDist, IdealDist, MaxDist float32
}

// Collision is how something is solid, under the id of its Model. A GfxObj has one only if it has a Solid. A Setup
// collides by its Parts if it has any, else by its Cylinders, else by its Spheres, else not at all.
type Collision struct {
	Solid  Solid
	Bounds Box // of all of a GfxObj's vertices

	Parts            []Part // only those that are solid
	Cylinders        []Cylinder
	Spheres          []Sphere
	Sorting          Sphere
	Height, Radius   float32
	StepUp, StepDown float32
}

// Sphere is a centre and a radius.
type Sphere struct {
	Origin mgl32.Vec3
	Radius float32
}

// Cylinder stands upright on its origin.
type Cylinder struct {
	Origin         mgl32.Vec3
	Radius, Height float32
}

// Plane is the points p for which Normal·p + D is 0.
type Plane struct {
	Normal mgl32.Vec3
	D      float32
}

// Solid is a physics BSP.
type Solid struct {
	Nodes    []Node   // the root first; a child always comes after its parent
	Listed   []uint32 // the leaves' indices into Polygons
	Polygons []Polygon
	Corners  []mgl32.Vec3
}

// NodeFlags describes a Node.
type NodeFlags uint32

// The flags of a node.
const (
	NodeLeaf NodeFlags = 1 << iota
	NodeSolid
)

// Node is a branch or a leaf of a BSP.
type Node struct {
	Plane              Plane
	Bounds             Sphere
	Positive, Negative uint32 // 0 for none
	Listed             Span
	Flags              NodeFlags
}

// Polygon is convex, and counter-clockwise seen from the side to which its normal points.
type Polygon struct {
	Plane   Plane
	Corners Span
}
