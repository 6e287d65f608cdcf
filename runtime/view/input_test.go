//go:build cgo

package view

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func TestEditingCommandsFollowTheLayout(t *testing.T) {
	for name, c := range map[string]struct {
		key       glfw.Key
		types     string
		modifiers glfw.ModifierKey
		want      toolkit.Command
	}{
		"Ctrl+V":                      {glfw.KeyV, "v", glfw.ModControl, toolkit.Paste},
		"Cmd+V":                       {glfw.KeyV, "v", glfw.ModSuper, toolkit.Paste},
		"V":                           {glfw.KeyV, "v", 0, 0},
		"AltGr+V":                     {glfw.KeyV, "v", glfw.ModControl | glfw.ModAlt, 0},
		"Ctrl+V on Dvorak":            {glfw.KeyPeriod, "v", glfw.ModControl, toolkit.Paste},
		"Ctrl+A on AZERTY":            {glfw.KeyQ, "a", glfw.ModControl, toolkit.SelectAll},
		"Ctrl and a key with no name": {glfw.KeyF1, "", glfw.ModControl, 0},
		"Ctrl+K on Dvorak":            {glfw.KeyV, "k", glfw.ModControl, 0},
		"the place of V, Russian":     {glfw.KeyV, "м", glfw.ModControl, toolkit.Paste},
		"the place of C, Russian":     {glfw.KeyC, "с", glfw.ModControl, toolkit.Copy},
	} {
		if got := commandOf(c.key, c.modifiers, func(glfw.Key) string { return c.types }); got != c.want {
			t.Errorf("%s is the command %v, not %v", name, got, c.want)
		}
	}
}
