package appraisal

import (
	"fmt"
	"strings"
)

// nth returns an entry of a list with commas, counted from 1, or "".
func nth(n uint32, list string) string {
	if names := strings.Split(list, ","); n >= 1 && n <= uint32(len(names)) {
		return names[n-1]
	}
	return ""
}

// flagNames joins the names of the bits that are set.
func flagNames(flags uint32, names map[int]string) string {
	var set []string
	for bit := range 32 {
		switch {
		case flags>>bit&1 == 0:
		case names[bit] != "":
			set = append(set, names[bit])
		default:
			set = append(set, fmt.Sprintf("0x%X", uint32(1)<<bit))
		}
	}
	return strings.Join(set, ", ")
}

func damageNames() map[int]string {
	return map[int]string{
		0: "slashing", 1: "piercing", 2: "bludgeoning", 3: "cold", 4: "fire", 5: "acid", 6: "electric", 7: "health", 8: "stamina", 9: "mana",
		10: "nether", 28: "by launcher",
	}
}

func imbueNames() map[int]string {
	return map[int]string{
		0: "critical strike", 1: "crippling blow", 2: "armour rending", 3: "slash rending", 4: "pierce rending", 5: "bludgeon rending",
		6: "acid rending", 7: "cold rending", 8: "lightning rending", 9: "fire rending", 10: "melee defence", 11: "missile defence",
		12: "magic defence", 13: "spellbook", 14: "nether rending", 29: "magic absorbing", 30: "always critical", 31: "ignores armour",
	}
}

func attributeName(id uint32) string {
	return nth(id, "Strength,Endurance,Quickness,Coordination,Focus,Self")
}

// vitalName takes the id of a vital's maximum or of its level.
func vitalName(id int) string { return nth(uint32(id+1)/2, "health,stamina,mana") }

func heritageName(id uint32) string {
	return nth(id, "Aluvian,Gharu'ndim,Sho,Viamontian,Umbraen,Gear Knight,Tumerok,Lugian,Empyrean,Penumbraen,Undead,Olthoi,Olthoi")
}

func creatureName(id uint32) string {
	return nth(id, "Olthoi,Banderling,Drudge,Mosswart,Lugian,Tumerok,Mite,Tusker,Phyntos Wasp,Rat,Auroch,Cow,Golem,Undead,Gromnie,"+
		"Reedshark,Armoredillo,Fae,Virindi,Wisp,Knathtead,Shadow,Mattekar,Mumiyah,Rabbit,Sclavus,Shallows Shark,Monouga,Zefir,Skeleton,"+
		"Human,Shreth,Chittick,Moarsman,Olthoi Larvae,Slithis,Deru,Fire Elemental,Snowman,Unknown,Bunny,Lightning Elemental,Rockslide,"+
		"Grievver,Niffis,Ursuin,Crystal,Hollow Minion,Scarecrow,Idol,Empyrean,Hopeslayer,Doll,Marionette,Carenzi,Siraluun,Aun Tumerok,"+
		"Hea Tumerok,Simulacrum,Acid Elemental,Frost Elemental,Elemental,Statue,Wall,Altered Human,Device,Harbinger,Dark Sarcophagus,"+
		"Chicken,Gotrok Lugian,Margul,Bleached Rabbit,Nasty Rabbit,Grimacing Rabbit,Burun,Target,Ghost,Fiun,Eater,Penguin,Ruschk,"+
		"Thrungus,Viamontian Knight,Remoran,Swarm,Moar,Enchanted Arms,Sleech,Mukkir,Merwart,Food,Paradox Olthoi,Harvest,Energy,"+
		"Apparition,Aerbax,Touched,Blighted Moarsman,Gear Knight,Gurog,Anekshay")
}

// setName knows the sets of armour and of aetheria.
func setName(id uint32) string {
	return nth(id, ",,,Carraida's Benediction,Noble Relic,Ancient Relic,Alduressa Relic,Ninja,Empyrean Rings,Arm Mind Heart,Perfect Light,"+
		"Perfect Light,Soldier's,Adept's,Archer's,Defender's,Tinker's,Crafter's,Hearty,Dexterous,Wise,Swift,Hardened,Reinforced,"+
		"Interlocking,Flameproof,Acidproof,Coldproof,Lightningproof,Society,Colosseum,Graveyard,Olthoi,Newcomer's,Defence,Destruction,"+
		"Fury,Growth,Vigour")
}
