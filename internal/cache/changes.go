package cache

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Record names a record of the dats.
type Record struct {
	Dat string // portal, highres, cell or local
	ID  space.ID
}

func (r Record) String() string { return fmt.Sprintf("%s record %v", r.Dat, r.ID) }

// Changes holds every Source that differs between two sets of Stamps, with the records that make it differ.
type Changes map[Source][]Record

// Compare finds what changed. The ledgers say what each model's shape is made from.
func Compare(before, after *Stamps, ledgers ...[]Line) Changes {
	c := Changes{}
	note := func(id space.ID, aspect Aspect, cause ...Record) {
		c[Source{id, aspect}] = append(c[Source{id, aspect}], cause...)
	}
	differing(before.Assets, after.Assets, func(s Stamp, in Presence) {
		cause := s.asset()
		note(s.ID, AssetContent, cause)
		note(s.ID, ModelShape, cause)
		if in.Before != in.After {
			note(s.ID, AssetPresence, cause)
		}
	})
	differing(before.Cells, after.Cells, func(s Stamp, _ Presence) {
		if cell := space.CellID(s.ID); cell.Indoors() {
			note(cell.Landblock().TerrainID(), CellInterior, Record{"cell", s.ID})
		} else {
			note(s.ID, CellContent, Record{"cell", s.ID})
		}
	})
	differing(before.Local, after.Local, func(s Stamp, _ Presence) { note(s.ID, LocalContent, Record{"local", s.ID}) })
	if before.MasterMap != after.MasterMap {
		note(0, MasterMap, Record{"portal", cmp.Or(after.MasterMap, before.MasterMap)})
	}
	if before.RegionTerrain != after.RegionTerrain {
		note(RegionID, RegionTerrain, Record{"portal", RegionID})
	}
	if before.RegionScenery != after.RegionScenery {
		note(RegionID, RegionScenery, Record{"portal", RegionID})
	}
	for _, lines := range ledgers {
		for i := range lines {
			if line := &lines[i]; line.Key.Kind == KindCollision && c.Affect(line) {
				note(line.Key.ID, ModelShape, c.Causes(line)...)
			}
		}
	}
	return c
}

func differing(a, b []Stamp, visit func(Stamp, Presence)) {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].ID < b[0].ID:
			visit(a[0], Presence{Before: true})
			a = a[1:]
		case len(a) == 0 || b[0].ID < a[0].ID:
			visit(b[0], Presence{After: true})
			b = b[1:]
		default:
			if a[0].Hash != b[0].Hash {
				visit(b[0], Presence{true, true})
			}
			a, b = a[1:], b[1:]
		}
	}
}

// Affect reports whether anything that a line was made from has changed.
func (c Changes) Affect(line *Line) bool {
	return len(c) > 0 && slices.ContainsFunc(line.Reads, func(s Source) bool { return c[s] != nil })
}

// Causes returns the changed records that any of the lines was made from, in order.
func (c Changes) Causes(lines ...*Line) []Record {
	var causes []Record
	for _, line := range lines {
		for _, source := range line.Reads {
			causes = append(causes, c[source]...)
		}
	}
	slices.SortFunc(causes, func(a, b Record) int { return cmp.Or(cmp.Compare(a.Dat, b.Dat), cmp.Compare(a.ID, b.ID)) })
	return slices.Compact(causes)
}
