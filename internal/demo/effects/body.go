package effects

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The script types that the demo uses, under the game's numbers.
const (
	Launch        record.ScriptType = 0x04
	firstSplatter record.ScriptType = 0x5B // low, middle and high; each left and right; each back and front
	levelUp       record.ScriptType = 0x8A
)

// AddBodySounds writes the sound table of a body whose voice has so many hertz.
func AddBodySounds(lib *library.Library, voice float32) space.ID {
	rnd := lib.Rand("footsteps")
	noise := func(brightness, attack, seconds float32) space.ID {
		rush := FilteredNoise(rnd, brightness)
		return lib.Add(Wave(seconds, func(t float32) float32 { return 0.6 * rush() * Envelope(t, attack, seconds) }))
	}
	steps := SoundTable(Footstep, noise(0.08, 0.008, 0.14), noise(0.12, 0.008, 0.14))
	table := SoundTable(Swoosh, noise(0.45, 0.13, 0.3))
	table.Sounds = append(append(table.Sounds, SoundTable(hitFlesh, noise(0.03, 0.004, 0.22)).Sounds...), steps.Sounds...)
	cry := func(from, to, seconds float32) space.ID {
		return addSweep(lib, exact.Mul(voice, from), exact.Mul(voice, to), seconds)
	}
	for _, more := range []*record.SoundTable{
		SoundTable(Attack, cry(0.7, 1, 0.35)), SoundTable(wound, cry(1.3, 1, 0.15), cry(1.5, 1, 0.22), cry(1.7, 1, 0.3), cry(1.6, 0.5, 0.9)),
	} {
		table.Sounds = append(table.Sounds, more.Sounds...)
	}
	return lib.Add(table)
}

// addSweep writes a rough tone that slides from one pitch to another.
func addSweep(lib *library.Library, from, to, seconds float32) space.ID {
	low, high, rush := Oscillator(), Oscillator(), FilteredNoise(lib.Rand("glide"), 0.2)
	return lib.Add(Wave(seconds, func(t float32) float32 {
		hertz := exact.Lerp(from, to, t/seconds)
		return exact.Mul(exact.Mul(low(hertz), 0.35)+exact.Mul(high(exact.Mul(hertz, 3)), 0.2)+exact.Mul(rush(), 0.15), Envelope(t, 0.03, seconds))
	}))
}

// AddFixtureSounds writes the sound table of doors and lifestones.
func AddFixtureSounds(lib *library.Library) space.ID {
	table := SoundTable(Open, addSweep(lib, 260, 420, 0.6), addSweep(lib, 90, 50, 0.25))
	table.Sounds = append(table.Sounds, SoundTable(lifestoneOn, addChime(lib, 392, 587, 784).ID).Sounds...)
	return lib.Add(table)
}

// addChime writes notes that are struck one after another.
func addChime(lib *library.Library, hertz ...float32) record.Hook {
	const gap, ring = 0.14, 1
	tones := make([]func(float32) float32, len(hertz))
	for i := range tones {
		tones[i] = Oscillator()
	}
	wave := Wave(exact.MulAdd(float32(len(hertz)-1), gap, ring), func(t float32) (level float32) {
		for i, tone := range tones {
			level += exact.Mul(tone(hertz[i]), rng.Ease(0, 1, Envelope(t-exact.Mul(float32(i), gap), 0.01, ring)))
		}
		return level / float32(1+len(hertz))
	})
	return record.Hook{HookType: record.HookSound, ID: lib.Add(wave)}
}

// AddBodyScripts writes the script table of a body: a launch, healing, the twelve splatters, a level-up and spells.
func AddBodyScripts(lib *library.Library) space.ID {
	table := &record.PhysicsScriptTable{}
	answer := func(occasion record.ScriptType, choices ...record.ScriptChoice) {
		table.ScriptTable = append(table.ScriptTable, record.Entry[record.ScriptType, []record.ScriptChoice]{Key: occasion, Value: choices})
	}
	always := func(hooks ...record.Hook) record.ScriptChoice {
		return record.ScriptChoice{Mod: 1, ScriptID: Script(lib, hooks...)}
	}
	aura := func(spark space.ID) record.Hook {
		e := Rising(spark, 0.04, 1.4, 1.3, 0.6)
		e.TotalSeconds, e.MinOffset = 1.5, 0.4
		return Emit(lib.Add(e), shape.V(0, 0, 0.1))
	}
	answer(Launch, always(aura(Spark(lib, 0xFFFFFF, 0x70A8FF, 0.3)), addChime(lib, 880)))
	answer(HealthUp, always(aura(Spark(lib, 0xFFE0E0, 0xFF3030, 0.3)), addChime(lib, 440, 660)))

	addSplatters(lib, table, 1)

	gold := Spark(lib, 0xFFFFE0, 0xFFB820, 0.4)
	answer(levelUp, always(aura(gold), Emit(lib.Add(Burst(gold, 50, 1.6, 2.5, 2)), shape.V(0, 0, 2.2)), addChime(lib, 523, 659, 784, 1047),
		record.Hook{HookType: record.HookLuminous, Start: 1, Time: 2}))
	lib.WithHighIDs(func() { addSpellEffects(lib, table) })
	return lib.Add(table)
}

// AddCreatureScripts writes a script table with the splatters and a debuff, for a body that is a fraction of the human height.
func AddCreatureScripts(lib *library.Library, share float32) space.ID {
	table := &record.PhysicsScriptTable{}
	addSplatters(lib, table, share)
	lib.WithHighIDs(func() { addDebuff(lib, table, share) })
	return lib.Add(table)
}

func addSplatters(lib *library.Library, table *record.PhysicsScriptTable, share float32) {
	drop := Puff(lib, 0x9C1010, 0.16)
	graze, gash := lib.Add(Burst(drop, 6, 0.5, 1.2, 9)), lib.Add(Burst(drop, 18, 0.6, 2, 9))
	for i := range 12 {
		at := shape.V([]float32{-0.15, 0.15}[i/2%2], []float32{-0.15, 0.15}[i%2], []float32{0.5, 1.1, 1.55}[i/4]*share)
		table.ScriptTable = append(table.ScriptTable, record.Entry[record.ScriptType, []record.ScriptChoice]{
			Key: firstSplatter + record.ScriptType(i),
			Value: []record.ScriptChoice{
				{Mod: 0.5, ScriptID: Script(lib, Emit(graze, at), Sound(hitFlesh))}, {Mod: 1, ScriptID: Script(lib, Emit(gash, at), Sound(hitFlesh))},
			},
		})
	}
}
