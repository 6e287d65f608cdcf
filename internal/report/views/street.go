package views

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

const (
	viewWidth, viewHeight       = 640, 400 // pixels
	previewWidth, previewHeight = 80, 50

	eyeHeight    = 1.7 // metres
	drawDistance = 220 // metres around a focus in which things are drawn
	// enoughDifference is the share of a picture beyond which more difference makes it no better.
	enoughDifference = 0.12
	// goodEnough is the share of the best possible score at which the search ends.
	goodEnough = 0.85
)

// viewpoint is a camera that a picture might be taken with.
type viewpoint struct {
	raster.Camera
	room   space.CellID // 0 outdoors
	weight float32      // up to 1
}

// Street draws a focus from the viewpoint at which the two sides differ most, among some around it. It prefers the
// height of a person. The pair is empty if no viewpoint sees a difference, or a side has no cache.
func (p *Painter) Street(f Focus) Pair {
	if p.sides[0] == nil || p.sides[1] == nil {
		return Pair{}
	}
	viewpoints := p.outdoorViewpoints
	if f.Cell.Indoors() {
		viewpoints = p.indoorViewpoints
	}
	best, found := p.chooseViewpoint(f, viewpoints(f))
	if !found {
		return Pair{}
	}
	var isEmpty [2]bool
	pictures := p.pair(func(i int, l *library) *image.RGBA {
		scene := l.sceneFrom(best.room, f, drawDistance)
		isEmpty[i] = len(scene.Instances) == 0
		return l.renderer.Draw(scene, best.Camera, image.Pt(viewWidth, viewHeight))
	})
	if !pictures.markDifference(func(x, y int) bool { return p.thingShown(&f, x, y) >= 0 }) {
		return Pair{}
	}
	for i, l := range p.each {
		if isEmpty[i] {
			pictures[i] = nil
		} else if f.Subject == Ground {
			p.drapeGrid(pictures[i], l, f.Cell.Landblock())
		}
	}
	return pictures
}

// thingShown returns which of a focus's things a pixel shows in the last picture of either side, or -1.
func (p *Painter) thingShown(f *Focus, x, y int) int {
	for _, l := range p.sides {
		if point, shows := l.renderer.PointAt(x, y); shows && f.thingAt(point) >= 0 {
			return f.thingAt(point)
		}
	}
	return -1
}

// chooseViewpoint previews both sides from each viewpoint. Where none sees a difference, the first is still worth a
// full picture.
func (p *Painter) chooseViewpoint(f Focus, viewpoints []viewpoint) (best viewpoint, found bool) {
	slices.SortStableFunc(viewpoints, func(a, b viewpoint) int { return cmp.Compare(b.weight, a.weight) })
	var reach, bestScore float32
	for _, v := range viewpoints {
		reach = min(drawDistance, max(reach, v.Eye.Sub(f.box.Centre()).Len(), f.box.Radius()))
	}
	reach += space.CellSize / 2 // a house whose origin is behind the eye may still be around it
	scenes := map[space.CellID][2]*raster.Scene{}
	for _, v := range viewpoints {
		if bestScore >= goodEnough*v.weight {
			break
		}
		both := memoise(scenes, v.room, func() [2]*raster.Scene {
			return [2]*raster.Scene{p.sides[0].sceneFrom(v.room, f, reach), p.sides[1].sceneFrom(v.room, f, reach)}
		})
		if p.sides[0].isBlocked(both[0], v) || p.sides[1].isBlocked(both[1], v) {
			continue
		}
		previews := p.pair(func(i int, l *library) *image.RGBA {
			return l.renderer.DrawPreview(both[i], v.Camera, image.Pt(previewWidth, previewHeight))
		})
		score := v.weight * p.rateDifference(&f, previews) * p.rateClearance(&f, v)
		if score > bestScore || !found {
			best, bestScore, found = v, score, true
		}
	}
	return best, found
}

// rateDifference rates, from 0 to 1, how well the last previews show each thing of a focus to differ. Other changes do
// not count.
func (p *Painter) rateDifference(f *Focus, previews Pair) float32 {
	var pixels [maxThings]int
	for y := range previewHeight {
		for x := range previewWidth {
			if !previews.differs(x, y) {
				continue
			}
			if thing := p.thingShown(f, x, y); thing >= 0 {
				pixels[thing]++
			}
		}
	}
	var sum float32
	for _, count := range pixels {
		sum += exact.Sqrt(float32(count) / (enoughDifference * previewWidth * previewHeight))
	}
	return min(1, sum)
}

// rateClearance rates, from 0 to 1, how free the upper half of the last previews is of what stands in front of a focus.
func (p *Painter) rateClearance(f *Focus, v viewpoint) float32 {
	const samples = previewWidth * previewHeight // half of each of the two
	near, free := max(1, (v.Eye.Sub(f.box.Centre()).Len()-f.box.Radius())*0.8), float32(1)
	for _, l := range p.sides {
		for i := range samples / 2 {
			if point, shows := l.renderer.PointAt(i%previewWidth, i/previewWidth); shows && point.Sub(v.Eye).LenSqr() < near*near {
				free -= 0.9 / samples
			}
		}
	}
	return free * free
}

func (l *library) sceneFrom(room space.CellID, f Focus, reach float32) *raster.Scene {
	if room.Indoors() {
		return l.indoors(room, reach)
	}
	return daylight(l.outdoors(f.Cell.Landblock(), f.box.Centre(), reach))
}

// isBlocked reports whether the eye is inside something that stands in the scene, where a picture would be of no use.
func (l *library) isBlocked(scene *raster.Scene, v viewpoint) bool {
	const margin = 0.3
	things := scene.Instances
	if v.room.Indoors() {
		r := l.block(v.room.Landblock()).room(v.room)
		if r == nil {
			return false
		}
		things = r.furniture
	}
	return slices.ContainsFunc(things, func(i raster.Instance) bool { return i.DepthBias == 0 && i.Encloses(v.Eye, margin) })
}

// outdoorViewpoints returns rings around a focus: at a person's height, nearer in for narrow streets, and higher up.
func (p *Painter) outdoorViewpoints(f Focus) (viewpoints []viewpoint) {
	const fieldOfView, headings = 48, 8
	target, distance := f.box.Centre(), max(5, 2*f.box.Radius())
	if f.Subject == Ground {
		distance = 1.7 * f.box.Radius()
	}
	for _, ring := range []struct{ distance, rise, weight float32 }{{1, 0, 1}, {0.6, 0, 0.6}, {0.95, 0.35, 0.7}, {0.6, 0.9, 0.3}} {
		for i := range headings {
			north, east := math.Sincos(2 * math.Pi * (float64(i) + 0.3) / headings)
			eye := target.Add(mgl32.Vec3{ring.distance * float32(east), ring.distance * float32(north), ring.rise}.Mul(distance))
			if ring.rise == 0 {
				eye[2] = f.box.Min[2] + eyeHeight
			}
			for _, l := range p.each {
				if ground, found := l.groundHeight(f.Cell.Landblock(), eye); found {
					eye[2] = max(eye[2], ground+max(eyeHeight, distance/12))
				}
			}
			viewpoints = append(viewpoints, viewpoint{Camera: raster.Camera{Eye: eye, Target: target, FieldOfView: fieldOfView}, weight: ring.weight})
		}
	}
	return viewpoints
}

// indoorViewpoints returns the middles and corners of the focus's room and of the rooms around it.
func (p *Painter) indoorViewpoints(f Focus) (viewpoints []viewpoint) {
	const fieldOfView, inset, farEnough = 62, 0.7, 5
	target := f.box.Centre()
	for _, r := range p.roomsAround(f.Cell) {
		box := r.walls.Bounds()
		for i := range 9 {
			shares := mgl32.Vec2{float32(i%3 - 1), float32(i/3 - 1)}
			eye := box.Centre()
			for axis, share := range shares {
				eye[axis] += share * max(0, (box.Max[axis]-box.Min[axis])/2-inset)
			}
			eye[2] = min(box.Min[2]+eyeHeight, box.Max[2]-inset/2)
			if !r.holds(eye, inset/4) {
				eye[2] = box.Max[2] - inset // stairs and ramps rise
			}
			distance := distanceAcross(eye, target)
			weight := p.weightOfRoom(r, eye) * min(1, distance/min(1.6*f.box.Radius()+1, farEnough))
			if r.holds(eye, inset/4) && distance > inset && weight > 0 {
				viewpoints = append(viewpoints, viewpoint{raster.Camera{Eye: eye, Target: target, FieldOfView: fieldOfView}, r.ID, weight})
			}
		}
	}
	return viewpoints
}

// weightOfRoom prefers an eye that is in the same room on both sides. In a building that has come, gone or moved, one
// is of no use at all, since the view from outside shows that.
func (p *Painter) weightOfRoom(r *room, eye mgl32.Vec3) float32 {
	for _, l := range p.each {
		same := l.block(r.ID.Landblock()).room(r.ID)
		switch {
		case same != nil && same.holds(eye, 0):
		case r.seesOutside():
			return 0
		default:
			return 0.1
		}
	}
	return 1
}

// roomsAround returns a room and the nearest few that its portals lead to, on either side.
func (p *Painter) roomsAround(start space.CellID) (rooms []*room) {
	const most = 6
	for ids, next := []space.CellID{start}, 0; next < min(len(ids), most); next++ {
		var latest *room
		for _, l := range p.each {
			b := l.block(start.Landblock())
			r := b.room(ids[next])
			if r == nil {
				continue
			}
			latest = r
			for _, id := range b.neighbours(r) {
				if len(ids) < most && !slices.Contains(ids, id) {
					ids = append(ids, id)
				}
			}
		}
		if latest != nil {
			rooms = append(rooms, latest)
		}
	}
	return rooms
}
