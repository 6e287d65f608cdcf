package client

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// RadarColor is the colour of an object's name, and of its mark on the radar.
type RadarColor string

// The colours.
const (
	RadarWhite       RadarColor = "white"
	RadarBlue        RadarColor = "blue"
	RadarGold        RadarColor = "gold"
	RadarPurple      RadarColor = "purple"
	RadarRed         RadarColor = "red"
	RadarPink        RadarColor = "pink"
	RadarGreen       RadarColor = "green"
	RadarYellow      RadarColor = "yellow"
	RadarCyan        RadarColor = "cyan"
	RadarBrightGreen RadarColor = "bright_green"
)

var radarColors = map[wire.RadarColor]RadarColor{
	wire.RadarBlue: RadarBlue, wire.RadarGold: RadarGold, wire.RadarPurple: RadarPurple, wire.RadarRed: RadarRed, wire.RadarPink: RadarPink,
	wire.RadarGreen: RadarGreen, wire.RadarYellow: RadarYellow, wire.RadarCyan: RadarCyan, wire.RadarBrightGreen: RadarBrightGreen,
}

// radarColorOf takes the server's colour, or else goes by what the object is.
func radarColorOf(o *entity.Object) RadarColor {
	switch {
	case o.Weenie.RadarColor != 0:
		return cmp.Or(radarColors[o.Weenie.RadarColor], RadarWhite)
	case o.IsPortal():
		return RadarPurple
	case o.IsLifestone():
		return RadarBlue
	case o.IsPlayer() || !o.IsCreature():
		return RadarWhite
	case o.Weenie.Flags&wire.DescriptionAttackable != 0:
		return RadarGold
	}
	return RadarYellow
}
