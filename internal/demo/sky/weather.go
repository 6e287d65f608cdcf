package sky

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addThunderstorm writes the weather objects of a rainy day: rain behind the landscape and before it, its sound, and
// lightning.
func addThunderstorm(lib *library.Library) []record.SkyObject {
	rnd := lib.Rand("weather")
	streaks := lib.Add(&record.Surface{
		Type:          record.SurfaceImage | record.SurfaceTranslucent | record.SurfaceAlpha | record.SurfaceAdditive,
		OrigTextureID: lib.Texture(paint.Rain(rnd), record.FormatR8G8B8), Translucency: 0.5, Luminosity: 0.3, Diffuse: 1,
	})
	var speck shape.Mesh
	speck.Panel(lib.PortalSurface(), shape.Facing(shape.Vec{}, shape.V(0, 0, 1), 0.05))
	carrier := func(script space.ID) record.SkyObject {
		return record.SkyObject{
			DefaultGfxObjectID: lib.Setup(record.Setup{DefaultScript: script}, &speck), DefaultPesObjectID: script,
			Properties: afterLandscape | pinnedWeather | atViewersHeight,
		}
	}
	return []record.SkyObject{
		{DefaultGfxObjectID: addRain(lib, streaks, 16), TexVelocityX: 0.02, TexVelocityY: -2, Properties: pinnedWeather},
		{DefaultGfxObjectID: addRain(lib, streaks, 8), TexVelocityX: 0.02, TexVelocityY: -1.7, Properties: pinnedWeather | afterLandscape},
		carrier(addRainSound(lib, rnd)),
		carrier(addLightning(lib, rnd)),
	}
}

// addRain makes a tube round the viewer. It stands at z = -120, and must reach well above the highest land.
func addRain(lib *library.Library, surface space.ID, wraps int) space.ID {
	const radius, height, girth = 113, 1100, 692
	m := shape.Mesh{Scrolls: true}
	// Rings that run downwards turn it inside out.
	m.Turn(shape.Lathe{Material: shape.Material{Surface: surface, Repeat: -girth / float32(wraps)}, Sides: 8, Wraps: wraps,
		Rings: []shape.Ring{shape.R(radius, height), shape.R(radius, 0)}})
	for i := range m.Faces {
		m.Faces[i].TwoSided = true
	}
	return lib.Model(&m)
}

// addRainSound writes two scripts that play the sound of rain and call each other.
func addRainSound(lib *library.Library, rnd *rng.Rand) space.ID {
	const period, overlap = 2.8, 0.6
	hiss, drumming := effects.FilteredNoise(rnd, 0.6), effects.FilteredNoise(rnd, 0.08)
	wave := lib.Add(effects.Wave(period+overlap, func(t float32) float32 {
		return exact.Lerp(hiss(), drumming(), 0.35) * effects.Crossfade(t, period, overlap)
	}))
	first := lib.Reserve(record.TypePhysicsScript, 2)
	for i := range space.ID(2) {
		lib.Put(dat.Portal, &record.PhysicsScript{Header: record.Header{ID: first + i}, ScriptData: []record.ScriptStep{
			effects.At(0, effects.Play(wave, 1, 0.35)), effects.At(period, effects.Call(first+1-i, 0)),
		}})
	}
	return first
}

// addLightning writes a script that strikes in the north after three seconds, thunders by chance and starts again.
func addLightning(lib *library.Library, rnd *rng.Rand) space.ID {
	const strike, flash, pause = 3, 0.6, 30
	var m shape.Mesh
	m.Panel(effects.AdditiveSurface(lib, paint.Bolt(rnd)), shape.Card(shape.Vec{}, shape.V(55, 0, 0), shape.V(0, 0, 110))).TwoSided = true
	bolt := effects.Stream(effects.Still, lib.Model(&m), flash, flash)
	bolt.MaxParticles, bolt.TotalParticles, bolt.MaxOffset = 1, 1, 40
	hook := effects.Emit(lib.Add(bolt), shape.V(0, 700, 115))
	hook.PartIndex = 0

	thunder := func(seconds, brightness, attack float32) space.ID {
		rumble, rolls := effects.FilteredNoise(rnd, brightness), rnd.Noise()
		return lib.Add(effects.Wave(seconds, func(t float32) float32 {
			return rumble() * exact.Lerp(0.4, 1.9, rolls.Fractal(t, 0, 0.3, 2)) * effects.Envelope(t, attack, seconds)
		}))
	}
	clap, roll := thunder(3, 0.06, 0.02), thunder(4.5, 0.02, 0.5)
	return effects.Loop(lib, 9, pause, effects.At(strike, hook),
		effects.At(4, effects.Play(clap, 0.5, 1)), effects.At(4.4, effects.Play(roll, 0.5, 0.9)),
		effects.At(5.2, effects.Play(clap, 0.3, 0.6)), effects.At(6.5, effects.Play(roll, 0.4, 0.6)), effects.At(8, effects.Play(roll, 0.2, 0.4)))
}
