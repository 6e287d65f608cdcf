// Package interior makes the demo world's rooms, and joins them with portals into houses and dungeons.
package interior

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Side is a wall of a room, in the room's own space.
type Side int

// The sides, clockwise from above. The zero Side is none.
const (
	North Side = iota + 1
	East
	South
	West
)

// Sides lists the four sides.
func Sides() []Side { return []Side{North, East, South, West} }

// Turned returns the side that is so many quarter turns clockwise from s.
func (s Side) Turned(quarters int) Side { return (s-1+Side(quarters))&3 + 1 }

// Door is an opening in a wall. Middle is its X in the north and south walls, and its Y in the others.
type Door struct {
	Side                  Side
	Middle, Width, Height float32
	Sill                  float32 // above the floor; a door that has one is a window, which only sight passes
}

// Room is a box whose origin is the middle of its floor plan, at the level of the floor's south end.
type Room struct {
	Width, Depth, Height float32
	Rise                 float32 // how much higher the north end is; such a room has doors only at its ends
	Steps                int     // stairs rather than a ramp, for a positive Rise
	Undercut             bool    // the cell's underside follows its stairs, so that another cell can lie beneath them
	Profile              Profile // a floor that is neither level, a ramp nor stairs; such a room has doors only at its ends
	Pillar               bool
	Doors                []Door // door i is portal i and polygon i
}

// Profile is a floor seen from the side: the Y and Z of each of its edges, from south to north.
type Profile [][2]float32

// PillarWidth is that of the pillar in the middle of a room, in metres.
const PillarWidth = 1.2

// Materials is the surfaces of a room.
type Materials struct{ Wall, Floor, Ceiling space.ID }

// Surfaces returns an EnvCell's list of surfaces, given the one for portals.
func (f Materials) Surfaces(unseen space.ID) []uint16 {
	return []uint16{uint16(f.Wall), uint16(f.Floor), uint16(f.Ceiling), uint16(unseen)}
}

// Shape returns the room as an Environment holds it.
func (r Room) Shape() record.CellStruct {
	// A shape only numbers its surfaces; each EnvCell says what they are.
	const repeat = 3
	wall, floor, ceiling := shape.Material{Surface: 0, Repeat: repeat}, shape.Material{Surface: 1, Repeat: repeat}, shape.Material{Surface: 2, Repeat: repeat}
	if r.Steps > 0 {
		r.Profile = r.stairs()
	}
	x, y := shape.Half(r.Width), shape.Half(r.Depth)
	south, north := r.underside()
	below := shape.Outline{{-x, y, north}, {x, y, north}, {x, -y, south}, {-x, -y, south}}
	above := shape.Outline{{-x, y, r.Rise + r.Height}, {x, y, r.Rise + r.Height}, {x, -y, r.Height}, {-x, -y, r.Height}}
	hull := []shape.Outline{below.Reversed(), above}

	m := shape.Mesh{Portals: make([]shape.Outline, len(r.Doors))}
	passable := make([]shape.Outline, len(r.Doors))
	for i, side := range Sides() {
		next := (i + 1) % 4
		whole := shape.Outline{below[i], below[next], above[next], above[i]}
		hull = append(hull, whole)
		if (r.Rise != 0 || r.Profile != nil) && (side == East || side == West) {
			m.Hard(wall, whole)
			continue
		}
		m.Flat(wall, r.wall(side, above[i], above[next], m.Portals, true)...)
		m.Solid = append(m.Solid, r.wall(side, above[i], above[next], passable, false)...)
	}
	m.Hard(ceiling, above)
	if r.Profile != nil {
		m.Hard(floor, r.Profile.faces(x)...)
	} else {
		m.Hard(floor, below.Reversed())
	}
	if r.Pillar {
		const half = PillarWidth / 2
		m.Hard(wall, shape.Box(shape.V(-half, -half, 0), shape.V(half, half, r.Height))[:4]...)
	}
	passable = slices.DeleteFunc(passable, func(o shape.Outline) bool { return o == nil })
	return m.CellStruct(hull, passable, []space.ID{wall.Surface, floor.Surface, ceiling.Surface})
}

// wall returns the pieces of one side, given its top corners, and fills in the portals of that side's doors.
func (r Room) wall(side Side, left, right shape.Vec, portals []shape.Outline, windows bool) []shape.Outline {
	axis := int(side-North) % 2
	fromLeft := func(door int) float32 { return exact.Abs(r.Doors[door].Middle - left[axis]) }
	var doors []int
	for i, door := range r.Doors {
		if door.Side == side && (windows || door.Sill == 0) {
			doors = append(doors, i)
		}
	}
	slices.SortFunc(doors, func(a, b int) int { return cmp.Compare(fromLeft(a), fromLeft(b)) })

	var bottom float32
	if side == North {
		bottom = r.Rise
	}
	var openings []shape.Opening
	for _, i := range doors {
		half, sill := shape.Half(r.Doors[i].Width), bottom+r.Doors[i].Sill
		openings = append(openings, shape.Opening{From: fromLeft(i) - half, To: fromLeft(i) + half, Bottom: sill, Top: sill + r.Doors[i].Height})
	}
	pieces, holes := shape.Wall(left, right, bottom, left[2], openings)
	for i, door := range doors {
		portals[door] = holes[i]
	}
	return pieces
}

// underside returns the level of the cell's two ends. An uneven floor stands in the cell, which must be convex.
func (r Room) underside() (south, north float32) {
	switch {
	case r.Profile == nil:
		return 0, r.Rise
	case r.Undercut:
		return -r.Rise / float32(r.Steps), r.Rise
	}
	var lowest float32
	for _, edge := range r.Profile {
		lowest = min(lowest, edge[1])
	}
	return lowest, lowest
}

// stairs has a tread at each end.
func (r Room) stairs() (p Profile) {
	y := shape.Half(r.Depth)
	edge := func(step int) float32 { return exact.Lerp(-y, y, float32(step)/float32(r.Steps+1)) }
	for step := range r.Steps + 1 {
		level := exact.Mul(r.Rise, float32(step)/float32(r.Steps))
		p = append(p, [2]float32{edge(step), level}, [2]float32{edge(step + 1), level})
	}
	return p
}

// faces returns the floor from north to south, reaching so far to each side.
func (p Profile) faces(x float32) (faces []shape.Outline) {
	for i := len(p) - 1; i > 0; i-- {
		near, far := p[i-1], p[i]
		faces = append(faces, shape.Outline{{-x, near[0], near[1]}, {x, near[0], near[1]}, {x, far[0], far[1]}, {-x, far[0], far[1]}})
	}
	return faces
}

// PortalFlags is the flags of every portal: it matches its partner, and its polygon faces the cell that lists it.
const PortalFlags = record.PortalExactMatch | record.PortalSide

// FirstCell is the low word of a landblock's first interior cell.
const FirstCell = 0x100
