//go:build cgo

package render

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/present/mipmap"
)

// builtins are the models that the renderer makes itself.
type builtins struct{ placeholder, rainDrop, snowFlake *model }

func newBuiltins(a *assets) builtins {
	plain := func(from *cache.Mesh, f billboardMode, prim primitive) *model {
		m := newMesh(from, cache.Clamped{0})
		prim.submesh = m.submeshes[0]
		mdl := &model{baseMesh: m, bounds: m.bounds, lods: []lod{{mesh: m, primitives: []primitive{prim}, billboard: f}}}
		a.upload(mdl)
		return mdl
	}
	spot := radialGradient()
	return builtins{
		placeholder: plain(placeholder(), 0, primitive{texture: solidTexture(0xFF4A6FA5), blend: opaque, opacity: 1}),
		rainDrop:    plain(square(), billboardZ, primitive{texture: spot, blend: opaque.Translucent(), luminosity: 0.2, opacity: 0.6}),
		snowFlake:   plain(square(), billboardFull, primitive{texture: spot, blend: opaque.Translucent(), luminosity: 0.45, opacity: 1}),
	}
}

// addFace adds a rectangle, given the vectors from its centre to its right edge and to its top edge.
func addFace(m *cache.Mesh, centre, right, up mgl32.Vec3) {
	first := uint32(len(m.Vertices))
	for _, corner := range [4]mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		m.Vertices = append(m.Vertices, cache.Vertex{
			Position: centre.Add(right.Mul(corner[0])).Add(up.Mul(corner[1])), Normal: right.Cross(up).Normalize(), UV: corner.Add(mgl32.Vec2{1, 1}).Mul(0.5),
		})
	}
	m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
	m.Batches = []cache.Batch{{Indices: cache.Span{Count: uint32(len(m.Indices))}}}
}

// square returns a quad one metre across, which faces the way that a billboard does.
func square() *cache.Mesh {
	m := &cache.Mesh{Bounds: cache.Box{Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 0, 0.5}}}
	addFace(m, mgl32.Vec3{}, mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{0, 0, 0.5})
	return m
}

// placeholder returns a human shape made of boxes, for an entity whose Setup the cache lacks.
func placeholder() *cache.Mesh {
	m := &cache.Mesh{Bounds: cache.Box{Min: mgl32.Vec3{-0.34, -0.12, 0}, Max: mgl32.Vec3{0.34, 0.12, 1.835}}}
	for _, limb := range [][2]mgl32.Vec3{ // centre and half size
		{{0, 0, 1.7}, {0.11, 0.12, 0.135}}, {{0, 0, 1.2}, {0.21, 0.12, 0.33}},
		{{-0.28, 0, 1.17}, {0.055, 0.06, 0.33}}, {{0.28, 0, 1.17}, {0.055, 0.06, 0.33}},
		{{-0.11, 0, 0.43}, {0.085, 0.09, 0.43}}, {{0.11, 0, 0.43}, {0.085, 0.09, 0.43}},
	} {
		box := transformOf(space.Frame{}, limb[1])
		for face := range 6 {
			side := float32(1 - face/3*2)
			axis := func(n int) mgl32.Vec3 { return box.column((face + n) % 3).array() }
			addFace(m, limb[0].Add(axis(0).Mul(side)), axis(1).Mul(side), axis(2))
		}
	}
	return m
}

// radialGradient returns a white texture that fades to transparent at its rim.
func radialGradient() *texture {
	const side = 16
	spot := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		rim := math.Hypot(float64(2*x+1-side), float64(2*y+1-side)) / side
		spot.SetNRGBA(x, y, color.NRGBA{255, 255, 255, unorm8(float32(2 * (1 - rim)))})
	}
	return &texture{chain: new(mipmap.Colors(spot, 0)), format: rgba}
}
