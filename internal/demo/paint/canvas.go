package paint

import (
	"image"
	"image/color"
)

// IconSize is the width and the height of an icon.
const IconSize = 32

const (
	samplesPerPixel = 4 // each way
	canvasSamples   = IconSize * samplesPerPixel
	subunits        = 4 // of a unit, in which samples have whole coordinates
)

// Canvas draws an icon from shaded shapes, lit from the upper left. Coordinates run from 0 to 64, right and down. It
// computes with integers alone, so that every CPU gives the same pixels.
type Canvas struct {
	// Tilted turns the shapes that follow 45 degrees clockwise about the middle, which makes room for long things.
	Tilted  bool
	samples [canvasSamples][canvasSamples]color.NRGBA
}

// Hole is the colour of a shape that erases what is under it.
const Hole = 1 << 24

// fill takes the shape's bounds in units, and a test of points in subunits.
func (c *Canvas) fill(rgb uint32, bounds image.Rectangle, inside func(x, y int) bool) {
	const bevel = subunits + 1
	area := image.Rect(0, 0, canvasSamples, canvasSamples)
	light := image.Pt(-bevel, 0)
	if !c.Tilted {
		area, light = area.Intersect(image.Rectangle{Min: bounds.Min.Mul(2), Max: bounds.Max.Mul(2)}), image.Pt(-bevel, -bevel)
	}
	bounds = image.Rectangle{Min: bounds.Min.Mul(subunits), Max: bounds.Max.Mul(subunits)}
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			p := c.samplePoint(column, row)
			if !p.In(bounds) || !inside(p.X, p.Y) {
				continue
			}
			percent := 114 - 18*(p.X-bounds.Min.X)/bounds.Dx() - 14*(p.Y-bounds.Min.Y)/bounds.Dy()
			if !inside(p.X+light.X, p.Y+light.Y) {
				percent += 22
			}
			if !inside(p.X-light.X, p.Y-light.Y) {
				percent -= 28
			}
			c.samples[row][column] = Lit(rgb, percent)
		}
	}
}

func (c *Canvas) samplePoint(column, row int) image.Point {
	const middle = 32 * subunits
	x, y := 2*column+1, 2*row+1
	if c.Tilted {
		x, y = middle+(x+y-2*middle)*181/256, middle+(y-x)*181/256
	}
	return image.Pt(x, y)
}

// Lit returns a colour at so many per cent of its brightness. It is never pure white, which has a meaning in icons.
func Lit(rgb uint32, percent int) color.NRGBA {
	if rgb == Hole {
		return color.NRGBA{}
	}
	channel := func(shift int) uint8 { return uint8(min(254, int(rgb>>shift&255)*percent/100)) }
	return color.NRGBA{channel(16), channel(8), channel(0), 255}
}

func boundsOf(xy []int) image.Rectangle {
	var bounds image.Rectangle
	for i := 0; i < len(xy); i += 2 {
		bounds = bounds.Union(image.Rect(xy[i], xy[i+1], xy[i]+1, xy[i+1]+1))
	}
	return bounds
}

// Polygon fills the outline through pairs of coordinates.
func (c *Canvas) Polygon(rgb uint32, xy ...int) {
	c.fill(rgb, boundsOf(xy), func(x, y int) (inside bool) {
		for i, j := 0, len(xy)-2; i < len(xy); i, j = i+2, i {
			ax, ay, bx, by := xy[i]*subunits, xy[i+1]*subunits, xy[j]*subunits, xy[j+1]*subunits
			if (ay > y) != (by > y) && x < ax+(bx-ax)*(y-ay)/(by-ay) {
				inside = !inside
			}
		}
		return inside
	})
}

// Mirrored is Polygon for a symmetrical outline, of which the left half is given from the top down.
func (c *Canvas) Mirrored(rgb uint32, xy ...int) {
	whole := append([]int{}, xy...)
	for i := len(xy) - 2; i >= 0; i -= 2 {
		whole = append(whole, 64-xy[i], xy[i+1])
	}
	c.Polygon(rgb, whole...)
}

// Box fills a rectangle.
func (c *Canvas) Box(rgb uint32, left, top, right, bottom int) {
	c.Polygon(rgb, left, top, right, top, right, bottom, left, bottom)
}

// Oval fills an ellipse, given its middle and its radii.
func (c *Canvas) Oval(rgb uint32, x, y, across, down int) {
	c.Ring(rgb, x, y, across, down, min(across, down))
}

// Disc fills a circle.
func (c *Canvas) Disc(rgb uint32, x, y, radius int) { c.Oval(rgb, x, y, radius, radius) }

// Ring fills the band of a width within an ellipse.
func (c *Canvas) Ring(rgb uint32, x, y, across, down, width int) {
	c.fill(rgb, image.Rect(x-across, y-down, x+across, y+down), func(px, py int) bool {
		dx, dy := px-x*subunits, py-y*subunits
		within := func(a, b int) bool { return dx*dx*b*b+dy*dy*a*a < a*a*b*b*subunits*subunits }
		return within(across, down) && !within(across-width, down-width)
	})
}

// Line draws a stroke with round ends through pairs of coordinates.
func (c *Canvas) Line(rgb uint32, width int, xy ...int) {
	radius := width * subunits / 2
	c.fill(rgb, boundsOf(xy).Inset(-width/2-1), func(x, y int) bool {
		for i := 2; i < len(xy); i += 2 {
			px, py := x-xy[i-2]*subunits, y-xy[i-1]*subunits
			dx, dy := (xy[i]-xy[i-2])*subunits, (xy[i+1]-xy[i-1])*subunits
			squared := dx*dx + dy*dy
			along := max(0, min(squared, px*dx+py*dy))
			px, py = px-dx*along/squared, py-dy*along/squared
			if px*px+py*py <= radius*radius {
				return true
			}
		}
		return false
	})
}

// Picture returns what was drawn, with soft edges.
func (c *Canvas) Picture() *image.NRGBA {
	return Pixels(func(x, y int) color.NRGBA {
		var r, g, b, covered int
		for i := range samplesPerPixel * samplesPerPixel {
			s := c.samples[y*samplesPerPixel+i/samplesPerPixel][x*samplesPerPixel+i%samplesPerPixel]
			r, g, b, covered = r+int(s.R), g+int(s.G), b+int(s.B), covered+int(s.A)/255
		}
		if covered == 0 {
			return color.NRGBA{}
		}
		return color.NRGBA{uint8(r / covered), uint8(g / covered), uint8(b / covered), uint8(covered * 255 / (samplesPerPixel * samplesPerPixel))}
	})
}

// Outlined returns what was drawn within a line of pure white, which a client replaces with the colour of an effect.
func (c *Canvas) Outlined() *image.NRGBA {
	soft := c.Picture()
	solid := func(x, y int) bool { return soft.NRGBAAt(x, y).A >= 64 }
	return Pixels(func(x, y int) color.NRGBA {
		p := soft.NRGBAAt(x, y)
		switch {
		case solid(x, y):
			return Lit(uint32(pack(p))&0xFFFFFF, 25+75*int(p.A)/255)
		case solid(x-1, y) || solid(x+1, y) || solid(x, y-1) || solid(x, y+1):
			return color.NRGBA{255, 255, 255, 255}
		}
		return color.NRGBA{}
	})
}

// Pixels returns an icon that is coloured pixel by pixel.
func Pixels(at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, IconSize, IconSize))
	for y := range IconSize {
		for x := range IconSize {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return picture
}
