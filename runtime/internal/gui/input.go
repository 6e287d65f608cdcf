package gui

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// inputState is what one event leaves for a later one.
type inputState struct {
	keyAction  controls.Action // of the key before a character
	openedChat bool            // by the key before a character, which is then not typed
	rightClick bool            // the right button went down on the world, and has not turned the view
	travel     float64         // of the mouse since then
}

// handle gives an event to the top window, then to the key bindings, and then to the world.
func (g *GUI) handle(e toolkit.Event) {
	openedChat, pointer := g.input.openedChat, g.Pointer()
	g.input.openedChat = false
	g.touched = g.touched || e.Kind != toolkit.PointerMove && e.Kind != toolkit.TextInput && !e.Repeat
	if e.Kind == toolkit.TextInput && openedChat || e.Kind == toolkit.KeyDown && g.takeWhileTyping(e) || g.Feed(e, g.build) {
		return
	}
	switch e.Kind {
	case toolkit.KeyDown:
		if !e.Repeat && e.Key != "" {
			g.Press(controls.Key(e.Key))
			g.input.openedChat = g.input.keyAction == controls.Chat
		}
	case toolkit.KeyUp:
		g.Keys.Release(controls.Key(e.Key))
	case toolkit.TextInput:
		if e.Text == "/" && g.input.keyAction == "" && !g.Lobby.Shows(&g.Env) {
			g.Chat.Compose(e.Text)
		}
	case toolkit.ButtonDown:
		g.input.rightClick, g.input.travel = e.Button == toolkit.RightButton, 0
		g.Press(controls.Key(e.Button.Key()))
	case toolkit.ButtonUp:
		g.Keys.Release(controls.Key(e.Button.Key()))
		if e.Button == toolkit.RightButton && g.input.rightClick {
			g.ExamineWorld()
		}
		g.input.rightClick = false
	case toolkit.Wheel:
		g.notches += float64(e.Notches)
	case toolkit.FocusLost:
		g.Keys.ReleaseAll()
		g.input = inputState{}
	case toolkit.PointerMove:
		if g.Keys.Holding(controls.MouseLook) { // the window holds the pointer only from the next frame on
			moved := g.Pointer().Sub(pointer).Mul(g.Scale())
			g.Look(float64(moved[0]), float64(moved[1]))
		}
	}
}

// Look takes a movement of the mouse while it turns the view.
func (g *GUI) Look(right, down float64) {
	const clickTravel = 6
	g.moved[0] += right
	g.moved[1] += down
	g.input.travel += max(right, -right) + max(down, -down)
	g.input.rightClick = g.input.rightClick && g.input.travel < clickTravel
}

// takeWhileTyping lets a few keys with modifiers work though a field has the keyboard.
func (g *GUI) takeWhileTyping(e toolkit.Event) bool {
	if !g.IsTyping() || e.Mods == 0 || len(e.Key) == 1 {
		return false
	}
	chord := panels.ChordOf(e.Key, e.Mods)
	for _, action := range [...]controls.Action{controls.FullScreen, controls.OlderChat, controls.NewerChat} {
		if slices.Contains(g.Keys.Bindings[action], chord) {
			if !e.Repeat {
				g.begin(action)
			}
			return true
		}
	}
	return false
}

// Press takes a key or a button that went down, and that no window has a use for.
func (g *GUI) Press(key controls.Key) {
	if key == "" || g.Keys.IsDown(key) {
		return
	}
	action, replayAction := g.Keys.ActionOf(key), panels.ReplayAction(g.Client, key)
	g.input.keyAction = action
	switch {
	case key == controls.Escape && !g.Keys.CompletesChord(key) && g.Escape():
	case key == controls.Escape && g.Client.Selection().Object != 0 && action == "":
		g.Client.Do(client.Select{})
	case replayAction != nil:
		g.Do(replayAction)
	default:
		g.Keys.Press(key)
		if action != "" {
			g.begin(action)
		}
	}
}
