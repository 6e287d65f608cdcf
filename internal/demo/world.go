package demo

import (
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/bulk"
	"github.com/derethkit/derethkit/internal/demo/creature"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/figure"
	"github.com/derethkit/derethkit/internal/demo/icons"
	"github.com/derethkit/derethkit/internal/demo/items"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/nature"
	"github.com/derethkit/derethkit/internal/demo/sky"
	"github.com/derethkit/derethkit/internal/demo/tables"
	"github.com/derethkit/derethkit/internal/demo/town"
)

// generate writes the island, and then so many thousandths of the retail counts round it.
func generate(lib *library.Library, thousandths int) {
	lib.Report("island", 0, 1)
	figure.Add(lib, town.StartingAreas())
	wild := nature.Add(lib)
	kit := town.NewBuilder(lib, effects.AddFire(lib))
	cells := slices.Concat(kit.Village(wild), kit.Dungeon(), kit.Crypt())
	lib.Put(dat.Cell, cells...)

	dayGroups, area := sky.Kinds, land.Island()
	if thousandths > 0 {
		dayGroups, area = 20, bulk.Area(thousandths)
	}
	skies, grounds := sky.Add(lib, dayGroups), land.AddTextures(lib)
	scenes, sounds := land.AddScenes(lib, wild), effects.AddAmbience(lib)
	terrain := land.NewMap(lib.Seed, area)
	kit.AddFixtures()
	creature.AddWolf(lib)
	kit.AddWhirligig()
	figure.AddAnchor(lib)
	lib.WithHighIDs(func() {
		icons.Add(lib)
		items.Add(lib)
	})
	tables.Add(lib, town.StartingAreas()[0].Locations[0])
	settled := []space.Landblock{land.VillageBlock, town.DungeonBlock, town.CryptBlock}
	lib.Report("island", 1, 1)

	if thousandths > 0 && lib.Err() == nil {
		filler := bulk.Fill(lib, kit, thousandths)
		sounds = filler.Ambience(sounds)
		scenes = filler.Scenes(scenes, wild, len(sounds))
		settled = append(settled, filler.AddSettlements(terrain, cells)...)
	}
	lib.Put(dat.Portal, land.Region(grounds, skies, sky.Calendar(), sounds, scenes))
	addTerrain(lib, terrain, settled)
}

// addTerrain writes every landblock of a map, a column at a time.
func addTerrain(lib *library.Library, terrain *land.Map, settled []space.Landblock) {
	slices.Sort(settled)
	area := terrain.Area()
	columns, rows := area.Size()
	lib.PutAll("terrain", dat.Cell, columns, func(column int) (blocks []record.Record) {
		for row := range rows {
			b, _ := space.LandblockAt(area.Min.X()+column, area.Min.Y()+row)
			block := terrain.Block(b)
			_, block.HasObjects = slices.BinarySearch(settled, b)
			blocks = append(blocks, block)
		}
		return blocks
	})
}
