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
	switch flags := o.Weenie.Flags; {
	case o.Weenie.RadarColor != 0:
		return cmp.Or(radarColors[o.Weenie.RadarColor], RadarWhite)
	case o.IsPortal():
		return RadarPurple
	case flags&wire.DescriptionVendor != 0:
		return RadarYellow
	case o.IsLifestone():
		return RadarBlue
	case o.IsPlayer():
		return playerColorOf(flags)
	case !o.IsCreature():
		return RadarWhite
	case flags&wire.DescriptionAttackable != 0:
		return RadarGold
	}
	return RadarYellow
}

func playerColorOf(flags wire.DescriptionFlags) RadarColor {
	switch {
	case flags&wire.DescriptionAdmin != 0 && flags&wire.DescriptionHiddenAdmin == 0:
		return RadarCyan
	case flags&wire.DescriptionPlayerKiller != 0:
		return RadarRed
	case flags&wire.DescriptionPKLite != 0:
		return RadarPink
	}
	return RadarWhite
}

// RadarShape is the shape of an object's mark on the radar.
type RadarShape string

// The shapes.
const (
	RadarPlus     RadarShape = "plus"
	RadarCross    RadarShape = "cross"             // a player killer of the player's own kind
	RadarTriangle RadarShape = "triangle"          // the leader of the player's fellowship
	RadarInverted RadarShape = "inverted_triangle" // any other fellow
	RadarBox      RadarShape = "box"               // a player under the same monarch
)

func (c *Client) radarShapeOf(o *entity.Object) RadarShape {
	const killers = wire.DescriptionPlayerKiller | wire.DescriptionPKLite
	switch player := c.table.Player(); {
	case player == nil || !o.IsPlayer():
	case o.ID == c.fellowship.now.Leader:
		return RadarTriangle
	case c.fellowship.find(o.ID) != nil:
		return RadarInverted
	case c.allegiance.includes(o):
		return RadarBox
	case o.Weenie.Flags&player.Weenie.Flags&killers != 0:
		return RadarCross
	}
	return RadarPlus
}
