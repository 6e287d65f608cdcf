package demo

import (
	"math"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
)

// The checks in this file hold the demo to what other projects say of the game's own dats.

// scrolled returns the models whose textures the sky or a default script moves.
func (w *world) scrolled() map[space.ID]bool {
	models := map[space.ID]bool{}
	for _, group := range w.assets[record.RegionID].(*record.Region).SkyInfo.DayGroups {
		for _, o := range group.SkyObjects {
			if o.TexVelocityX != 0 || o.TexVelocityY != 0 {
				models[o.DefaultGfxObjectID] = true
			}
		}
	}
	for _, s := range all[*record.Setup](w.assets) {
		script, ok := w.assets[s.DefaultScript].(*record.PhysicsScript)
		if ok && script.ScriptData[0].Hook.HookType == record.HookTextureVelocity {
			models[s.Parts[0]] = true
		}
	}
	return models
}

func (w *world) checkStippling(t *testing.T) {
	scrolled := w.scrolled()
	check := func(owner space.ID, vertices record.VertexArray, polygons record.Entries[uint16, record.Polygon]) {
		for _, polygon := range polygons {
			p := polygon.Value
			repeats := scrolled[owner]
			for corner, index := range p.PosUVIndices {
				uv := vertices.Vertices[p.VertexIDs[corner]].Value.UVs[index]
				repeats = repeats || min(uv[0], uv[1]) < -0.0001 || max(uv[0], uv[1]) > 1.0001
			}
			if len(p.PosUVIndices) > 0 && repeats != (p.Stippling != 0) {
				t.Fatalf("%v: polygon %d has the stippling %v, though repeating is %v", owner, polygon.Key, p.Stippling, repeats)
			}
		}
	}
	for _, g := range all[*record.GfxObj](w.assets) {
		check(g.ID, g.VertexArray, g.Polygons)
	}
	for _, environment := range all[*record.Environment](w.assets) {
		for _, room := range environment.Cells {
			check(environment.ID, room.Value.VertexArray, room.Value.Polygons)
		}
	}
}

func (w *world) checkDegrades(t *testing.T) {
	for _, table := range all[*record.GfxObjDegradeInfo](w.assets) {
		levels, last := table.Degrades[:len(table.Degrades)-1], table.Degrades[len(table.Degrades)-1]
		if last.ID != 0 || last.MaxDist != math.MaxFloat32 {
			t.Errorf("%v ends with %+v, want an empty level that reaches to the largest float", table.ID, last)
		}
		best := w.assets[levels[0].ID].(*record.GfxObj)
		for _, level := range levels {
			if level.MaxDist != 2*level.IdealDist || level.MaxDist > 390 {
				t.Errorf("%v has the level %+v, want a maximum of twice the ideal and at most 390", table.ID, level)
			}
			if !slices.Equal(w.assets[level.ID].(*record.GfxObj).Surfaces, best.Surfaces) {
				t.Errorf("%v: %v lists other surfaces than the first level", table.ID, level.ID)
			}
		}
	}
}

func (w *world) checkDetailTexture(t *testing.T) {
	const id = 0x05001787
	for _, entry := range w.assets[record.RegionID].(*record.Region).TerrainInfo.LandSurfaces.TexMerge.TerrainDesc[1:3] {
		if entry.Value.DetailTextureID != id || entry.Value.DetailTexTiling != 4 {
			t.Errorf("%v has the detail texture %v, tiled %d times", entry.Key, entry.Value.DetailTextureID, entry.Value.DetailTexTiling)
		}
	}
	picture, err := w.assets[w.assets[id].(*record.SurfaceTexture).Textures[0]].(*record.RenderSurface).Image(nil)
	if err != nil {
		t.Fatal(err)
	}
	mean := paint.Mean(picture)
	if grey, alpha := mean&0xFF, mean>>24; grey < 38 || grey > 46 || alpha < 31 || alpha > 37 {
		t.Errorf("the detail texture's mean is %v, want a grey near 42 and an alpha near 34", mean)
	}
}

func (w *world) checkSurfaceTypes(t *testing.T) {
	known := []record.SurfaceType{0x1, 0x2, 0x4, 0x11, 0x12, 0x14, 0x102, 0x104, 0x112, 0x10002, 0x10004, 0x10011, 0x10102, 0x10104, 0x10112, 0x10114}
	var others []record.SurfaceType
	for _, s := range all[*record.Surface](w.assets) {
		if !slices.Contains(known, s.Type) {
			others = append(others, s.Type)
		}
	}
	if !slices.Equal(others, []record.SurfaceType{record.SurfaceImage | record.SurfaceInvAlpha}) {
		t.Errorf("the types that the game lacks are %v, want only that of the inverse-alpha pane", others)
	}
}

func (w *world) checkWhirligig(t *testing.T) {
	s := w.assets[library.WhirligigSetup].(*record.Setup)
	if s.DefaultMotionTable == 0 || s.DefaultAnimation != 0 || s.DefaultScript != 0 {
		t.Errorf("it has the table %v, the animation %v and the script %v", s.DefaultMotionTable, s.DefaultAnimation, s.DefaultScript)
	}
	village := w.cells[land.VillageBlock.InfoID()].(*record.LandBlockInfo)
	if !slices.ContainsFunc(village.Objects, func(stab record.Stab) bool { return stab.ID == s.ID }) {
		t.Error("it does not stand in the village")
	}
}

func hasSolidLeaf(n *record.BSPNode) bool {
	return n != nil && (n.Solid != 0 || hasSolidLeaf(n.PosNode) || hasSolidLeaf(n.NegNode))
}

func (w *world) checkHollowRooms(t *testing.T) {
	for _, environment := range all[*record.Environment](w.assets) {
		for _, room := range environment.Cells {
			if hasSolidLeaf(room.Value.PhysicsBSP) {
				t.Fatalf("shape %d of %v has one", room.Key, environment.ID)
			}
		}
	}
}

// checkWardrobe wants what ACE reads, without looking first, when it makes a character.
func (w *world) checkWardrobe(t *testing.T) {
	for _, heritage := range all[*record.CharGen](w.assets)[0].HeritageGroups.Entries {
		for _, gender := range heritage.Value.Genders.Entries {
			g := gender.Value
			for name, count := range map[string]int{
				"footwear": len(g.Footwear), "texture of the eyes": len(g.EyeStrips[0].ObjDesc.TextureChanges),
				"texture of a bald head's eyes": len(g.EyeStrips[0].BaldObjDesc.TextureChanges),
				"texture of the nose":           len(g.NoseStrips[0].ObjDesc.TextureChanges), "texture of the mouth": len(g.MouthStrips[0].ObjDesc.TextureChanges),
			} {
				if count == 0 {
					t.Errorf("%s, %s: there is no %s", heritage.Value.Name, g.Name, name)
				}
			}
		}
	}
}

func (w *world) checkHuman(t *testing.T) {
	s := w.assets[library.PlayerSetup].(*record.Setup)
	if defaults := [...]space.ID{s.DefaultAnimation, s.DefaultScript, s.DefaultMotionTable, s.DefaultSoundTable, s.DefaultScriptTable}; defaults != [5]space.ID{} {
		t.Errorf("its Setup has the defaults %v", defaults)
	}
	if len(s.PlacementFrames) != 1 || s.PlacementFrames[0].Key != 0 {
		t.Errorf("it has %d placements, want only placement 0", len(s.PlacementFrames))
	}
	if last := s.Parts[len(s.Parts)-1]; last != 0x010001EC {
		t.Errorf("its last part is %v, want the anchor", last)
	}
	areas := w.assets[0x0E000002].(*record.CharGen).StartingAreas
	if start := areas[len(areas)-1].Locations[0]; !start.Cell.Indoors() || max(start.Origin[0], start.Origin[1]) >= 0 {
		t.Errorf("the last starting area is at %v, want a room at negative coordinates", start)
	}
}
