package bulk

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/dice"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addSparks writes the billboards that emitters share.
func (f *Filler) addSparks() {
	d := f.lib.Dice("sparks")
	for range f.scaled(100) {
		f.sparks = append(f.sparks, effects.Spark(f.lib, 0xFFFFFF, uint32(d.Bits()), d.Between(0.2, 0.8)))
	}
}

func (f *Filler) addEffects() {
	f.waves = f.add("sounds", record.TypeWave, 786, func(d *dice.Dice, i int) record.Record {
		seconds, pitch, noisiness := d.Between(0.3, 6.8), d.Between(80, 900), d.Between(0, 1)
		tone, rush := effects.Tone(), effects.Rush(d, d.Between(0.02, 0.5))
		wave := effects.Wave(seconds, func(t float32) float32 {
			return 0.6 * exact.Lerp(tone(pitch), rush(), noisiness) * effects.Swell(t, 0.02, seconds)
		})
		return reformat(d, wave, i < f.scaled(retailStereoWaves))
	})
	f.soundTables = f.add("sound tables", record.TypeSoundTable, 190, func(d *dice.Dice, _ int) record.Record {
		// From the footsteps to the last of the ambient sounds.
		return effects.SoundTable(effects.Footstep, f.waves.several(d, int(effects.Ambient1-effects.Footstep)+ambientSounds)...)
	})
	f.emitters = f.add("emitters", record.TypeParticleEmitter, 2051, func(d *dice.Dice, _ int) record.Record {
		e := effects.Rising(dice.Pick(d, f.sparks), 0.08, float64(d.Between(0.3, 2)), d.Between(0.2, 3), d.Between(0, 1))
		e.TotalSeconds = float64(d.Between(0.5, 4))
		return e
	})
	f.scripts = f.add("scripts", record.TypePhysicsScript, 4248, func(d *dice.Dice, _ int) record.Record {
		script := &record.PhysicsScript{ScriptData: []record.ScriptStep{{Hook: effects.Emit(f.emitters.pick(d), shape.V(0, 0, d.Between(0, 2)))}}}
		for step := range d.Below(6) {
			script.ScriptData = append(script.ScriptData, record.ScriptStep{StartTime: float64(step+1) / 5, Hook: f.hook(d)})
		}
		return script
	})
	f.scriptTables = f.add("script tables", record.TypePhysicsScriptTable, 164, func(d *dice.Dice, _ int) record.Record {
		table := &record.PhysicsScriptTable{}
		for occasion := range record.ScriptType(5 + d.Below(60)) {
			table.ScriptTable = append(table.ScriptTable, record.Entry[record.ScriptType, []record.ScriptChoice]{
				Key:   effects.Launch + occasion,
				Value: []record.ScriptChoice{{Mod: 0.5, ScriptID: f.scripts.pick(d)}, {Mod: 1, ScriptID: f.scripts.pick(d)}},
			})
		}
		return table
	})
}

// ambientSounds is how many occasions for ambient sound the game has.
const ambientSounds = 8

func (f *Filler) hook(d *dice.Dice) record.Hook {
	switch d.Below(5) {
	case 0:
		return record.Hook{HookType: record.HookSound, ID: f.waves.pick(d)}
	case 1:
		return record.Hook{HookType: record.HookSoundTweaked, ID: f.waves.pick(d), Probability: d.Between(0.2, 1), Priority: 0.5, Volume: 1}
	case 2:
		return record.Hook{HookType: record.HookSoundTable, SoundType: effects.Footstep}
	case 3:
		return record.Hook{HookType: record.HookLuminous, Start: 1, Time: d.Between(0.1, 1)}
	default:
		return effects.Emit(f.emitters.pick(d), shape.V(0, 0, d.Between(0, 2)))
	}
}

// Ambience extends the island's groups of ambient sound.
func (f *Filler) Ambience(groups []record.AmbientGroup) []record.AmbientGroup {
	d := f.lib.Dice("mainland ambience")
	for len(groups) < f.scaled(37) {
		group := record.AmbientGroup{STBID: f.soundTables.pick(d)}
		for sound := range record.SoundType(ambientSounds) {
			group.AmbientSounds = append(group.AmbientSounds, record.AmbientSound{
				SType: effects.Ambient1 + sound, Volume: 0.3, BaseChance: d.Between(0.05, 0.3), MinRate: 10, MaxRate: d.Between(20, 60),
			})
		}
		groups = append(groups, group)
	}
	return groups
}
