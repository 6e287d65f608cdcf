package panels

import (
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// keysPage is the tab of the options in which an action gets a key by pressing it.
type keysPage struct{ search string }

func (k *keysPage) draw(e *Env) {
	s := &e.Settings
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit, toolkit.Fit}, func() {
		e.Field("Search", &k.search, toolkit.Field{Placeholder: "Find an action or a key"})
		presets := []controls.Preset{controls.Default, controls.Retail}
		chosen := slices.Index(presets, s.Preset)
		if e.Choice("Preset", &chosen, "The default keys", "The game's keys").Changed {
			s.Preset = presets[chosen]
			e.setKeys(s.Keys)
		}
		e.Disabled(len(s.Keys) == 0, func() {
			if e.Button("Reset").Tooltip("Forget all of your own keys").Clicked {
				e.Confirm("Reset the keys", "Forget all of your own keys, and go back to those of the preset?", "Reset", func() { e.setKeys(nil) })
			}
		})
	})
	wanted := strings.ToLower(strings.TrimSpace(k.search))
	actions := slices.DeleteFunc(controls.Actions(), func(d controls.Description) bool {
		return !strings.Contains(strings.ToLower(d.Text+" "+e.Keys.Bindings.Describe(d.Action)), wanted)
	})
	e.Scroll("Actions", 0, func() {
		for _, d := range actions {
			e.Scope(d.Action, func() { drawKeysOf(e, d) })
		}
	})
	e.StyledLabel("Click a key and press another. A right click removes it.", muted)
}

func drawKeysOf(e *Env, d controls.Description) {
	const columns = 3
	keys := e.Keys.Bindings[d.Action]
	e.Row(toolkit.Widths{toolkit.Flex(1.7), toolkit.Flex(1), toolkit.Flex(1), toolkit.Flex(1)}, func() {
		e.Label(d.Text)
		for i := range max(len(keys), min(len(keys)+1, columns)) {
			if i > 0 && i%columns == 0 {
				e.Space(0)
			}
			drawKey(e, d, i)
		}
	})
}

// drawKey shows one of an action's keys, or the room for another.
func drawKey(e *Env, d controls.Description, index int) {
	keys, name := e.Keys.Bindings[d.Action], d.Text+", new key"
	var shown toolkit.Chord
	if index < len(keys) {
		shown, name = toolkitChord(keys[index]), d.Text+", "+keys[index].String()
	}
	button := e.KeyButton(name, &shown)
	if button.Changed {
		bindKey(e, d.Action, index, ChordOf(shown.Key, shown.Mods))
	}
	button.Menu(func() {
		if index < len(keys) && e.MenuItem("Remove").Clicked {
			e.setKeys(e.Settings.Keys.With(d.Action, slices.Delete(slices.Clone(keys), index, index+1)))
		}
		if e.MenuItem("Use the preset's keys").Clicked {
			e.setKeys(e.Settings.Keys.WithPreset(e.Settings.Preset, d.Action))
		}
	})
}

func bindKey(e *Env, action controls.Action, index int, chord controls.Chord) {
	keys := slices.Clone(e.Keys.Bindings[action])
	if slices.Contains(keys, chord) {
		return
	}
	for _, other := range controls.Actions() {
		if slices.Contains(e.Keys.Bindings[other.Action], chord) {
			e.Notice("%v is no longer the key of “%s”", chord, other.Text)
		}
	}
	keys = slices.Replace(keys, index, min(index+1, len(keys)), chord)
	e.setKeys(e.Settings.Keys.With(action, keys))
}

func (e *Env) setKeys(own controls.Bindings) {
	e.Settings.Keys, e.Keys.Bindings = own, controls.NewBindings(e.Settings.Preset, own)
}

// ChordOf returns a key with its modifiers as the bindings have it.
func ChordOf(key toolkit.Key, mods toolkit.Mods) controls.Chord {
	return controls.Chord{Key: controls.Key(key), Ctrl: mods&toolkit.Ctrl != 0, Alt: mods&toolkit.Alt != 0, Shift: mods&toolkit.Shift != 0}
}

func toolkitChord(c controls.Chord) toolkit.Chord {
	chord := toolkit.Chord{Key: toolkit.Key(c.Key)}
	if c.Ctrl {
		chord.Mods |= toolkit.Ctrl
	}
	if c.Alt {
		chord.Mods |= toolkit.Alt
	}
	if c.Shift {
		chord.Mods |= toolkit.Shift
	}
	return chord
}
