package interior

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/exact"
)

// Space is a room on a floor plan. Where two spaces touch with their floors level, all that they share is a doorway.
type Space struct {
	West, East, South, North float32
	Floor, Height, Rise      float32
	Steps                    int
	Pillar                   bool
	Exit                     Side // this whole side opens to the outdoors
	Finish                   Finish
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

// door returns the opening that a side shares with a face of another space, if any.
func (s *Space) door(side Side, other *Space, otherSide Side) (Door, bool) {
	const slack = 0.001
	at, from, to, floor := s.face(side)
	otherAt, otherFrom, otherTo, otherFloor := other.face(otherSide)
	middle := shape.Half(from + to)
	from, to = max(from, otherFrom), min(to, otherTo)
	return Door{side, shape.Half(from+to) - middle, to - from, min(s.Height, other.Height)},
		exact.Abs(at-otherAt) < slack && exact.Abs(floor-otherFloor) < slack && to-from > slack
}

// Plan is a set of rooms whose Environment is written, and which can be placed any number of times.
type Plan struct {
	spaces      []Space
	neighbours  [][]int // for each door of each space, the space beyond it
	environment space.ID
	unseen      space.ID
}

const outdoors = -1

// AddPlan writes the Environment of a floor plan.
func AddPlan(lib *library.Library, spaces []Space) *Plan {
	p := &Plan{spaces: spaces, neighbours: make([][]int, len(spaces)), unseen: lib.Unseen()}
	environment := &record.Environment{}
	for i := range spaces {
		s := &spaces[i]
		room := Room{Width: s.East - s.West, Depth: s.North - s.South, Height: s.Height, Rise: s.Rise, Steps: s.Steps, Pillar: s.Pillar}
		if s.Exit != 0 {
			door, _ := s.door(s.Exit, s, s.Exit)
			room.Doors, p.neighbours[i] = []Door{door}, []int{outdoors}
		}
		for j := range spaces {
			for _, side := range Sides() {
				if door, ok := s.door(side, &spaces[j], side.Turned(2)); ok {
					room.Doors, p.neighbours[i] = append(room.Doors, door), append(p.neighbours[i], j)
				}
			}
		}
		environment.Cells = append(environment.Cells, record.Entry[uint32, record.CellStruct]{Key: uint32(i), Value: room.Shape()})
	}
	p.environment = lib.Add(environment)
	return p
}

// Place returns the plan's EnvCells, numbered from first, and a building's portal for each exit, in the spaces' order.
func (p *Plan) Place(first space.CellID, frame space.Frame) (cells []record.Record, exits []record.BuildingPortal) {
	number := func(i int) uint16 { return uint16(first) + uint16(i) }
	var all []uint16
	var flags record.EnvCellFlags
	for i, s := range p.spaces {
		if all = append(all, number(i)); s.Exit != 0 {
			flags = record.CellSeenOutside
		}
	}
	for i, s := range p.spaces {
		cell := &record.EnvCell{
			Header: record.Header{ID: space.ID(first) + space.ID(i)}, Flags: flags,
			Surfaces: s.Finish.Surfaces(p.unseen), EnvironmentID: uint16(p.environment), CellStructure: uint16(i),
			Position:     space.Frame{Origin: frame.Apply(s.origin()), Orientation: frame.Orientation},
			VisibleCells: slices.Concat(all[:i], all[i+1:]),
		}
		for door, other := range p.neighbours[i] {
			portal := record.CellPortal{Flags: PortalFlags, PolygonID: uint16(door)}
			if other == outdoors {
				portal.OtherCellID, portal.OtherPortalID = record.Outside, uint16(len(exits))
				exits = append(exits, record.BuildingPortal{Flags: PortalFlags, OtherCellID: number(i), OtherPortalID: uint16(door), StabList: all})
			} else {
				portal.OtherCellID, portal.OtherPortalID = number(other), uint16(slices.Index(p.neighbours[other], i))
			}
			cell.CellPortals = append(cell.CellPortals, portal)
		}
		for _, stab := range s.Furniture {
			cell.Flags |= record.CellHasStaticObjects
			cell.StaticObjects = append(cell.StaticObjects, record.Stab{ID: stab.ID, Frame: shape.Within(frame, stab.Frame)})
		}
		cells = append(cells, cell)
	}
	return cells, exits
}
