package panels

import (
	"image"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// Image returns one of the game's icons for a slot, a row or a drag. The zero Icon gives no image.
func (e *Env) Image(icon client.Icon) toolkit.Image {
	if icon == (client.Icon{}) {
		return toolkit.Image{}
	}
	return toolkit.Image{Key: icon, Version: e.worlds, Load: func() image.Image { return e.Client.World().IconImage(icon) }}
}
