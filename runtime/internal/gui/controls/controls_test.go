package controls

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryPresetKeyParsesAndHasOneAction(t *testing.T) {
	for _, preset := range []Preset{Default, Retail} {
		bindings, owners := NewBindings(preset, nil), map[Chord]Action{}
		for _, d := range Actions() {
			if want := map[Preset]string{Default: d.defaultKeys, Retail: d.retailKeys}[preset]; bindings.Describe(d.Action) != strings.ReplaceAll(want, " ", ", ") {
				t.Errorf("%s, %s: %q became %q", preset, d.Action, want, bindings.Describe(d.Action))
			}
			for _, chord := range bindings[d.Action] {
				if owners[chord] != "" {
					t.Errorf("%s: %v is both %s and %s", preset, chord, owners[chord], d.Action)
				}
				owners[chord] = d.Action
			}
		}
	}
}

func TestChordsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{"w": "W", "page up": "PageUp", "SHIFT + control+f1": "Ctrl+Shift+F1", "Numpad_4": "Keypad4", "`": "Backtick"} {
		if got, err := ParseChord(text); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "F13", "A+B", "Ctrl+"} {
		if got, err := ParseChord(text); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}

func TestModifiersTapsAndLostFocus(t *testing.T) {
	s := State{Bindings: NewBindings(Retail, nil)}
	for _, key := range []Key{Shift, "W", Alt, "A", "Q"} {
		s.Press(key)
	}
	s.Release("Q")
	if want := []Action{Walk, Forward, StepLeft, Autorun}; !slices.Equal(s.Begun(), want) || !s.Held(Autorun) || s.Held(TurnLeft) {
		t.Errorf("got %v, want %v", s.Begun(), want)
	}
	s.EndFrame()
	if s.Held(Autorun) || s.Axis(StepRight, StepLeft) != -1 {
		t.Error("a tap lasted, or a held key did not")
	}
	s.ReleaseAll()
	if s.Held(Forward) {
		t.Error("a key outlived the focus")
	}
}

func TestAKeyThatIsGivenAwayLeavesItsAction(t *testing.T) {
	b := NewBindings(Default, Bindings{Jump: {{Key: "W"}}})
	if b.Describe(Jump) != "W" || b.Describe(Forward) != "Up" {
		t.Errorf("jump is %q and forward %q", b.Describe(Jump), b.Describe(Forward))
	}
}
