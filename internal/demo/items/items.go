// Package items makes the Setups of what a server hands out in the demo world: weapons, goods, a chest and a war bolt.
package items

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// builder has the materials that the items share.
type builder struct {
	lib                                                              *library.Library
	steel, iron, gold, wood, leather, cloth, paper, red, green, blue shape.Material
}

// Add writes every item.
func Add(lib *library.Library) {
	plain := func(rgb uint32) shape.Material {
		return lib.Material(paint.Plain(8, paint.Hex(rgb)), record.FormatA8R8G8B8, 1)
	}
	b := builder{
		lib: lib, steel: plain(0xD8DEE8), iron: plain(0x70767F), gold: plain(0xE0B040), wood: plain(0x94643A), leather: plain(0x54361F),
		cloth: plain(0xB8A070), paper: plain(0xF0E6C8), red: plain(0xC03028), green: plain(0x509838), blue: plain(0x3C70C8),
	}
	b.addWeapons()
	b.addGoods()
	b.addChest()
	b.addBolt()
}

// model is a mesh with ways to add the usual pieces.
type model struct{ shape.Mesh }

// lathe adds a piece that is turned about the Z axis of a frame, from pairs of radius and height.
func (m *model) lathe(material shape.Material, at space.Frame, profile ...float32) {
	m.oval(material, at, 1, profile...)
}

// oval is lathe for a piece whose depth is a multiple of its width.
func (m *model) oval(material shape.Material, at space.Frame, depth float32, profile ...float32) {
	var rings []shape.Ring
	for i := 0; i < len(profile); i += 2 {
		rings = append(rings, shape.R(profile[i], profile[i+1]))
	}
	var piece shape.Mesh
	piece.Turn(shape.Lathe{Material: material, Sides: 10, Wraps: 1, Rings: rings})
	for _, face := range piece.Faces {
		for i := range face.Corners {
			face.Corners[i].At[1] *= depth
		}
	}
	m.Add(&piece, at)
}

func (m *model) box(material shape.Material, low, high shape.Vec) {
	m.Flat(material, shape.Box(low, high)...)
}

// rod adds square timbers from each point to the next.
func (m *model) rod(material shape.Material, thickness float32, points ...shape.Vec) {
	for i := 1; i < len(points); i++ {
		m.Flat(material, shape.Beam(points[i-1], points[i], thickness)...)
	}
}

func at(x, y, z float32) space.Frame { return shape.Stand(shape.V(x, y, z), 0) }

// pitched turns a frame's Y axis upwards, and so its Z axis backwards.
func pitched(f space.Frame, degrees float64) space.Frame {
	return space.Frame{Origin: f.Origin, Orientation: exact.Turn(shape.V(1, 0, 0), degrees)}
}

// rolled turns a frame's Z axis towards X.
func rolled(f space.Frame, degrees float64) space.Frame {
	return space.Frame{Origin: f.Origin, Orientation: exact.Turn(shape.V(0, 1, 0), degrees)}
}

// The poses in which ACE has an item held or flown.
const (
	inRightHand record.Placement = 1
	inOffHand   record.Placement = 2
	inLeftHand  record.Placement = 3
	asShield    record.Placement = 6
	inFlight    record.Placement = 52
)

// pin writes a Setup of one part, which lies on the ground in one frame and has another in some placements.
func (b builder) pin(id space.ID, m *model, resting, held space.Frame, placements ...record.Placement) {
	const radius = 0.08 // of the sphere that it rests on
	poses := library.Resting(resting)
	for _, p := range placements {
		pose := record.Keyframe{Frames: []space.Frame{held}}
		if p == inFlight {
			pose.Frames[0] = at(0, 0, 0)
		}
		poses = append(poses, record.Entry[record.Placement, record.Keyframe]{Key: p, Value: pose})
	}
	bounds := bsp.Bounds(m.Outlines())
	selection := record.Sphere{Origin: resting.Apply(bounds.Origin), Radius: max(bounds.Radius, 0.2)}
	reach := exact.Len(bounds.Origin) + bounds.Radius + max(exact.Len(resting.Origin), exact.Len(held.Origin))
	b.lib.Pin(id, &record.Setup{
		Parts: []space.ID{b.lib.Model(&m.Mesh)}, PlacementFrames: poses, Spheres: []record.Sphere{{Origin: shape.V(0, 0, radius), Radius: radius}},
		Height: max(2*radius, selection.Origin[2]+selection.Origin[2]), Radius: radius,
		SortingSphere: record.Sphere{Radius: reach}, SelectionSphere: selection,
	})
}
