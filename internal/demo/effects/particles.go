package effects

import (
	"math"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The game's numbers for what the demo uses.
const (
	perSecond     record.EmitterType  = 1
	localVelocity record.ParticleType = 2
	// Launch is the first occasion for a script.
	Launch record.ScriptType = 4
)

// Emitter returns a stream, with no id, of particles that rise, shrink and fade. With no duration it never stops.
func Emitter(particle space.ID, duration, lifespan float64, speed, spread float32) *record.ParticleEmitter {
	const interval = 0.08 // seconds between particles
	return &record.ParticleEmitter{
		EmitterType: perSecond, ParticleType: localVelocity, GfxObjID: particle, HwGfxObjID: particle,
		Birthrate: interval, MaxParticles: int32(lifespan/interval) + 2, InitialParticles: 1, TotalSeconds: duration, Lifespan: lifespan,
		OffsetDir: shape.V(0, 0, 1), MaxOffset: spread, A: shape.V(0, 0, speed), MinA: 0.7, MaxA: 1.2,
		StartScale: 1, FinalScale: 0.3, FinalTrans: 1,
	}
}

// Emit returns the hook that starts an emitter at a height above its object's origin.
func Emit(emitter space.ID, height float32) record.Hook {
	const wholeObject = 0xFFFFFFFF
	return record.Hook{HookType: record.HookCreateParticle, ID: emitter, PartIndex: wholeObject, Offset: shape.Stand(shape.V(0, 0, height), 0)}
}

// addSpark writes a glowing card that always faces the viewer.
func addSpark(lib *library.Library, core, halo uint32, side float32) space.ID {
	const faceViewer = 2
	picture := paint.Glow(32, 0.05, paint.Hex(core), paint.Hex(halo))
	var m shape.Mesh
	surface := lib.Glowing(record.SurfaceAdditive|record.SurfaceAlpha, lib.Texture(picture, record.FormatA8R8G8B8), 0)
	m.Panel(surface, shape.Facing(shape.Vec{}, shape.V(0, -1, 0), side)).TwoSided = true
	g := m.GfxObj(lib.Unseen())
	g.ID, g.Flags = lib.Reserve(record.TypeGfxObj, 1), g.Flags|record.GfxObjHasDegrade
	g.DIDDegrade = lib.Add(&record.GfxObjDegradeInfo{Degrades: []record.Degrade{
		{ID: g.ID, DegradeMode: faceViewer, MinDist: 50, IdealDist: 100, MaxDist: 200},
		{DegradeMode: 1, MinDist: math.MaxFloat32, IdealDist: math.MaxFloat32, MaxDist: math.MaxFloat32},
	}})
	lib.Put(dat.Portal, g)
	return g.ID
}

// AddFlame writes the script of a fire that burns 1.1 m above its object's origin.
func AddFlame(lib *library.Library) space.ID {
	emitter := lib.Add(Emitter(addSpark(lib, 0xFFE090, 0xFF6818, 0.7), 0, 0.9, 0.8, 0.2))
	return lib.Add(&record.PhysicsScript{ScriptData: []record.ScriptStep{{Hook: Emit(emitter, 1.1)}}})
}

// AddBodyScripts writes the script table of a body, which answers Launch with sparks and a chime.
func AddBodyScripts(lib *library.Library) space.ID {
	tone := Tone()
	chime := lib.Add(Wave(1, func(t float32) float32 { return 0.5 * tone(880) * Swell(t, 0.01, 1) }))
	sparks := lib.Add(Emitter(addSpark(lib, 0xFFFFFF, 0x70A8FF, 0.3), 1.5, 1.4, 1.3, 0.6))
	script := lib.Add(&record.PhysicsScript{ScriptData: []record.ScriptStep{
		{Hook: Emit(sparks, 0.1)}, {Hook: record.Hook{HookType: record.HookSound, ID: chime}},
	}})
	return lib.Add(&record.PhysicsScriptTable{ScriptTable: record.Entries[record.ScriptType, []record.ScriptChoice]{
		{Key: Launch, Value: []record.ScriptChoice{{Mod: 1, ScriptID: script}}},
	}})
}
