package edits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

// buildingReach is how far outside a building's walls a place may be, in metres, so that its doorstep names it.
const buildingReach = 3

// findBuilding returns the building that the key building names: by one of its rooms, by a point in or beside it, or
// by the land cell in which it stands.
func (e *editor) findBuilding(t *table) (building, error) {
	at := t.place("building")
	if t.err != nil {
		return building{}, t.err
	}
	find := e.buildingAt
	if at.Cell.Indoors() {
		find = e.buildingWithRoom
	}
	b, err := find(at)
	return b, t.errorAt("building", err)
}

func (e *editor) buildingWithRoom(at place) (building, error) {
	block, err := e.landblockWithRooms(at.Cell.Landblock())
	if err != nil {
		return building{}, err
	}
	for i := range block.info.Buildings {
		if slices.Contains(block.roomsOf(&block.info.Buildings[i]), uint16(at.Cell)) {
			return building{block, i}, nil
		}
	}
	return building{}, fmt.Errorf("%v is not a room of a building; 'acbake show objects %v' lists the buildings", at.Cell, block.id)
}

func (e *editor) buildingAt(at place) (building, error) {
	type candidate struct {
		building
		toWalls, toOrigin float32
	}
	blocks, err := e.landblocksAround(at.Cell.Landblock())
	if err != nil {
		return building{}, err
	}
	var near []candidate
	for _, block := range blocks {
		for i, placed := range block.info.Buildings {
			c := candidate{building: building{block, i}}
			c.toOrigin = at.distanceTo(c.position())
			c.toWalls = c.toOrigin
			if at.hasPoint && e.records.Has(portalKey(placed.ModelID)) {
				measured, err := e.modelInfoOf(placed.ModelID)
				if err != nil {
					return building{}, err
				}
				c.toWalls = measured.distanceTo(toLocal(placed.Frame, pointIn(block.id, at.Position)))
			}
			near = append(near, c)
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.toWalls, b.toWalls), cmp.Compare(a.toOrigin, b.toOrigin))
	})
	switch {
	case len(near) == 0 || near[0].toWalls == infinitelyFar:
		return building{}, fmt.Errorf("no building is there; 'acbake show objects %v' lists them", at.Cell.Landblock())
	case near[0].toWalls > buildingReach:
		return building{}, fmt.Errorf("no building is there; the nearest is %v", near[0].building)
	case len(near) > 1 && near[0].toWalls == near[1].toWalls && near[0].toOrigin == near[1].toOrigin:
		return building{}, fmt.Errorf("this could be %v or %v; give its exact place", near[0].building, near[1].building)
	}
	return near[0].building, nil
}

// findTemplate returns the building that a new one is a copy of. The key building is a place, or the id of a model. A
// model with openings needs rooms, which only a building that stands somewhere has.
func (e *editor) findTemplate(t *table) (building, error) {
	model, err := space.ParseID(t.text("building"))
	if t.err != nil || err != nil || !isModel(model) {
		return e.findBuilding(t)
	}
	measured, err := e.modelInfoOf(model)
	if err != nil {
		return building{}, t.errorAt("building", err)
	}
	if measured.hasOpenings {
		b, err := e.firstBuildingOf(model)
		return b, t.errorAt("building", err)
	}
	bare := record.Building{ModelID: model, Frame: space.Frame{Orientation: mgl32.QuatIdent()}, NumLeaves: measured.leaves}
	return building{block: &landblock{
		info: &record.LandBlockInfo{Buildings: []record.Building{bare}}, rooms: map[uint16]*record.EnvCell{},
	}}, nil
}

func (e *editor) firstBuildingOf(model space.ID) (building, error) {
	for id := range space.WholeWorld().Landblocks() {
		if e.landblocks[id] == nil && !e.records.Has(cellKey(id.InfoID())) {
			continue
		}
		block, err := e.landblock(id)
		if err != nil {
			return building{}, err
		}
		if i := slices.IndexFunc(block.info.Buildings, func(b record.Building) bool { return b.ModelID == model }); i >= 0 {
			return building{block, i}, nil
		}
	}
	return building{}, fmt.Errorf("%v has openings, and stands nowhere with rooms that could be copied; place it as a model", model)
}
