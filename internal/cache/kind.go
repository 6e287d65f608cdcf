// Package cache is the whole contract between the bake and the runtime: the baked values (the schema_ files) and
// the store that holds them. docs/internals/cache-format.md describes both.
//
// A value's bytes follow from its Go type (see package flat), so the schema may only grow: new kinds, and new fields
// at the end of a kind's top-level struct.
package cache

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
)

// Kind is a type of baked value. The numbers are stored.
type Kind uint8

// The kinds. Those up to KindCells are keyed by landblock, KindHorizon by HorizonID, KindRoutes by RoutesID, and
// the rest by the id of the record they come from.
const (
	KindTerrain Kind = iota + 1
	KindScenery
	KindObjects
	KindCells
	KindLand
	KindSky
	KindCalendar
	KindAmbience
	KindModel
	KindCollision
	KindEnvironment
	KindDegrade
	KindSurface
	KindTexture
	KindImage
	KindPalette
	KindPaletteSet
	KindClothing
	KindAnimation
	KindMotionTable
	KindEmitter
	KindScript
	KindScriptTable
	KindSound
	KindSoundTable
	KindCharGen
	KindSkills
	KindVitals
	KindHorizon
	KindSwatches
	KindSpells
	KindComponents
	KindExperience
	KindMaterials
	KindTitles
	KindContracts
	KindEmotes
	KindIconMaps
	KindRoutes
	kindLimit
)

// The ids of the values of which the game uses only one.
const (
	RegionID     space.ID = 0x13000000 // Land, Sky, Calendar, Ambience and Swatches
	CharGenID    space.ID = 0x0E000002
	VitalsID     space.ID = 0x0E000003
	SkillsID     space.ID = 0x0E000004
	EmotesID     space.ID = 0x0E000007
	SpellsID     space.ID = 0x0E00000E
	ComponentsID space.ID = 0x0E00000F
	ExperienceID space.ID = 0x0E000018
	ContractsID  space.ID = 0x0E00001D
	TitlesID     space.ID = 0x22000041
	IconMapsID   space.ID = 0x25000000 // whichever id the master map has
	MaterialsID  space.ID = 0x27000000
)

// Value is a pointer to one of the schema's top-level structs.
type Value any

type kindInfo struct {
	name string
	of   reflect.Type
}

// kindTable never changes.
var kindTable = [kindLimit]kindInfo{
	KindTerrain:     {"terrain", reflect.TypeFor[Terrain]()},
	KindScenery:     {"scenery", reflect.TypeFor[Scenery]()},
	KindObjects:     {"objects", reflect.TypeFor[Objects]()},
	KindCells:       {"cells", reflect.TypeFor[Cells]()},
	KindLand:        {"land", reflect.TypeFor[Land]()},
	KindSky:         {"sky", reflect.TypeFor[Sky]()},
	KindCalendar:    {"calendar", reflect.TypeFor[Calendar]()},
	KindAmbience:    {"ambience", reflect.TypeFor[Ambience]()},
	KindModel:       {"model", reflect.TypeFor[Model]()},
	KindCollision:   {"collision", reflect.TypeFor[Collision]()},
	KindEnvironment: {"environment", reflect.TypeFor[Environment]()},
	KindDegrade:     {"degrade", reflect.TypeFor[Degrade]()},
	KindSurface:     {"surface", reflect.TypeFor[Surface]()},
	KindTexture:     {"texture", reflect.TypeFor[Texture]()},
	KindImage:       {"image", reflect.TypeFor[Image]()},
	KindPalette:     {"palette", reflect.TypeFor[Palette]()},
	KindPaletteSet:  {"palette_set", reflect.TypeFor[PaletteSet]()},
	KindClothing:    {"clothing", reflect.TypeFor[Clothing]()},
	KindAnimation:   {"animation", reflect.TypeFor[Animation]()},
	KindMotionTable: {"motion_table", reflect.TypeFor[MotionTable]()},
	KindEmitter:     {"emitter", reflect.TypeFor[Emitter]()},
	KindScript:      {"script", reflect.TypeFor[Script]()},
	KindScriptTable: {"script_table", reflect.TypeFor[ScriptTable]()},
	KindSound:       {"sound", reflect.TypeFor[Sound]()},
	KindSoundTable:  {"sound_table", reflect.TypeFor[SoundTable]()},
	KindCharGen:     {"chargen", reflect.TypeFor[CharGen]()},
	KindSkills:      {"skills", reflect.TypeFor[Skills]()},
	KindVitals:      {"vitals", reflect.TypeFor[Vitals]()},
	KindHorizon:     {"horizon", reflect.TypeFor[Horizon]()},
	KindSwatches:    {"swatches", reflect.TypeFor[Swatches]()},
	KindSpells:      {"spells", reflect.TypeFor[Spells]()},
	KindComponents:  {"components", reflect.TypeFor[Components]()},
	KindExperience:  {"experience", reflect.TypeFor[Experience]()},
	KindMaterials:   {"materials", reflect.TypeFor[Materials]()},
	KindTitles:      {"titles", reflect.TypeFor[Titles]()},
	KindContracts:   {"contracts", reflect.TypeFor[Contracts]()},
	KindEmotes:      {"emotes", reflect.TypeFor[Emotes]()},
	KindIconMaps:    {"icon_maps", reflect.TypeFor[IconMaps]()},
	KindRoutes:      {"routes", reflect.TypeFor[Routes]()},
}

// Kinds lists every kind.
func Kinds() []Kind {
	var kinds []Kind
	for k := KindTerrain; k < kindLimit; k++ {
		kinds = append(kinds, k)
	}
	return kinds
}

// ParseKind reads a kind's name.
func ParseKind(name string) (Kind, error) {
	var known []string
	for _, k := range Kinds() {
		if strings.EqualFold(name, k.String()) {
			return k, nil
		}
		known = append(known, k.String())
	}
	return 0, fmt.Errorf("%q is not a kind of entry: choose from %s", name, strings.Join(known, ", "))
}

func kindOf(t reflect.Type) Kind {
	return Kind(slices.IndexFunc(kindTable[:], func(info kindInfo) bool { return info.of == t }))
}

func (k Kind) known() bool { return k >= KindTerrain && k < kindLimit }

func (k Kind) String() string {
	if !k.known() {
		return fmt.Sprintf("kind%d", uint8(k))
	}
	return kindTable[k].name
}

// New returns an empty value of the kind.
func (k Kind) New() Value { return reflect.New(kindTable[k].of).Interface() }

// ByLandblock reports whether the kind has a value for each landblock. Routes are stored a tile together; see
// Cache.LedgerByLandblock.
func (k Kind) ByLandblock() bool { return k <= KindCells || k == KindRoutes }

// Derived reports whether values of the kind only sum up other values. They cannot change unless those do, so diffs
// and manifests leave them out.
func (k Kind) Derived() bool { return k == KindHorizon || k == KindSwatches }

// Key names one value.
type Key struct {
	ID   space.ID // a record's id, or a landblock
	Kind Kind
}

// BlockKey returns the key of one of a landblock's values.
func BlockKey(kind Kind, block space.Landblock) Key { return Key{space.ID(block), kind} }

// Landblock returns the landblock of a key whose kind is ByLandblock, or the tile of a Horizon or of Routes.
func (k Key) Landblock() space.Landblock { return space.Landblock(k.ID) }

// Name returns the landblock or the id as users write it.
func (k Key) Name() string {
	if k.isRouteTile() {
		return "tile " + k.Landblock().String()
	}
	if k.Kind.ByLandblock() {
		return k.Landblock().String()
	}
	return k.ID.String()
}

func (k Key) String() string { return k.Kind.String() + " " + k.Name() }

// Compare orders keys as they are stored. All of a landblock's values lie together, and since no record's id is as
// low as a landblock's number, they come before all others.
func (k Key) Compare(other Key) int { return cmp.Compare(k.rank(), other.rank()) }

func (k Key) rank() uint64 { return uint64(k.ID)<<8 | uint64(k.Kind) }
