package effects

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Spins reports whether a type of particle turns as it flies, which a billboard would hide.
func Spins(kind record.ParticleType) bool {
	return kind == LocalThrowSpun || kind == LocalArcSpun || kind == GlobalThrowSpun
}

// Showcase returns an endless emitter, with no id, that shows how a type of particle moves within two metres. The local
// types lean to their object's right, and the global ones to the east.
func Showcase(kind record.ParticleType, particle space.ID) *record.ParticleEmitter {
	v := shape.V
	e := Stream(kind, particle, 0.07, 2)
	e.MaxOffset, e.FinalScale = 0.12, 0.5
	switch kind {
	case Still: // an upright ring that twinkles
		e.OffsetDir, e.MinOffset, e.MaxOffset, e.FinalScale = v(0, 1, 0), 0.45, 0.5, 1.3
	case LocalVelocity, GlobalVelocity: // a leaning jet
		e.A, e.MinA = v(0.35, 0, 1.1), 0.7
	case LocalThrow, GlobalThrow, LocalThrowSpun, GlobalThrowSpun: // up and over
		e.A, e.MinA, e.B, e.FinalTrans = v(0.5, 0, 3.6), 0.85, v(0, 0, -3.6), 0.7
	case LocalArc, LocalArcSpun: // out and back, as it climbs
		e.A, e.MinA, e.B, e.FinalTrans = v(1.8, 0, 1.1), 0.9, v(-2.4, 0, 0), 0.7
	case Swarm: // a rising helix
		e.A, e.B, e.C, e.MaxOffset, e.FinalTrans = v(0, 0, 1.1), v(7, 7, 0), v(0.45, 0.45, 0), 0, 0.7
	case Explode: // a drooping ball
		e = Stream(kind, particle, 0.035, 1.3)
		e.A, e.B, e.C, e.FinalScale = v(0.9, 0, 0), v(0, 0, -0.15), v(1, 1, 1), 0.3
	case Implode: // from all round to the middle, which half a turn of A takes a lifetime to reach
		e.OffsetDir, e.MinOffset, e.MaxOffset, e.A, e.C = shape.Vec{}, 0.45, 0.55, v(1.57, 0, 0), v(1, 1, 1)
		e.StartTrans, e.FinalTrans = 0.9, 0
	}
	if Spins(kind) {
		e.C, e.MinC, e.Birthrate, e.MaxParticles = v(5, 3, 2), 0.4, 0.14, 16
	}
	return e
}
