// Package cells bakes the rooms of a landblock's buildings, or of its dungeon, into one value.
package cells

import (
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Stage bakes interiors on one goroutine.
type Stage struct{ out cache.Cells }

// Uses returns the assets that a room names.
func Uses(r *record.EnvCell) []space.ID {
	ids := append(r.SurfaceIDs(), r.Environment())
	for _, stab := range r.StaticObjects {
		ids = append(ids, stab.ID)
	}
	return ids
}

// Cells bakes one landblock's interior. The value is valid until the next call.
func (s *Stage) Cells(t *stage.Task) cache.Value {
	out := &s.out
	*out = cache.Cells{
		Cells: out.Cells[:0], Surfaces: out.Surfaces[:0], Portals: out.Portals[:0], Visible: out.Visible[:0], Statics: out.Statics[:0],
	}
	rooms := newRoomFinder(t.Dats, t.Line.Key.Landblock())
	for r := range t.Interior(t.Line.Key.Landblock()) {
		rooms.needNeighbours(r)
		if !stage.SaneFrame(r.Position) {
			t.Warn(stage.Cell(r.ID), "lies at a position that is not a usable number, so it was left out")
			continue
		}
		cell := cache.Cell{
			ID: space.CellID(r.ID), Flags: uint32(r.Flags), Environment: r.Environment(), Shape: uint32(r.CellStructure),
			Frame: r.Position, Restriction: r.RestrictionObj, Surfaces: cache.Extend(&out.Surfaces, r.SurfaceIDs()...),
			Portals: cache.Span{First: uint32(len(out.Portals)), Count: uint32(len(r.CellPortals))},
			Visible: cache.Span{First: uint32(len(out.Visible)), Count: uint32(len(r.VisibleCells))},
			Statics: cache.Span{First: uint32(len(out.Statics))},
		}
		for _, id := range Uses(r) {
			t.Use(id)
		}
		for _, p := range r.CellPortals {
			out.Portals = append(out.Portals, cache.Portal{
				Flags: cache.PortalFlags(p.Flags), Polygon: p.PolygonID, Cell: cache.CellNumber(p.OtherCellID), OtherPortal: p.OtherPortalID,
			})
		}
		for _, number := range r.VisibleCells {
			out.Visible = append(out.Visible, cache.CellNumber(number))
		}
		for _, stab := range r.StaticObjects {
			if !stage.SaneFrame(stab.Frame) {
				t.Warn(stage.Cell(r.ID), "puts model %v at a position that is not a usable number, so it was left out", stab.ID)
				continue
			}
			out.Statics = append(out.Statics, cache.Placed{Model: stab.ID, Frame: stab.Frame})
			cell.Statics.Count++
		}
		out.Cells = append(out.Cells, cell)
	}
	t.Line.Problems = append(t.Line.Problems, rooms.problems...)
	if len(out.Cells) == 0 {
		return nil
	}
	return out
}
