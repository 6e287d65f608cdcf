package effects

import (
	"image"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// What an emitter's birthrate counts between particles.
const (
	PerSecond record.EmitterType = 1 + iota
	PerMetre
)

// The ways in which particles move, under the game's numbers. In the parabolic ones, A is a velocity, B an
// acceleration and C a spin; the names say which of them turn with the object.
const (
	Still record.ParticleType = 1 + iota
	LocalVelocity
	LocalThrow
	LocalThrowSpun
	Swarm
	Explode
	Implode
	LocalArc
	LocalArcSpun
	GlobalThrow
	GlobalThrowSpun
	GlobalVelocity
)

// Stream returns an endless emitter, with no id, whose particles keep their size and fade. Nothing moves them yet.
func Stream(kind record.ParticleType, particle space.ID, interval, lifespan float64) *record.ParticleEmitter {
	return &record.ParticleEmitter{
		EmitterType: PerSecond, ParticleType: kind, GfxObjID: particle, HwGfxObjID: particle,
		Birthrate: interval, MaxParticles: int32(lifespan/interval) + 2, InitialParticles: 1, Lifespan: lifespan,
		OffsetDir: shape.V(0, 0, 1), MinA: 1, MaxA: 1, MinB: 1, MaxB: 1, MinC: 1, MaxC: 1, StartScale: 1, FinalScale: 1, FinalTrans: 1,
	}
}

// Rising returns a stream of particles that rise and shrink.
func Rising(particle space.ID, interval, lifespan float64, speed, spread float32) *record.ParticleEmitter {
	e := Stream(LocalVelocity, particle, interval, lifespan)
	e.MaxOffset, e.A, e.MinA, e.MaxA, e.FinalScale = spread, shape.V(0, 0, speed), 0.7, 1.2, 0.3
	return e
}

// Burst returns an emitter that throws out all its particles at once, to fall at so many metres a second squared.
func Burst(particle space.ID, count int32, lifespan float64, speed, fall float32) *record.ParticleEmitter {
	e := Stream(Explode, particle, lifespan, lifespan)
	e.MaxParticles, e.InitialParticles, e.TotalParticles, e.FinalScale = count, count, count, 0.4
	e.A, e.MinA, e.B, e.C = shape.V(speed, 0, 0), 0.5, shape.V(0, 0, -fall/2), shape.V(1, 1, 1)
	return e
}

// Billboard writes a square that always faces the viewer.
func Billboard(lib *library.Library, surface space.ID, side float32) space.ID {
	var m shape.Mesh
	m.Panel(surface, shape.Facing(shape.Vec{}, shape.V(0, -1, 0), side)).TwoSided = true
	return lib.ModelWithLODs(&m, library.FacingViewer, 100).ID
}

// AdditiveSurface writes a surface that adds a picture's light to what is behind it.
func AdditiveSurface(lib *library.Library, picture *image.NRGBA) space.ID {
	return lib.Glowing(record.SurfaceAdditive|record.SurfaceAlpha, lib.Texture(picture, record.FormatA8R8G8B8), 0)
}

// Spark writes a glowing billboard.
func Spark(lib *library.Library, core, halo uint32, side float32) space.ID {
	return Billboard(lib, AdditiveSurface(lib, paint.Glow(32, 0.07, paint.Hex(core), paint.Hex(halo))), side)
}

// Puff writes a billboard of vapour, which takes the light around it.
func Puff(lib *library.Library, rgb uint32, side float32) space.ID {
	picture := paint.Puff(lib.Rand("puff"), paint.Hex(rgb))
	return Billboard(lib, lib.Surface(record.SurfaceImage|record.SurfaceAlpha, lib.Texture(picture, record.FormatA8R8G8B8)), side)
}
