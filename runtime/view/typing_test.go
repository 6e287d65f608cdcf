//go:build cgo

package view

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestWhichKeysPaste(t *testing.T) {
	for name, c := range map[string]struct {
		key       glfw.Key
		types     string
		modifiers glfw.ModifierKey
		want      bool
	}{
		"Ctrl+V":                  {glfw.KeyV, "v", glfw.ModControl, true},
		"Cmd+V":                   {glfw.KeyV, "v", glfw.ModSuper, true},
		"V":                       {glfw.KeyV, "v", 0, false},
		"AltGr+V":                 {glfw.KeyV, "v", glfw.ModControl | glfw.ModAlt, false},
		"Ctrl+V on Dvorak":        {glfw.KeyPeriod, "v", glfw.ModControl, true},
		"Ctrl+K on Dvorak":        {glfw.KeyV, "k", glfw.ModControl, false},
		"the place of V, Russian": {glfw.KeyV, "м", glfw.ModControl, true},
		"the place of C, Russian": {glfw.KeyC, "с", glfw.ModControl, false},
	} {
		if got := isPaste(c.key, c.modifiers, func(glfw.Key) string { return c.types }); got != c.want {
			t.Errorf("%s pastes: %v", name, got)
		}
	}
}
