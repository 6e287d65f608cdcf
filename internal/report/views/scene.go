package views

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

const (
	terrainRings     = 2     // landblocks around the one in the middle
	terrainDepthBias = 0.002 // so that floors and rugs on level ground show
	// outdoorsDepthBias puts all that is outdoors behind the rooms that the eye is in, which keeps terrain off cellar
	// stairs.
	outdoorsDepthBias = 1000
	roomsWithin       = 60 // metres from the middle, for rooms that are seen through doors and windows
)

// outdoors returns the land around a point that is measured from a landblock, with what stands within some metres of it.
func (l *library) outdoors(from space.Landblock, middle mgl32.Vec3, reach float32) (instances []raster.Instance) {
	const side = 2*terrainRings + 1
	for i := range side * side {
		id, inWorld := space.LandblockAt(from.X()+i/side-terrainRings, from.Y()+i%side-terrainRings)
		if !inWorld {
			continue
		}
		b, offset := l.block(id), space.Offset(from, id)
		shift := mgl32.Translate3D(offset[0], offset[1], 0)
		add := func(within float32, all ...raster.Instance) {
			for _, instance := range all {
				instance.Transform = shift.Mul4(instance.Transform)
				if distanceAcross(instance.Transform.Col(3).Vec3(), middle) <= within && len(instances) < maxInstances {
					instances = append(instances, instance)
				}
			}
		}
		if b.terrain != nil {
			instances = append(instances, raster.Instance{Mesh: b.terrain, Transform: shift, DepthBias: terrainDepthBias})
		}
		const halfDiagonal = space.BlockSize * 0.71
		if distanceAcross(offset.Add(uniform(space.BlockSize/2)), middle) > reach+halfDiagonal {
			continue
		}
		add(reach, b.standing()...)
		for _, cell := range b.Interior.Cells {
			if cell.Flags&cache.CellSeenOutside != 0 && distanceAcross(cell.Origin.Add(offset), middle) <= min(reach, roomsWithin) {
				r := b.room(cell.ID)
				add(reach, r.walls)
				add(reach, r.furniture...)
			}
		}
	}
	return instances
}

func distanceAcross(a, b mgl32.Vec3) float32 { return a.Sub(b).Vec2().Len() }

// daylight returns a scene under the same clear sky for both sides, so that only the change differs.
func daylight(instances []raster.Instance) *raster.Scene {
	return &raster.Scene{
		Instances: instances, Sun: mgl32.Vec3{-0.6, 0.45, 0.66}, FogEnd: (terrainRings + 0.5) * space.BlockSize,
		Top: color.RGBA{0x8F, 0xB8, 0xE6, 0xFF}, Bottom: color.RGBA{0xF4, 0xF4, 0xEE, 0xFF},
	}
}

// indoors returns what can be seen from a room: the rooms that it lists, and the land if it sees that.
func (l *library) indoors(id space.CellID, reach float32) *raster.Scene {
	b, scene := l.block(id.Landblock()), daylight(nil)
	from := b.room(id)
	if from != nil && from.seesOutside() {
		scene.Instances = l.outdoors(b.id, from.Origin, reach)
		for i := range scene.Instances {
			scene.Instances[i].DepthBias = (1+scene.Instances[i].DepthBias)*outdoorsDepthBias - 1
		}
	} else {
		dark := color.RGBA{0x10, 0x11, 0x16, 0xFF}
		scene.Top, scene.Bottom, scene.FogEnd = dark, dark, roomsWithin
	}
	if from == nil {
		return scene
	}
	ids := append(b.neighbours(from), id)
	for _, number := range cache.In(b.Interior.Visible, from.Visible) {
		ids = append(ids, b.id.Cell(uint16(number)))
	}
	slices.Sort(ids)
	for _, visible := range slices.Compact(ids) {
		if r := b.room(visible); r != nil && len(scene.Instances) < maxInstances {
			scene.Instances = append(append(scene.Instances, r.walls), r.furniture...)
		}
	}
	return scene
}

// lookingDown returns a camera so far above a square that its walls are hardly seen.
func lookingDown(middle mgl32.Vec3, side float32) raster.Camera {
	camera := raster.Camera{Target: middle, FieldOfView: 2}
	camera.Eye = middle.Add(mgl32.Vec3{0, 0, side * camera.Zoom()})
	return camera
}

// Overhead draws a landblock from above, with north up.
func (p *Painter) Overhead(id space.Landblock) Pair {
	const side = 384
	middle := uniform(space.BlockSize / 2)
	for _, l := range p.each {
		middle[2], _ = l.groundHeight(id, middle)
	}
	pictures := p.pair(func(_ int, l *library) *image.RGBA {
		if !l.block(id).HasTerrain {
			return nil
		}
		scene := daylight(l.outdoors(id, middle, space.BlockSize*0.8))
		scene.FogEnd = 0
		for i := range scene.Instances {
			scene.Instances[i].DepthBias = 0 // from so far off it would be metres
		}
		return l.renderer.Draw(scene, lookingDown(middle, space.BlockSize), image.Pt(side, side))
	})
	if pictures[0] != nil && pictures[1] != nil {
		pictures.markDifference(func(_, _ int) bool { return true })
	}
	return pictures
}
