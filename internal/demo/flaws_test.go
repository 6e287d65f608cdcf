package demo

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datcheck"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// tally counts things by name.
type tally map[string]int

func (c tally) note(name string, found bool) {
	if found {
		c[name]++
	}
}

// answered reports whether the portal that a cell's portal names leads back to the cell.
func answered(cell, other *record.EnvCell, portal record.CellPortal) bool {
	return int(portal.OtherPortalID) < len(other.CellPortals) && other.CellPortals[portal.OtherPortalID].OtherCellID == uint16(cell.ID)
}

func treeDepth(n *record.BSPNode) int {
	if n == nil {
		return -1
	}
	return 1 + max(treeDepth(n.PosNode), treeDepth(n.NegNode))
}

func (w *world) countRoomFlaws(c tally) {
	rooms := map[space.ID]int{}
	for _, cell := range all[*record.EnvCell](w.cells) {
		info := w.cells[cell.ID&^0xFFFF|0xFFFE].(*record.LandBlockInfo)
		declared := uint32(uint16(cell.ID))-0x100 < info.NumCells
		rooms[info.ID]++
		c.note("undeclared cells", !declared)
		c.note("cells with no drawing tree", w.room(cell).DrawingBSP == nil)
		c.note("restricted cells", cell.RestrictionObj != 0)
		for _, portal := range cell.CellPortals {
			c.note("textured portals", w.room(cell).Polygons.Get(portal.PolygonID).PosUVIndices != nil)
			other, inside := w.cells[cell.ID&^0xFFFF|space.ID(portal.OtherCellID)].(*record.EnvCell)
			if inside && !answered(cell, other, portal) {
				c["unanswered portals"]++
				c.note("unanswered portals of declared cells", declared)
				c.note("portals out of range", int(portal.OtherPortalID) >= len(other.CellPortals))
				c.note("one-way portals", !slices.ContainsFunc(other.CellPortals, func(p record.CellPortal) bool { return p.OtherCellID == uint16(cell.ID) }))
			}
		}
	}
	for _, info := range all[*record.LandBlockInfo](w.cells) {
		c["most rooms"] = max(c["most rooms"], rooms[info.ID])
		c.note("landblocks that declare too few", int(info.NumCells) < rooms[info.ID])
		for _, building := range info.Buildings {
			c.note("buildings with no portal", len(building.Portals) == 0)
		}
		for _, object := range info.Objects {
			c.note("statics that are GfxObjs", object.ID>>24 == 0x01)
		}
	}
	for _, environment := range all[*record.Environment](w.assets) {
		for _, room := range environment.Cells {
			c["deepest tree of a room"] = max(c["deepest tree of a room"], treeDepth(room.Value.PhysicsBSP))
		}
	}
}

func (w *world) countAssetFlaws(c tally) {
	for _, g := range all[*record.GfxObj](w.assets) {
		c["deepest tree of a model"] = max(c["deepest tree of a model"], treeDepth(g.PhysicsBSP))
		for _, vertex := range g.VertexArray.Vertices {
			c.note("zero normals", vertex.Value.Normal == shape.Vec{})
		}
		for _, polygon := range g.Polygons {
			c.note("polygons with a back of their own", polygon.Value.SidesType == record.SidesSeparate)
		}
	}
	for _, s := range all[*record.Setup](w.assets) {
		c.note("broken Setups", slices.Contains(s.Parts, 0) && slices.Contains(s.Parts, 0x01004E29))
		for _, light := range s.Lights {
			c.note("cone angles that are filler", math.Float32bits(light.Value.ConeAngle) == 0xCDCDCDCD)
		}
	}
	for _, r := range all[*record.RenderSurface](w.assets) {
		c.note("progressive JPEGs", r.Format == record.FormatJPEG && bytes.Contains(r.SourceData, []byte{0xFF, 0xC2}))
	}
	for _, wave := range all[*record.Wave](w.assets) {
		c.note("stereo waves", binary.LittleEndian.Uint16(wave.Format[2:]) == 2)
		c.note("waves of 8 bits", binary.LittleEndian.Uint16(wave.Format[14:]) == 8)
	}
	for _, s := range all[*record.Surface](w.assets) {
		c.note("surfaces of the rarest type", s.Type == 0x10114)
	}
}

// checkFlaws wants each count to be as given, or at least 1 if it is given as -1.
func (w *world) checkFlaws(t *testing.T, want tally) {
	got := tally{}
	w.countRoomFlaws(got)
	w.countAssetFlaws(got)
	for name, count := range want {
		if count >= 0 && got[name] != count || count < 0 && got[name] == 0 {
			t.Errorf("%s: got %d, want %d", name, got[name], count)
		}
	}
}

// aTwentiethOfTheFlaws divides the published counts by 20, but for the records and extremes that every size has.
func aTwentiethOfTheFlaws() tally {
	const some = -1
	return tally{
		"landblocks that declare too few": 2, "undeclared cells": 254, "most rooms": 4213,
		"unanswered portals": 89, "unanswered portals of declared cells": 6, "portals out of range": 35, "one-way portals": some,
		"cells with no drawing tree": 412, "textured portals": some, "restricted cells": some,
		"buildings with no portal": 76, "statics that are GfxObjs": some,
		"deepest tree of a room": 62, "deepest tree of a model": 193,
		"zero normals": 802, "polygons with a back of their own": 1, "broken Setups": 2, "cone angles that are filler": 30,
		"progressive JPEGs": 1, "stereo waves": 1, "waves of 8 bits": some, "surfaces of the rarest type": 1,
	}
}

// checkPasses wants the tools to take every flaw for one that the game's own dats have. It returns the cache.
func checkPasses(t *testing.T, dir string) string {
	in, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = in.Close() }()
	oddities, err := datcheck.Check(t.Context(), in, datcheck.Options{Release: retail.Final()}, func(f datcheck.Finding) error {
		if f.Severity != datcheck.Oddity {
			return errors.New(f.String())
		}
		return nil
	})
	if want := "6 unanswered portals, 254 undeclared cells in 2 landblocks, 2 Setups with missing parts"; err != nil || oddities.String() != want {
		t.Errorf("check gave the oddities %q and %v", oddities, err)
	}
	cacheDir := t.TempDir()
	report, err := bake.Run(t.Context(), bake.Options{Dats: dir, Cache: cacheDir})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Warnings) != 0 || len(report.Oddities) != 1 {
		t.Errorf("the bake gave the warnings %v and the oddities %v", report.Warnings, report.Oddities)
	}
	return cacheDir
}
