package controls

import (
	"maps"
	"slices"
	"strings"
)

// Preset is a whole set of keys.
type Preset string

// The presets.
const (
	Default Preset = "default"
	Retail  Preset = "retail"
)

// Bindings is the keys of each action.
type Bindings map[Action][]Chord

// NewBindings returns a preset's keys with some actions' replaced. A key that is given away leaves its old action.
func NewBindings(preset Preset, own Bindings) Bindings {
	taken := slices.Concat(slices.Collect(maps.Values(own))...)
	b := Bindings{}
	for _, d := range Actions() {
		keys := d.defaultKeys
		if preset == Retail {
			keys = d.retailKeys
		}
		for name := range strings.FieldsSeq(keys) {
			if chord, err := ParseChord(name); err == nil && !slices.Contains(taken, chord) {
				b[d.Action] = append(b[d.Action], chord)
			}
		}
	}
	maps.Copy(b, own)
	return b
}

// With returns a copy of a player's own keys in which an action has these, and no other action has any of them.
func (b Bindings) With(action Action, chords []Chord) Bindings {
	own := Bindings{}
	for other, keys := range b {
		own[other] = slices.DeleteFunc(slices.Clone(keys), func(c Chord) bool { return slices.Contains(chords, c) })
	}
	own[action] = chords
	return own
}

// WithPreset is With for the keys that a preset gives the action, which is then no longer among the player's own.
func (b Bindings) WithPreset(preset Preset, action Action) Bindings {
	own := b.With(action, NewBindings(preset, nil)[action])
	delete(own, action)
	return own
}

// Describe writes an action's keys for a person.
func (b Bindings) Describe(a Action) string {
	var names []string
	for _, chord := range b[a] {
		names = append(names, chord.String())
	}
	return strings.Join(names, ", ")
}
