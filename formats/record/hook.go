package record

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// The types of Hook.
const (
	HookNoOp HookType = iota
	HookSound
	HookSoundTable
	HookAttack
	HookAnimationDone
	HookReplaceObject
	HookEthereal
	HookTransparentPart
	HookLuminous
	HookLuminousPart
	HookDiffuse
	HookDiffusePart
	HookScale
	HookCreateParticle
	HookDestroyParticle
	HookStopParticle
	HookNoDraw
	HookDefaultScript
	HookDefaultScriptPart
	HookCallPES
	HookTransparent
	HookSoundTweaked
	HookSetOmega
	HookTextureVelocity
	HookTextureVelocityPart
	HookSetLight
	HookCreateBlockingParticle
)

// Hook is an event in an animation or a script. Its type decides which of the other fields are stored.
type Hook struct {
	HookType  HookType
	Direction HookDirection

	// PartIndex belongs to the Part types, ReplaceObject, Attack and the two Create types.
	PartIndex uint32 `field:"optional"`
	// ID is the Wave, GfxObj, ParticleEmitter or PhysicsScript that the hook plays or shows.
	ID space.ID `field:"optional"`
	// On belongs to Ethereal, NoDraw and SetLight.
	On        bool        `field:"optional"`
	SoundType SoundType   `field:"optional"` // SoundTable
	EmitterID uint32      `field:"optional"` // the four Particle types
	Offset    space.Frame `field:"optional"` // the two Create types
	Pause     float32     `field:"optional"` // CallPES
	Axis      mgl32.Vec3  `field:"optional"` // SetOmega
	UVSpeed   mgl32.Vec2  `field:"optional"` // the two TextureVelocity types
	// Start, End and Time are a ramp, for the Transparent, Luminous and Diffuse types. Scale has no Start.
	Start, End, Time float32 `field:"optional"`
	// Probability, Priority and Volume belong to SoundTweaked. This is the client's order; other readers swap two.
	Probability, Priority, Volume float32 `field:"optional"`
	// Left, Right, Radius and Height are the cone of an Attack.
	Left, Right    mgl32.Vec2 `field:"optional"`
	Radius, Height float32    `field:"optional"`
}

func (h *Hook) code(c *coder) {
	u32(c, &h.HookType)
	u32(c, &h.Direction)
	switch h.HookType {
	case HookNoOp, HookAnimationDone, HookDefaultScript:
	case HookSound:
		u32(c, &h.ID)
	case HookSoundTable:
		u32(c, &h.SoundType)
	case HookSoundTweaked:
		u32(c, &h.ID)
		c.f32(&h.Probability, &h.Priority, &h.Volume)
	case HookAttack:
		u32(c, &h.PartIndex)
		c.f32(&h.Left[0], &h.Left[1], &h.Right[0], &h.Right[1], &h.Radius, &h.Height)
	case HookReplaceObject:
		index := c.count(1, int(h.PartIndex))
		if !c.writing {
			h.PartIndex = uint32(index)
		}
		c.packedID(&h.ID, TypeGfxObj)
		c.align()
	case HookEthereal, HookNoDraw, HookSetLight:
		c.bool32(&h.On)
	case HookTransparentPart, HookLuminousPart, HookDiffusePart:
		u32(c, &h.PartIndex)
		c.f32(&h.Start, &h.End, &h.Time)
	case HookTransparent, HookLuminous, HookDiffuse:
		c.f32(&h.Start, &h.End, &h.Time)
	case HookScale:
		c.f32(&h.End, &h.Time)
	case HookCreateParticle, HookCreateBlockingParticle:
		u32(c, &h.ID)
		u32(c, &h.PartIndex)
		c.frame(&h.Offset)
		u32(c, &h.EmitterID)
	case HookDestroyParticle, HookStopParticle:
		u32(c, &h.EmitterID)
	case HookDefaultScriptPart:
		u32(c, &h.PartIndex)
	case HookCallPES:
		u32(c, &h.ID)
		c.f32(&h.Pause)
	case HookSetOmega:
		c.vec3(&h.Axis)
	case HookTextureVelocityPart:
		u32(c, &h.PartIndex)
		c.vec2(&h.UVSpeed)
	case HookTextureVelocity:
		c.vec2(&h.UVSpeed)
	default:
		c.fail(ErrUnsupported, "it has a hook of the unknown type %d", uint32(h.HookType))
	}
}
