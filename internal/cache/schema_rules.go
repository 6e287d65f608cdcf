package cache

import "github.com/derethkit/derethkit/formats/space"

// The lists in this file are in the order of their keys, and no key comes twice.

// Spells holds every spell.
type Spells struct {
	Spells []Pair[uint32, Spell]
	Sets   []Pair[uint32, SpellSet] // by equipment set
}

// SpellSet is the spells that a set of equipment grants, by tier.
type SpellSet []Pair[uint32, []uint32]

// SpellFlags describes a spell.
type SpellFlags uint32

// The flags that a client acts on.
const (
	SpellBeneficial  SpellFlags = 0x4
	SpellSelf        SpellFlags = 0x8
	SpellReversed    SpellFlags = 0x10 // its icon has the harmful tile
	SpellNotIndoors  SpellFlags = 0x20
	SpellNotOutdoors SpellFlags = 0x40
	SpellProjectile  SpellFlags = 0x100
	SpellFellowship  SpellFlags = 0x2000
	SpellNoWindup    SpellFlags = 0x4000
)

// Spell is one spell.
type Spell struct {
	Name, Description string
	School            uint32 // 1 war, 2 life, 3 item, 4 creature, 5 void
	Icon              space.ID
	Category          uint32 // of enchantments that do not stack
	Flags             SpellFlags
	// BaseMana is the cost, and ManaMod what each target adds.
	BaseMana, ManaMod uint32
	// The range is RangeConstant metres and RangeMod for each point of skill.
	RangeConstant, RangeMod float32
	Power                   uint32 // the difficulty
	Type                    uint32 // 1 enchantment, 2 projectile, 3 boost and so on
	Duration                float64
	// Formula is keys of Components, before the account's tapers are put in by the rule of FormulaVersion.
	Formula                                  []uint32
	FormulaVersion                           uint32
	ComponentLoss                            float32
	CasterEffect, TargetEffect, FizzleEffect uint32 // keys of a ScriptTable
	DisplayOrder                             uint32
	TargetType                               uint32 // a mask of item types
}

// Components holds the things that spells are cast with.
type Components struct{ Components []Pair[uint32, Component] }

// Component is one component, with the gesture and the words that go with it.
type Component struct {
	Name, Words    string
	Class          uint32 // of the item that stands for it, or 0 if the dats do not say
	Icon           space.ID
	Category, Type uint32
	Gesture        uint32 // a motion command
	Time           float32
	BurnChance     float32 // times the spell's ComponentLoss
}

// Experience gives the experience that each rank and level needs in all, from 0 up.
type Experience struct {
	Attributes, Vitals, TrainedSkills, SpecializedSkills []uint32
	Levels                                               []uint64
	SkillCredits                                         []uint32 // what each level grants
}

// Materials names what items are made of.
type Materials struct{ Names []Pair[uint32, string] }

// Titles names the titles of characters.
type Titles struct{ Names []Pair[uint32, string] }

// Contracts holds the quests of the contract tracker.
type Contracts struct{ Contracts []Pair[uint32, Contract] }

// Contract is one quest. It keeps the field names of package record.
type Contract struct {
	ContractName, Description, DescriptionProgress      string
	NameNPCStart, NameNPCEnd                            string
	LocationNPCStart, LocationNPCEnd, LocationQuestArea space.Position
}

// Emotes holds the emotes that can be typed between asterisks, by what is typed, in lower case.
type Emotes struct{ Emotes []Pair[string, Emote] }

// Emote is a motion and what it says after "You" and after its maker's name.
type Emote struct {
	Pose         string // the motion's name
	Motion       uint32 // its command, or 0 if no command has that name
	Mine, Others string
}

// IconMaps holds the images that the interface finds by number, not by id.
type IconMaps struct {
	// ItemBackgrounds and EffectTiles go by the lowest set bit of an item's type and of its effects, counted from 1.
	ItemBackgrounds, EffectTiles IconMap
	SpellBackgrounds             IconMap // by power
	SpellTiles                   IconMap // 1 harmful and 2 other tiles; 3 self and 4 fellowship overlays
	Cursors                      IconMap
}

// IconMap finds an image by a number.
type IconMap []Pair[uint32, space.ID]
