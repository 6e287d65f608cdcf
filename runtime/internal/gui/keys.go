package gui

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

// begin does what an action does once, when its key goes down.
func (g *GUI) begin(action controls.Action) {
	if g.TakeKey(action) {
		return
	}
	switch action {
	case controls.Select:
		g.ClickWorld()
	case controls.Wireframes:
		g.Debug.Wireframes = !g.Debug.Wireframes
		g.Notice("Collision wireframes %s", onOrOff(g.Debug.Wireframes))
	case controls.FullScreen:
		g.Settings.FullScreen = !g.Settings.FullScreen
	case controls.CopyLocation:
		line := g.Client.Player().Position.String()
		g.Copy(line)
		g.Notice("Copied %s", line)
	case controls.Screenshot:
		g.requests.Screenshot = true
	default:
		g.camera.begin(g, action)
		g.beginInGame(action)
	}
}

func (g *GUI) beginInGame(action controls.Action) {
	d := controls.Describe(action)
	if d.Game == nil || !d.Applies(g.IsOnline()) || g.Lobby.Shows(&g.Env) && action != controls.Quit {
		return
	}
	wanted, err := d.Game(g.Client)
	g.Refuse(err)
	if wanted != nil {
		g.Do(wanted)
	}
	if (action == controls.MorePower || action == controls.LessPower) && g.Client.Combat().Mode == client.ModePeace {
		g.Notice("Power %.0f%%", 100*g.Client.Combat().Power) // which the toolbar shows only in combat
	}
}

func (g *GUI) drive(turn int) {
	g.driver.Drive(g.Client, &g.Keys, turn)
	if slices.Contains(g.Keys.Begun(), controls.Autorun) {
		g.Notice("Autorun %s", onOrOff(g.driver.Autorun))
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
