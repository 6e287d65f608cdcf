package raster

import (
	"image/color"

	"github.com/derethkit/derethkit/internal/codec/aabb"

	"github.com/go-gl/mathgl/mgl32"
)

// maxMeasured is the number of corners after which Triangles takes no more batches.
const maxMeasured = 1 << 20

// FitCamera returns a camera whose square picture a model fills. It looks from the front right, unless the model shows
// little from there, as a board or a floor may. It reports false if there is nothing to see.
func FitCamera(model []Instance) (Camera, bool) {
	const fieldOfView, margin, preference = 25, 1.08, 2.5
	triangles := Triangles(model...)
	box := aabb.Around(triangles...)
	if !(box.Radius() > 0) {
		return Camera{}, false
	}
	var from mgl32.Vec3
	var most float32
	for _, direction := range []mgl32.Vec3{{0.55, 1, 0.45}, {-0.55, -1, 0.45}, {-1, 0.4, 0.45}, {0.3, 0.5, 1}, {0.3, 0.5, -1}} {
		direction = direction.Normalize()
		if area := areaFacing(triangles, direction); area > preference*most {
			from, most = direction, area
		}
	}
	camera := Camera{Eye: box.Centre().Add(from), Target: box.Centre(), FieldOfView: fieldOfView}
	view, distance := camera.view(), float32(0)
	for _, corner := range triangles {
		p := transformPoint(&view, corner)
		across := max(mgl32.Abs(p[0]), mgl32.Abs(p[1]))
		distance = max(distance, 2*margin*across*camera.Zoom()+1-p[2])
	}
	camera.Eye = camera.Target.Add(from.Mul(distance))
	return camera, most > 0
}

// Triangles returns the corners of a model's triangles, in threes. It leaves out the rest of a huge one.
func Triangles(model ...Instance) (corners []mgl32.Vec3) {
	for _, part := range model {
		for _, batch := range part.Mesh.batches {
			if len(corners) > maxMeasured {
				return corners
			}
			for _, index := range batch.Indices {
				corners = append(corners, transformPoint(&part.Transform, part.Mesh.vertices[index].Position))
			}
		}
	}
	return corners
}

func areaFacing(corners []mgl32.Vec3, direction mgl32.Vec3) (area float32) {
	for c := corners; len(c) >= 3; c = c[3:] {
		area += max(0, c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Dot(direction))
	}
	return area
}

// ModelScene returns a scene of a model alone, lit from above the camera's left, before a grey on which dark, light and
// glowing things all show.
func ModelScene(model []Instance, camera Camera) *Scene {
	back := camera.Eye.Sub(camera.Target).Normalize()
	return &Scene{
		Instances: model, Sun: back.Add(back.Cross(mgl32.Vec3{0, 0, 0.7})).Add(mgl32.Vec3{0, 0, 0.7}),
		Top: color.RGBA{0x66, 0x70, 0x80, 0xFF}, Bottom: color.RGBA{0x3C, 0x43, 0x50, 0xFF},
	}
}
