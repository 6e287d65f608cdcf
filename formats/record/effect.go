package record

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// PhysicsScript is hooks that fire at set times.
type PhysicsScript struct {
	Header
	ScriptData []ScriptStep
}

func (r *PhysicsScript) code(c *coder) {
	u32(c, &r.ID)
	list(c, &r.ScriptData, each)
}

// ScriptStep is a hook and its time in seconds.
type ScriptStep struct {
	StartTime float64
	Hook      Hook
}

func (s *ScriptStep) code(c *coder) {
	c.f64(&s.StartTime)
	s.Hook.code(c)
}

// PhysicsScriptTable picks a script for an occasion: the first whose Mod is not below the intensity.
type PhysicsScriptTable struct {
	Header
	ScriptTable Entries[ScriptType, []ScriptChoice]
}

func (r *PhysicsScriptTable) code(c *coder) {
	u32(c, &r.ID)
	dictionary(c, &r.ScriptTable, func(c *coder, choices *[]ScriptChoice) { list(c, choices, each) })
}

// ScriptChoice is a script and the highest intensity that it serves.
type ScriptChoice struct {
	Mod      float32
	ScriptID space.ID
}

func (s *ScriptChoice) code(c *coder) {
	c.f32(&s.Mod)
	u32(c, &s.ScriptID)
}

// ParticleEmitter describes a stream of particles. What A, B and C mean depends on the ParticleType.
type ParticleEmitter struct {
	Header
	Unknown                                        uint32
	EmitterType                                    EmitterType
	ParticleType                                   ParticleType
	GfxObjID, HwGfxObjID                           space.ID
	Birthrate                                      float64
	MaxParticles, InitialParticles, TotalParticles int32
	TotalSeconds, Lifespan, LifespanRand           float64
	OffsetDir                                      mgl32.Vec3
	MinOffset, MaxOffset                           float32
	A                                              mgl32.Vec3
	MinA, MaxA                                     float32
	B                                              mgl32.Vec3
	MinB, MaxB                                     float32
	C                                              mgl32.Vec3
	MinC, MaxC                                     float32
	StartScale, FinalScale, ScaleRand              float32
	StartTrans, FinalTrans, TransRand              float32
	IsParentLocal                                  bool
}

func (r *ParticleEmitter) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Unknown)
	u32(c, &r.EmitterType)
	u32(c, &r.ParticleType)
	u32(c, &r.GfxObjID, &r.HwGfxObjID)
	c.f64(&r.Birthrate)
	u32(c, &r.MaxParticles, &r.InitialParticles, &r.TotalParticles)
	c.f64(&r.TotalSeconds, &r.Lifespan, &r.LifespanRand)
	c.vec3(&r.OffsetDir)
	c.f32(&r.MinOffset, &r.MaxOffset)
	c.vec3(&r.A)
	c.f32(&r.MinA, &r.MaxA)
	c.vec3(&r.B)
	c.f32(&r.MinB, &r.MaxB)
	c.vec3(&r.C)
	c.f32(&r.MinC, &r.MaxC)
	c.f32(&r.StartScale, &r.FinalScale, &r.ScaleRand, &r.StartTrans, &r.FinalTrans, &r.TransRand)
	c.bool32(&r.IsParentLocal)
}
