// Package datrefs finds the references between records.
package datrefs

import (
	"fmt"
	"math"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// Ref is one record's mention of another. It is valid only during the call that receives it.
type Ref struct {
	// Target is in the cell dat, or else in the portal dat, which here stands for the highres and local dats too.
	Target catalog.Key
	// Loose marks a field that may hold numbers which are not ids of records.
	Loose bool

	path    fields.Path
	pattern string // in place of path: a format for the indices
	indices [2]int
}

// Field returns the path of the field that holds the reference.
func (r Ref) Field() string {
	if r.pattern == "" {
		return r.path.String()
	}
	indices := []any{r.indices[0], r.indices[1]}
	return fmt.Sprintf(r.pattern, indices[:strings.Count(r.pattern, "%")]...)
}

// asTarget returns the key under which references name a record.
func asTarget(key catalog.Key) catalog.Key {
	if key.Dat != dat.Cell {
		key.Dat = dat.Portal
	}
	return key
}

// Each calls found for every reference in the record that has this id.
func Each(id space.ID, r record.Record, found func(Ref)) {
	w := cellWalk{space.CellID(id).Landblock(), found}
	switch r := r.(type) {
	case *record.EnvCell:
		w.envCell(r)
	case *record.LandBlockInfo:
		w.info(r)
	case *record.LandBlock:
		if r.HasObjects {
			w.add(dat.Cell, w.block.InfoID(), "has_objects", 0, 0)
		}
	default:
		eachInAsset(r, found)
	}
}

func eachInAsset(r record.Record, found func(Ref)) {
	var loose bool
	switch r.(type) {
	case *record.LayoutDesc, *record.DBProperties, *record.MasterProperty, *record.StringTable:
		loose = true
	}
	fields.Visit(r, func(path fields.Path, id space.ID) {
		if isOwnID := len(path) == 1 && path.String() == "id"; id != 0 && !isOwnID {
			found(Ref{Target: catalog.Key{Dat: dat.Portal, ID: id}, Loose: loose, path: path})
		}
	})
	fields.Visit(r, func(path fields.Path, cell space.CellID) {
		if cell.Indoors() {
			found(Ref{Target: catalog.Key{Dat: dat.Cell, ID: space.ID(cell)}, Loose: true, path: path})
		}
	})
}

// cellWalk spells the cell dat's records out, since they name most things by half an id.
type cellWalk struct {
	block space.Landblock
	found func(Ref)
}

func (w cellWalk) add(kind dat.Kind, id space.ID, pattern string, i, j int) {
	if id != 0 {
		w.found(Ref{Target: catalog.Key{Dat: kind, ID: id}, pattern: pattern, indices: [2]int{i, j}})
	}
}

func (w cellWalk) cell(low uint16, pattern string, i, j int) {
	if space.CellID(low).Indoors() {
		w.add(dat.Cell, space.ID(w.block)<<16|space.ID(low), pattern, i, j)
	}
}

func (w cellWalk) envCell(r *record.EnvCell) {
	for i, id := range r.SurfaceIDs() {
		w.add(dat.Portal, id, "surfaces[%d]", i, 0)
	}
	w.add(dat.Portal, r.Environment(), "environment_id", 0, 0)
	for i, portal := range r.CellPortals {
		w.cell(portal.OtherCellID, "cell_portals[%d].other_cell_id", i, 0)
	}
	for i, low := range r.VisibleCells {
		w.cell(low, "visible_cells[%d]", i, 0)
	}
	for i, object := range r.StaticObjects {
		w.add(dat.Portal, object.ID, "static_objects[%d].id", i, 0)
	}
}

// FirstCell is the low word of the first of the cells that a LandBlockInfo declares.
const FirstCell = 0x100

func (w cellWalk) info(r *record.LandBlockInfo) {
	for i := range min(r.NumCells, math.MaxUint16-FirstCell) {
		w.cell(uint16(FirstCell+i), "num_cells", 0, 0)
	}
	for i, object := range r.Objects {
		w.add(dat.Portal, object.ID, "objects[%d].id", i, 0)
	}
	for i, building := range r.Buildings {
		w.add(dat.Portal, building.ModelID, "buildings[%d].model_id", i, 0)
		for j, portal := range building.Portals {
			w.cell(portal.OtherCellID, "buildings[%d].portals[%d].other_cell_id", i, j)
			for _, low := range portal.StabList {
				w.cell(low, "buildings[%d].portals[%d].stab_list", i, j)
			}
		}
	}
}
