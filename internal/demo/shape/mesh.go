package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// Material is a Surface and the metres over which its texture repeats.
type Material struct {
	Surface space.ID
	Repeat  float32
}

// Corner is a corner of a Face.
type Corner struct {
	At, Normal Vec
	UV         mgl32.Vec2
}

// Face is a polygon that is drawn.
type Face struct {
	Surface  space.ID
	Corners  []Corner
	TwoSided bool
}

func (f Face) outline() Outline {
	o := make(Outline, len(f.Corners))
	for i, c := range f.Corners {
		o[i] = c.At
	}
	return o
}

// overruns reports whether the face reaches beyond its texture, by more than rounding can explain.
func (f Face) overruns() bool {
	const rounding = 1e-4
	return slices.ContainsFunc(f.Corners, func(c Corner) bool {
		return min(c.UV[0], c.UV[1]) < -rounding || max(c.UV[0], c.UV[1]) > 1+rounding
	})
}

// Mesh is a model under construction.
type Mesh struct {
	Faces []Face
	// Solid is what bodies collide with. Earlier polygons split space first, so those that hide parts of others
	// must come after them.
	Solid []Outline
	// Portals are the openings of a room or a building.
	Portals []Outline
	// Surfaces start the model's list of surfaces, whether or not a face has them.
	Surfaces []space.ID
	// Scrolls says that a script or the sky moves the textures, so that they must repeat on every face.
	Scrolls bool
}

// Outlines returns those of the drawn faces.
func (m *Mesh) Outlines() []Outline {
	outlines := make([]Outline, len(m.Faces))
	for i, f := range m.Faces {
		outlines[i] = f.outline()
	}
	return outlines
}

// Flat adds faces with the texture projected squarely onto each, so that it continues across neighbours.
func (m *Mesh) Flat(material Material, outlines ...Outline) {
	for _, o := range outlines {
		normal := o.Plane().Normal
		right, up := axes(normal)
		corners := make([]Corner, len(o))
		for i, p := range o {
			corners[i] = Corner{p, normal, mgl32.Vec2{exact.Dot(p, right) / material.Repeat, -exact.Dot(p, up) / material.Repeat}}
		}
		m.Faces = append(m.Faces, Face{Surface: material.Surface, Corners: corners})
	}
}

// Hard adds faces that are both drawn and solid.
func (m *Mesh) Hard(material Material, outlines ...Outline) {
	m.Flat(material, outlines...)
	m.Solid = append(m.Solid, outlines...)
}

// Panel adds a rectangle, given from its lower left corner, that shows its whole texture once. The result is valid
// until the next face is added.
func (m *Mesh) Panel(surface space.ID, o Outline) *Face {
	normal := o.Plane().Normal
	corners := make([]Corner, 4)
	for i, uv := range [4]mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		corners[i] = Corner{o[i], normal, uv}
	}
	m.Faces = append(m.Faces, Face{Surface: surface, Corners: corners})
	return &m.Faces[len(m.Faces)-1]
}

// Leaves adds a Panel that is lit on both sides as part of a round mass about the given centre. A two-sided polygon
// would be dark from behind.
func (m *Mesh) Leaves(surface space.ID, o Outline, centre Vec) {
	front := m.Panel(surface, o).Corners
	for i := range front {
		front[i].Normal = exact.Normalize(front[i].At.Sub(centre))
	}
	back := slices.Clone(front)
	slices.Reverse(back)
	m.Faces = append(m.Faces, Face{Surface: surface, Corners: back})
}

// Add draws another mesh in a frame.
func (m *Mesh) Add(other *Mesh, frame space.Frame) {
	for _, f := range other.Faces {
		f.Corners = slices.Clone(f.Corners)
		for i, c := range f.Corners {
			f.Corners[i] = Corner{frame.Apply(c.At), exact.Rotate(frame.Orientation, c.Normal), c.UV}
		}
		m.Faces = append(m.Faces, f)
	}
}

// Ring is one circle of a Lathe.
type Ring struct{ Radius, Z float32 }

// R returns a Ring, rounding as V does.
func R(radius, z float32) Ring { return Ring{float32(radius), float32(z)} }

// Lathe is a smooth surface turned about an upright axis.
type Lathe struct {
	Material Material // with no Repeat, the texture spans the rings once
	Base     Vec
	Sides    int
	Rings    []Ring  // from the bottom up
	Wraps    int     // times that the texture goes round; 0 works it out from the material
	Lumps    float32 // the share by which Noise changes each radius; lumpy surfaces are made of triangles
	Noise    rng.Noise
}

// Ball returns the rings of an ellipsoid about the origin.
func Ball(radius, halfHeight float32, bands int) []Ring {
	rings := make([]Ring, bands+1)
	for i := range rings {
		p := Around(float32(180*i/bands-90), 1, 0)
		rings[i] = R(p[0]*radius, p[1]*halfHeight)
	}
	rings[0].Radius, rings[bands].Radius = 0, 0
	return rings
}

// Turn adds a lathed surface and returns its outlines.
func (m *Mesh) Turn(l Lathe) []Outline {
	grid, first := l.corners(), len(m.Faces)
	add := func(corners ...Corner) {
		m.Faces = append(m.Faces, Face{Surface: l.Material.Surface, Corners: corners})
	}
	for ring := 1; ring < len(grid); ring++ {
		for side := range l.Sides {
			a, b, c, d := grid[ring-1][side], grid[ring-1][side+1], grid[ring][side+1], grid[ring][side]
			switch {
			case l.Rings[ring-1].Radius == 0:
				add(a, c, d)
			case l.Rings[ring].Radius == 0:
				add(a, b, d)
			case l.Lumps != 0:
				add(a, b, c)
				add(a, c, d)
			default:
				add(a, b, c, d)
			}
		}
	}
	return (&Mesh{Faces: m.Faces[first:]}).Outlines()
}

// corners repeats each ring's first corner at its end, where the texture has gone round.
func (l Lathe) corners() [][]Corner {
	climbed := make([]float32, len(l.Rings))
	widest := l.Rings[0].Radius
	for i := 1; i < len(l.Rings); i++ {
		climbed[i] = climbed[i-1] + exact.Hypot(l.Rings[i].Radius-l.Rings[i-1].Radius, l.Rings[i].Z-l.Rings[i-1].Z)
		widest = max(widest, l.Rings[i].Radius)
	}
	length := climbed[len(climbed)-1]
	repeat := cmp.Or(l.Material.Repeat, length)
	wraps := cmp.Or(l.Wraps, max(1, int(2*math.Pi*widest/repeat)))

	grid := make([][]Corner, len(l.Rings))
	for i, ring := range l.Rings {
		below, above := l.Rings[max(0, i-1)], l.Rings[min(len(l.Rings)-1, i+1)]
		for side := range l.Sides + 1 {
			degrees := float32(side%l.Sides*360) / float32(l.Sides)
			radius := ring.Radius * exact.Lerp(1-l.Lumps, 1+l.Lumps, l.Noise.Lattice(i, side%l.Sides))
			corner := Corner{
				At:     l.Base.Add(Around(degrees, radius, ring.Z)),
				Normal: exact.Normalize(Around(degrees, above.Z-below.Z, below.Radius-above.Radius)),
				UV:     mgl32.Vec2{float32(side*wraps) / float32(l.Sides), (length - climbed[i]) / repeat},
			}
			if ring.Radius == 0 {
				corner.Normal = exact.Normalize(Vec{0, 0, below.Radius - above.Radius})
			}
			grid[i] = append(grid[i], corner)
		}
	}
	return grid
}

// ShareSurfaces makes meshes list the same surfaces in the same order, as the levels of a degrade table do in the game.
func ShareSurfaces(meshes ...*Mesh) {
	var surfaces []space.ID
	for _, m := range meshes {
		for _, f := range m.Faces {
			if !slices.Contains(surfaces, f.Surface) {
				surfaces = append(surfaces, f.Surface)
			}
		}
	}
	for _, m := range meshes {
		m.Surfaces = surfaces
	}
}
