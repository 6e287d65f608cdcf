package figure

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The ids that the game fixes for its tables.
const (
	charGenID    space.ID = 0x0E000002
	vitalTableID space.ID = 0x0E000003
	skillTableID space.ID = 0x0E000004
)

// Table returns a hash table of entries, in the form that has a 16-bit count of buckets.
func Table[K comparable, V any](entries ...record.Entry[K, V]) record.Table[K, V] {
	return record.Table[K, V]{Buckets: 8, Entries: entries}
}

// Clothing returns a garment, with no id, that replaces parts of one Setup and is dyed from each palette set.
func Clothing(wearer, icon space.ID, replaced []record.ClothingPart, dyed record.ColorRange, paletteSets ...space.ID) *record.ClothingTable {
	table := &record.ClothingTable{
		ClothingBaseEffects:   Table(record.Entry[space.ID, []record.ClothingPart]{Key: wearer, Value: replaced}),
		ClothingSubPalEffects: Table[uint32, record.ClothingDye](),
	}
	for i, set := range paletteSets {
		table.ClothingSubPalEffects.Entries = append(table.ClothingSubPalEffects.Entries, record.Entry[uint32, record.ClothingDye]{
			Key:   uint32(i + 1),
			Value: record.ClothingDye{Icon: icon, CloSubPalettes: []record.ClothingPalette{{Ranges: []record.ColorRange{dyed}, PaletteSet: set}}},
		})
	}
	return table
}

func (b bodyBuilder) addTables(body record.Gender, meshes []*shape.Mesh, starts []record.StartingArea) {
	icon := b.lib.Image(dat.Portal, paint.Glow(32, 0.3, paint.Hex(0xF0D070), paint.Hex(0x2F62A8)), record.FormatA8R8G8B8)
	charGen := &record.CharGen{Header: record.Header{ID: charGenID}, StartingAreas: starts}
	looks := b.addAppearances(body, meshes, icon)
	for i, people := range []struct {
		name  string
		scale uint32 // percent
		cheap record.SkillCost
	}{
		{"Islander", 100, record.SkillCost{ID: jump, PrimaryCost: 2}},
		{"Highlander", 108, record.SkillCost{ID: heavyWeapons, NormalCost: 4, PrimaryCost: 6}},
		{"Fenlander", 92, record.SkillCost{ID: healing, NormalCost: 2, PrimaryCost: 6}},
	} {
		heritage := record.Heritage{
			Name: people.name, IconID: icon, SetupID: body.SetupID, EnvironmentSetupID: body.SetupID, AttributeCredits: 330, SkillCredits: 52,
			Skills: []record.SkillCost{people.cheap}, Templates: templates(icon),
		}
		for area := range int32(len(starts)) {
			if area == int32(i) {
				heritage.PrimaryStartAreas = append(heritage.PrimaryStartAreas, area)
			} else {
				heritage.SecondaryStartAreas = append(heritage.SecondaryStartAreas, area)
			}
		}
		for j, name := range []string{"Male", "Female"} {
			looks.Name, looks.Scale = name, people.scale-uint32(4*j)
			heritage.Genders.Entries = append(heritage.Genders.Entries, record.Entry[int32, record.Gender]{Key: int32(j + 1), Value: looks})
		}
		charGen.HeritageGroups.Entries = append(charGen.HeritageGroups.Entries, record.Entry[uint32, record.Heritage]{Key: uint32(i + 1), Value: heritage})
	}
	b.lib.Put(dat.Portal, charGen, skillTable(), &record.VitalTable{
		Header: record.Header{ID: vitalTableID}, Health: formula(2, endurance), Stamina: formula(1, endurance), Mana: formula(1, self),
	})
}

// addAppearances writes the choices of colour, hair and clothes, which all heritages and genders share. The body gives the
// Setup and its tables.
func (b bodyBuilder) addAppearances(body record.Gender, meshes []*shape.Mesh, icon space.ID) record.Gender {
	palettes := []space.ID{
		b.palette, addPalette(b.lib, 0xB88058, 0xC8A050, 0x3C7840, 0xA83830, 0xC8B888), addPalette(b.lib, 0x7A5238, 0x24201E, 0x5A3A20, 0x3C8048, 0x6A6050),
	}
	shades := b.lib.Add(&record.PalSet{Palettes: palettes})
	hats, shirts, pants, shoes := b.addGarments(meshes, palettes)
	var hairColors []space.ID
	for _, palette := range palettes {
		hairColors = append(hairColors, b.lib.Add(&record.PalSet{Palettes: []space.ID{palette}}))
	}

	// The byte that starts an ObjDesc is always 0x11.
	plain := record.ObjDesc{UnknownByte: 0x11}
	style := func(m *shape.Mesh, bald bool) record.HairStyle {
		desc := plain
		desc.AnimPartChanges = []record.PartChange{{PartIndex: head, PartID: b.lib.Model(m)}}
		return record.HairStyle{IconID: icon, Bald: bald, ObjDesc: desc}
	}
	// ACE reads the first texture change of each part of a face, so each has one that keeps the head's texture.
	feature := plain
	face := b.textures[meshes[head].Faces[0].Surface]
	feature.TextureChanges = []record.TextureChange{{PartIndex: head, OldTexture: face, NewTexture: face}}
	braided := limb(b.cloth(hairDye(), hairDye(), 2), 1, shape.R(0, -0.18), shape.R(0.035, -0.08), shape.R(0.05, 0.14), shape.R(0, 0.22))
	withBraid := &shape.Mesh{}
	withBraid.Add(meshes[head], shape.Stand(shape.Vec{}, 0))
	withBraid.Add(braided, shape.Stand(shape.V(0, -0.125, 0), 0))

	return record.Gender{
		SetupID: body.SetupID, SoundTable: body.SoundTable, IconID: icon, BasePalette: b.palette, SkinPalSet: shades,
		PhysicsTable: body.PhysicsTable, MotionTable: body.MotionTable, CombatTable: b.lib.Add(combatTable()), BaseObjDesc: plain,
		HairColors: hairColors, EyeColors: palettes,
		HairStyles: []record.HairStyle{{IconID: icon, ObjDesc: plain}, style(withBraid, false), style(skull(b.face(true)), true)},
		EyeStrips:  []record.EyeStrip{{IconID: icon, BaldIconID: icon, ObjDesc: feature, BaldObjDesc: feature}},
		NoseStrips: []record.FaceStrip{{IconID: icon, ObjDesc: feature}}, MouthStrips: []record.FaceStrip{{IconID: icon, ObjDesc: feature}},
		Headgears: hats, Shirts: shirts, Pants: pants, Footwear: shoes, ClothingColors: []uint32{3, 1, 2},
	}
}
