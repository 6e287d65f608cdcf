package bulk

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/nature"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
	"github.com/derethkit/derethkit/internal/demo/town"
)

// Area returns the square of landblocks, round the island, that is so many thousandths of the world.
func Area(thousandths int) space.Area {
	const smallest = 48 // leaves room for some mainland
	side := max(smallest, int(math.Round(space.WorldBlocks*math.Sqrt(float64(thousandths)/1000))))
	x := min(land.VillageBlock.X()-side/2, space.WorldBlocks-side)
	y := min(land.VillageBlock.Y()-side/2, space.WorldBlocks-side)
	low, _ := space.LandblockAt(x, y)
	high, _ := space.LandblockAt(x+side-1, y+side-1)
	return space.Area{Min: low, Max: high}
}

// Scenes extends the island's scene types with the mainland's, which have two objects for three vertices, but for the
// last type, the dense wood, which has 20 for each.
func (f *Filler) Scenes(types []record.SceneType, wild *nature.Models, ambientGroups int) []record.SceneType {
	plants := [][]space.ID{wild.Oaks, wild.Maples, wild.Birches, wild.Poplars, wild.Pines, wild.Bushes, wild.Flowers, wild.Rocks}
	scenes := f.reserve(record.TypeScene, f.remaining(record.TypeScene, 179)-1)
	f.write("scenes", dat.Portal, scenes, func(rnd *rng.Rand, _ int) record.Record {
		growth := make([]land.SceneEntry, 4+rnd.Below(7))
		for i := range growth {
			growth[i] = land.SceneEntry{Models: rng.Pick(rnd, plants), Chance: rnd.Between(0.2, 1.1) / float32(len(growth))}
			if i%2 == 1 {
				growth[i].Models = f.unlit.several(rnd, 1)
			}
		}
		return land.Scene(rnd, growth)
	})
	added, next := min(scenes.count, max(1, 88-len(types))), 0
	for i := range added {
		t := record.SceneType{StbIndex: uint32(i % ambientGroups)}
		for range share(scenes.count, added, i) {
			t.Scenes, next = append(t.Scenes, scenes.at(next)), next+1
		}
		types = append(types, t)
	}
	rnd, wood := f.lib.Rand("dense wood"), make([]land.SceneEntry, 20)
	for i := range wood {
		wood[i] = land.SceneEntry{Models: rng.Pick(rnd, [][]space.ID{wild.Oaks, wild.Pines, wild.Pines, wild.Rocks}), Chance: 1}
	}
	return append(types, record.SceneType{StbIndex: land.BirdAmbience, Scenes: []space.ID{f.lib.Add(land.Scene(rnd, wood))}})
}

// Retail's counts of what stands on the land and lies under it.
const (
	retailInfos, retailBuildings, retailObjects = 5346, 6979, 42_942
	retailShutBuildings                         = 1515   // have no portal
	retailMeshObjects                           = 12_783 // are GfxObjs rather than Setups
)

type recordCounts struct{ infos, buildings, shutBuildings, objects, cells int }

func count(records []record.Record) (c recordCounts) {
	for _, r := range records {
		info, ok := r.(*record.LandBlockInfo)
		if !ok {
			continue
		}
		c.infos++
		c.buildings += len(info.Buildings)
		c.objects += len(info.Objects)
		c.cells += int(info.NumCells)
		for _, building := range info.Buildings {
			if len(building.Portals) == 0 {
				c.shutBuildings++
			}
		}
	}
	return c
}

// addHouses writes the designs that towns repeat. Those that can be entered have about three doors, as in retail.
func (f *Filler) addHouses(kit *town.Builder) {
	rnd := f.lib.Rand("houses")
	for i := range f.scaled(55) {
		inside := town.Inside{Cellar: i%7 != 5, Upstairs: i%3 != 2, Ramp: i%3 == 1, NarrowDoors: i%2 == 0, Cluttered: true}
		f.houses = append(f.houses, kit.RandomHouse(rnd, []int{3, 3, 2, 3, 3, 3, 3}[i%7], inside))
	}
	for range f.scaled(15) {
		f.shutHouses = append(f.shutHouses, kit.RandomHouse(rnd, 0, town.Inside{}))
	}
}

// AddSettlements writes towns on the mainland, levelling their plots, and dungeons under the sea. It is given the
// island's records in the cell dat, and returns the landblocks that it gave a LandBlockInfo.
func (f *Filler) AddSettlements(terrain *land.Map, islandCells []record.Record) []space.Landblock {
	island := count(islandCells)
	rnd := f.lib.Rand("settlements")
	var dry, sea []space.Landblock
	for b := range terrain.Area().Landblocks() {
		block := terrain.Block(b)
		low, high := slices.Min(block.Heights[:]), slices.Max(block.Heights[:])
		switch {
		case land.Island().Contains(b), b == LargestDungeon:
		case high == 0 && !slices.ContainsFunc(block.Terrain[:], func(s space.Sample) bool { return !s.Water() }):
			sea = append(sea, b)
		case low > 1 && high-low < 20 && !slices.ContainsFunc(block.Terrain[:], space.Sample.Water):
			dry = append(dry, b)
		}
	}
	rng.Shuffle(rnd, dry)
	rng.Shuffle(rnd, sea)

	infos := max(3, f.scaled(retailInfos)-island.infos)
	towns := dry[:min(len(dry), infos*4/11)]
	townCells := f.addTowns(terrain, towns, recordCounts{
		buildings:     max(len(towns), f.scaled(retailBuildings)-island.buildings),
		shutBuildings: max(0, f.scaled(retailShutBuildings)-island.shutBuildings),
		objects:       max(0, f.scaled(retailObjects)-island.objects),
	})
	declared := f.scaled(retail.Cells) - f.scaled(retail.UndeclaredCells) - island.cells - townCells
	dungeons := f.addDungeons(f.planDungeons(sea[:min(len(sea), infos-len(towns))], declared))
	return slices.Concat(towns, dungeons)
}

// addTowns puts houses in a landblock's odd-numbered cells, and objects in the even ones between. It returns the
// number of EnvCells.
func (f *Filler) addTowns(terrain *land.Map, blocks []space.Landblock, wanted recordCounts) (cells int) {
	rnd := f.lib.Rand("towns")
	sizes, built := rnd.Noise(), 0
	for i, b := range blocks {
		info := &record.LandBlockInfo{Header: record.Header{ID: b.InfoID()}}
		plots := []int{0, 1, 2, 3, 4, 5, 6, 7, 8}
		rng.Shuffle(rnd, plots)
		for _, plot := range plots[:min(len(plots), unevenShare(sizes, wanted.buildings, len(blocks), i))] {
			x, y := 1+plot/3*2, 1+plot%3*2
			terrain.Level(b, x, y)
			middle := shape.V(float32(x*space.CellSize+space.CellSize/2), float32(y*space.CellSize+space.CellSize/2), 0)
			middle[2], _ = terrain.Ground(b).At(middle[0], middle[1])
			designs := f.houses
			if share(wanted.shutBuildings, wanted.buildings, built) > 0 {
				designs = f.shutHouses
			}
			built++
			f.lib.Put(dat.Cell, rng.Pick(rnd, designs).Place(info, shape.Stand(middle, rnd.Between(0, 360)))...)
		}
		ground := terrain.Ground(b)
		for range unevenShare(sizes, wanted.objects, len(blocks), i) {
			at := shape.V(float32(rnd.Below(4)*2*space.CellSize)+rnd.Between(2, 22), rnd.Between(2, space.BlockSize-2), 0)
			at[2], _ = ground.At(at[0], at[1])
			models := f.statics
			if rnd.Below(retailObjects) < retailMeshObjects {
				models = f.models
			}
			info.Objects = append(info.Objects, record.Stab{ID: models.pick(rnd), Frame: shape.Stand(at, rnd.Between(0, 360))})
		}
		f.lib.Put(dat.Cell, info)
		f.lib.Report("towns", i+1, len(blocks))
		cells += int(info.NumCells)
	}
	return cells
}
