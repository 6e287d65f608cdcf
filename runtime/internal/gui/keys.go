package gui

import (
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/panels"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// Press takes a key or a button that went down. It goes to what is being typed in, then to an open panel, and then to
// the key bindings.
func (g *GUI) Press(key controls.Key) {
	action, inLobby := g.Keys.ActionOf(key), g.Panels.Lobby.Shows(&g.Env)
	replayAction := panels.ReplayAction(g.Client, key)
	switch {
	case action == controls.FullScreen && g.Keys.CompletesChord(key):
		g.Keys.Press(key)
	case key == controls.Escape && g.Form.Typing():
		g.Form.Blur()
	case key == controls.Escape && g.Panels.Open != "" && !g.Keys.CompletesChord(key):
		g.Panels.Open = ""
	case key == controls.Escape && g.Client.Selection().Object != 0 && action == "":
		g.Client.Do(client.Select{})
	case key == "MouseLeft" && g.Panels.Open == controls.Settings:
	case g.Form.Typing() && key != controls.Alt && !strings.HasPrefix(string(key), "Mouse"):
	case action == controls.Chat && !inLobby: // at once, so that what is typed before the next frame goes to the chat
		g.Panels.Chat.Focus(&g.Env)
		g.Pointer.Typed = ""
	case replayAction != nil:
		g.Client.Do(replayAction)
	default:
		g.Keys.Press(key)
	}
}

// begin does what an action does once, when its key goes down.
func (g *GUI) begin(action controls.Action, requests *Requests) {
	switch action {
	case controls.Select:
		if _, replaying := g.Client.Playback(); g.Client.State() == client.Playing && !replaying {
			g.do(g.Panels.Labels.Click(&g.Env, g.Pointer.Mouse), nil)
		}
	case controls.OlderChat:
		g.Panels.Chat.Page(1)
	case controls.NewerChat:
		g.Panels.Chat.Page(-1)
	case controls.Help, controls.Settings:
		g.Panels.Open = toggled(g.Panels.Open, action)
		g.Form.Blur()
	case controls.Wireframes:
		g.wireframes = !g.wireframes
		g.Toast("Collision wireframes %s", onOrOff(g.wireframes))
	case controls.Info:
		g.Settings.Info = !g.Settings.Info
	case controls.FrameGraph:
		g.Settings.FrameGraph = !g.Settings.FrameGraph
	case controls.Compass:
		g.Settings.Compass = !g.Settings.Compass
	case controls.FullScreen:
		g.Settings.FullScreen = !g.Settings.FullScreen
	case controls.CopyLocation:
		requests.Copy = g.Client.Player().Position.String()
		g.Toast("Copied %s", requests.Copy)
	case controls.Screenshot:
		requests.Screenshot = true
	default:
		g.camera.begin(g, action)
		g.beginInGame(action)
	}
}

func (g *GUI) beginInGame(action controls.Action) {
	d := controls.Describe(action)
	if d.Game == nil || !d.Applies(g.Client.State() != client.Offline) || g.Panels.Lobby.Shows(&g.Env) && action != controls.Quit {
		return
	}
	g.do(d.Game(g.Client))
	if action == controls.MorePower || action == controls.LessPower {
		g.Toast("Power %.0f%%", 100*g.Client.Combat().Power)
	}
}

// do shows why an action could not be constructed or is refused: offline for a moment, and else in the chat.
func (g *GUI) do(action client.Action, err error) {
	if action != nil {
		if r := g.Client.Do(action); r.Outcome() == client.Refused {
			err = r.Err()
		}
	}
	if err != nil && g.Client.State() == client.Offline {
		g.Toast("%s", ui.Sentence(err))
	} else {
		g.Panels.Chat.ShowError(&g.Env, err)
	}
}

func (g *GUI) drive(turn int) {
	g.driver.Drive(g.Client, &g.Keys, turn)
	if slices.Contains(g.Keys.Begun(), controls.Autorun) {
		g.Toast("Autorun %s", onOrOff(g.driver.Autorun))
	}
}

// toggled returns what is wanted, or nothing if that is there already.
func toggled[T comparable](current, wanted T) (next T) {
	if current == wanted {
		return next
	}
	return wanted
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
