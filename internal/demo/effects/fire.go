package effects

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// Fire is the emitters of everything that burns. None of them stops.
type Fire struct {
	Candle, Torch, Smoke   space.ID
	blaze, embers, crackle space.ID
}

// AddFire writes the emitters, and the sound of a blaze.
func AddFire(lib *library.Library) Fire {
	flame := AdditiveSurface(lib, paint.Flame())
	smoke := Stream(GlobalVelocity, Puff(lib, 0xD0D0D4, 1), 0.45, 7)
	smoke.A, smoke.MinA, smoke.MaxA, smoke.MaxOffset = shape.V(0.45, 0.1, 0.9), 0.85, 1.15, 0.15
	smoke.StartScale, smoke.FinalScale, smoke.ScaleRand, smoke.StartTrans = 0.8, 4, 0.2, 0.3
	return Fire{
		Candle: lib.Add(Rising(Billboard(lib, flame, 0.11), 0.15, 0.5, 0.05, 0.003)),
		Torch:  lib.Add(Rising(Billboard(lib, flame, 0.36), 0.09, 0.6, 0.45, 0.04)),
		Smoke:  lib.Add(smoke),
		blaze:  lib.Add(Rising(Billboard(lib, flame, 0.62), 0.07, 0.8, 0.65, 0.2)),
		embers: lib.Add(Rising(Spark(lib, 0xFFE0A0, 0xFF5010, 0.09), 0.35, 1.1, 0.9, 0.25)), crackle: addCrackle(lib),
	}
}

// Blaze returns the hooks of an open fire: flames, embers and crackling.
func (f Fire) Blaze(at shape.Vec) []record.Hook {
	return []record.Hook{Emit(f.blaze, at), Emit(f.embers, at), Call(f.crackle, 1)}
}

func addCrackle(lib *library.Library) space.ID {
	const period, overlap = 2.4, 0.4
	rnd := lib.Rand("crackle")
	roar, hiss := FilteredNoise(rnd, 0.02), FilteredNoise(rnd, 0.7)
	var snap float32
	wave := lib.Add(Wave(period+overlap, func(t float32) float32 {
		snap = exact.Mul(snap, 0.975)
		if rnd.Chance(13.0 / SampleRate) {
			snap = rnd.Between(0.15, 1)
		}
		return exact.MulAdd(hiss(), snap, exact.Mul(roar(), 0.2)) * Crossfade(t, period, overlap)
	}))
	return Loop(lib, period, 0, At(0, Play(wave, 1, 0.3)))
}
