package selfcheck

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/wav"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// recordNamed reads a subject such as "portal 0x02000001".
func recordNamed(subject string) (key catalog.Key, ok bool) {
	kind, id, _ := strings.Cut(subject, " ")
	ok = key.Dat.UnmarshalText([]byte(kind)) == nil && strings.HasPrefix(id, "0x") && key.ID.UnmarshalText([]byte(id)) == nil
	return key, ok
}

// describeRecord notes the facts of a subject that is one record. One that is missing or cannot be decoded has none,
// and the totals of its dat say why.
func (m *measurements) describeRecord(in *catalog.Install, subject string) {
	key, ok := recordNamed(subject)
	if !ok {
		return
	}
	items, err := in.Lookup(key.ID, catalog.Filter{Dats: []dat.Kind{key.Dat}})
	if err != nil {
		return
	}
	r, err := in.Read(items[0])
	if err != nil {
		return
	}
	f := facts{}
	f.set("bytes", items[0].Entry.Size)
	if key.Dat == dat.Cell {
		describeCellRecord(f, r)
	} else {
		describeAsset(f, items[0].File, r)
	}
	m.found[subject] = f
}

func same[T any](value T) T { return value }

func rgb(c record.Color) string { return fmt.Sprintf("#%06X", uint32(c)&0xFFFFFF) }

func describeCellRecord(f facts, r record.Record) {
	switch r := r.(type) {
	case *record.LandBlock:
		sum := 0
		for _, height := range r.Heights {
			sum += int(height)
		}
		f.set("sum of heights", sum)
		f.set("first heights", list(r.Heights[:9], same)...)
		f.set("heights 40 and 80", r.Heights[40], r.Heights[80])
		f.set("first terrain words", list(r.Terrain[:9], func(s space.Sample) string { return fmt.Sprintf("0x%04X", uint16(s)) })...)
	case *record.LandBlockInfo:
		f.set("cells, statics and buildings", r.NumCells, len(r.Objects), len(r.Buildings))
		f.set("declared cells", r.NumCells)
		if len(r.Buildings) > 0 {
			f.set("first building and its portals", r.Buildings[0].ModelID, len(r.Buildings[0].Portals))
		}
	case *record.EnvCell:
		f.set("environment", r.Environment())
		f.set("z", r.Position.Origin[2])
		f.set("portals and statics", len(r.CellPortals), len(r.StaticObjects))
	}
}

func describeAsset(f facts, file *dat.File, r record.Record) {
	switch r := r.(type) {
	case *record.Region:
		describeLand(f, r)
		describeCountry(f, r)
	case *record.Setup:
		describeSetup(f, r)
	case *record.CharGen:
		describeCharGen(f, r)
	case *record.MotionTable:
		describeMotionTable(f, r)
	case *record.GfxObj:
		table, err := record.Get[*record.GfxObjDegradeInfo](file, r.DIDDegrade)
		if err == nil && len(table.Degrades) > 0 {
			f.set("model of level 0", table.Degrades[0].ID)
		}
	case *record.GfxObjDegradeInfo:
		f.set("models", list(r.Degrades, func(level record.Degrade) space.ID { return level.ID })...)
		for i, level := range r.Degrades {
			f.set(fmt.Sprint("maximum of level ", i), level.MaxDist)
			f.set(fmt.Sprint("minimum, ideal and maximum of level ", i), level.MinDist, level.IdealDist, level.MaxDist)
		}
	case *record.RenderSurface:
		f.set("size", r.Width, r.Height)
		if image, err := r.Image(nil); err == nil {
			f.set("format and decoded size", r.Format, image.Rect.Dx(), image.Rect.Dy())
		}
	case *record.Wave:
		format, _ := wav.ParseFormat(r.Format)
		f.set("is an MP3", r.IsMP3())
		f.set("channels, rate and bytes a second", format.Channels, format.Rate, format.BytesPerSecond)
		f.set("bytes of sound", len(r.Data))
	case *record.PhysicsScript:
		var chances []any
		for _, step := range r.ScriptData {
			if step.Hook.HookType == record.HookSoundTweaked {
				chances = append(chances, step.Hook.Probability)
			}
		}
		f.set("chances of its sounds", chances...)
	case *record.SpellTable:
		for _, spell := range r.Spells.Entries {
			f.set(fmt.Sprint("name of spell ", spell.Key), spell.Value.Name)
		}
	}
}

func describeLand(f facts, r *record.Region) {
	land, merge := &r.LandDefs, &r.TerrainInfo.LandSurfaces.TexMerge
	f.set("landblocks", land.NumBlockLength, land.NumBlockWidth)
	f.set("cell size and cells along a landblock", land.SquareLength, land.LBlockLength)
	f.set("object height, sky height and road width", land.MaxObjHeight, land.SkyHeight, land.RoadWidth)
	f.set("heights 0, 1, 100, 200, 240, 250, 254 and 255",
		list([]int{0, 1, 100, 200, 240, 250, 254, 255}, func(i int) float32 { return land.LandHeightTable[i] })...)

	texture := func(mask record.AlphaMap) space.ID { return mask.TextureID }
	f.set("base texture size", merge.BaseTexSize)
	f.set("corner masks", list(merge.CornerTerrainMaps, texture)...)
	f.set("side masks", list(merge.SideTerrainMaps, texture)...)
	f.set("road masks", list(merge.RoadMaps, texture)...)
	f.set("codes of the road masks", list(merge.RoadMaps, func(mask record.AlphaMap) uint32 { return mask.Code })...)

	pictures, tiledTwice := map[space.ID]bool{}, 0
	for i, entry := range merge.TerrainDesc {
		pictures[entry.Value.TextureID] = true
		if entry.Value.TexTiling == 2 {
			tiledTwice++
		}
		if entry.Key == record.TerrainRoad {
			f.set("road texture", entry.Value.TextureID)
		}
		f.set(fmt.Sprint("detail texture and tiling of entry ", i), entry.Value.DetailTextureID, entry.Value.DetailTexTiling)
	}
	f.set("terrain types", len(r.TerrainInfo.TerrainTypes))
	f.set("terrain textures: all, distinct and tiled twice", len(merge.TerrainDesc), len(pictures), tiledTwice)
}

// describeCountry is for the rest of the Region but its sky, which is checked as it was baked.
func describeCountry(f facts, r *record.Region) {
	time := &r.GameTime
	f.set("first tick and first year", time.ZeroTimeOfYear, time.ZeroYear)
	f.set("day length and days in a year", time.DayLength, time.DaysPerYear)
	if r.SceneInfo != nil {
		f.set("scene types", len(r.SceneInfo.SceneTypes))
	}
	if r.SoundInfo != nil {
		sounds := 0
		for _, group := range r.SoundInfo.STBDesc {
			sounds += len(group.AmbientSounds)
		}
		f.set("ambient groups and sounds", len(r.SoundInfo.STBDesc), sounds)
	}
}

func describeSetup(f facts, r *record.Setup) {
	f.set("parts", len(r.Parts))
	for i, part := range r.Parts {
		f.set(fmt.Sprint("part ", i), part)
	}
	f.set("placements", list(r.PlacementFrames, func(e record.Entry[record.Placement, record.Keyframe]) uint32 { return uint32(e.Key) })...)
	f.set("height, step up and step down", r.Height, r.StepUpHeight, r.StepDownHeight)
	f.set("heights of its spheres", list(r.Spheres, func(s record.Sphere) float32 { return s.Origin[2] })...)
	for i, sphere := range r.Spheres {
		f.set(fmt.Sprint("radius of sphere ", i), sphere.Radius)
	}
	f.set("cylinders", len(r.CylSpheres))
	f.set("has a default animation, script or table",
		r.DefaultAnimation|r.DefaultScript|r.DefaultMotionTable|r.DefaultSoundTable|r.DefaultScriptTable != 0)
	if len(r.Lights) > 0 {
		light := r.Lights[0].Value
		f.set("light's colour, intensity and falloff", rgb(light.Color), light.Intensity, light.Falloff)
	}
}

func describeMotionTable(f facts, r *record.MotionTable) {
	const turnRight = 0x6500000D
	f.set("default style", space.ID(r.DefaultStyle))
	f.set("style defaults, cycles, modifiers and links", len(r.StyleDefaults), len(r.Cycles), len(r.Modifiers), len(r.Links))
	// As in the game, a modifier of the stance goes before one for all stances.
	for _, stance := range []record.MotionCommand{0, r.DefaultStyle} {
		if turn := r.Modifiers.Get(record.NewMotionKey(stance, turnRight)); turn != nil {
			f.set("rate of turning right", list(turn.Omega[:], same)...)
		}
	}
}

func describeCharGen(f facts, r *record.CharGen) {
	type heritage = record.Entry[uint32, record.Heritage]
	heritages := r.HeritageGroups.Entries
	f.set("heritages", list(heritages, func(h heritage) string { return h.Value.Name })...)
	f.set("attribute credits", list(heritages, func(h heritage) uint32 { return h.Value.AttributeCredits })...)
	f.set("skill credits", list(heritages, func(h heritage) uint32 { return h.Value.SkillCredits })...)
	f.set("templates", list(heritages, func(h heritage) int { return len(h.Value.Templates) })...)
	if len(heritages) > 0 && len(heritages[0].Value.Genders.Entries) > 0 {
		body := &heritages[0].Value.Genders.Entries[0].Value
		f.set("first body's Setup and palette", body.SetupID, body.BasePalette)
		f.set("first body's motion, sound and script tables", body.MotionTable, body.SoundTable, body.PhysicsTable)
		f.set("first body's hair styles", len(body.HairStyles))
		f.set("first body's first hair style is bald", len(body.HairStyles) > 0 && body.HairStyles[0].Bald)
	}
	for i, area := range r.StartingAreas {
		if len(area.Locations) > 0 {
			at := area.Locations[0]
			f.set(fmt.Sprint("starting area ", i), area.Name, at.Cell)
			f.set(fmt.Sprint("position in starting area ", i), fmt.Sprintf("%.3f", at.Origin))
		}
	}
}
