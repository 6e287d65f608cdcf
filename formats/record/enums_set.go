package record

import "github.com/derethkit/derethkit/formats/record/internal/names"

// Each enum reads what its String method writes, in any letter case, and so is a flag.Value.

// Set reads a name or a number.
func (v *PixelFormat) Set(text string) error { return names.SetEnum(v, text, names.PixelFormat) }

// Set reads names and numbers joined by bars.
func (v *GfxObjFlags) Set(text string) error { return names.SetFlags(v, text, names.GfxObjFlags) }

// Set reads names and numbers joined by bars.
func (v *SetupFlags) Set(text string) error { return names.SetFlags(v, text, names.SetupFlags) }

// Set reads names and numbers joined by bars.
func (v *RegionParts) Set(text string) error { return names.SetFlags(v, text, names.RegionParts) }

// Set reads names and numbers joined by bars.
func (v *Stippling) Set(text string) error { return names.SetFlags(v, text, names.Stippling) }

// Set reads a name or a number.
func (v *Sides) Set(text string) error { return names.SetEnum(v, text, names.Sides) }

// Set reads a name or a number.
func (v *TerrainKind) Set(text string) error { return names.SetEnum(v, text, names.TerrainKind) }

// Set reads names and numbers joined by bars.
func (v *PortalFlags) Set(text string) error { return names.SetFlags(v, text, names.PortalFlags) }

// Set reads names and numbers joined by bars.
func (v *EnvCellFlags) Set(text string) error { return names.SetFlags(v, text, names.EnvCellFlags) }

// Set reads names and numbers joined by bars.
func (v *AnimationFlags) Set(text string) error { return names.SetFlags(v, text, names.AnimationFlags) }

// Set reads names and numbers joined by bars.
func (v *MotionDataFlags) Set(text string) error {
	return names.SetFlags(v, text, names.MotionDataFlags)
}

// Set reads a name or a number.
func (v *HookType) Set(text string) error { return names.SetEnum(v, text, names.HookType) }

// Set reads a name or a number.
func (v *HookDirection) Set(text string) error { return names.SetEnum(v, text, names.HookDirection) }

// Set reads a name or a number.
func (v *ParentLocation) Set(text string) error { return names.SetEnum(v, text, names.ParentLocation) }

// Set reads a name or a number.
func (v *Placement) Set(text string) error { return names.SetEnum(v, text, names.Placement) }

// Set reads names and numbers joined by bars.
func (v *SurfaceType) Set(text string) error { return names.SetFlags(v, text, names.SurfaceType) }

// Set reads a name or a number.
func (v *TextureType) Set(text string) error { return names.SetEnum(v, text, names.TextureType) }

// Set reads a name or a number.
func (v *MotionCommand) Set(text string) error { return names.SetEnum(v, text, names.MotionCommand) }

// Set reads a name or a number.
func (v *SoundType) Set(text string) error { return names.SetEnum(v, text, names.SoundType) }

// Set reads a name or a number.
func (v *ScriptType) Set(text string) error { return names.SetEnum(v, text, names.ScriptType) }

// Set reads a name or a number.
func (v *EmitterType) Set(text string) error { return names.SetEnum(v, text, names.EmitterType) }

// Set reads a name or a number.
func (v *ParticleType) Set(text string) error { return names.SetEnum(v, text, names.ParticleType) }

// Set reads a name or a number.
func (v *SkillID) Set(text string) error { return names.SetEnum(v, text, names.SkillID) }

// Set reads a name or a number.
func (v *SkillCategory) Set(text string) error { return names.SetEnum(v, text, names.SkillCategory) }

// Set reads a name or a number.
func (v *AttributeID) Set(text string) error { return names.SetEnum(v, text, names.AttributeID) }

// Set reads a name or a number.
func (v *MagicSchool) Set(text string) error { return names.SetEnum(v, text, names.MagicSchool) }

// Set reads a name or a number.
func (v *SpellCategory) Set(text string) error { return names.SetEnum(v, text, names.SpellCategory) }

// Set reads names and numbers joined by bars.
func (v *SpellFlags) Set(text string) error { return names.SetFlags(v, text, names.SpellFlags) }

// Set reads a name or a number.
func (v *SpellType) Set(text string) error { return names.SetEnum(v, text, names.SpellType) }

// Set reads a name or a number.
func (v *EquipmentSet) Set(text string) error { return names.SetEnum(v, text, names.EquipmentSet) }

// Set reads a name or a number.
func (v *ComponentType) Set(text string) error { return names.SetEnum(v, text, names.ComponentType) }

// Set reads names and numbers joined by bars.
func (v *ItemType) Set(text string) error { return names.SetFlags(v, text, names.ItemType) }

// Set reads a name or a number.
func (v *AttackHeight) Set(text string) error { return names.SetEnum(v, text, names.AttackHeight) }

// Set reads names and numbers joined by bars.
func (v *AttackType) Set(text string) error { return names.SetFlags(v, text, names.AttackType) }

// Set reads a name or a number.
func (v *DeviceType) Set(text string) error { return names.SetEnum(v, text, names.DeviceType) }

// Set reads a name or a number.
func (v *ToggleType) Set(text string) error { return names.SetEnum(v, text, names.ToggleType) }

// Set reads a name or a number.
func (v *MaterialDataType) Set(text string) error {
	return names.SetEnum(v, text, names.MaterialDataType)
}

// Set reads a name or a number.
func (v *PropertyType) Set(text string) error { return names.SetEnum(v, text, names.PropertyType) }

// Set reads a name or a number.
func (v *PropertyGroup) Set(text string) error { return names.SetEnum(v, text, names.PropertyGroup) }

// Set reads names and numbers joined by bars.
func (v *IncorporationFlags) Set(text string) error {
	return names.SetFlags(v, text, names.IncorporationFlags)
}

// Set reads a name or a number.
func (v *MediaType) Set(text string) error { return names.SetEnum(v, text, names.MediaType) }

// Set reads a name or a number.
func (v *UIState) Set(text string) error { return names.SetEnum(v, text, names.UIState) }

// Set reads a name or a number.
func (v *DrawMode) Set(text string) error { return names.SetEnum(v, text, names.DrawMode) }
