package land

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/nature"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// biome is what grows round a vertex: the scene bits of its terrain word.
type biome int

const (
	open biome = iota
	garden
	meadow
	heath
	oakwood // the four woods are in a row, for noise to choose from
	birchwood
	autumnWood
	pinewood
	treeline
	scree
	strand
	palms
	reeds
	biomes

	denseWood    biome = 15 // only on the mainland: the last of the Region's scene types
	firstForeign biome = 16 // the slots from here on are the mainland's
)

const sceneSlots = 32

// SceneEntry is one entry of a scene: some models, and how likely one of them is to stand near a vertex.
type SceneEntry struct {
	Models []space.ID
	Chance float32
}

func (h biome) entries(n *nature.Models) []SceneEntry {
	switch h {
	case garden:
		return []SceneEntry{{n.Flowers, 0.7}, {n.Flowers, 0.5}, {n.Grasses, 0.8}, {n.Grasses, 0.6}}
	case meadow:
		return []SceneEntry{{n.Flowers, 0.4}, {n.Grasses, 0.25}, {n.Bushes, 0.15}, {n.Oaks, 0.09}, {n.Poplars, 0.05}, {n.Cherries, 0.015}, {n.Rocks, 0.04}}
	case heath:
		return []SceneEntry{{n.Bushes, 0.25}, {n.Rocks, 0.2}, {n.Pines, 0.2}, {n.Grasses, 0.2}}
	case oakwood:
		return []SceneEntry{{n.Oaks, 0.9}, {n.Oaks, 0.8}, {n.Oaks, 0.6}, {n.Poplars, 0.25}, {n.Birches, 0.15}, {n.Bushes, 0.3}}
	case birchwood:
		return []SceneEntry{{n.Birches, 0.9}, {n.Birches, 0.8}, {n.Birches, 0.7}, {n.Oaks, 0.3}, {n.Pines, 0.2}, {n.Flowers, 0.2}}
	case autumnWood:
		return []SceneEntry{{n.Maples, 0.9}, {n.Maples, 0.7}, {n.Pines, 0.4}, {n.Birches, 0.4}, {n.Oaks, 0.2}, {n.Bushes, 0.2}}
	case pinewood:
		return []SceneEntry{{n.Pines, 0.9}, {n.Pines, 0.9}, {n.Pines, 0.8}, {n.Pines, 0.6}, {n.Rocks, 0.15}}
	case treeline:
		return []SceneEntry{{n.SnowyPines, 0.5}, {n.Rocks, 0.15}}
	case scree:
		return []SceneEntry{{n.Rocks, 0.4}, {n.SnowyPines, 0.06}}
	case strand:
		return []SceneEntry{{n.Rocks, 0.12}}
	case palms:
		return []SceneEntry{{n.Palms, 0.55}, {n.Palms, 0.3}, {n.Grasses, 0.3}}
	case reeds:
		return []SceneEntry{{n.Reeds, 0.9}, {n.Reeds, 0.9}, {n.Reeds, 0.7}, {n.Birches, 0.15}, {n.Rocks, 0.2}}
	default:
		return nil
	}
}

// Scene returns a scene with no id. The game's hashes put all of a vertex's objects on one diagonal of their ranges,
// so each entry gets a small range in a place of its own.
func Scene(rnd *rng.Rand, growth []SceneEntry) *record.Scene {
	const reach, wander = 11, 9
	scene := &record.Scene{}
	for _, g := range growth {
		scene.Objects = append(scene.Objects, record.SceneObject{
			ObjectID: rng.Pick(rnd, g.Models), Frequency: g.Chance,
			BaseLoc:   shape.Stand(shape.V(rnd.Between(-reach, reach-wander), rnd.Between(-reach, reach-wander), 0), 0),
			DisplaceX: wander, DisplaceY: wander, MinScale: 0.8, MaxScale: 1.45, MaxRotation: 360, MinSlope: 0.75, MaxSlope: 1,
		})
	}
	return scene
}

// The groups of ambient sound, in the order in which the Region is given them.
const (
	WindAmbience = iota
	BirdAmbience
	SurfAmbience
)

func (h biome) ambience() uint32 {
	switch h {
	case strand, palms:
		return SurfAmbience
	case open, heath, treeline, scree:
		return WindAmbience
	default:
		return BirdAmbience
	}
}

// AddScenes writes the island's scenes, and returns a scene type for each of its habitats.
func AddScenes(lib *library.Library, wild *nature.Models) []record.SceneType {
	const variants = 3
	rnd := lib.Rand("scenes")
	types := make([]record.SceneType, biomes)
	for h := range biomes {
		types[h].StbIndex = h.ambience()
		for i, growth := 0, h.entries(wild); i < variants && growth != nil; i++ {
			types[h].Scenes = append(types[h].Scenes, lib.Add(Scene(rnd, growth)))
		}
	}
	return types
}

// sceneSlotsOf distributes the scene types that follow the island's among the mainland's slots.
func sceneSlotsOf(terrainType, sceneTypes int) []uint32 {
	slots := make([]uint32, sceneSlots)
	for slot := range biome(sceneSlots) {
		switch foreign := sceneTypes - int(biomes) - 1; {
		case space.NewSample(terrainType, 0, 0).Water():
		case slot < biomes:
			slots[slot] = uint32(slot)
		case slot == denseWood && foreign > 0:
			slots[slot] = uint32(sceneTypes - 1)
		case slot >= firstForeign && foreign > 0:
			slots[slot] = uint32(int(biomes) + (terrainType*11+int(slot))%foreign)
		}
	}
	return slots
}
