package gallery

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datrefs"
)

// users says what names each asset. A landblock stands for all its records of the cell dat, by its own number, which is
// lower than any asset's id.
type users struct {
	Of    map[space.ID][]uint32 `json:"of"`
	Types map[uint32]string     `json:"types"` // of the assets among the users
}

func newUsers() users { return users{map[space.ID][]uint32{}, map[uint32]string{}} }

// add takes the records in order.
func (u users) add(key catalog.Key, uses []space.ID) {
	user := uint32(key.ID)
	if key.Dat == dat.Cell {
		user = uint32(space.CellID(key.ID).Landblock())
	} else if len(uses) > 0 {
		u.Types[user] = key.Type().String()
	}
	for _, id := range uses {
		if known := u.Of[id]; len(known) == 0 || known[len(known)-1] != user {
			u.Of[id] = append(known, user)
		}
	}
}

// assetsUsedBy lists the assets that a record names.
func assetsUsedBy(id space.ID, r record.Record) (uses []space.ID) {
	datrefs.Each(id, r, func(ref datrefs.Ref) {
		if ref.Target.Dat != dat.Cell {
			uses = append(uses, ref.Target.ID)
		}
	})
	return uses
}

// name is a word by which an image, a model or a sound can be searched for.
type name struct {
	of   space.ID
	text string
}

// namesIn returns the names that a table gives to what it uses.
func namesIn(r record.Record) (names []name) {
	switch r := r.(type) {
	case *record.SpellTable:
		for _, e := range r.Spells.Entries {
			names = append(names, name{e.Value.Icon, e.Value.Name})
		}
	case *record.SpellComponentTable:
		for _, e := range r.Components.Entries {
			names = append(names, name{e.Value.Icon, e.Value.Name})
		}
	case *record.SkillTable:
		for _, e := range r.Skills.Entries {
			names = append(names, name{e.Value.IconID, e.Value.Name})
		}
	case *record.SoundTable:
		for _, e := range r.Sounds {
			for _, sound := range e.Value.Entries {
				names = append(names, name{sound.ID, e.Key.String()})
			}
		}
	}
	return names
}
