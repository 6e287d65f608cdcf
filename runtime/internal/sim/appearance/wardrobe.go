package appearance

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Wardrobe is the outfits that character creation offers to one Setup.
type Wardrobe struct {
	cache  *cache.Cache
	gender cache.Gender
	tables Tables
}

// OpenWardrobe takes the first gender of any heritage that has the Setup. Without one, the only outfit is the bare Setup.
func OpenWardrobe(c *cache.Cache, setup space.ID) (*Wardrobe, error) {
	gender, err := genderOf(c, setup)
	if err != nil {
		return nil, err
	}
	model, err := cache.Lookup[cache.Model](c, setup)
	if err != nil {
		return nil, err
	}
	own, human := cmp.Or(model, new(cache.Model)).Defaults, HumanTables()
	return &Wardrobe{cache: c, gender: gender, tables: Tables{
		Motions: cmp.Or(gender.MotionTable, own.MotionTable, human.Motions),
		Sounds:  cmp.Or(gender.SoundTable, own.SoundTable, human.Sounds),
		Scripts: cmp.Or(gender.PhysicsTable, own.ScriptTable, human.Scripts),
	}}, nil
}

func genderOf(c *cache.Cache, setup space.ID) (cache.Gender, error) {
	charGen, err := cache.Lookup[cache.CharGen](c, cache.CharGenID)
	for _, heritage := range cmp.Or(charGen, new(cache.CharGen)).HeritageGroups {
		for _, gender := range heritage.Value.Genders {
			if gender.Value.SetupID == setup {
				return gender.Value, nil
			}
		}
	}
	return cache.Gender{SetupID: setup}, err
}

// Tables names a body's motion table, sound table and script table.
type Tables struct{ Motions, Sounds, Scripts space.ID }

// HumanTables returns those that the game's character creation gives a human, whose Setup names none.
func HumanTables() Tables {
	return Tables{Motions: 0x09000001, Sounds: 0x20000001, Scripts: 0x34000004}
}

// Tables returns those of character creation, as a server would send them. For any that it lacks, they are the
// Setup's own or else a human's.
func (w *Wardrobe) Tables() Tables { return w.tables }

// Outfits returns how many outfits it takes to show every garment.
func (w *Wardrobe) Outfits() int {
	return max(len(w.gender.Shirts), len(w.gender.Pants), len(w.gender.Footwear), len(w.gender.Headgears)+1)
}

// Outfit returns the Setup and the looks of the body in an outfit, counted from 0. Outfit n has the nth
// garment of each kind, in the nth colour and those after it, and the first is bareheaded.
func (w *Wardrobe) Outfit(outfit int) (space.ID, Desc, error) {
	g := &w.gender
	setup, d, err := Character(w.cache, g, Features{})
	if err != nil {
		return 0, Desc{}, err
	}
	var worn []space.ID
	for _, gear := range [...]gearList{g.Pants, g.Shirts, g.Footwear} {
		if len(gear) > 0 {
			worn = append(worn, gear[outfit%len(gear)].ClothingTable)
		}
	}
	if outfit > 0 && len(g.Headgears) > 0 {
		worn = append(worn, g.Headgears[(outfit-1)%len(g.Headgears)].ClothingTable)
	}
	for i, table := range worn {
		garment := Garment{Table: table}
		if len(g.ClothingColors) > 0 {
			garment.Dye = g.ClothingColors[(outfit+i)%len(g.ClothingColors)]
		}
		if err := d.Wear(w.cache, setup, garment); err != nil {
			return 0, Desc{}, err
		}
	}
	return setup, d, nil
}

type gearList = []struct {
	Name          string
	ClothingTable space.ID
	WeenieDefault uint32
}
