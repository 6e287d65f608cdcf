package demo

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/nature"
	"github.com/derethkit/derethkit/internal/demo/sky"
	"github.com/derethkit/derethkit/internal/demo/town"
)

func generate(lib *library.Library, _ int) {
	wild := nature.Add(lib)
	kit := town.NewKit(lib, effects.AddFlame(lib))
	scenes, sounds := land.AddScenes(lib, wild), effects.AddAmbience(lib)
	lib.Put(dat.Cell, kit.Village(wild)...)
	lib.Put(dat.Cell, kit.Dungeon()...)
	lib.Put(dat.Portal, land.Region(lib, sky.Add(lib, 6), sky.Calendar(), sounds, scenes))
	addTerrain(lib, land.NewMap(lib.Seed, land.Island()), map[space.Landblock]bool{land.VillageBlock: true, town.DungeonBlock: true})
}

// addTerrain writes every landblock of a map, a column at a time.
func addTerrain(lib *library.Library, terrain *land.Map, hasInfo map[space.Landblock]bool) {
	area := terrain.Area()
	columns, rows := area.Size()
	lib.PutAll("terrain", dat.Cell, columns, func(column int) (blocks []record.Record) {
		for row := range rows {
			b, _ := space.LandblockAt(area.Min.X()+column, area.Min.Y()+row)
			block := terrain.Block(b)
			block.HasObjects = hasInfo[b]
			blocks = append(blocks, block)
		}
		return blocks
	})
}
