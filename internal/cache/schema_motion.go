package cache

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// The kinds in this file and the next keep the field names of package record, which documents them.

// Animation is the keyframes of a movement.
type Animation struct {
	Parts, Keyframes uint32
	Frames           []space.Frame        // Parts of them for each keyframe
	RootMotion       []space.Frame        // one for each keyframe, or none
	Hooks            []Pair[uint32, Hook] // by keyframe, in order
}

// Hook is an event in an animation or a script.
type Hook struct {
	HookType                      uint32
	Direction                     int32
	PartIndex                     uint32
	ID                            space.ID
	On                            bool
	SoundType, EmitterID          uint32
	Offset                        space.Frame
	Pause                         float32
	Axis                          mgl32.Vec3
	UVSpeed                       mgl32.Vec2
	Start, End, Time              float32
	Probability, Priority, Volume float32
	Left, Right                   mgl32.Vec2
	Radius, Height                float32
}

// MotionTable says which animations play for each stance and command.
type MotionTable struct {
	DefaultStyle      uint32
	StyleDefaults     []Pair[uint32, uint32]
	Cycles, Modifiers []Pair[uint32, Motion]
	Links             []Pair[uint32, []Pair[uint32, Motion]]
}

// Motion is animations that play one after another.
type Motion struct {
	Bitfield, Flags uint8
	Anims           []Clip
	Velocity, Omega mgl32.Vec3
}

// Clip is a stretch of an Animation.
type Clip struct {
	AnimID              space.ID
	LowFrame, HighFrame int32
	Framerate           float32
}

// Emitter describes a stream of particles.
type Emitter struct {
	EmitterType, ParticleType                       uint32
	GfxObjID, HwGfxObjID                            space.ID
	Birthrate, TotalSeconds, Lifespan, LifespanRand float64
	MaxParticles, InitialParticles, TotalParticles  int32
	OffsetDir, A, B, C                              mgl32.Vec3
	MinOffset, MaxOffset                            float32
	MinA, MaxA, MinB, MaxB, MinC, MaxC              float32
	StartScale, FinalScale, ScaleRand               float32
	StartTrans, FinalTrans, TransRand               float32
	IsParentLocal                                   bool
}

// Script is hooks that fire at set times.
type Script struct {
	ScriptData []struct {
		StartTime float64
		Hook      Hook
	}
}

// ScriptTable picks a script for a script type and an intensity.
type ScriptTable struct {
	ScriptTable []Pair[uint32, []ScriptChoice]
}

// ScriptChoice is a script and the highest intensity that it serves.
type ScriptChoice struct {
	Mod      float32
	ScriptID space.ID
}

// Sound is samples, or an MP3 stream, as a WAVEFORMATEX describes them.
type Sound struct {
	Encoding, Channels uint16 // 1 is PCM and 0x55 MP3
	Rate               uint32
	BlockSize, Bits    uint16
	Data               []byte
}

// SoundTable picks a sound for each sound type.
type SoundTable struct {
	Sounds []Pair[uint32, []SoundChoice]
}

// SoundChoice is a Sound and how to play it.
type SoundChoice struct {
	ID                            space.ID
	Priority, Probability, Volume float32
}

// Ambience is the ambient sounds of the terrain.
type Ambience struct {
	Groups    []AmbientGroup
	ByTerrain [][]int32 // an index into Groups or -1, by terrain type and then scene type
}

// AmbientGroup is the sounds of one kind of terrain, all from one SoundTable.
type AmbientGroup struct {
	STBID         space.ID
	AmbientSounds []struct {
		SType                                uint32
		Volume, BaseChance, MinRate, MaxRate float32
	}
}
