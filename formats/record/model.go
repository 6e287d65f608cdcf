package record

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// The parts that a GfxObj may have.
const (
	GfxObjHasPhysics GfxObjFlags = 1
	GfxObjHasDrawing GfxObjFlags = 2
	GfxObjHasDegrade GfxObjFlags = 8
)

// GfxObj is a rigid mesh, with a solid shape if it has physics.
type GfxObj struct {
	Header
	Flags           GfxObjFlags
	Surfaces        []space.ID
	VertexArray     VertexArray
	PhysicsPolygons Entries[uint16, Polygon]
	PhysicsBSP      *BSPNode
	SortCenter      mgl32.Vec3
	Polygons        Entries[uint16, Polygon]
	DrawingBSP      *BSPNode
	DIDDegrade      space.ID
}

func (r *GfxObj) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Flags)
	shortList(c, &r.Surfaces, word32)
	r.VertexArray.code(c)
	if r.Flags&GfxObjHasPhysics != 0 {
		entries(c, &r.PhysicsPolygons, c.compressed(len(r.PhysicsPolygons)), u16, each)
		part(c, &r.PhysicsBSP, "physics_bsp", physicsBSP)
	}
	c.vec3(&r.SortCenter)
	if r.Flags&GfxObjHasDrawing != 0 {
		entries(c, &r.Polygons, c.compressed(len(r.Polygons)), u16, each)
		part(c, &r.DrawingBSP, "drawing_bsp", drawingBSP)
	}
	if r.Flags&GfxObjHasDegrade != 0 {
		u32(c, &r.DIDDegrade)
	}
}

// The flags of a Setup.
const (
	SetupHasParent        SetupFlags = 1
	SetupHasDefaultScale  SetupFlags = 2
	SetupAllowFreeHeading SetupFlags = 4
	SetupHasPhysicsBSP    SetupFlags = 8
)

// The placements in which a Setup stands when nothing moves it.
const (
	PlacementDefault Placement = 0
	PlacementResting Placement = 101
)

// Setup is a model made of GfxObjs, with its poses, simple collision shapes and lights.
type Setup struct {
	Header
	Flags              SetupFlags
	Parts              []space.ID
	ParentIndex        []uint32
	DefaultScale       []mgl32.Vec3
	HoldingLocations   Entries[ParentLocation, Location]
	ConnectionPoints   Entries[ParentLocation, Location]
	PlacementFrames    Entries[Placement, Keyframe]
	CylSpheres         []CylSphere
	Spheres            []Sphere
	Height             float32
	Radius             float32
	StepUpHeight       float32
	StepDownHeight     float32
	SortingSphere      Sphere
	SelectionSphere    Sphere
	Lights             Entries[int32, Light]
	DefaultAnimation   space.ID
	DefaultScript      space.ID
	DefaultMotionTable space.ID
	DefaultSoundTable  space.ID
	DefaultScriptTable space.ID
}

func (r *Setup) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Flags)
	list(c, &r.Parts, word32)
	if r.Flags&SetupHasParent != 0 {
		items(c, &r.ParentIndex, len(r.Parts), word32)
	}
	if r.Flags&SetupHasDefaultScale != 0 {
		items(c, &r.DefaultScale, len(r.Parts), (*coder).vec3)
	}
	dictionary(c, &r.HoldingLocations, each)
	dictionary(c, &r.ConnectionPoints, each)
	dictionary(c, &r.PlacementFrames, keyframeOf(len(r.Parts)))
	list(c, &r.CylSpheres, each)
	list(c, &r.Spheres, each)
	c.f32(&r.Height, &r.Radius, &r.StepUpHeight, &r.StepDownHeight)
	r.SortingSphere.code(c)
	r.SelectionSphere.code(c)
	dictionary(c, &r.Lights, each)
	u32(c, &r.DefaultAnimation, &r.DefaultScript, &r.DefaultMotionTable, &r.DefaultSoundTable, &r.DefaultScriptTable)
}

// RestingFrame returns where a part lies in the Resting placement, else the Default one, else the first.
func (r *Setup) RestingFrame(part int) space.Frame {
	pose := cmp.Or(r.PlacementFrames.Get(PlacementResting), r.PlacementFrames.Get(PlacementDefault))
	if pose == nil && len(r.PlacementFrames) > 0 {
		pose = &r.PlacementFrames[0].Value
	}
	if pose == nil || part < 0 || part >= len(pose.Frames) {
		return space.Frame{Orientation: mgl32.QuatIdent()}
	}
	return pose.Frames[part]
}

// PartScale returns a part's own scale, which applies before its frame.
func (r *Setup) PartScale(part int) mgl32.Vec3 {
	if part < 0 || part >= len(r.DefaultScale) {
		return mgl32.Vec3{1, 1, 1}
	}
	return r.DefaultScale[part]
}

// Location is a frame on one part of a Setup.
type Location struct {
	PartID int32
	Frame  space.Frame
}

func (l *Location) code(c *coder) {
	u32(c, &l.PartID)
	c.frame(&l.Frame)
}

// CylSphere is an upright cylinder that stands on its origin.
type CylSphere struct {
	Origin         mgl32.Vec3
	Radius, Height float32
}

func (s *CylSphere) code(c *coder) {
	c.vec3(&s.Origin)
	c.f32(&s.Radius, &s.Height)
}

// Light is a light that a Setup carries.
type Light struct {
	ViewSpaceLocation             space.Frame
	Color                         Color
	Intensity, Falloff, ConeAngle float32
}

func (l *Light) code(c *coder) {
	c.frame(&l.ViewSpaceLocation)
	u32(c, &l.Color)
	c.f32(&l.Intensity, &l.Falloff, &l.ConeAngle)
}

// GfxObjDegradeInfo lists a mesh's levels of detail, nearest first.
type GfxObjDegradeInfo struct {
	Header
	Degrades []Degrade
}

func (r *GfxObjDegradeInfo) code(c *coder) {
	u32(c, &r.ID)
	list(c, &r.Degrades, each)
}

// Degrade is one level of detail. With no ID it draws nothing.
type Degrade struct {
	ID                          space.ID
	DegradeMode                 uint32 // 1 is a plain mesh; 2 to 5 turn towards the viewer
	MinDist, IdealDist, MaxDist float32
}

func (d *Degrade) code(c *coder) {
	u32(c, &d.ID)
	u32(c, &d.DegradeMode)
	c.f32(&d.MinDist, &d.IdealDist, &d.MaxDist)
}
