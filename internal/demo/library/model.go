package library

import (
	"math"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Model writes a mesh as a GfxObj.
func (l *Library) Model(m *shape.Mesh) space.ID { return l.Add(m.GfxObj(l.portalSurface)) }

// Mode is how a level of detail is turned. Those that turn show the viewer their -Y side.
type Mode uint32

// The modes, under the game's numbers.
const (
	Fixed        Mode = 1
	FacingViewer Mode = 2
	AboutY       Mode = 4
	Upright      Mode = 5
)

// Level is a level of detail. It is drawn until so many metres beyond the 50 within which nothing degrades.
type Level struct {
	Model space.ID
	Mode  Mode
	Until float32
}

// Degrades returns a table of levels, beyond the last of which nothing is drawn. As in the game's tables, what counts
// is the maximum distance, and the ideal one is half of it.
func Degrades(levels ...Level) *record.GfxObjDegradeInfo {
	table := &record.GfxObjDegradeInfo{}
	for _, l := range levels {
		table.Degrades = append(table.Degrades, record.Degrade{
			ID: l.Model, DegradeMode: uint32(l.Mode), MinDist: l.Until / 4, IdealDist: l.Until / 2, MaxDist: l.Until,
		})
	}
	table.Degrades = append(table.Degrades, record.Degrade{
		DegradeMode: uint32(Fixed), MinDist: math.MaxFloat32, IdealDist: math.MaxFloat32, MaxDist: math.MaxFloat32,
	})
	return table
}

// ModelWithLODs writes a mesh that is the first level of its own degrade table.
func (l *Library) ModelWithLODs(m *shape.Mesh, mode Mode, until float32, further ...Level) *record.GfxObj {
	g := m.GfxObj(l.portalSurface)
	g.ID, g.Flags = l.Reserve(record.TypeGfxObj, 1), g.Flags|record.GfxObjHasDegrade
	g.DIDDegrade = l.Add(Degrades(append([]Level{{g.ID, mode, until}}, further...)...))
	l.Put(dat.Portal, g)
	return g
}

// Setup completes a Setup that has its collision shapes, lights and scripts with one part, and writes both.
func (l *Library) Setup(s record.Setup, m *shape.Mesh) space.ID {
	g := m.GfxObj(l.portalSurface)
	l.Add(g)
	return l.SetupOf(s, g)
}

// SetupOf is Setup for a part that is written already.
func (l *Library) SetupOf(s record.Setup, g *record.GfxObj) space.ID {
	if g.PhysicsBSP != nil {
		s.Flags |= record.SetupHasPhysicsBSP
	}
	bounds := g.DrawingBSP.BoundingSphere
	s.Parts, s.PlacementFrames = []space.ID{g.ID}, Resting(shape.Stand(shape.Vec{}, 0))
	s.SortingSphere, s.SelectionSphere = bounds, bounds
	s.Height, s.Radius = bounds.Origin[2]+bounds.Radius, bounds.Radius
	return l.Add(&s)
}

// Animated completes a Setup with one part that its default animation takes through some frames, within some bounds.
func (l *Library) Animated(s record.Setup, part space.ID, bounds record.Sphere, frames []space.Frame) space.ID {
	a := &record.Animation{NumParts: 1}
	for _, f := range frames {
		a.PartFrames = append(a.PartFrames, record.Keyframe{Frames: []space.Frame{f}})
	}
	s.Parts, s.PlacementFrames, s.DefaultAnimation = []space.ID{part}, Resting(frames[0]), l.Add(a)
	s.SortingSphere, s.SelectionSphere = bounds, bounds
	s.Height, s.Radius = bounds.Origin[2]+bounds.Radius, bounds.Radius
	return l.Add(&s)
}

// Resting returns the placements of a Setup that has one pose.
func Resting(parts ...space.Frame) record.Entries[record.Placement, record.Keyframe] {
	pose := record.Keyframe{Frames: parts}
	return record.Entries[record.Placement, record.Keyframe]{{Key: record.PlacementDefault, Value: pose}, {Key: record.PlacementResting, Value: pose}}
}

// Light returns the lights of a Setup. As in the game's data there is one, and it is a point.
func Light(at shape.Vec, color record.Color, intensity, falloff float32) record.Entries[int32, record.Light] {
	return record.Entries[int32, record.Light]{{Value: record.Light{
		ViewSpaceLocation: shape.Stand(at, 0), Color: color, Intensity: intensity, Falloff: falloff,
	}}}
}
