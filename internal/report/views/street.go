package views

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

const (
	eyeHeight   = 1.7 // metres
	sceneryFrom = 200 // metres around a focus in which things are drawn
	// plenty is the share of a picture beyond which more difference makes it no better.
	plenty = 0.08
)

// viewpoint is a camera that a picture might be taken with.
type viewpoint struct {
	raster.Camera
	room   space.CellID // 0 outdoors
	appeal float32      // up to 1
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
	best, found := p.choose(f, viewpoints(f))
	if !found {
		return Pair{}
	}
	size := image.Pt(640, 400)
	pictures := p.pair(func(l *library) *image.RGBA {
		return p.renderer.Draw(l.sceneFrom(best.room, f, f.box.Radius()+sceneryFrom), best.Camera, size)
	})
	count, bounds := differences(pictures, f.inPicture(best.Camera, size))
	if count == 0 {
		return Pair{}
	}
	for _, picture := range pictures {
		markCorners(picture, bounds)
	}
	return pictures
}

// choose sketches both sides from each viewpoint. Where none sees a difference, the first is still worth a full picture.
func (p *Painter) choose(f Focus, viewpoints []viewpoint) (best viewpoint, found bool) {
	type sceneKey struct {
		side *library
		room space.CellID
	}
	slices.SortStableFunc(viewpoints, func(a, b viewpoint) int { return cmp.Compare(b.appeal, a.appeal) })
	size, scenes := image.Pt(96, 60), map[sceneKey]*raster.Scene{}
	var reach, bestScore float32
	for _, v := range viewpoints {
		reach = max(reach, v.Eye.Sub(f.box.Centre()).Len()+f.box.Radius())
	}
	for _, v := range viewpoints {
		if bestScore >= v.appeal*plenty {
			break
		}
		blocked := false
		sketches := p.pair(func(l *library) *image.RGBA {
			scene := remembered(scenes, sceneKey{l, v.room}, func() *raster.Scene { return l.sceneFrom(v.room, f, reach) })
			blocked = blocked || l.isBlocked(scene, v)
			if blocked {
				return nil
			}
			return p.renderer.Sketch(scene, v.Camera, size)
		})
		if blocked {
			continue
		}
		count, _ := differences(sketches, f.inPicture(v.Camera, size))
		score := v.appeal * min(plenty, float32(count)/float32(size.X*size.Y))
		if score > bestScore || !found {
			best, bestScore, found = v, score, true
		}
	}
	return best, found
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
	return slices.ContainsFunc(things, func(i raster.Instance) bool { return i.Recede == 0 && i.Encloses(v.Eye, margin) })
}

// inPicture returns the part of a picture that holds the focus, which the camera looks at.
func (f *Focus) inPicture(camera raster.Camera, size image.Point) image.Rectangle {
	radius, distance := f.box.Radius(), camera.Eye.Sub(f.box.Centre()).Len()
	if distance < 1.5*radius {
		return image.Rectangle{Max: size}
	}
	half := 1.4 * float32(size.Y) * camera.Zoom() * radius / distance
	return image.Rectangle{size.Div(2), size.Div(2)}.Inset(-2 - int(half))
}

// outdoorViewpoints returns rings around a focus: at a person's height, nearer in for narrow streets, and higher up.
func (p *Painter) outdoorViewpoints(f Focus) (viewpoints []viewpoint) {
	const fieldOfView, headings = 48, 8
	target, distance := f.box.Centre(), max(5, 2*f.box.Radius())
	if f.Subject == Ground {
		distance = 1.7 * f.box.Radius()
	}
	for _, ring := range []struct{ distance, rise, appeal float32 }{{1, 0, 1}, {0.6, 0, 0.6}, {0.95, 0.35, 0.7}, {0.6, 0.9, 0.3}} {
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
			viewpoints = append(viewpoints, viewpoint{Camera: raster.Camera{Eye: eye, Target: target, FieldOfView: fieldOfView}, appeal: ring.appeal})
		}
	}
	return viewpoints
}

// indoorViewpoints returns the middles and corners of the focus's room and of the rooms around it.
func (p *Painter) indoorViewpoints(f Focus) (viewpoints []viewpoint) {
	const fieldOfView, inset = 62, 0.7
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
			appeal := p.appealOfRoom(r, eye) * min(1, distance/(1.6*f.box.Radius()+1))
			if r.holds(eye, inset/4) && distance > inset && appeal > 0 {
				viewpoints = append(viewpoints, viewpoint{raster.Camera{Eye: eye, Target: target, FieldOfView: fieldOfView}, r.ID, appeal})
			}
		}
	}
	return viewpoints
}

// appealOfRoom prefers an eye that is in the same room on both sides. In a building that has come, gone or moved, one
// is of no use at all, since the view from outside shows that.
func (p *Painter) appealOfRoom(r *room, eye mgl32.Vec3) float32 {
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
