package record

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
)

// Type is a kind of record. Store its name rather than its number.
type Type uint8

// The types, under DatReaderWriter's names.
const (
	TypeUnknown Type = iota
	TypeGfxObj
	TypeSetup
	TypeAnimation
	TypePalette
	TypeSurfaceTexture
	TypeRenderSurface
	TypeSurface
	TypeMotionTable
	TypeWave
	TypeEnvironment
	TypeCharGen
	TypeVitalTable
	TypeSkillTable
	TypeChatPoseTable
	TypeObjectHierarchy
	TypeSpellTable
	TypeSpellComponentTable
	TypeExperienceTable
	TypeBadDataTable
	TypeContractTable
	TypeTabooTable
	TypeNameFilterTable
	TypeQualityFilter
	TypePalSet
	TypeClothingTable
	TypeGfxObjDegradeInfo
	TypeScene
	TypeRegion
	TypeMasterInputMap
	TypeRenderTexture
	TypeRenderMaterial
	TypeMaterialModifier
	TypeMaterialInstance
	TypeSoundTable
	TypeLayoutDesc
	TypeEnumMapper
	TypeStringTable
	TypeEnumIDMap
	TypeActionMap
	TypeDualEnumIDMap
	TypeCombatTable
	TypeLanguageString
	TypeParticleEmitter
	TypePhysicsScript
	TypePhysicsScriptTable
	TypeMasterProperty
	TypeFont
	TypeLanguageInfo
	TypeDBProperties
	TypeIteration
	TypeLandBlock
	TypeLandBlockInfo
	TypeEnvCell
)

type typeInfo struct {
	name, aceNames string
	first, last    space.ID // outside the cell dat
	create         func() Record
}

func create[T any, P interface {
	*T
	Record
}]() Record {
	return P(new(T))
}

// typeTable is in id order up to TypeIteration, and never changes.
var typeTable = [...]typeInfo{
	TypeUnknown:             {"Unknown", "", 0, 0, create[Unknown]},
	TypeGfxObj:              {"GfxObj", "GraphicsObject", 0x01000000, 0x0100FFFF, create[GfxObj]},
	TypeSetup:               {"Setup", "SetupModel", 0x02000000, 0x0200FFFF, create[Setup]},
	TypeAnimation:           {"Animation", "", 0x03000000, 0x0300FFFF, create[Animation]},
	TypePalette:             {"Palette", "", 0x04000000, 0x0400FFFF, create[Palette]},
	TypeSurfaceTexture:      {"SurfaceTexture", "", 0x05000000, 0x05FFFFFF, create[SurfaceTexture]},
	TypeRenderSurface:       {"RenderSurface", "Texture", 0x06000000, 0x07FFFFFF, create[RenderSurface]},
	TypeSurface:             {"Surface", "", 0x08000000, 0x0800FFFF, create[Surface]},
	TypeMotionTable:         {"MotionTable", "", 0x09000000, 0x0900FFFF, create[MotionTable]},
	TypeWave:                {"Wave", "", 0x0A000000, 0x0A00FFFF, create[Wave]},
	TypeEnvironment:         {"Environment", "", 0x0D000000, 0x0D00FFFF, create[Environment]},
	TypeCharGen:             {"CharGen", "CharacterGenerator", 0x0E000002, 0x0E000002, create[CharGen]},
	TypeVitalTable:          {"VitalTable", "SecondaryAttributeTable", 0x0E000003, 0x0E000003, create[VitalTable]},
	TypeSkillTable:          {"SkillTable", "", 0x0E000004, 0x0E000004, create[SkillTable]},
	TypeChatPoseTable:       {"ChatPoseTable", "", 0x0E000007, 0x0E000007, create[ChatPoseTable]},
	TypeObjectHierarchy:     {"ObjectHierarchy", "GeneratorTable", 0x0E00000D, 0x0E00000D, create[ObjectHierarchy]},
	TypeSpellTable:          {"SpellTable", "", 0x0E00000E, 0x0E00000E, create[SpellTable]},
	TypeSpellComponentTable: {"SpellComponentTable", "SpellComponentsTable", 0x0E00000F, 0x0E00000F, create[SpellComponentTable]},
	TypeExperienceTable:     {"ExperienceTable", "XpTable", 0x0E000018, 0x0E000018, create[ExperienceTable]},
	TypeBadDataTable:        {"BadDataTable", "BadData", 0x0E00001A, 0x0E00001A, create[BadDataTable]},
	TypeContractTable:       {"ContractTable", "", 0x0E00001D, 0x0E00001D, create[ContractTable]},
	TypeTabooTable:          {"TabooTable", "", 0x0E00001E, 0x0E00001E, create[TabooTable]},
	TypeNameFilterTable:     {"NameFilterTable", "", 0x0E000020, 0x0E000020, create[NameFilterTable]},
	TypeQualityFilter:       {"QualityFilter", "", 0x0E010000, 0x0E01FFFF, create[QualityFilter]},
	TypePalSet:              {"PalSet", "PaletteSet", 0x0F000000, 0x0F00FFFF, create[PalSet]},
	TypeClothingTable:       {"ClothingTable", "Clothing", 0x10000000, 0x1000FFFF, create[ClothingTable]},
	TypeGfxObjDegradeInfo:   {"GfxObjDegradeInfo", "DegradeInfo", 0x11000000, 0x1100FFFF, create[GfxObjDegradeInfo]},
	TypeScene:               {"Scene", "", 0x12000000, 0x1200FFFF, create[Scene]},
	TypeRegion:              {"Region", "RegionDesc", 0x13000000, 0x1300FFFF, create[Region]},
	TypeMasterInputMap:      {"MasterInputMap", "KeyMap", 0x14000000, 0x1400FFFF, create[MasterInputMap]},
	TypeRenderTexture:       {"RenderTexture", "", 0x15000000, 0x15FFFFFF, create[RenderTexture]},
	TypeRenderMaterial:      {"RenderMaterial", "", 0x16000000, 0x16FFFFFF, create[RenderMaterial]},
	TypeMaterialModifier:    {"MaterialModifier", "", 0x17000000, 0x17FFFFFF, create[MaterialModifier]},
	TypeMaterialInstance:    {"MaterialInstance", "", 0x18000000, 0x18FFFFFF, create[MaterialInstance]},
	TypeSoundTable:          {"SoundTable", "", 0x20000000, 0x2000FFFF, create[SoundTable]},
	TypeLayoutDesc:          {"LayoutDesc", "UiLayout", 0x21000000, 0x21FFFFFF, create[LayoutDesc]},
	TypeEnumMapper:          {"EnumMapper", "", 0x22000000, 0x22FFFFFF, create[EnumMapper]},
	TypeStringTable:         {"StringTable", "", 0x23000000, 0x24FFFFFF, create[StringTable]},
	TypeEnumIDMap:           {"EnumIDMap", "DidMapper", 0x25000000, 0x25FFFFFF, create[EnumIDMap]},
	TypeActionMap:           {"ActionMap", "", 0x26000000, 0x2600FFFF, create[ActionMap]},
	TypeDualEnumIDMap:       {"DualEnumIDMap", "DualDidMapper", 0x27000000, 0x27FFFFFF, create[DualEnumIDMap]},
	TypeCombatTable:         {"CombatTable", "CombatManeuverTable", 0x30000000, 0x3000FFFF, create[CombatTable]},
	TypeLanguageString:      {"LanguageString", "String", 0x31000000, 0x3100FFFF, create[LanguageString]},
	TypeParticleEmitter:     {"ParticleEmitter", "ParticleEmitterInfo", 0x32000000, 0x3200FFFF, create[ParticleEmitter]},
	TypePhysicsScript:       {"PhysicsScript", "", 0x33000000, 0x3300FFFF, create[PhysicsScript]},
	TypePhysicsScriptTable:  {"PhysicsScriptTable", "", 0x34000000, 0x3400FFFF, create[PhysicsScriptTable]},
	TypeMasterProperty:      {"MasterProperty", "", 0x39000000, 0x39FFFFFF, create[MasterProperty]},
	TypeFont:                {"Font", "", 0x40000000, 0x40000FFF, create[Font]},
	TypeLanguageInfo:        {"LanguageInfo", "StringState", 0x41000000, 0x41FFFFFF, create[LanguageInfo]},
	TypeDBProperties:        {"DBProperties", "DbProperty", 0x78000000, 0x7FFFFFFF, create[DBProperties]},
	TypeIteration:           {"Iteration", "", 0xFFFF0001, 0xFFFF0001, create[Iteration]},
	TypeLandBlock:           {"LandBlock", "CellLandblock", 0, 0, create[LandBlock]},
	TypeLandBlockInfo:       {"LandBlockInfo", "", 0, 0, create[LandBlockInfo]},
	TypeEnvCell:             {"EnvCell", "", 0, 0, create[EnvCell]},
}

func (t Type) info() *typeInfo {
	if int(t) >= len(typeTable) {
		t = TypeUnknown
	}
	return &typeTable[t]
}

// Types lists the known types, without TypeUnknown.
func Types() []Type {
	types := make([]Type, len(typeTable)-1)
	for i := range types {
		types[i] = Type(i + 1)
	}
	return types
}

// TypeOf returns the type that an id has in a dat.
func TypeOf(kind dat.Kind, id space.ID) Type {
	if kind == dat.Cell && id != IterationID {
		switch cell := space.CellID(id); {
		case id == cell.Landblock().TerrainID():
			return TypeLandBlock
		case id == cell.Landblock().InfoID():
			return TypeLandBlockInfo
		case cell.Indoors():
			return TypeEnvCell
		}
		return TypeUnknown
	}
	t := sort.Search(int(TypeIteration), func(i int) bool { return typeTable[i].last >= id })
	if id < typeTable[t].first || id > typeTable[t].last {
		return TypeUnknown
	}
	return Type(t)
}

// TypeFor returns the type of a value, which may be a nil pointer.
func TypeFor(r Record) Type {
	for _, t := range Types() {
		if reflect.TypeOf(t.New()) == reflect.TypeOf(r) {
			return t
		}
	}
	return TypeUnknown
}

// ParseType reads DatReaderWriter's or ACE's name for a type, in any letter case.
func ParseType(name string) (Type, error) {
	plain := strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))
	var known []string
	for t, info := range typeTable {
		if slices.Contains(strings.Fields(strings.ToLower(info.name+" "+info.aceNames)), plain) {
			return Type(t), nil
		}
		known = append(known, info.name)
	}
	slices.Sort(known)
	return TypeUnknown, fmt.Errorf("%q is not a record type: choose from %s", name, strings.Join(known, ", "))
}

// New returns an empty record of the type.
func (t Type) New() Record { return t.info().create() }

// FirstID returns the lowest id of a type of the portal dat.
func (t Type) FirstID() space.ID { return t.info().first }

func (t Type) String() string { return t.info().name }

// MarshalText writes the type's name.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name as ParseType does.
func (t *Type) UnmarshalText(text []byte) (err error) {
	*t, err = ParseType(string(text))
	return err
}
