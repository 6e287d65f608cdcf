package effects

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// At returns the step that fires a hook so many seconds into its script.
func At(seconds float64, hook record.Hook) record.ScriptStep {
	return record.ScriptStep{StartTime: seconds, Hook: hook}
}

// Script writes a script that fires its hooks at once.
func Script(lib *library.Library, hooks ...record.Hook) space.ID {
	script := &record.PhysicsScript{}
	for _, hook := range hooks {
		script.ScriptData = append(script.ScriptData, At(0, hook))
	}
	return lib.Add(script)
}

// Loop writes a script that calls itself after so many seconds and a random part of a pause.
func Loop(lib *library.Library, seconds float64, pause float32, steps ...record.ScriptStep) space.ID {
	id := lib.Reserve(record.TypePhysicsScript, 1)
	lib.Put(dat.Portal, &record.PhysicsScript{Header: record.Header{ID: id}, ScriptData: append(steps, At(seconds, Call(id, pause)))})
	return id
}

// Call returns the hook that runs a script after a random part of a pause.
func Call(script space.ID, pause float32) record.Hook {
	return record.Hook{HookType: record.HookCallPES, ID: script, Pause: pause}
}

// Emit returns the hook that starts an emitter at a point of its object.
func Emit(emitter space.ID, at shape.Vec) record.Hook {
	const wholeObject = 0xFFFFFFFF
	return record.Hook{HookType: record.HookCreateParticle, ID: emitter, PartIndex: wholeObject, Offset: shape.Stand(at, 0)}
}

// Play returns the hook that plays a wave by chance.
func Play(wave space.ID, chance, volume float32) record.Hook {
	return record.Hook{HookType: record.HookSoundTweaked, ID: wave, Probability: chance, Priority: 0.5, Volume: volume}
}

// Sound returns the hook that plays what an object's sound table has for a sound type.
func Sound(occasion record.SoundType) record.Hook {
	return record.Hook{HookType: record.HookSoundTable, SoundType: occasion}
}
