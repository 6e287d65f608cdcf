// Package portals finds the rooms that an eye can see through their portals. It makes no GL calls.
package portals

import "github.com/go-gl/mathgl/mgl32"

// RoomIndex is a room's index among those of its landblock.
type RoomIndex int32

// Outside is the room index of a portal that leads outdoors.
const Outside RoomIndex = -1

// Portal is a convex opening in a room, in the frame of its landblock.
type Portal struct {
	From, To RoomIndex
	Plane    mgl32.Vec4 // faces out of the room From
	Corners  []mgl32.Vec3
	centre   mgl32.Vec3
	radius   float32
}

// NewPortal makes a portal of a polygon, whose normal must point out of its room.
func NewPortal(from, to RoomIndex, normal mgl32.Vec3, corners []mgl32.Vec3) Portal {
	p := Portal{From: from, To: to, Corners: corners}
	for _, c := range corners {
		p.centre = p.centre.Add(c.Mul(1 / float32(len(corners))))
	}
	for _, c := range corners {
		p.radius = max(p.radius, c.Sub(p.centre).Len())
	}
	p.Plane = normal.Vec4(-normal.Dot(p.centre))
	return p
}

// signedDistance returns a point's distance from the portal's plane, which is positive outside the room From.
func (p *Portal) signedDistance(point mgl32.Vec3) float32 {
	return p.Plane[0]*point[0] + p.Plane[1]*point[1] + p.Plane[2]*point[2] + p.Plane[3]
}

// Touches reports whether a sphere may reach into the opening.
func (p *Portal) Touches(centre mgl32.Vec3, radius float32) bool {
	x, y, z, reach := centre[0]-p.centre[0], centre[1]-p.centre[1], centre[2]-p.centre[2], radius+p.radius
	return x*x+y*y+z*z <= reach*reach && mgl32.Abs(p.signedDistance(centre)) <= radius
}

// Eye is a camera, in the frame of the landblock whose rooms it looks at.
type Eye struct {
	At         mgl32.Vec3
	Projection mgl32.Mat4
}

// Threshold is how near to a portal an eye counts as standing in it. From there the portal is seen edge on, and the
// rooms on both sides may fill the screen.
const Threshold = 0.05

// edgeOn is how near to a portal's plane rounding may draw an eye on either side of it.
const edgeOn = 0.001

// Contains reports whether an eye stands in the opening, and not so far out of its room that it could look in.
func (p *Portal) Contains(eye mgl32.Vec3) bool {
	return p.Touches(eye, Threshold) && p.signedDistance(eye) < edgeOn
}

// clipTo narrows a view to a portal that is looked through outwards (1) or inwards (-1).
func (e *Eye) clipTo(p *Portal, direction float32, view Rect) Rect {
	switch {
	case p.Touches(e.At, Threshold):
		return view
	case direction*p.signedDistance(e.At) >= 0:
		return Rect{}
	}
	return view.intersect(screenBounds(p.Corners, &e.Projection))
}

// Traversal finds the rooms of one landblock that an eye sees. It allocates only when it is made.
type Traversal struct {
	Rooms []RoomIndex // in the order in which they were reached
	Exits []*Portal   // those to the outdoors that are seen from within; Finish fills it
	Doors []*Portal   // those that were looked into

	portals [][]Portal // of each room
	views   []Rect     // of each room: all of the screen through which it is seen
	stack   []RoomIndex
	queued  []bool

	restricted bool // to the allowed rooms
	allowed    []bool
}

// NewTraversal prepares to walk rooms that have these portals.
func NewTraversal(portals [][]Portal) *Traversal {
	exits := 0
	for _, ofRoom := range portals {
		for _, p := range ofRoom {
			if p.To == Outside {
				exits++
			}
		}
	}
	n := len(portals)
	return &Traversal{
		Rooms: make([]RoomIndex, 0, n), Exits: make([]*Portal, 0, exits), Doors: make([]*Portal, 0, exits),
		portals: portals, views: make([]Rect, n), stack: make([]RoomIndex, 0, n), queued: make([]bool, n),
		allowed: make([]bool, n),
	}
}

// Reset forgets what was seen.
func (t *Traversal) Reset() {
	for _, room := range t.Rooms {
		t.views[room] = Rect{}
	}
	t.Rooms, t.Exits, t.Doors = t.Rooms[:0], t.Exits[:0], t.Doors[:0]
	clear(t.allowed)
	t.restricted = false
}

// Allow restricts Finish to the rooms that have been allowed since the last Reset. The game restricts it to the visible
// cells of the room that it starts in.
func (t *Traversal) Allow(room RoomIndex) { t.restricted, t.allowed[room] = true, true }

// Visible reports whether a room was reached.
func (t *Traversal) Visible(room RoomIndex) bool { return !t.views[room].Empty() }

// Enter adds a room that is seen through a part of the screen.
func (t *Traversal) Enter(room RoomIndex, view Rect) {
	before := t.views[room]
	t.views[room] = before.Union(view)
	if t.views[room] == before {
		return
	}
	if before.Empty() {
		t.Rooms = append(t.Rooms, room)
	}
	if !t.queued[room] {
		t.queued[room], t.stack = true, append(t.stack, room)
	}
}

// LookInto enters a room through one of its portals to the outdoors, and reports whether that faces the eye within the view.
func (t *Traversal) LookInto(e *Eye, door *Portal, view Rect) bool {
	view = e.clipTo(door, -1, view)
	if view.Empty() {
		return false
	}
	t.Doors = append(t.Doors, door)
	t.Enter(door.From, view)
	return true
}

// Finish goes on from the rooms that were entered, and returns the part of the screen that shows the outdoors.
// A room is visited again only when its view has grown, so loops of portals end.
func (t *Traversal) Finish(e *Eye) (outside Rect) {
	for len(t.stack) > 0 {
		room := t.stack[len(t.stack)-1]
		t.queued[room], t.stack = false, t.stack[:len(t.stack)-1]
		for i := range t.portals[room] {
			if p := &t.portals[room][i]; p.To != Outside && (!t.restricted || t.allowed[p.To]) {
				t.Enter(p.To, e.clipTo(p, 1, t.views[room]))
			}
		}
	}
	for _, room := range t.Rooms {
		for i := range t.portals[room] {
			if p := &t.portals[room][i]; p.To == Outside {
				view := e.clipTo(p, 1, t.views[room])
				outside = outside.Union(view)
				if !view.Empty() && p.signedDistance(e.At) < -edgeOn {
					t.Exits = append(t.Exits, p)
				}
			}
		}
	}
	return outside
}
