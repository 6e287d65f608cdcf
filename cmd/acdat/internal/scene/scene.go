// Package scene reads GLB and OBJ files as triangles with materials, in the game's axes: Z up, and the files' -Z north.
// Its arithmetic is unfused, so a file gives the same numbers on every CPU.
package scene

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// The limits of one file. Instances multiply, so a small file could otherwise fill any memory.
const (
	maxTriangles = 200_000
	maxReach     = 10_000 // metres from the origin
)

// Object is a mesh where it stands in the scene.
type Object struct {
	Names     []string // its own, then those of what it hangs from
	Triangles []Triangle
}

// Triangle is counter-clockwise seen from its front. Its normals have length 1.
type Triangle struct {
	Corners  [3]record.TriangleVertex
	Material *Material
}

// Blending is what a material does with alpha.
type Blending int

// The kinds of blending.
const (
	Opaque Blending = iota
	Cutout          // a texel is drawn fully or not at all
	Blended
)

// Material is a colour, or an image multiplied by one.
type Material struct {
	Name       string
	Color      color.NRGBA // in sRGB
	Image      []byte      // the content of a file, or nil
	ImageName  string
	Blending   Blending
	Cutoff     uint8 // the least alpha that a Cutout draws
	Luminosity float32
	TwoSided   bool
	Clamped    bool // the image does not repeat
}

// Warn is told what a file has that the game cannot hold.
type Warn func(format string, args ...any)

// defaultMaterial is for faces that have none, in the grey that Blender shows for them.
func defaultMaterial() *Material { return &Material{Color: fromLinear(0.8, 0.8, 0.8, 1)} }

// fromLinear converts a colour as both formats hold it.
func fromLinear(r, g, b, alpha float64) color.NRGBA {
	toByte := func(v float64) uint8 { return uint8(math.Round(max(0, min(1, v)) * 255)) }
	curve := func(v float64) uint8 {
		if v <= 0.0031308 {
			return toByte(v * 12.92)
		}
		return toByte(exact.MulAdd(1.055, exact.Exp(exact.Log(v)/2.4), -0.055))
	}
	return color.NRGBA{curve(r), curve(g), curve(b), toByte(alpha)}
}

func zUp(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], 0 - v[2], v[1]} }

// collector gathers a file's objects, within the limits.
type collector struct {
	objects   []Object
	triangles int
}

// add gives the last object a triangle that is in the file's axes. A corner with no normal gets the triangle's.
func (c *collector) add(corners [3]record.TriangleVertex, material *Material) error {
	c.triangles++
	if c.triangles > maxTriangles {
		return fmt.Errorf("it has more than %d triangles; simplify it, as with Blender's Decimate modifier", maxTriangles)
	}
	flat := exact.Cross(corners[1].Position.Sub(corners[0].Position), corners[2].Position.Sub(corners[0].Position))
	for i, v := range corners {
		if !(exact.Len(v.Position) <= maxReach) {
			return fmt.Errorf("it has a vertex at %v, more than %d m from its origin; move it there, and export it in metres", v.Position, maxReach)
		}
		if !exact.Sane(v.UV[:]...) {
			return fmt.Errorf("it has the texture coordinates %v; unwrap it again", v.UV)
		}
		if length := exact.Len(v.Normal); length == 0 || !exact.Finite(length) {
			v.Normal = flat
		}
		corners[i] = record.TriangleVertex{Position: zUp(v.Position), Normal: exact.Normalize(zUp(v.Normal)), UV: v.UV}
	}
	last := &c.objects[len(c.objects)-1]
	last.Triangles = append(last.Triangles, Triangle{corners, material})
	return nil
}
