// Package raster draws textured triangles on the CPU, for reports and thumbnails. Z is up.
//
// It first finds the nearest triangle for each sample, and then colours each pixel once. So what is hidden costs little,
// and its textures are never asked for.
package raster

import (
	"image/color"
	"math"

	"github.com/derethkit/derethkit/internal/codec/aabb"

	"github.com/go-gl/mathgl/mgl32"
)

// Vertex is one corner of a Mesh.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
}

// Batch is the triangles that share a material: indices of vertices in threes, counter-clockwise from the front.
type Batch struct {
	Material *Material
	Indices  []uint32
}

// Mesh is triangles. Their backs are not drawn.
type Mesh struct {
	vertices []Vertex
	batches  []Batch
	bounds   aabb.Box
}

// NewMesh makes a mesh. Every index must be that of a vertex.
func NewMesh(vertices []Vertex, batches []Batch) *Mesh {
	m := &Mesh{vertices: vertices, batches: batches}
	for _, b := range batches {
		for _, index := range b.Indices {
			m.bounds = m.bounds.Including(vertices[index].Position)
		}
	}
	return m
}

// Blend is how a material is combined with what lies behind it.
type Blend uint8

// The blends.
const (
	Opaque      Blend = iota
	Cutout            // opaque where the paint's alpha is at least a half, and absent elsewhere
	Translucent       // by the paint's alpha times the opacity
	Additive          // adds its light
)

// Material is how triangles look.
type Material struct {
	Paint      Sampler
	Blend      Blend
	Opacity    float32 // from 0 to 1; only Translucent and Additive use it
	Luminosity float32 // the least brightness, from 0 to 1
}

// Instance is a mesh in a scene.
type Instance struct {
	Mesh      *Mesh
	Transform mgl32.Mat4
	// DepthBias makes it count as farther off by that share of its distance, so that what lies on it wins.
	DepthBias float32
}

// Bounds returns a box around the instance.
func (i Instance) Bounds() (box aabb.Box) {
	for corner := range i.Mesh.bounds.Corners {
		box = box.Including(transformPoint(&i.Transform, corner))
	}
	return box
}

// Encloses reports whether a point lies within a margin of the mesh's own box, which turns with it.
func (i Instance) Encloses(point mgl32.Vec3, margin float32) bool {
	inverse := i.Transform.Inv()
	return i.Mesh.bounds.Contains(transformPoint(&inverse, point), margin)
}

// Transform returns the matrix that scales, then turns, then moves.
func Transform(origin mgl32.Vec3, orientation mgl32.Quat, scale mgl32.Vec3) mgl32.Mat4 {
	m := orientation.Normalize().Mat4().Mul4(mgl32.Scale3D(scale[0], scale[1], scale[2]))
	m.SetCol(3, origin.Vec4(1))
	return m
}

func transformPoint(m *mgl32.Mat4, p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}

// Scene is what to draw.
type Scene struct {
	Instances []Instance
	Sun       mgl32.Vec3 // towards the light
	// The backdrop fades from Top at the picture's upper edge to Bottom at its lower one.
	Top, Bottom color.RGBA
	// FogEnd is the distance at which things have faded into the backdrop. It is 0 for no fog.
	FogEnd float32
}

// Camera looks from an eye at a target. North is up when it looks straight down.
type Camera struct {
	Eye, Target mgl32.Vec3
	FieldOfView float32 // from the picture's top to its bottom, in degrees
}

// view returns the matrix that gives a point's distances to the right of, above and ahead of the eye.
func (c Camera) view() mgl32.Mat4 {
	ahead := c.Target.Sub(c.Eye).Normalize()
	right := mgl32.Vec3{1, 0, 0}
	if level := ahead.Cross(mgl32.Vec3{0, 0, 1}); level.Len() > 1e-4 {
		right = level.Normalize()
	}
	up := right.Cross(ahead)
	row := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(c.Eye)) }
	return mgl32.Mat4FromRows(row(right), row(up), row(ahead), mgl32.Vec4{0, 0, 0, 1})
}

// Zoom returns how many heights of the picture a metre takes at a distance of one metre.
func (c Camera) Zoom() float32 {
	return 0.5 / float32(math.Tan(float64(mgl32.DegToRad(c.FieldOfView/2))))
}
