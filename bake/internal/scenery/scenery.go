// Package scenery bakes what stands on a landblock: the scenery that the game scatters, and what was placed by hand.
package scenery

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/bake/internal/models"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/bake/internal/terrain"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// side is the vertices along a landblock.
const side = space.BlockCells + 1

// Stage bakes scenery on one goroutine.
type Stage struct {
	terrain *terrain.Stage
	models  *models.Stage
	lists   [32][32][]*scene // by terrain type, then scene type
	shapes  map[space.ID]*shape
	round   int // counts tasks, so that each notes a scene or a shape only once
	ground  space.Ground
	out     cache.Scenery

	sites      [space.BlockVertices]site
	picks      []pick
	candidates []candidate
}

// New returns the stage for a Region.
func New(region *record.Region, ground *terrain.Stage, solids *models.Stage) *Stage {
	s := &Stage{terrain: ground, models: solids, shapes: map[space.ID]*shape{}}
	scenes := map[space.ID]*scene{}
	for kind := range s.lists {
		for slot := range s.lists[kind] {
			if sceneType := region.SceneTypeOf(space.NewSample(kind, slot, 0)); sceneType != nil {
				for _, id := range sceneType.Scenes {
					scenes[id] = cmp.Or(scenes[id], &scene{id: id})
					s.lists[kind][slot] = append(s.lists[kind][slot], scenes[id])
				}
			}
		}
	}
	return s
}

// Scenery bakes one landblock's scenery. The value is valid until the next call.
func (s *Stage) Scenery(t *stage.Task) cache.Value {
	s.round++
	t.Depend(record.RegionID, cache.RegionScenery)
	if !s.terrain.Ground(t, &s.ground) {
		return nil
	}
	block := s.ground.Landblock
	built := builtCells(block, t.Info(block))
	// Each step is a short loop over all the objects, in which the CPU works on several at once.
	s.listCandidates(t)
	s.locate()
	s.keepOpenGround(built)
	s.keepSuitableSlopes()
	s.place(t)
	if len(s.out.Spawns) == 0 {
		return nil
	}
	return &s.out
}

// builtCells returns a bit, at its number less one, for each land cell that holds a building's origin.
func builtCells(block space.Landblock, info *record.LandBlockInfo) (cells uint64) {
	if info == nil {
		return 0
	}
	for _, b := range info.Buildings {
		if at, ok := (space.Position{Cell: block.Cell(1), Frame: b.Frame}).Rebased(); ok && at.Cell.Landblock() == block {
			cells |= 1 << (uint16(at.Cell) - 1)
		}
	}
	return cells
}

func inside(x, y, margin float32) bool {
	return x >= margin && y >= margin && x < space.BlockSize-margin && y < space.BlockSize-margin
}

// Objects bakes one landblock's static objects and buildings.
func (s *Stage) Objects(t *stage.Task) cache.Value {
	s.round++
	id := t.Line.Key.Landblock().InfoID()
	info := t.Info(t.Line.Key.Landblock())
	if info == nil {
		return nil
	}
	out := new(cache.Objects)
	for _, stab := range info.Objects {
		if placed, ok := s.placeByHand(t, stab, id); ok {
			out.Statics = append(out.Statics, placed)
		}
	}
	for _, b := range info.Buildings {
		placed, ok := s.placeByHand(t, record.Stab{ID: b.ModelID, Frame: b.Frame}, id)
		if !ok {
			continue
		}
		building := cache.Building{Placed: placed}
		for _, p := range b.Portals {
			building.Portals = append(building.Portals, cache.BuildingPortal{
				Flags: cache.PortalFlags(p.Flags), Cell: cache.CellNumber(p.OtherCellID), OtherPortal: p.OtherPortalID,
				Visible: stage.Mirror[[]cache.CellNumber](t, p.StabList),
			})
		}
		out.Buildings = append(out.Buildings, building)
	}
	for _, e := range info.RestrictionTable.Entries {
		if cell := t.Line.Key.Landblock().Cell(uint16(e.Key)); cell.Outdoors() {
			out.Barriers = append(out.Barriers, cache.Pair[space.CellID, uint32]{Key: cell, Value: e.Value})
		}
	}
	slices.SortStableFunc(out.Barriers, func(a, b cache.Pair[space.CellID, uint32]) int { return cmp.Compare(a.Key, b.Key) })
	if out.Statics == nil && out.Buildings == nil && out.Barriers == nil {
		return nil
	}
	return out
}

func (s *Stage) placeByHand(t *stage.Task, stab record.Stab, info space.ID) (cache.Placed, bool) {
	if !stage.SaneFrame(stab.Frame) {
		t.Warn(stage.Cell(info), "puts model %v at a position that is not a usable number, so it was left out", stab.ID)
		return cache.Placed{}, false
	}
	model := s.shapeOf(t, stab.ID)
	if !s.dependOnShape(t, model, info) {
		return cache.Placed{}, false
	}
	s.use(t, model)
	return cache.Placed{Model: stab.ID, Frame: stab.Frame}, true
}
