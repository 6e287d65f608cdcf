package record

import "github.com/derethkit/derethkit/formats/record/internal/names"

// PixelFormat is how an image's pixels are stored.
type PixelFormat uint32

func (v PixelFormat) String() string { return names.Enum(uint32(v), names.PixelFormat) }

// GfxObjFlags says which parts a GfxObj has.
type GfxObjFlags uint32

func (v GfxObjFlags) String() string { return names.Flags(uint32(v), names.GfxObjFlags) }

// SetupFlags says which parts a Setup has.
type SetupFlags uint32

func (v SetupFlags) String() string { return names.Flags(uint32(v), names.SetupFlags) }

// RegionParts says which parts a Region has.
type RegionParts uint32

func (v RegionParts) String() string { return names.Flags(uint32(v), names.RegionParts) }

// Stippling holds a polygon's flags.
type Stippling uint8

func (v Stippling) String() string { return names.Flags(uint32(v), names.Stippling) }

// Sides says which faces of a polygon are drawn.
type Sides uint32

func (v Sides) String() string { return names.Enum(uint32(v), names.Sides) }

// TerrainKind is a type of terrain, or the road.
type TerrainKind uint32

func (v TerrainKind) String() string { return names.Enum(uint32(v), names.TerrainKind) }

// PortalFlags describes a portal between cells.
type PortalFlags uint16

func (v PortalFlags) String() string { return names.Flags(uint32(v), names.PortalFlags) }

// EnvCellFlags says which parts an EnvCell has.
type EnvCellFlags uint32

func (v EnvCellFlags) String() string { return names.Flags(uint32(v), names.EnvCellFlags) }

// AnimationFlags says which parts an Animation has.
type AnimationFlags uint32

func (v AnimationFlags) String() string { return names.Flags(uint32(v), names.AnimationFlags) }

// MotionDataFlags says which parts a MotionData has.
type MotionDataFlags uint8

func (v MotionDataFlags) String() string { return names.Flags(uint32(v), names.MotionDataFlags) }

// HookType says what a Hook does.
type HookType uint32

func (v HookType) String() string { return names.Enum(uint32(v), names.HookType) }

// HookDirection is the direction of play in which a Hook fires.
type HookDirection int32

func (v HookDirection) String() string { return names.Enum(uint32(v), names.HookDirection) }

// ParentLocation is a place where a model holds another.
type ParentLocation uint32

func (v ParentLocation) String() string { return names.Enum(uint32(v), names.ParentLocation) }

// Placement names a pose of a Setup.
type Placement uint32

func (v Placement) String() string { return names.Enum(uint32(v), names.Placement) }

// SurfaceType says how a Surface is drawn.
type SurfaceType uint32

func (v SurfaceType) String() string { return names.Flags(uint32(v), names.SurfaceType) }

// TextureType is the shape of a texture.
type TextureType uint8

func (v TextureType) String() string { return names.Enum(uint32(v), names.TextureType) }

// MotionCommand is a stance, state, modifier or action, in ACE's numbering.
type MotionCommand uint32

func (v MotionCommand) String() string { return names.Enum(uint32(v), names.MotionCommand) }

// MotionCommandsByName returns every command by its name in lower case. A ChatPoseTable has names, not numbers.
func MotionCommandsByName() map[string]MotionCommand {
	return names.Values[MotionCommand](names.MotionCommand)
}

// SoundType is an occasion for a sound.
type SoundType uint32

func (v SoundType) String() string { return names.Enum(uint32(v), names.SoundType) }

// ScriptType is an occasion for an effect.
type ScriptType uint32

func (v ScriptType) String() string { return names.Enum(uint32(v), names.ScriptType) }

// EmitterType says what makes an emitter emit.
type EmitterType uint32

func (v EmitterType) String() string { return names.Enum(uint32(v), names.EmitterType) }

// ParticleType says how particles move.
type ParticleType uint32

func (v ParticleType) String() string { return names.Enum(uint32(v), names.ParticleType) }

// SkillID names a skill.
type SkillID uint32

func (v SkillID) String() string { return names.Enum(uint32(v), names.SkillID) }

// SkillCategory groups skills.
type SkillCategory uint32

func (v SkillCategory) String() string { return names.Enum(uint32(v), names.SkillCategory) }

// AttributeID names a primary attribute.
type AttributeID uint32

func (v AttributeID) String() string { return names.Enum(uint32(v), names.AttributeID) }

// MagicSchool is a spell's school.
type MagicSchool uint32

func (v MagicSchool) String() string { return names.Enum(uint32(v), names.MagicSchool) }

// SpellCategory groups spells that replace one another.
type SpellCategory uint32

func (v SpellCategory) String() string { return names.Enum(uint32(v), names.SpellCategory) }

// SpellFlags describes a spell.
type SpellFlags uint32

func (v SpellFlags) String() string { return names.Flags(uint32(v), names.SpellFlags) }

// SpellType says what a spell does.
type SpellType uint32

func (v SpellType) String() string { return names.Enum(uint32(v), names.SpellType) }

// EquipmentSet names a set of equipment.
type EquipmentSet uint32

func (v EquipmentSet) String() string { return names.Enum(uint32(v), names.EquipmentSet) }

// ComponentType is the kind of a spell component.
type ComponentType uint32

func (v ComponentType) String() string { return names.Enum(uint32(v), names.ComponentType) }

// ItemType is a set of kinds of item.
type ItemType uint32

func (v ItemType) String() string { return names.Flags(uint32(v), names.ItemType) }

// AttackHeight is where an attack is aimed.
type AttackHeight uint32

func (v AttackHeight) String() string { return names.Enum(uint32(v), names.AttackHeight) }

// AttackType is a set of kinds of attack.
type AttackType uint32

func (v AttackType) String() string { return names.Flags(uint32(v), names.AttackType) }

// DeviceType is a kind of input device.
type DeviceType uint8

func (v DeviceType) String() string { return names.Enum(uint32(v), names.DeviceType) }

// ToggleType says how an input action responds to its key.
type ToggleType uint32

func (v ToggleType) String() string { return names.Enum(uint32(v), names.ToggleType) }

// MaterialDataType is the type of a MaterialProperty.
type MaterialDataType uint16

func (v MaterialDataType) String() string { return names.Enum(uint32(v), names.MaterialDataType) }

// PropertyType is the type of a property's value.
type PropertyType uint32

func (v PropertyType) String() string { return names.Enum(uint32(v), names.PropertyType) }

// PropertyGroup groups properties.
type PropertyGroup uint32

func (v PropertyGroup) String() string { return names.Enum(uint32(v), names.PropertyGroup) }

// IncorporationFlags says which of its measures an interface element has.
type IncorporationFlags uint32

func (v IncorporationFlags) String() string { return names.Flags(uint32(v), names.IncorporationFlags) }

// MediaType says what a Media step does.
type MediaType uint32

func (v MediaType) String() string { return names.Enum(uint32(v), names.MediaType) }

// UIState is a state of an interface element.
type UIState uint32

func (v UIState) String() string { return names.Enum(uint32(v), names.UIState) }

// DrawMode says how an interface image is blended.
type DrawMode uint32

func (v DrawMode) String() string { return names.Enum(uint32(v), names.DrawMode) }
