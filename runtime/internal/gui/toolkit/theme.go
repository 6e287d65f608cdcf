package toolkit

// Color is red, green, blue and alpha, not premultiplied. Where a colour is optional, the zero value means the usual one.
type Color struct{ R, G, B, A uint8 }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// Fade multiplies the colour's alpha.
func (c Color) Fade(opacity float32) Color {
	if opacity >= 1 {
		return c
	}
	c.A = uint8(float32(c.A) * larger(opacity, 0))
	return c
}

// Mix returns the colour that lies a fraction of the way to another.
func (c Color) Mix(to Color, fraction float32) Color {
	if c == to {
		return c
	}
	fraction = clamp(fraction, 0, 1)
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*fraction + 0.5) }
	return Color{mix(c.R, to.R), mix(c.G, to.G), mix(c.B, to.B), mix(c.A, to.A)}
}

// The colours that panels share with the widgets.
var (
	ColorText    = RGB(0xEADFC8)
	ColorMuted   = RGB(0xA39578)
	ColorAccent  = RGB(0xE6BE6A)
	ColorGood    = RGB(0x8FCF6E)
	ColorBad     = RGB(0xF07862)
	ColorHealth  = RGB(0xB5342B)
	ColorStamina = RGB(0xB98522)
	ColorMana    = RGB(0x3566BE)
	White        = RGB(0xFFFFFF)
	Black        = RGB(0x000000)
)

var (
	colorPanelTop    = Color{0x2B, 0x23, 0x1C, 252}
	colorPanelBottom = Color{0x1F, 0x19, 0x14, 252}
	colorTitleTop    = RGB(0x4A3925)
	colorTitleBottom = RGB(0x2C2117)
	colorFrame       = RGB(0x86693B)
	colorEdge        = RGB(0x4D3E2A)
	colorWell        = RGB(0x14100C)
	colorRaisedTop   = RGB(0x51412D)
	colorRaisedBase  = RGB(0x372B1E)
	colorChosenTop   = RGB(0x94702F)
	colorChosenBase  = RGB(0x63471C)
	colorSelection   = Color{0xC8, 0x98, 0x40, 90}
	colorHover       = Color{0xFF, 0xE2, 0xA8, 22}
)

// Sizes in points.
const (
	LineHeight    = 18 // of text
	ControlHeight = 24 // of buttons, fields and the rows of lists
	IconSize      = 32
	SlotSize      = 36

	spacing     = 6
	padding     = 10
	titleHeight = 28
	barWidth    = 12 // of a scroll bar
	cornerSize  = 3
)
