package interior

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Space is a room on a floor plan. Where two spaces touch with their floors level, all that they share is a doorway.
type Space struct {
	West, East, South, North float32
	Floor, Height, Rise      float32
	Steps                    int
	Undercut, Pillar         bool
	Exit                     Side // this whole side opens to the outdoors
	Materials                Materials
	Furniture                []record.Stab // in the plan's space
}

func (s *Space) origin() shape.Vec {
	return shape.V(shape.Half(s.West+s.East), shape.Half(s.South+s.North), s.Floor)
}

// face returns where a side lies, the stretch that it spans and the level of the floor there.
func (s *Space) face(side Side) (at, from, to, floor float32) {
	switch side {
	case North:
		return s.North, s.West, s.East, s.Floor + s.Rise
	case East:
		return s.East, s.South, s.North, s.Floor
	case South:
		return s.South, s.West, s.East, s.Floor
	default:
		return s.West, s.South, s.North, s.Floor
	}
}

// slack is how near two measures must be to count as the same, in metres.
const slack = 0.001

// door returns the opening that a side shares with a face of another space, if any.
func (s *Space) door(side Side, other *Space, otherSide Side) (Door, bool) {
	at, from, to, floor := s.face(side)
	otherAt, otherFrom, otherTo, otherFloor := other.face(otherSide)
	middle := shape.Half(from + to)
	from, to = max(from, otherFrom), min(to, otherTo)
	return Door{Side: side, Middle: shape.Half(from+to) - middle, Width: to - from, Height: min(s.Height, other.Height)},
		exact.Abs(at-otherAt) < slack && exact.Abs(floor-otherFloor) < slack && to-from > slack
}

// Window is a portal to the outdoors that can be seen through but not passed.
type Window struct {
	Side          Side
	Sill          shape.Vec // the middle of its lower edge, in the plan's space
	Width, Height float32
}

// in returns the window as a door of a space, and whether it lies wholly in a wall of that space.
func (w Window) in(s *Space) (Door, bool) {
	axis := int(w.Side-North) % 2
	at, from, to, floor := s.face(w.Side)
	door := Door{Side: w.Side, Middle: w.Sill[axis] - shape.Half(from+to), Width: w.Width, Height: w.Height, Sill: w.Sill[2] - floor}
	return door, s.Rise == 0 && exact.Abs(w.Sill[1-axis]-at) < slack && exact.Abs(door.Middle) < shape.Half(to-from-w.Width) &&
		door.Sill > 0 && door.Sill+w.Height < s.Height
}

// Fits reports whether the window lies in a wall of one of the spaces.
func (w Window) Fits(spaces []Space) bool {
	return slices.ContainsFunc(spaces, func(s Space) bool {
		_, ok := w.in(&s)
		return ok
	})
}

// exit is a door of a space that leads outdoors.
type exit struct{ space, door int }

// Plan is a set of rooms whose Environment is written, and which can be placed any number of times.
type Plan struct {
	spaces        []Space
	neighbours    [][]int // for each door of each space, the space beyond it
	exits         []exit
	environment   space.ID
	portalSurface space.ID
}

const outdoors = -1

// AddPlan writes the Environment of a floor plan, whose windows must fit.
func AddPlan(lib *library.Library, spaces []Space, windows ...Window) *Plan {
	p := &Plan{spaces: spaces, neighbours: make([][]int, len(spaces)), portalSurface: lib.PortalSurface()}
	environment := &record.Environment{}
	windowExits := make([]exit, len(windows))
	for i := range spaces {
		s := &spaces[i]
		room := Room{Width: s.East - s.West, Depth: s.North - s.South, Height: s.Height, Rise: s.Rise, Steps: s.Steps, Undercut: s.Undercut, Pillar: s.Pillar}
		if s.Exit != 0 {
			door, _ := s.door(s.Exit, s, s.Exit)
			room.Doors, p.neighbours[i] = []Door{door}, []int{outdoors}
			p.exits = append(p.exits, exit{i, 0})
		}
		for j := range spaces {
			for _, side := range Sides() {
				if door, ok := s.door(side, &spaces[j], side.Turned(2)); ok {
					room.Doors, p.neighbours[i] = append(room.Doors, door), append(p.neighbours[i], j)
				}
			}
		}
		for j, w := range windows {
			if door, ok := w.in(s); ok {
				windowExits[j] = exit{i, len(room.Doors)}
				room.Doors, p.neighbours[i] = append(room.Doors, door), append(p.neighbours[i], outdoors)
			}
		}
		environment.Cells = append(environment.Cells, record.Entry[uint32, record.CellStruct]{Key: uint32(i), Value: room.Shape()})
	}
	p.environment, p.exits = lib.Add(environment), append(p.exits, windowExits...)
	return p
}

// Numbers returns consecutive numbers for so many cells of a landblock, which has so many already.
func Numbers(taken, count int) []uint16 {
	numbers := make([]uint16, count)
	for i := range numbers {
		numbers[i] = uint16(FirstCell + taken + i)
	}
	return numbers
}

// Cells returns how many cells the plan has.
func (p *Plan) Cells() int { return len(p.spaces) }

// Place returns the plan's EnvCells, given a number for each, and a building's portal for each exit, in the spaces'
// order, and then for each window.
func (p *Plan) Place(block space.Landblock, numbers []uint16, frame space.Frame) (cells []record.Record, exits []record.BuildingPortal) {
	var flags record.EnvCellFlags
	for _, s := range p.spaces {
		if s.Exit != 0 {
			flags = record.CellSeenOutside
		}
	}
	for i, s := range p.spaces {
		cell := &record.EnvCell{
			Header: record.Header{ID: space.ID(block.Cell(numbers[i]))}, Flags: flags,
			Surfaces: s.Materials.Surfaces(p.portalSurface), EnvironmentID: uint16(p.environment), CellStructure: uint16(i),
			Position:     space.Frame{Origin: frame.Apply(s.origin()), Orientation: frame.Orientation},
			VisibleCells: slices.Concat(numbers[:i], numbers[i+1:]),
		}
		for door, other := range p.neighbours[i] {
			portal := record.CellPortal{Flags: PortalFlags, PolygonID: uint16(door)}
			if other == outdoors {
				portal.Flags |= record.PortalLeadsOutside
				portal.OtherCellID, portal.OtherPortalID = record.Outside, uint16(slices.Index(p.exits, exit{i, door}))
			} else {
				portal.OtherCellID, portal.OtherPortalID = numbers[other], uint16(slices.Index(p.neighbours[other], i))
			}
			cell.CellPortals = append(cell.CellPortals, portal)
		}
		for _, stab := range s.Furniture {
			cell.Flags |= record.CellHasStaticObjects
			cell.StaticObjects = append(cell.StaticObjects, record.Stab{ID: stab.ID, Frame: shape.Within(frame, stab.Frame)})
		}
		cells = append(cells, cell)
	}
	for _, e := range p.exits {
		exits = append(exits, record.BuildingPortal{Flags: PortalFlags, OtherCellID: numbers[e.space], OtherPortalID: uint16(e.door), StabList: numbers})
	}
	return cells, exits
}
