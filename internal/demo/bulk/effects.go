package bulk

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addSparks writes the billboards that emitters share.
func (f *Filler) addSparks() {
	rnd := f.lib.Rand("sparks")
	for range f.scaled(100) {
		f.sparks = append(f.sparks, effects.Spark(f.lib, 0xFFFFFF, uint32(rnd.Bits()), rnd.Between(0.2, 0.8)))
	}
}

func (f *Filler) addEffects() {
	f.waves = f.add("sounds", record.TypeWave, 786, func(rnd *rng.Rand, i int) record.Record {
		seconds, pitch, noisiness := rnd.Between(0.3, 6.8), rnd.Between(80, 900), rnd.Between(0, 1)
		tone, rush := effects.Oscillator(), effects.FilteredNoise(rnd, rnd.Between(0.02, 0.5))
		wave := effects.Wave(seconds, func(t float32) float32 {
			return 0.6 * exact.Lerp(tone(pitch), rush(), noisiness) * effects.Envelope(t, 0.02, seconds)
		})
		return reformat(rnd, wave, i < f.scaled(retailStereoWaves))
	})
	f.soundTables = f.add("sound tables", record.TypeSoundTable, 190, func(rnd *rng.Rand, _ int) record.Record {
		// From the footsteps to the last of the ambient sounds.
		return effects.SoundTable(effects.Footstep, f.waves.several(rnd, int(effects.Ambient1-effects.Footstep)+ambientSounds)...)
	})
	f.emitters = f.add("emitters", record.TypeParticleEmitter, 2051, func(rnd *rng.Rand, _ int) record.Record {
		e := effects.Rising(rng.Pick(rnd, f.sparks), 0.08, float64(rnd.Between(0.3, 2)), rnd.Between(0.2, 3), rnd.Between(0, 1))
		e.TotalSeconds = float64(rnd.Between(0.5, 4))
		return e
	})
	f.scripts = f.add("scripts", record.TypePhysicsScript, 4248, func(rnd *rng.Rand, _ int) record.Record {
		script := &record.PhysicsScript{ScriptData: []record.ScriptStep{{Hook: effects.Emit(f.emitters.pick(rnd), shape.V(0, 0, rnd.Between(0, 2)))}}}
		for step := range rnd.Below(6) {
			script.ScriptData = append(script.ScriptData, record.ScriptStep{StartTime: float64(step+1) / 5, Hook: f.hook(rnd)})
		}
		return script
	})
	f.scriptTables = f.add("script tables", record.TypePhysicsScriptTable, 164, func(rnd *rng.Rand, _ int) record.Record {
		table := &record.PhysicsScriptTable{}
		for occasion := range record.ScriptType(5 + rnd.Below(60)) {
			table.ScriptTable = append(table.ScriptTable, record.Entry[record.ScriptType, []record.ScriptChoice]{
				Key:   effects.Launch + occasion,
				Value: []record.ScriptChoice{{Mod: 0.5, ScriptID: f.scripts.pick(rnd)}, {Mod: 1, ScriptID: f.scripts.pick(rnd)}},
			})
		}
		return table
	})
}

// ambientSounds is how many occasions for ambient sound the game has.
const ambientSounds = 8

func (f *Filler) hook(rnd *rng.Rand) record.Hook {
	switch rnd.Below(5) {
	case 0:
		return record.Hook{HookType: record.HookSound, ID: f.waves.pick(rnd)}
	case 1:
		return record.Hook{HookType: record.HookSoundTweaked, ID: f.waves.pick(rnd), Probability: rnd.Between(0.2, 1), Priority: 0.5, Volume: 1}
	case 2:
		return record.Hook{HookType: record.HookSoundTable, SoundType: effects.Footstep}
	case 3:
		return record.Hook{HookType: record.HookLuminous, Start: 1, Time: rnd.Between(0.1, 1)}
	default:
		return effects.Emit(f.emitters.pick(rnd), shape.V(0, 0, rnd.Between(0, 2)))
	}
}

// Ambience extends the island's groups of ambient sound.
func (f *Filler) Ambience(groups []record.AmbientGroup) []record.AmbientGroup {
	rnd := f.lib.Rand("mainland ambience")
	for len(groups) < f.scaled(37) {
		group := record.AmbientGroup{STBID: f.soundTables.pick(rnd)}
		for sound := range record.SoundType(ambientSounds) {
			group.AmbientSounds = append(group.AmbientSounds, record.AmbientSound{
				SType: effects.Ambient1 + sound, Volume: 0.3, BaseChance: rnd.Between(0.05, 0.3), MinRate: 10, MaxRate: rnd.Between(20, 60),
			})
		}
		groups = append(groups, group)
	}
	return groups
}
