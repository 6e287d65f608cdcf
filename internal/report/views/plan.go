package views

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

const (
	planReach = 60  // metres around the changed rooms
	cutHeight = 1.2 // metres above a room's lowest point, where its walls are cut
)

// The floors of a plan.
var (
	floorKept    = color.RGBA{0x7C, 0x88, 0x9E, 0xFF}
	floorAdded   = color.RGBA{0x4C, 0xC3, 0x7E, 0xFF}
	floorRemoved = color.RGBA{0xF0, 0x62, 0x62, 0xFF}
)

// Plan draws the rooms around some changed ones of a landblock from above, with north up and the storeys above them
// taken off. Added rooms are green, removed ones red, and the other changed ones amber. A side with no room there has
// no picture.
func (p *Painter) Plan(id space.Landblock, changed map[space.CellID]bool) Pair {
	var around aabb.Box
	highest := float32(-math.MaxFloat32)
	for _, l := range p.each {
		for cell := range changed {
			if r := l.block(id).room(cell); r != nil {
				box := r.walls.Bounds()
				around, highest = around.Union(box), max(highest, box.Min[2])
			}
		}
	}
	var rooms [2][]*room
	all := around
	for i, l := range p.each {
		rooms[i] = l.block(id).roomsNear(changed, around, highest+cutHeight)
		for _, r := range rooms[i] {
			all = all.Union(r.walls.Bounds())
		}
	}
	side := 1.15 * max((all.Max[0]-all.Min[0])*viewHeight/viewWidth, all.Max[1]-all.Min[1]) // north to south
	if !(side > 0) {
		return Pair{}
	}
	var pictures Pair
	for i, l := range p.each {
		if len(rooms[i]) == 0 {
			continue
		}
		scene := &raster.Scene{Sun: mgl32.Vec3{-0.6, 0.45, 0.66}, Top: backgroundColor, Bottom: backgroundColor}
		for _, r := range rooms[i] {
			floor := floorKept
			if changed[r.ID] {
				floor = p.floorOf(r.ID, l)
			}
			parts := append([]raster.Instance{r.cut(floor, side/viewHeight)}, r.furniture...)
			if !changed[r.ID] && r.walls.Bounds().Min[2] > around.Min[2]+cutHeight {
				for part := range parts {
					parts[part].DepthBias = 0.05 // a changed room shows through the ones above it
				}
			}
			scene.Instances = append(scene.Instances, parts...)
		}
		pictures[i] = l.renderer.Draw(scene, lookingDown(all.Centre(), side), image.Pt(viewWidth, viewHeight))
		p.drawScale(pictures[i], side)
	}
	return pictures
}

// roomsNear returns the changed rooms and those that portals join to them, near a box and with floors below a height.
func (b *block) roomsNear(changed map[space.CellID]bool, box aabb.Box, below float32) (rooms []*room) {
	var queue []space.CellID
	for _, cell := range b.Interior.Cells {
		if changed[cell.ID] || box.Contains(cell.Origin, space.CellSize/2) {
			queue = append(queue, cell.ID)
		}
	}
	for seen := map[space.CellID]bool{}; len(queue) > 0; queue = queue[1:] {
		r := b.room(queue[0])
		if r == nil || seen[r.ID] {
			continue
		}
		seen[r.ID] = true
		bounds := r.walls.Bounds()
		if !box.Contains(bounds.Centre(), planReach) {
			continue
		}
		queue = append(queue, b.neighbours(r)...)
		if bounds.Min[2] < below {
			rooms = append(rooms, r)
		}
	}
	return rooms
}

// floorOf returns the colour of a changed room on one side.
func (p *Painter) floorOf(id space.CellID, side *library) color.RGBA {
	for i, other := range p.each {
		if other != side && other.block(id.Landblock()).Interior.Find(id) == nil {
			return [...]color.RGBA{floorAdded, floorRemoved}[i]
		}
	}
	return amber
}

// cut returns a room's floors in one colour, and a line where its walls are cut, given the metres of a pixel.
func (r *room) cut(floor color.RGBA, pixel float32) raster.Instance {
	height := r.walls.Bounds().Min[2] + cutHeight
	var vertices []raster.Vertex
	floors := raster.Batch{Material: &raster.Material{Paint: raster.ColorOf(floor)}}
	walls := raster.Batch{Material: &raster.Material{Paint: raster.ColorOf(lineColor), Luminosity: 1}}
	add := func(batch *raster.Batch, normal mgl32.Vec3, corners ...mgl32.Vec3) {
		for _, corner := range corners {
			batch.Indices = append(batch.Indices, uint32(len(vertices)))
			vertices = append(vertices, raster.Vertex{Position: corner, Normal: normal})
		}
	}
	for triangle := range slices.Chunk(raster.Triangles(r.walls), 3) {
		normal := triangle[1].Sub(triangle[0]).Cross(triangle[2].Sub(triangle[0])).Normalize()
		const steepestFloor = 0.5
		if normal[2] > steepestFloor {
			add(&floors, normal, triangle...)
		} else if ends := crossings(triangle, height); len(ends) == 2 {
			along := ends[1].Sub(ends[0]).Normalize().Mul(pixel)
			from, to, left := ends[0].Sub(along), ends[1].Add(along), mgl32.Vec3{-along[1], along[0], 0}
			add(&walls, normal, from.Sub(left), to.Sub(left), to.Add(left), from.Sub(left), to.Add(left), from.Add(left))
		}
	}
	return raster.Instance{Mesh: raster.NewMesh(vertices, []raster.Batch{floors, walls}), Transform: mgl32.Ident4()}
}

// crossings returns where the edges of a triangle pass a height.
func crossings(triangle []mgl32.Vec3, height float32) (points []mgl32.Vec3) {
	for i, a := range triangle {
		b := triangle[(i+1)%len(triangle)]
		if (a[2] < height) != (b[2] < height) {
			points = append(points, a.Add(b.Sub(a).Mul((height-a[2])/(b[2]-a[2]))))
		}
	}
	return points
}

// drawScale draws a bar of a round length on a plan that is so many metres high.
func (p *Painter) drawScale(plan *image.RGBA, metres float32) {
	const margin = 14
	length := math.Pow(10, math.Floor(math.Log10(float64(metres)/2)))
	end := margin + int(length/float64(metres)*viewHeight)
	fill(plan, image.Rect(margin, viewHeight-margin-2, end, viewHeight-margin), lineColor)
	p.label(plan, end+6, viewHeight-margin+4, fmt.Sprintf("%g m", length))
}
