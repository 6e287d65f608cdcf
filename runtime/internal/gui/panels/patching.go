package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// drawPatchBar shows how far the server's patch has come, if one is under way.
func drawPatchBar(e *Env) {
	now, patching := e.Client.Patching()
	if !patching {
		return
	}
	bar := toolkit.Bar{Fraction: float32(now.Done) / float32(max(now.Total, 1))}
	switch now.Stage {
	case client.PatchWaiting:
		bar.Text = "Waiting for another client that is taking it"
	case client.PatchDownloading:
		bar.Text = fmt.Sprintf("Downloading, %d of %d records", now.Done, now.Total)
	default:
		bar.Text = fmt.Sprintf("Baking, %d%%", now.Done)
	}
	e.Progress("Patch", bar)
}

// drawLandPatch tells of the land that is fetched while the player is in the world.
func drawLandPatch(e *Env) {
	if _, patching := e.Client.Patching(); !patching {
		return
	}
	e.Window(landPatchWindow, func() {
		e.Label("The server has changed the land here")
		drawPatchBar(e)
	})
}

var landPatchWindow = toolkit.Window{Name: "Land patch", Frame: toolkit.Panel, W: 320, Fixed: true, Anchor: toolkit.Top, Offset: toolkit.Point{0, 96}, ClickThrough: true}
