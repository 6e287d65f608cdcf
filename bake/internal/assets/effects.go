package assets

import (
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/cache"
)

// Emitter bakes a source of particles.
func Emitter(t *stage.Task) cache.Value {
	r := own[*record.ParticleEmitter](t)
	if r == nil {
		return nil
	}
	out := stage.Mirror[cache.Emitter](t, r)
	if hasNaN(out) {
		t.Warn(stage.Asset(t.Line.Key.ID), "has a number that is NaN, and was left out")
		return nil
	}
	return &out
}

// Script bakes the steps of an effect.
func Script(t *stage.Task) cache.Value {
	r := own[*record.PhysicsScript](t)
	if r == nil {
		return nil
	}
	out := stage.Mirror[cache.Script](t, r)
	out.ScriptData = validHooks(t, out.ScriptData)
	return &out
}

// validHooks drops the hooks that hold a NaN. The cache would store it as 0, and a scale of 0 hides its whole object.
func validHooks[T comparable](t *stage.Task, hooks []T) []T {
	sound := slices.DeleteFunc(hooks, hasNaN)
	if len(sound) < len(hooks) {
		t.Warn(stage.Asset(t.Line.Key.ID), "has hooks with a number that is NaN; they were left out")
	}
	return sound
}

// hasNaN relies on NaN, and so anything that holds one, differing from its own copy.
func hasNaN[T comparable](value T) bool {
	same := value
	return value != same
}
